//! The date.

use std::time::{Duration, UNIX_EPOCH};

use nibbles_play::Date;

/// The time since 1970.
pub fn date() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The day where the player is.
pub fn today() -> Date {
    let now = jiff::ZonedDateTime::now();
    Date::new(now.year().max(1), now.month(), now.day()).expect("the clock gives a real day")
}
