//! What a tick reports.

use core::fmt;

use crate::{Point, limits::MAX_WORMS};

/// What happened in one tick: enough to redraw the board without scanning it.
///
/// To redraw, first clear the vacated points and, in a game of several worms, the
/// [`body`](crate::Worm::body) of each that crashed. Then draw the new heads and the new food,
/// either of which may be on a point that was just cleared.
///
/// ```
/// use nibbles_core::{Direction, Event, Game, Point};
///
/// let tick = Game::classic(7).step(Direction::Up)?;
/// let Some(Event::Moved { head, vacated, .. }) = tick.event(0) else { unreachable!() };
/// assert_eq!((head, vacated), (Point::new(0, 1), Point::new(-2, 0)));
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick {
    pub(crate) events: [Option<Event>; MAX_WORMS],
    pub(crate) new_food: Option<Point>,
    pub(crate) status: Status,
}

impl Tick {
    /// What happened to the worm with this index, if it was still in the game.
    #[inline]
    pub fn event(&self, worm: usize) -> Option<Event> {
        *self.events.get(worm)?
    }

    /// The index and the event of each worm that was still in the game.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = (usize, Event)> + use<> {
        self.events.into_iter().enumerate().filter_map(|(worm, event)| Some((worm, event?)))
    }

    /// Whether any worm ate.
    #[inline]
    pub fn ate(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Some(Event::Ate { .. })))
    }

    /// Where a [`Game`](crate::Game) put the next piece of food, if it placed one in this tick.
    #[inline]
    pub fn new_food(&self) -> Option<Point> {
        self.new_food
    }

    /// How the game stands after the tick.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }
}

/// What happened to one worm in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// It moved one unit.
    #[non_exhaustive]
    Moved {
        /// Where its head is now.
        head: Point,
        /// The point that its tail left.
        vacated: Point,
    },
    /// It moved onto the food and grew, so its tail stayed put.
    #[non_exhaustive]
    Ate {
        /// Where its head is now, and the food was.
        head: Point,
    },
    /// It hit something, and did not move.
    Crashed(Crash),
}

/// What a worm hit, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Crash {
    /// What it hit.
    pub obstacle: Obstacle,
    /// The point that its head tried to enter. The arena's edge is one unit beyond
    /// [`Arena::min`](crate::Arena::min) and [`Arena::max`](crate::Arena::max).
    pub at: Point,
}

/// Something that a worm can hit. It displays as `wall`, `self` or `worm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The arena's edge, or a wall of a maze.
    Wall,
    /// Its own body.
    Itself,
    /// Another worm's body or head.
    Worm,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wall => "wall",
            Self::Itself => "self",
            Self::Worm => "worm",
        })
    }
}

/// How a game stands. It displays as `running`, `won` or `over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is another tick to play.
    Running,
    /// The board is full: no point is left for food.
    Won,
    /// A lone worm has crashed, or at most one of several is left.
    Over,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Running => "running",
            Self::Won => "won",
            Self::Over => "over",
        })
    }
}

/// Why a tick was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The game has ended.
    #[error("the game has already ended")]
    Finished,
    /// There were more inputs than worms.
    #[error("there are more inputs than worms")]
    TooManyInputs,
}
