//! From a number to a direction, and back.

use nibbles_core::{Direction, Worm};

/// What the number of an action means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Actions {
    /// 0 to 3 are up, right, down and left.
    #[default]
    Absolute,
    /// 0 to 2 are left, straight on and right, as the worm sees them. An observation does not turn
    /// with the worm: its heading is in [a plane](crate::Plane::Heading).
    Relative,
}

impl Actions {
    /// How many actions there are.
    #[inline]
    pub const fn count(self) -> usize {
        match self {
            Self::Absolute => 4,
            Self::Relative => 3,
        }
    }

    /// Both kinds count clockwise, and differ in where they start.
    #[inline]
    pub(crate) fn direction(self, action: usize, heading: Direction) -> Direction {
        let first = match self {
            Self::Absolute => Direction::Up,
            Self::Relative => heading.turn_left(),
        };
        Direction::ALL[(first as usize + action) % 4]
    }

    /// Writes, for each worm and action, whether that is a safe move.
    #[inline]
    pub(crate) fn write_masks<'a>(self, worms: impl Iterator<Item = Worm<'a>>, out: &mut [bool]) {
        // Each arm is compiled for its own kind, which unrolls the inner loop.
        match self {
            Self::Absolute => Self::Absolute.fill_masks(worms, out),
            Self::Relative => Self::Relative.fill_masks(worms, out),
        }
    }

    #[inline(always)]
    fn fill_masks<'a>(self, worms: impl Iterator<Item = Worm<'a>>, out: &mut [bool]) {
        for (mask, worm) in out.chunks_exact_mut(self.count()).zip(worms) {
            let safe = worm.safe_moves();
            for (action, is_safe) in mask.iter_mut().enumerate() {
                *is_safe = safe.contains(self.direction(action, worm.heading()));
            }
        }
    }

    /// The action that goes this way, if there is one.
    pub(crate) fn toward(self, way: Direction, heading: Direction) -> Option<usize> {
        (0..self.count()).find(|&action| self.direction(action, heading) == way)
    }
}
