//! A board as the JSON that `pipe` and `replay --json` print.

use nibbles_core::{Board, Direction, Obstacle, Point, Status};
use serde::Serialize;

#[derive(Serialize)]
pub struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arena: Option<Arena>,
    tick: u64,
    status: Status,
    food: Option<Point>,
    worms: Vec<Worm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winners: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Arena {
    min: Point,
    max: Point,
    wrap: bool,
    walls: Vec<Point>,
}

#[derive(Serialize)]
struct Worm {
    body: Vec<Point>,
    heading: Direction,
    score: u32,
    crash: Option<Obstacle>,
}

impl State {
    pub fn of(board: &Board, seed: u64) -> Self {
        let (is_first, arena) = (board.ticks() == 0, board.rules().arena());
        let worms = board.worms().map(|worm| Worm {
            body: worm.body().collect(),
            heading: worm.heading(),
            score: worm.score(),
            crash: worm.crash().map(|crash| crash.obstacle),
        });
        Self {
            seed: is_first.then(|| seed.to_string()),
            arena: is_first.then(|| Arena {
                min: arena.min(),
                max: arena.max(),
                wrap: arena.wraps(),
                walls: arena.walls().collect(),
            }),
            tick: board.ticks(),
            status: board.status(),
            food: board.food(),
            winners: (board.is_finished() && worms.len() > 1).then(|| board.winners().collect()),
            worms: worms.collect(),
        }
    }
}
