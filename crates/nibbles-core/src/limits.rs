//! The numbers that every part of the crate must agree on.

pub(crate) const MIN_SIDE: usize = 5;
pub(crate) const MAX_SIDE: usize = 250;
pub(crate) const MAX_WORMS: usize = 4;
pub(crate) const START_LENGTH: usize = 3;
pub(crate) const MAX_FOODS: usize = 32;
pub(crate) const MAX_GROWTH: u32 = 9;
pub(crate) const MAX_PORTALS: usize = 9;
/// The most length owed, or bonus points, in a given position. No game gets near it.
pub(crate) const MAX_GIVEN: u32 = 1_000_000;
/// The most ticks in a given position, so that playing on cannot overflow them.
pub(crate) const MAX_TICKS: u64 = u64::MAX / 2;
