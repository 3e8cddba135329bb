//! Points of the grid.

use alloc::string::String;
use core::{fmt, ops::Add, str::FromStr};

use crate::{Direction, text::excerpt};

/// A whole-number point of the grid. The origin is in the middle, x runs right and y runs up.
///
/// ```
/// use nibbles_core::{Direction, Point};
///
/// assert_eq!(Point::new(4, -2).step(Direction::Up), Point::new(4, -1));
/// assert_eq!(Point::new(4, -2) + (1, 2), "(5, 0)".parse()?);
/// assert_eq!("5,0".parse(), Ok(Point::new(5, 0)));
/// assert!("(5, 0".parse::<Point>().is_err());
/// # Ok::<(), nibbles_core::ParsePointError>(())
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

/// Adds another point or a pair, and stops at the ends of `i32`.
impl<T: Into<Self>> Add<T> for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        let Self { x, y } = other.into();
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Reads `4,-2` or `(4, -2)`.
impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, ParsePointError> {
        let inside = text.trim().strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let (x, y) = inside.unwrap_or(text).split_once(',').unwrap_or_default();
        let pair = x.trim().parse().ok().zip(y.trim().parse().ok());
        pair.map(Self::from).ok_or_else(|| ParsePointError(excerpt(text)))
    }
}

/// The text is not a [`Point`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a point: use two whole numbers, as in 4,-2")]
pub struct ParsePointError(String);
