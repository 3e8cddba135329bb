//! The questions with which `mud-cli table` starts.

use game_os::{Failure, Result, printable};
use mud_core::{Goal, Rules, RulesBuilder};
use mud_play::Table;
use mud_play::words::{counted, listed};

use super::prompt::{Prompt, Reply};
use crate::args::{Players, whole};
use crate::terminal::warn;

struct Question {
    text: &'static str,
    help: &'static str,
    offer: fn(&Table) -> String,
    take: fn(&mut Table, &str) -> Result<(), String>,
}

const QUESTIONS: [Question; 4] = [
    Question {
        text: "Who is playing?",
        help: "Type the people's names with commas between them, such as: Ann, Bo, Cy",
        offer: |table| printable(&table.people.join(", ")),
        take: take_people,
    },
    Question {
        text: "How many computer players?",
        help: "Type a number, or 0 for none. Computers throw for themselves, after the people.",
        offer: |table| table.computers.to_string(),
        take: take_computers,
    },
    Question {
        text: "How many rounds, or to what target?",
        help: "Type 5 for five rounds, or \"to 100\" to play until someone has 100 points.",
        offer: |table| match table.rules.goal() {
            Goal::Rounds(rounds) => counted(rounds, "round"),
            Goal::Target(points) => format!("to {points}"),
        },
        take: take_goal,
    },
    Question {
        text: "Real dice, or drawn on the screen?",
        help: "Type real to throw your own dice and type their faces, or drawn to press a key.",
        offer: |table| if table.real_dice { "real" } else { "drawn" }.into(),
        take: take_dice,
    },
];

const AT_ANY_QUESTION: &str = "Enter takes the answer in brackets, undo goes back, and q leaves.";

/// Asks every question. Enter keeps the present answer. Returns `None` if the players leave.
pub fn ask(mut table: Table, prompt: &mut Prompt) -> Result<Option<Table>> {
    prompt.tell(&format!("{AT_ANY_QUESTION}\nPut commas between names. For more, type help.\n"))?;
    let mut asked = 0;
    while let Some(Question { text, help, offer, take }) = QUESTIONS.get(asked) {
        let reply = match prompt.ask(&format!("{text} [{}]", offer(&table)))? {
            Reply::Text(names) if asked == 0 => one_or_several(names, prompt)?,
            reply => reply,
        };
        match reply {
            Reply::Text(answer) if answer.is_empty() => asked += 1,
            Reply::Text(answer) => match take(&mut table, &answer) {
                Ok(()) => asked += 1,
                Err(reason) => warn(format!("That will not do: {reason}.")),
            },
            Reply::Help => prompt.tell(&format!("{help}\n{AT_ANY_QUESTION}"))?,
            Reply::Undo => asked = asked.saturating_sub(1),
            Reply::Quit => return Ok(None),
            Reply::End => return Err(Failure::usage("the input ended, so no game is played")),
        }
    }
    prompt.tell("").map(|()| Some(table))
}

/// `Mary Jane` may be one person or two. If no comma says which, this asks.
fn one_or_several(names: String, prompt: &mut Prompt) -> Result<Reply> {
    let words: Vec<_> = names.split_whitespace().filter(|w| !["and", "&"].contains(w)).collect();
    if names.contains([',', ';', '，', '、']) || words.len() <= names.split(" and ").count() {
        return Ok(Reply::Text(names));
    }
    let question = format!("Is that {} people: {}?", words.len(), listed(&words, "and"));
    let answer = |is_several| Reply::Text(if is_several { words.join(",") } else { names.clone() });
    Ok(prompt.confirm(&question, true)?.map_or(Reply::Quit, answer))
}

fn take_people(table: &mut Table, text: &str) -> Result<(), String> {
    let text = text.replace(" and ", ",").replace([';', '，', '、'], ",");
    let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
    // Someone who lists the computer is answering the next question early.
    let (computers, people): (Vec<&str>, _) =
        names.partition(|name| name.eq_ignore_ascii_case("computer"));
    if people.is_empty() {
        return Err("name at least one person".into());
    }
    let Players(people) = Players::parse(&people.join(","))?;
    table.seat(people).map_err(|error| error.to_string())?;
    if !computers.is_empty() {
        table.computers = computers.len().min(Rules::MAX_PLAYERS - table.people.len());
    }
    Ok(())
}

fn take_computers(table: &mut Table, text: &str) -> Result<(), String> {
    table.computers = match text.to_ascii_lowercase().as_str() {
        "n" | "no" | "none" => 0,
        count => whole(0, Rules::MAX_PLAYERS - table.people.len())(count)?,
    };
    Ok(())
}

fn take_goal(table: &mut Table, text: &str) -> Result<(), String> {
    let text = text.to_ascii_lowercase();
    let number = text.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace());
    let words = text.replacen(number, " ", usize::from(!number.is_empty()));
    let says_only = |known: &[&str]| words.split_whitespace().all(|word| known.contains(&word));
    let rules = RulesBuilder::from(&table.rules);
    let rules = if says_only(&["r", "round", "rounds"]) {
        rules.rounds(whole(1, Rules::MAX_ROUNDS)(number)?)
    } else if says_only(&["t", "to", "target", "first", "race", "p", "point", "points"]) {
        rules.target(whole(1, Rules::MAX_TARGET)(number)?)
    } else {
        return Err("expected rounds, such as 5, or a target, such as \"to 100\"".into());
    };
    table.rules = rules.build().map_err(|error| error.to_string())?;
    Ok(())
}

fn take_dice(table: &mut Table, text: &str) -> Result<(), String> {
    table.real_dice = match text.to_ascii_lowercase().trim_end_matches(" dice") {
        "r" | "real" => true,
        "d" | "drawn" | "screen" => false,
        _ => return Err("expected real or drawn".into()),
    };
    Ok(())
}
