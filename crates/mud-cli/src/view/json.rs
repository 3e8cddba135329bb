//! A game as one JSON object a line.

use mud_play::Step;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'a> {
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
    Undo {
        round: u32,
        player: usize,
        faces: Vec<u8>,
        turn_score: u64,
        total: u64,
    },
    Rename {
        player: usize,
        name: &'a str,
    },
    End {
        totals: &'a [u64],
        winners: Vec<usize>,
    },
}

pub fn event(step: &Step) -> Option<Event<'static>> {
    Some(match step {
        Step::Thrown(throw) => Event::Throw {
            round: throw.round(),
            player: throw.player(),
            faces: throw.faces().collect(),
            dice: throw.dice().map(|die| die.face).collect(),
            stuck: throw.stuck(),
            points: throw.points(),
            turn_score: throw.turn_score(),
            total: throw.total(),
        },
        Step::Undone(throw) => Event::Undo {
            round: throw.round(),
            player: throw.player(),
            faces: throw.faces().collect(),
            turn_score: throw.turn_score() - throw.points(),
            total: throw.total() - throw.points(),
        },
        Step::Corrected(_) => return None,
    })
}
