//! A board as the JSON that `nibbles-tui pipe` prints, and that bots read.

use alloc::{string::String, vec::Vec};
use core::fmt;

use nibbles_core::{Board, Direction, Obstacle, Point, Pose, Position, Reversal, Status, Wreck};
use nibbles_pilot::{Ending, Outcome};
use serde::{Deserialize, Serialize};

/// A board as plain data, with no seed. It displays as one line of JSON, and can be serialised
/// as part of something larger.
///
/// ```
/// use nibbles_core::Game;
/// use nibbles_play::State;
///
/// let json = State::of(Game::classic(7).board()).to_string();
/// assert!(json.starts_with(r#"{"tick":0,"status":"running","food":[-4,6],"#));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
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
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    timed_out: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forfeited: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Arena {
    min: Point,
    max: Point,
    wrap: bool,
    walls: Vec<Point>,
    portals: Vec<[Point; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<(Point, Direction)>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Rules {
    foods: usize,
    growth: u32,
    bonus: bool,
    goal: Option<u32>,
    reversal: Reversal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bonus {
    pub at: Point,
    ticks_left: u32,
    points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Worm {
    body: Vec<Point>,
    heading: Direction,
    score: u32,
    eaten: u32,
    growing: u32,
    crash: Option<Obstacle>,
    #[serde(flatten)]
    exact: Option<Exact>,
}

/// What a room adds to a worm, since its body does not tell all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Exact {
    head: Point,
    tail: Point,
    /// The way from each point to the next, as one of `LETTERS`.
    links: String,
    crashed_into: Option<usize>,
}

/// In the order of `Direction::ALL`.
const LETTERS: [char; 4] = ['U', 'R', 'D', 'L'];
/// The points of a worm that has eaten nothing.
const START_LENGTH: usize = 3;

impl Bonus {
    pub fn on(board: &Board) -> Option<Self> {
        board.bonus().map(|it| Self { at: it.at, ticks_left: it.ticks_left, points: it.points })
    }
}

pub(crate) fn winners(board: &Board) -> Option<Vec<usize>> {
    (board.is_finished() && board.worms().len() > 1).then(|| board.winners().collect())
}

impl State {
    /// All that can change from one tick to the next.
    pub fn of(board: &Board) -> Self {
        let worms = board.worms().map(|worm| Worm {
            body: worm.body().collect(),
            heading: worm.heading(),
            score: worm.score(),
            eaten: worm.eaten(),
            growing: worm.growing(),
            crash: worm.crash().map(|crash| crash.obstacle),
            exact: None,
        });
        Self {
            arena: None,
            rules: None,
            tick: board.ticks(),
            status: board.status(),
            food: board.food(),
            foods: board.foods().collect(),
            bonus: Bonus::on(board),
            winners: winners(board),
            worms: worms.collect(),
            timed_out: false,
            forfeited: Vec::new(),
        }
    }

    /// The same with the arena and the rules too, as in a game's first state.
    pub fn whole(board: &Board) -> Self {
        let (rules, arena) = (board.rules(), board.rules().arena());
        let arena = Arena {
            min: arena.min(),
            max: arena.max(),
            wrap: arena.wraps(),
            walls: arena.walls().collect(),
            portals: arena.portals().collect(),
            starts: None,
        };
        let rules = Rules {
            foods: rules.foods(),
            growth: rules.growth(),
            bonus: rules.has_bonus(),
            goal: rules.goal(),
            reversal: rules.reversal(),
        };
        Self { arena: Some(arena), rules: Some(rules), ..Self::of(board) }
    }

    /// The same as a game's last state, which is not `running` even after a timeout or a forfeit.
    #[must_use]
    pub fn ended(self, outcome: &Outcome) -> Self {
        Self {
            status: if self.status == Status::Won { Status::Won } else { Status::Over },
            winners: (self.worms.len() > 1).then(|| outcome.winners().into()),
            timed_out: outcome.ending() == Ending::TimedOut,
            forfeited: outcome.forfeits().into(),
            ..self
        }
    }

    /// The whole state, and all else that it takes to rebuild the board.
    pub(crate) fn exact(board: &Board) -> Self {
        let mut state = Self::whole(board);
        state
            .arena
            .iter_mut()
            .for_each(|it| it.starts = Some(board.rules().arena().starts().collect()));
        for (told, worm) in state.worms.iter_mut().zip(board.worms()) {
            told.exact = Some(Exact {
                head: worm.head(),
                tail: worm.tail(),
                links: worm.links().map(|way| LETTERS[way as usize]).collect(),
                crashed_into: worm.crashed_into(),
            });
        }
        state
    }

    /// The board that has this [exact](Self::exact) state, unless there can be none.
    pub(crate) fn board(&self) -> Option<Board> {
        let rules = self.full_rules()?;
        let poses = (0..).zip(&self.worms).map(|(index, worm)| worm.pose(index, rules.growth()));
        let mut position = Position::new(poses.collect::<Option<Vec<_>>>()?, self.foods.clone());
        position.ticks = self.tick;
        position.bonus = self.bonus.map(|bonus| (bonus.at, bonus.ticks_left));
        Board::from_position(&rules, &position).ok().filter(|board| Self::exact(board) == *self)
    }

    fn full_rules(&self) -> Option<nibbles_core::Rules> {
        let Arena { min, max, wrap, walls, portals, starts } = self.arena.clone()?;
        let side = |min: i32, max: i32| (max.abs_diff(min) as usize).saturating_add(1);
        let (width, height) = (side(min.x, max.x), side(min.y, max.y));
        let arena = match starts?.as_slice() {
            [] => nibbles_core::Arena::open(width, height),
            starts => {
                nibbles_core::Arena::maze_with_portals(width, height, walls, &portals, starts)
            }
        };
        let Rules { foods, growth, bonus, goal, reversal } = self.rules.clone()?;
        let rules = nibbles_core::Rules::new(arena.ok()?.with_wrap(wrap), self.worms.len()).ok()?;
        let rules = rules.with_reversal(reversal).with_bonus(bonus);
        rules.with_foods(foods).ok()?.with_growth(growth).ok()?.with_goal(goal).ok()
    }
}

impl Worm {
    fn pose(&self, index: usize, growth: u32) -> Option<Pose> {
        let Exact { head, tail, ref links, crashed_into } = *self.exact.as_ref()?;
        let way = |letter| Direction::ALL.into_iter().find(|&way| LETTERS[way as usize] == letter);
        let gained = self.eaten.checked_mul(growth)?.checked_sub(self.growing)?;
        let wreck = |obstacle| {
            let hit = if obstacle == Obstacle::Itself { Some(index) } else { crashed_into };
            Wreck { hit, head, tail, length: START_LENGTH.saturating_add(gained as usize) }
        };
        let mut pose = Pose::new(self.body.clone(), self.heading);
        (pose.growing, pose.bonus_points) = (self.growing, self.score.checked_sub(self.eaten)?);
        (pose.links, pose.wreck) =
            (links.chars().map(way).collect::<Option<_>>()?, self.crash.map(wreck));
        Some(pose)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
