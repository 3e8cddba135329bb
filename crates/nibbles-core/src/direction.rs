//! The four directions, and sets of them.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::text::excerpt;

/// A way that a worm can head. It displays as `up`, `right`, `down` or `left`.
///
/// The numbering is stable and clockwise, so `direction as usize` can index a table.
///
/// ```
/// use nibbles_core::Direction;
///
/// assert_eq!(Direction::Up.turn_right(), Direction::Right);
/// assert_eq!(Direction::ALL[Direction::Down as usize], Direction::Down);
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Direction {
    /// Toward greater y.
    Up = 0,
    /// Toward greater x.
    Right = 1,
    /// Toward smaller y.
    Down = 2,
    /// Toward smaller x.
    Left = 3,
}

impl Direction {
    /// All four, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction numbered by the low two bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| word.eq_ignore_ascii_case(direction.into()))
    }

    /// The direction straight back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as u8 ^ 2)
    }

    /// The direction after a quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::from_bits(self as u8 + 3)
    }

    /// The direction after a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::from_bits(self as u8 + 1)
    }

    /// What one step adds to x and to y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

/// Reads `up`, `right`, `down` or `left`, in any letter case.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::named(text.trim()).ok_or_else(|| ParseDirectionError(excerpt(text)))
    }
}

/// The text is not a [`Direction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a direction: use up, right, down or left")]
pub struct ParseDirectionError(String);

/// Some of the four directions, as from [`Worm::safe_moves`](crate::Worm::safe_moves).
/// It yields them clockwise from up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    #[inline(always)]
    pub(crate) fn matching(mut keep: impl FnMut(Direction) -> bool) -> Self {
        let [up, right, down, left] = Direction::ALL;
        let kept = [keep(up), keep(right), keep(down), keep(left)];
        Self(kept.into_iter().rev().fold(0, |bits, is_kept| 2 * bits + u8::from(is_kept)))
    }

    /// Whether `direction` is among those not yet yielded.
    #[inline]
    pub const fn contains(&self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether none is left.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.count_ones() as usize;
        (left, Some(left))
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(ways: I) -> Self {
        Self(ways.into_iter().fold(0, |bits, way| bits | 1 << way as u8))
    }
}

impl ExactSizeIterator for Directions {}
impl core::iter::FusedIterator for Directions {}

impl fmt::Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
