//! The numbers that every part of the crate must agree on.

pub(crate) const MAX_WORMS: usize = 4;
pub(crate) const START_LENGTH: usize = 3;
