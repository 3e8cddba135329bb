//! Points of the grid.

use core::fmt;

use crate::Direction;

/// A whole-number point of the grid. The origin is in the middle, x runs right and y runs up.
///
/// ```
/// use nibbles_core::{Direction, Point};
///
/// assert_eq!(Point::new(4, -2).step(Direction::Up), Point::new(4, -1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Units to the right of the origin.
    pub x: i32,
    /// Units above the origin.
    pub y: i32,
}

impl Point {
    /// The point (`x`, `y`).
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point one unit away. To respect walls and wrapping edges, use
    /// [`Arena::neighbour`](crate::Arena::neighbour).
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
