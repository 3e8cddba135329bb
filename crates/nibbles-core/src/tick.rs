//! What a tick reports.

use crate::{Point, limits::MAX_WORMS};

/// What happened in one tick: enough to redraw the board without scanning it.
///
/// To redraw, first clear the vacated points and, in a game of several worms, the
/// [`body`](crate::Worm::body) of each that crashed. Clear a bonus that expired too. Then draw
/// the new heads, food and bonus, any of which may be on a point that was just cleared.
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
    /// The bonus that was taken or expired.
    pub(crate) bonus_gone: Option<BonusEvent>,
    pub(crate) placed: Placed,
    pub(crate) status: Status,
}

/// What was placed at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub(crate) first_piece: Option<Point>,
    pub(crate) pieces: u8,
    pub(crate) bonus: Option<Point>,
}

impl Placed {
    pub(crate) fn add_piece(&mut self, at: Point) {
        self.first_piece.get_or_insert(at);
        self.pieces += 1;
    }
}

impl Tick {
    pub(crate) const EMPTY: Self = Self {
        events: [None; MAX_WORMS],
        bonus_gone: None,
        placed: Placed { first_piece: None, pieces: 0, bonus: None },
        status: Status::Running,
    };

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

    /// Whether any worm ate a piece. A bonus is not one.
    #[inline]
    pub fn ate(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Some(Event::Ate { .. })))
    }

    /// Where a [`Game`](crate::Game) put the next piece of food, if it placed one in this tick.
    /// Of several, it is the first.
    #[inline]
    pub fn new_food(&self) -> Option<Point> {
        self.placed.first_piece
    }

    /// How many pieces were placed in this tick. They are the last of the board's
    /// [`foods`](crate::Board::foods).
    #[inline]
    pub fn new_food_count(&self) -> usize {
        self.placed.pieces.into()
    }

    /// What happened to the bonus, in order. One may go and another fall in the same tick.
    #[inline]
    pub fn bonus_events(&self) -> impl Iterator<Item = BonusEvent> + use<> {
        self.bonus_gone.into_iter().chain(self.placed.bonus.map(|at| BonusEvent::Fell { at }))
    }

    /// How the game stands after the tick.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }
}

/// What happened to one worm in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase", deny_unknown_fields))]
#[non_exhaustive]
pub enum Event {
    /// It moved one unit.
    Moved {
        /// Where its head is now.
        head: Point,
        /// The point that its tail left.
        vacated: Point,
    },
    /// It moved onto the food and grew, so its tail stayed put.
    Ate {
        /// Where its head is now, and the food was.
        head: Point,
    },
    /// It hit something, and did not move.
    Crashed(Crash),
    /// It moved one unit without eating, and its tail stayed put because it owed some length.
    Grew {
        /// Where its head is now.
        head: Point,
    },
}

/// What happened to the [`Bonus`](crate::Bonus) in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase", deny_unknown_fields))]
pub enum BonusEvent {
    /// A [`Game`](crate::Game) placed one.
    Fell {
        /// Where it lies.
        at: Point,
    },
    /// A worm moved onto it.
    Taken {
        /// Where it lay.
        at: Point,
        /// The index of the worm.
        worm: usize,
        /// What it added to the worm's score.
        points: u32,
    },
    /// Its time ran out, or a piece took its place because there was no other.
    Expired {
        /// Where it lay.
        at: Point,
    },
}

/// What a worm hit, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Crash {
    /// What it hit.
    pub obstacle: Obstacle,
    /// The point that its head tried to enter, after any portal. The arena's edge is one unit
    /// beyond [`Arena::min`](crate::Arena::min) and [`Arena::max`](crate::Arena::max).
    pub at: Point,
}

/// Something that a worm can hit. It displays as `wall`, `self` or `worm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Obstacle {
    /// The arena's edge, a wall of a maze, or a portal just beyond another's exit.
    Wall,
    /// Its own body.
    #[cfg_attr(feature = "serde", serde(rename = "self"))]
    #[strum(to_string = "self")]
    Itself,
    /// Another worm's body or head.
    Worm,
}

/// How a game stands. It displays as `running`, `won` or `over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Status {
    /// There is another tick to play.
    Running,
    /// The board is full, or a worm has [reached the goal](crate::Board::reached_goal).
    Won,
    /// A lone worm has crashed, or at most one of several is left.
    Over,
}

/// Why a tick was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// The game has ended.
    #[error("the game has already ended")]
    Finished,
    /// There were more inputs than worms.
    #[error("there are more inputs than worms")]
    TooManyInputs,
}
