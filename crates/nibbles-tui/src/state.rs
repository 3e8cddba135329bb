//! A board as the JSON that `pipe` and `replay --json` print, and that bots read.

use nibbles_core::{Board, Direction, Obstacle, Point, Reversal, Status};
use serde::Serialize;

#[derive(Serialize)]
pub struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arena: Option<Arena>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    tick: u64,
    status: Status,
    food: Option<Point>,
    foods: Vec<Point>,
    bonus: Option<Bonus>,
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
    portals: Vec<[Point; 2]>,
}

/// The house rules that are not part of the arena.
#[derive(Serialize)]
pub struct Rules {
    foods: usize,
    growth: u32,
    bonus: bool,
    goal: Option<u32>,
    reversal: Reversal,
}

impl Rules {
    pub fn of(rules: &nibbles_core::Rules) -> Self {
        Self {
            foods: rules.foods(),
            growth: rules.growth(),
            bonus: rules.has_bonus(),
            goal: rules.goal(),
            reversal: rules.reversal(),
        }
    }
}

#[derive(Serialize)]
struct Bonus {
    at: Point,
    ticks_left: u32,
    points: u32,
}

#[derive(Serialize)]
struct Worm {
    body: Vec<Point>,
    heading: Direction,
    score: u32,
    eaten: u32,
    growing: u32,
    crash: Option<Obstacle>,
}

impl State {
    pub fn of(board: &Board, seed: u64) -> Self {
        let is_first = board.ticks() == 0;
        Self { seed: is_first.then(|| seed.to_string()), ..Self::without_seed(board, is_first) }
    }

    /// A whole line. The first of a game says which worm is the bot's, and none has the seed.
    pub fn for_bot(board: &Board, you: Option<usize>) -> String {
        let state = Self { you, ..Self::without_seed(board, you.is_some()) };
        serde_json::to_string(&state).expect("a state is plain data") + "\n"
    }

    fn without_seed(board: &Board, is_first: bool) -> Self {
        let arena = board.rules().arena();
        let worms = board.worms().map(|worm| Worm {
            body: worm.body().collect(),
            heading: worm.heading(),
            score: worm.score(),
            eaten: worm.eaten(),
            growing: worm.growing(),
            crash: worm.crash().map(|crash| crash.obstacle),
        });
        Self {
            seed: None,
            you: None,
            arena: is_first.then(|| Arena {
                min: arena.min(),
                max: arena.max(),
                wrap: arena.wraps(),
                walls: arena.walls().collect(),
                portals: arena.portals().collect(),
            }),
            rules: is_first.then(|| Rules::of(board.rules())),
            tick: board.ticks(),
            status: board.status(),
            food: board.food(),
            foods: board.foods().collect(),
            bonus: board.bonus().map(|it| Bonus {
                at: it.at,
                ticks_left: it.ticks_left,
                points: it.points,
            }),
            winners: (board.is_finished() && worms.len() > 1).then(|| board.winners().collect()),
            worms: worms.collect(),
        }
    }
}
