//! From a number to a direction, and back.

use nibbles_core::Direction;

/// What the number of an action means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Actions {
    /// 0 to 3 are up, right, down and left.
    #[default]
    Absolute,
    /// 0 to 2 are left, straight on and right, as the worm sees them. They suit
    /// [`Observation::Ahead`](crate::Observation::Ahead).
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

    #[inline(always)]
    pub(crate) fn direction(self, action: usize, heading: Direction) -> Direction {
        // Both kinds count clockwise, and differ in where they start.
        let first = if self == Self::Relative { heading as usize + 3 } else { 0 };
        match (first + action) % 4 {
            0 => Direction::Up,
            1 => Direction::Right,
            2 => Direction::Down,
            _ => Direction::Left,
        }
    }

    /// The action that goes this way, if there is one.
    pub(crate) fn toward(self, way: Direction, heading: Direction) -> Option<usize> {
        (0..self.count()).find(|&action| self.direction(action, heading) == way)
    }
}
