//! A game without chance: every rule, and no generator.

mod blueprint;
mod bonus;
mod ending;
mod food;
mod full_tick;
mod grid;
mod key;
mod observe;
mod picture;
mod rules;
mod setup;
mod sight;
mod state;
mod steering;
mod step;
mod twists;
mod worm;

use core::{fmt, hash};

pub use bonus::Bonus;
pub use food::FoodError;
use grid::Geometry;
pub use observe::BufferError;
pub use rules::Rules;
pub use sight::Sight;
use state::{Blocker, State};
pub(crate) use steering::Course;
pub use steering::Reversal;
pub use worm::Worm;

use crate::{Point, Status};

/// The state of a game and all of its rules, with no generator: it takes explicit moves, and is
/// told where food goes.
///
/// Draw it, or copy it to look ahead. [`clone_from`](Clone::clone_from) a board of the same size
/// allocates nothing. Two boards are equal if everything that can be read from them is.
///
/// ```
/// use nibbles_core::{Board, Direction, Point, Rules};
///
/// let mut board = Board::new(&Rules::classic());
/// board.place_food(Point::new(0, 1))?;
///
/// let mut future = board.clone();
/// assert!(future.step(Direction::Up)?.ate());
/// future.clone_from(&board);
/// assert!(!future.step(Direction::Down)?.ate());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Board {
    rules: Rules,
    state: State,
}

/// What is on a point of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    Free,
    /// A wall, or anywhere on or beyond the edge.
    Wall,
    /// A piece of food.
    Food,
    /// Any part of the worm with this index.
    Worm(usize),
    /// The bonus.
    Bonus,
    /// A portal of the [pair](crate::Arena::portals) with this index.
    Portal(usize),
}

impl Board {
    /// The standard start, with no food yet.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), state: rules.blueprint.start.clone() }
    }

    /// Goes back to the standard start, with no food, allocating nothing.
    #[inline]
    pub fn restart(&mut self) {
        self.state.copy_from(&self.rules.blueprint.start, self.rules.blueprint.is_simple);
    }

    /// The rules being played.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of ticks played.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.state.progress.ticks
    }

    /// How the game stands.
    #[inline]
    pub fn status(&self) -> Status {
        self.state.progress.status
    }

    /// Whether the game has ended, in a crash, a full board or a goal.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.status() != Status::Running
    }

    /// What is on a point. One of several worms leaves the board as it crashes; a lone worm stays.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        if self.rules.arena().index(point).is_none() {
            return Cell::Wall;
        }
        let slot = self.geometry().slot(point);
        match self.state.blocker(slot) {
            Some(Blocker::Wall) => {
                self.rules.arena().portal_at(point).map_or(Cell::Wall, Cell::Portal)
            }
            Some(Blocker::Worm(worm)) => Cell::Worm(worm.into()),
            None if self.state.has_food(slot) => Cell::Food,
            None if slot == self.state.progress.bonus.at => Cell::Bonus,
            None => Cell::Free,
        }
    }

    /// The worm with index 0: in the classic game, the only one.
    #[inline]
    pub fn first_worm(&self) -> Worm<'_> {
        self.worm_unchecked(0)
    }

    /// The worm with this index, if the game has one.
    #[inline]
    pub fn worm(&self, index: usize) -> Option<Worm<'_>> {
        (index < self.rules.worms()).then(|| self.worm_unchecked(index))
    }

    /// Every worm in order, crashed ones included.
    #[inline]
    pub fn worms(&self) -> impl ExactSizeIterator<Item = Worm<'_>> + Clone {
        (0..self.rules.worms()).map(|index| self.worm_unchecked(index))
    }

    #[inline]
    fn geometry(&self) -> &Geometry {
        &self.rules.blueprint.geometry
    }

    fn summary(&self) -> (u64, Status, Option<Bonus>, bool) {
        (self.ticks(), self.status(), self.bonus(), self.is_bonus_due())
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), state: self.state.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.rules.copy_from(&source.rules);
        self.state.copy_from(&source.state, source.rules.blueprint.is_simple);
    }
}

// The grids are not compared, because they keep the bytes of crashed worms.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let same =
            |(a, b): (Worm<'_>, Worm<'_>)| a.summary() == b.summary() && a.links().eq(b.links());
        self.summary() == other.summary()
            && self.foods().eq(other.foods())
            && self.rules == other.rules
            && self.worms().zip(other.worms()).all(same)
    }
}

impl Eq for Board {}

impl hash::Hash for Board {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.ticks(), self.key()).hash(state);
    }
}

/// The rules in a line, the picture, and a line for each worm.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ticks, status, rules) = (self.ticks(), self.status(), &self.rules);
        let (reversal, twists) = (rules.reversal(), rules.blueprint.twists);
        write!(f, "tick {ticks}, {status}, reversal {reversal}, {twists:?}\n{self}")?;
        self.worms().try_for_each(|worm| writeln!(f, "{worm:?}"))?;
        self.bonus().map_or(Ok(()), |bonus| writeln!(f, "{bonus:?}"))
    }
}
