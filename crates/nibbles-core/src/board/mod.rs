//! A game without chance: every rule, and no generator.

mod blueprint;
mod grid;
mod observe;
mod picture;
mod rules;
mod setup;
mod state;
mod steering;
mod step;
mod worm;

use core::{fmt, hash};

use grid::{Geometry, Slot};
pub use observe::{BufferError, Sight};
pub use rules::{Rules, RulesError};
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
    /// The food.
    Food,
    /// Any part of the worm with this index.
    Worm(usize),
}

impl Board {
    /// The standard start, with no food yet.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), state: rules.blueprint.start.clone() }
    }

    /// Goes back to the standard start, with no food, allocating nothing.
    #[inline]
    pub fn restart(&mut self) {
        self.state.copy_from(&self.rules.blueprint.start);
    }

    /// Puts the next piece of food on one of the [`food_places`](Self::food_places).
    ///
    /// # Errors
    ///
    /// If the game has ended, the last piece has not been eaten, or the point is not such a place.
    pub fn place_food(&mut self, point: Point) -> Result<(), FoodError> {
        if self.is_finished() {
            Err(FoodError::Finished)
        } else if let Some(food) = self.food() {
            Err(FoodError::NotEaten(food))
        } else if self.rules.arena().index(point).is_some_and(|index| self.try_food(index)) {
            Ok(())
        } else {
            Err(FoodError::NoPlace(point))
        }
    }

    /// Puts food on the point with this index in reading order, if that is a place for it.
    #[inline]
    pub(crate) fn try_food(&mut self, index: usize) -> bool {
        let slot = self.rules.blueprint.food_slots[index];
        let is_place = self.state.is_vacant(slot);
        if is_place {
            self.state.pieces.food = slot;
        }
        is_place
    }

    /// The points where food could fall, in reading order: those that the rules
    /// [allow](Rules::allows_food) and no worm covers.
    pub fn food_places(&self) -> impl Iterator<Item = Point> + Clone {
        let slots = self.rules.blueprint.food_slots.iter().copied();
        slots.filter(|&slot| self.state.is_vacant(slot)).map(Slot::point)
    }

    /// The rules being played.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of ticks played.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.state.pieces.ticks
    }

    /// How the game stands.
    #[inline]
    pub fn status(&self) -> Status {
        self.state.pieces.status
    }

    /// Whether the game has ended, in a crash or a full board.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.status() != Status::Running
    }

    /// Where the food is, if there is any.
    #[inline]
    pub fn food(&self) -> Option<Point> {
        let food = self.state.pieces.food;
        (food != Slot::NOWHERE).then(|| food.point())
    }

    /// What is on a point. One of several worms leaves the board as it crashes; a lone worm stays.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        if self.rules.arena().index(point).is_none() {
            return Cell::Wall;
        }
        let slot = self.geometry().slot(point);
        match self.state.blocker(slot) {
            Some(Blocker::Wall) => Cell::Wall,
            Some(Blocker::Worm(worm)) => Cell::Worm(worm),
            None if slot == self.state.pieces.food => Cell::Food,
            None => Cell::Free,
        }
    }

    /// The worm with index 0: in the classic game, the only one.
    #[inline]
    pub fn first_worm(&self) -> Worm<'_> {
        self.view(0)
    }

    /// The worm with this index, if the game has one.
    #[inline]
    pub fn worm(&self, index: usize) -> Option<Worm<'_>> {
        (index < self.rules.worms()).then(|| self.view(index))
    }

    /// Every worm in order, crashed ones included.
    #[inline]
    pub fn worms(&self) -> impl ExactSizeIterator<Item = Worm<'_>> + Clone {
        (0..self.rules.worms()).map(|index| self.view(index))
    }

    /// The indices of the winners, or none while the game runs. More than one is a draw.
    ///
    /// A lone worm wins by filling the board. Of several, the last one alive wins; if the last
    /// ones crash together, or the board fills, the highest score among them wins.
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone {
        let pieces = &self.state.pieces;
        let is_decided = match pieces.status {
            Status::Running => false,
            Status::Won => true,
            Status::Over => self.rules.worms() > 1,
        };
        let last = if pieces.present.len() == 0 { pieces.reported } else { pieces.present };
        let longest = last.iter().map(|worm| pieces.worms[worm].length).max();
        last.iter().filter(move |&worm| is_decided && Some(pieces.worms[worm].length) == longest)
    }

    #[inline]
    fn geometry(&self) -> &Geometry {
        &self.rules.blueprint.geometry
    }

    fn summary(&self) -> (u64, Status, Option<Point>) {
        (self.ticks(), self.status(), self.food())
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), state: self.state.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.rules.copy_from(&source.rules);
        self.state.copy_from(&source.state);
    }
}

// The grids are not compared, because they keep the bytes of worms that have left.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let same =
            |(a, b): (Worm<'_>, Worm<'_>)| a.summary() == b.summary() && a.body().eq(b.body());
        self.summary() == other.summary()
            && self.rules == other.rules
            && self.worms().zip(other.worms()).all(same)
    }
}

impl Eq for Board {}

impl hash::Hash for Board {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.summary().hash(state);
        for worm in self.worms() {
            worm.summary().hash(state);
            worm.body().for_each(|point| point.hash(state));
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rules", &self.rules)
            .field("ticks", &self.ticks())
            .field("status", &self.status())
            .field("food", &self.food())
            .field("worms", &self.worms().collect::<alloc::vec::Vec<_>>())
            .finish()
    }
}

/// Why food was not placed. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FoodError {
    /// The game has ended.
    #[error("the game has already ended")]
    Finished,
    /// The last piece is still on this point.
    #[error("the food on {0} has not been eaten yet")]
    NotEaten(Point),
    /// This point is not one of the [`Board::food_places`].
    #[error("food cannot go on {0}, which is a wall, a worm, sealed off or a dead end")]
    NoPlace(Point),
}
