//! A game as one JSON object a line.

use mud_core::{Action, Change, Event};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Json<'a> {
    Start {
        seed: Option<String>,
        players: &'a [String],
    },
    Throw {
        round: u32,
        player: usize,
        faces: Vec<u8>,
        dice: Vec<u8>,
        stuck: usize,
        points: u64,
        turn_score: u64,
        total: u64,
    },
    Turn {
        round: u32,
        player: usize,
        points: u64,
        total: u64,
    },
    Join {
        round: u32,
        player: usize,
        name: String,
        total: u64,
    },
    Leave {
        round: u32,
        player: usize,
        total: u64,
    },
    Finish {
        round: u32,
    },
    Undo {
        /// What is taken back, if it is not a throw.
        #[serde(skip_serializing_if = "Option::is_none")]
        of: Option<&'static str>,
        round: u32,
        player: usize,
        faces: Vec<u8>,
        turn_score: u64,
        total: u64,
    },
    Rename {
        player: usize,
        name: String,
    },
    End {
        totals: &'a [u64],
        winners: Vec<usize>,
    },
}

/// `name` is that of the event's player.
pub fn played(event: &Event, name: &str) -> Json<'static> {
    let &Event { round, player, total, .. } = event;
    match &event.action {
        Action::Throw(throw) => Json::Throw {
            round,
            player,
            faces: throw.faces().collect(),
            dice: throw.dice().map(|die| die.face).collect(),
            stuck: throw.stuck(),
            points: throw.points(),
            turn_score: throw.turn_score(),
            total,
        },
        &Action::Turn(points) => Json::Turn { round, player, points, total },
        Action::Change(Change::Join { .. } | Change::Return { .. }) => {
            Json::Join { round, player, name: name.into(), total }
        }
        Action::Change(Change::Leave { .. }) => Json::Leave { round, player, total },
        Action::Change(Change::LastRound) => Json::Finish { round },
    }
}

pub fn undone(event: &Event) -> Json<'static> {
    Json::Undo {
        of: match event.action {
            Action::Throw(_) => None,
            Action::Turn(_) => Some("turn"),
            Action::Change(Change::Join { .. } | Change::Return { .. }) => Some("join"),
            Action::Change(Change::Leave { .. }) => Some("leave"),
            Action::Change(Change::LastRound) => Some("finish"),
        },
        round: event.round,
        player: event.player,
        faces: event.throw().iter().flat_map(|throw| throw.faces()).collect(),
        turn_score: event.throw().map_or(0, |throw| throw.turn_score() - throw.points()),
        total: event.total - event.points(),
    }
}
