//! The questions with which `mud-cli table` starts.

use game_os::{Failure, Result, printable};
use mud_core::record::RecordError;
use mud_core::{Goal, Rules, RulesBuilder};
use mud_play::{Session, find_player};

use super::prompt::{Prompt, Reply};
use crate::args::{Players, whole};
use crate::terminal::warn;
use crate::text::{counted, listed};

/// Who plays, for how long and with which dice.
pub struct Answers {
    pub people: Vec<String>,
    pub computers: usize,
    /// Its number of players is not set yet.
    pub rules: Rules,
    pub real_dice: bool,
}

struct Question {
    text: &'static str,
    help: &'static str,
    offer: fn(&Answers) -> String,
    take: fn(&mut Answers, &str) -> Result<(), String>,
}

const QUESTIONS: [Question; 4] = [
    Question {
        text: "Who is playing?",
        help: "Type the people's names with commas between them, such as: Ann, Bo, Cy",
        offer: |answers| answers.people.join(", "),
        take: take_people,
    },
    Question {
        text: "How many computer players?",
        help: "Type a number, or 0 for none. Computers throw for themselves, after the people.",
        offer: |answers| answers.computers.to_string(),
        take: take_computers,
    },
    Question {
        text: "How many rounds, or to what target?",
        help: "Type 5 for five rounds, or \"to 100\" to play until someone has 100 points.",
        offer: |answers| match answers.rules.goal() {
            Goal::Rounds(rounds) => counted(rounds, "round"),
            Goal::Target(points) => format!("to {points}"),
        },
        take: take_goal,
    },
    Question {
        text: "Real dice, or drawn on the screen?",
        help: "Type real to throw your own dice and type their faces, or drawn to press a key.",
        offer: |answers| if answers.real_dice { "real" } else { "drawn" }.into(),
        take: take_dice,
    },
];

const AT_ANY_QUESTION: &str = "Enter takes the answer in brackets, undo goes back, and q leaves.";

impl Answers {
    /// Last time's answers under today's house rules, or else the defaults.
    pub fn offered(rules: Rules, last_time: Option<Session>) -> Answers {
        let Some(last) = last_time else {
            return Answers { people: vec!["You".into()], computers: 1, rules, real_dice: false };
        };
        let as_long = RulesBuilder::from(&rules).goal(last.header().rules().goal());
        let names = last.header().names();
        let people = names.iter().take(last.options().people.len().max(1));
        Answers {
            computers: names.len() - people.len(),
            people: people.map(|name| printable(name)).collect(),
            rules: as_long.build().unwrap_or(rules),
            real_dice: last.options().real_dice,
        }
    }

    /// Asks every question. Enter keeps the present answer. Returns `None` if the players leave.
    pub fn ask(mut self, prompt: &mut Prompt) -> Result<Option<Answers>> {
        prompt.tell(&format!(
            "{AT_ANY_QUESTION}\nPut commas between names. For more, type help.\n"
        ))?;
        let mut asked = 0;
        while let Some(Question { text, help, offer, take }) = QUESTIONS.get(asked) {
            let reply = match prompt.ask(&format!("{text} [{}]", offer(&self)))? {
                Reply::Text(names) if asked == 0 => one_or_several(names, prompt)?,
                reply => reply,
            };
            match reply {
                Reply::Text(answer) if answer.is_empty() => asked += 1,
                Reply::Text(answer) => match take(&mut self, &answer) {
                    Ok(()) => asked += 1,
                    Err(reason) => warn(format!("That will not do: {reason}.")),
                },
                Reply::Help => prompt.tell(&format!("{help}\n{AT_ANY_QUESTION}"))?,
                Reply::Undo => asked = asked.saturating_sub(1),
                Reply::Quit => return Ok(None),
                Reply::End => return Err(Failure::usage("the input ended, so no game is played")),
            }
        }
        prompt.tell("")?;
        Ok(Some(self))
    }

    /// The people, and then the computers, under names that no person has.
    pub fn names(&self) -> Vec<String> {
        let alone = (self.computers == 1).then(|| "Computer".to_owned());
        let numbered = (1..).map(|number| format!("Computer {number}"));
        let free = alone
            .into_iter()
            .chain(numbered)
            .filter(|name| find_player(name, &self.people).is_none());
        self.people.iter().cloned().chain(free.take(self.computers)).collect()
    }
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

fn take_people(answers: &mut Answers, text: &str) -> Result<(), String> {
    let text = text.replace(" and ", ",").replace([';', '，', '、'], ",");
    let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
    // Someone who lists the computer is answering the next question early.
    let (computers, people): (Vec<&str>, _) =
        names.partition(|name| name.eq_ignore_ascii_case("computer"));
    if people.is_empty() {
        return Err("name at least one person".into());
    }
    let Players(people) = Players::parse(&people.join(","))?;
    if let Some(at) =
        (1..people.len()).find(|&at| find_player(&people[at], &people[..at]).is_some())
    {
        return Err(RecordError::SameName(people[at].clone()).to_string());
    }
    if people != answers.people || !computers.is_empty() {
        let wanted = computers.len().max(usize::from(people.len() == 1));
        answers.computers = wanted.min(Rules::MAX_PLAYERS - people.len());
    }
    answers.people = people;
    Ok(())
}

fn take_computers(answers: &mut Answers, text: &str) -> Result<(), String> {
    answers.computers = match text.to_ascii_lowercase().as_str() {
        "n" | "no" | "none" => 0,
        count => whole(0, Rules::MAX_PLAYERS - answers.people.len())(count)?,
    };
    Ok(())
}

fn take_goal(answers: &mut Answers, text: &str) -> Result<(), String> {
    let text = text.to_ascii_lowercase();
    let number = text.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace());
    let words = text.replacen(number, " ", usize::from(!number.is_empty()));
    let says_only = |known: &[&str]| words.split_whitespace().all(|word| known.contains(&word));
    let rules = RulesBuilder::from(&answers.rules);
    let rules = if says_only(&["r", "round", "rounds"]) {
        rules.rounds(whole(1, Rules::MAX_ROUNDS)(number)?)
    } else if says_only(&["t", "to", "target", "first", "race", "p", "point", "points"]) {
        rules.target(whole(1, Rules::MAX_TARGET)(number)?)
    } else {
        return Err("expected rounds, such as 5, or a target, such as \"to 100\"".into());
    };
    answers.rules = rules.build().map_err(|error| error.to_string())?;
    Ok(())
}

fn take_dice(answers: &mut Answers, text: &str) -> Result<(), String> {
    answers.real_dice = match text.to_ascii_lowercase().trim_end_matches(" dice") {
        "r" | "real" => true,
        "d" | "drawn" | "screen" => false,
        _ => return Err("expected real or drawn".into()),
    };
    Ok(())
}
