//! A game in words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use mud_core::odds::Luck;
use mud_core::{Action, Change, DieState, Event, Goal, Match, Rules, Scoring, Throw};

use super::{counted, dice, grouped, listed, typed, with_verb};

/// The rules, in three lines.
pub fn how_to_play(rules: &Rules) -> String {
    let (dice, faces) = (dice(rules.dice()), listed(rules.sticking(), "or"));
    let scoring = match rules.scoring() {
        Scoring::Free => "Every other die scores its face.",
        Scoring::Clean => "A throw scores its sum if no die sticks, and nothing otherwise.",
    };
    format!(
        "A turn starts with {dice}. Any {faces} sticks in the mud.\n{scoring}\n\
         The turn ends when all are stuck, and the highest total wins."
    )
}

/// `Round 2 of 5`.
pub fn round_title(rules: &Rules, round: u32) -> String {
    match rules.goal() {
        Goal::Rounds(rounds) => format!("Round {round} of {rounds}"),
        Goal::Target(_) => format!("Round {round}"),
    }
}

/// The [title](round_title) of the round being played, and what else says when the game ends.
pub fn status(game: &Match) -> String {
    let title = round_title(game.rules(), game.round());
    match game.rules().goal() {
        goal if game.rounds_left() == Some(1) && goal != Goal::Rounds(game.round()) => {
            title + ", the last"
        }
        Goal::Target(points) => format!("{title}, playing to {}", grouped(points)),
        Goal::Rounds(_) => title,
    }
}

/// `1 + 3 + 4 = 8`, if the throw scored with more than one die.
pub fn sum(throw: &Throw) -> Option<String> {
    let free = throw.dice().filter(|die| die.state == DieState::Thrown);
    let faces: Vec<String> = free.map(|die| die.face.to_string()).collect();
    (throw.points() > 0 && faces.len() > 1)
        .then(|| format!("{} = {}", faces.join(" + "), throw.points()))
}

/// What an event did to the line-up, if anything. The `name` is that of its player.
pub fn change(name: &str, event: &Event) -> Option<String> {
    let (Action::Change(change), round) = (&event.action, event.round) else { return None };
    let (does, points) = (|verb| with_verb(name, verb), counted(event.total, "point"));
    Some(match change {
        Change::Join { .. } => format!("{} in round {round}, with {points}.", does("join")),
        Change::Leave { .. } => format!("{} in round {round}.", does("leave")),
        Change::Return { .. } => format!("{} back in round {round}.", does("come")),
        Change::LastRound => format!("Finish is called in round {round}."),
    })
}

/// What taking an event back has done. The `name` is that of its player.
pub fn undone(name: &str, event: &Event) -> String {
    let total = grouped(event.total.saturating_sub(event.points()));
    let throw =
        || format!("{} back {}, for a total of {total}.", with_verb(name, "take"), typed(event));
    format!("Undone: {}", change(name, event).unwrap_or_else(throw))
}

/// A warning that a correction [ends a race sooner](crate::Session::ends_sooner_than).
pub fn earlier_end(names: &[String], game: &Match) -> String {
    format!("Then the race ended earlier, in round {}. {}", game.round(), verdict(names, game))
}

/// Who has won a finished game.
pub fn verdict(names: &[String], game: &Match) -> String {
    let winners: Vec<&String> = game.winners().filter_map(|player| names.get(player)).collect();
    let points = counted(game.best_total(), "point");
    match winners[..] {
        [winner] => format!("{} with {points}!", with_verb(winner, "win")),
        _ => format!("It's a tie between {}, with {points} each!", listed(winners, "and")),
    }
}

/// `lucky: better than 80 games in 100`.
pub fn luck(luck: Luck) -> String {
    let about = if luck.is_exact { "" } else { "about " };
    let beaten = counted(libm::round(luck.percentile).clamp(1.0, 99.0) as u32, "game");
    format!("{}: better than {about}{beaten} in 100", luck.in_a_word())
}
