//! The date.

use std::time::{Duration, UNIX_EPOCH};

use nibbles_play::Date;
use nibbles_screens::Input;

/// Tells the screens the date.
pub fn date() -> Input {
    Input::Date(today(), since_1970())
}

pub fn since_1970() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The day where the player is.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
