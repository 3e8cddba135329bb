//! The rules of one game, checked once and shared by every board that plays them.

use alloc::{sync::Arc, vec::Vec};
use core::{fmt, hash};

use crate::{
    Arena, Point, Position,
    arena::{reach, starts},
    board::{Geometry, Spot, State, Steering},
};

pub(crate) const MAX_WORMS: usize = 4;
pub(crate) const START_LENGTH: usize = 3;

/// What steering straight back does. It displays as `ignore` or `crash`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reversal {
    /// Nothing: the worm carries on.
    #[default]
    Ignore,
    /// The worm runs into its own body.
    Crash,
}

impl fmt::Display for Reversal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ignore => "ignore",
            Self::Crash => "crash",
        })
    }
}

/// An arena, a number of worms and the house rules. They are always playable, and cheap to clone.
///
/// ```
/// use nibbles_core::{Arena, Game, Reversal, Rules};
///
/// let arena = Arena::open(30, 20)?.with_wrap(true);
/// let rules = Rules::new(arena, 2)?.with_reversal(Reversal::Crash);
/// assert_eq!(Game::new(&rules, 7).board().worms().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(crate) layout: Arc<Layout>,
    reversal: Reversal,
}

/// Everything that follows from the arena and the number of worms.
pub(crate) struct Layout {
    arena: Arena,
    pub(crate) geometry: Geometry,
    pub(crate) steering: Steering,
    pub(crate) worms: usize,
    /// The spot of each point in reading order, or `NOWHERE` if it cannot hold food.
    pub(crate) food_spots: Vec<Spot>,
    pub(crate) food_point_count: usize,
    /// The standard start, so that a new game is a plain copy.
    pub(crate) start: State,
}

impl Rules {
    /// The most worms in one game.
    pub const MAX_WORMS: usize = MAX_WORMS;

    /// The original game: one worm in the [classic arena](Arena::classic).
    pub fn classic() -> Self {
        Self::new(Arena::classic(), 1).expect("the classic arena has room for one worm")
    }

    /// Rules for one to four worms in this arena.
    ///
    /// # Errors
    ///
    /// If the number is out of range, or a maze has no room for that many worms or for food.
    pub fn new(arena: Arena, worms: usize) -> Result<Self, RulesError> {
        if !(1..=MAX_WORMS).contains(&worms) {
            return Err(RulesError::WormCount(worms));
        }
        let poses = starts::standard(&arena, worms);
        if poses.len() < worms {
            return Err(RulesError::TooFewStarts { starts: poses.len(), worms });
        }
        let food_points = reach::food_points(&arena, poses.iter().map(|pose| pose.body[0]));
        let food_point_count = food_points.iter().filter(|&&allowed| allowed).count();
        let bodies = poses.iter().flat_map(|pose| &pose.body);
        let covered = bodies.filter_map(|&at| arena.index(at)).filter(|&index| food_points[index]);
        if covered.count() == food_point_count {
            return Err(RulesError::NoRoomForFood);
        }
        let geometry = Geometry::of(&arena);
        let start = State::new(&arena, &geometry, &Position::new(poses, None));
        let spot = |(point, allowed)| if allowed { geometry.spot(point) } else { Spot::NOWHERE };
        let food_spots = arena.points().zip(food_points).map(spot).collect();
        let steering = Steering::of(&geometry);
        let layout =
            Layout { arena, geometry, steering, worms, food_spots, food_point_count, start };
        Ok(Self { layout: Arc::new(layout), reversal: Reversal::default() })
    }

    /// The same rules, with this meaning for steering straight back.
    #[must_use]
    pub fn with_reversal(self, reversal: Reversal) -> Self {
        Self { reversal, ..self }
    }

    /// The arena.
    #[inline]
    pub fn arena(&self) -> &Arena {
        &self.layout.arena
    }

    /// The number of worms at the start.
    #[inline]
    pub fn worms(&self) -> usize {
        self.layout.worms
    }

    /// What steering straight back does.
    #[inline]
    pub fn reversal(&self) -> Reversal {
        self.reversal
    }

    /// Whether food can fall on this point when no worm covers it. It never falls on a wall, in a
    /// pocket that is sealed off from every worm's start, or in a dead end.
    #[inline]
    pub fn allows_food(&self, point: Point) -> bool {
        self.arena()
            .index(point)
            .is_some_and(|index| self.layout.food_spots[index] != Spot::NOWHERE)
    }

    /// Like `clone_from`, but leaves the shared count alone when it can, since that is atomic.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.layout, &source.layout) {
            self.layout = Arc::clone(&source.layout);
        }
        self.reversal = source.reversal;
    }

    fn identity(&self) -> (usize, Reversal, &Arena) {
        (self.worms(), self.reversal, self.arena())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::classic()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.layout, &other.layout) {
            return self.reversal == other.reversal;
        }
        self.identity() == other.identity()
    }
}

impl Eq for Rules {}

impl hash::Hash for Rules {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("arena", self.arena())
            .field("worms", &self.worms())
            .field("reversal", &self.reversal)
            .finish()
    }
}

/// Why [`Rules`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// This many worms is none or too many.
    #[error("a game has 1 to {MAX_WORMS} worms, not {0}")]
    WormCount(usize),
    /// The maze has fewer starts than there are worms, even with the images of its first start.
    #[error("the maze has starts for only {starts} of {worms} worms")]
    TooFewStarts {
        /// The starts that fit.
        starts: usize,
        /// The worms asked for.
        worms: usize,
    },
    /// Every point is a wall, a worm, sealed off or a dead end.
    #[error("there is no place for food: every point that a worm can reach is a dead end")]
    NoRoomForFood,
}
