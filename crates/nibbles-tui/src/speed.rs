//! The time between two steps.

use std::{fmt, str::FromStr, time::Duration};

/// Seconds per step, from 0.01 to 1, kept to the microsecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(Duration);

impl Speed {
    /// The choices in the menu, slowest first.
    pub fn presets() -> [Self; 10] {
        [1000, 500, 350, 250, 200, 150, 100, 70, 50, 10].map(|ms| Self(Duration::from_millis(ms)))
    }

    pub fn step(self) -> Duration {
        self.0
    }

    pub fn seconds(self) -> f64 {
        self.0.as_micros() as f64 / 1e6
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(Duration::from_millis(250))
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<f64>() {
            Ok(seconds @ 0.01..=1.0) => {
                Ok(Self(Duration::from_micros((seconds * 1e6).round() as u64)))
            }
            Ok(seconds) if seconds.is_finite() => {
                Err("the seconds per step must be from 0.01 to 1")
            }
            _ => Err("the seconds per step must be a number from 0.01 to 1, such as 0.2"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seconds().fmt(f)
    }
}
