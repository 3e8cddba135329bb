//! The time between two steps.

use core::{fmt, str::FromStr, time::Duration};

use crate::Error;

/// The time that one step takes: 0.01 to 1 second, kept to the microsecond, and 0.25 by default.
/// As text it is a number of seconds.
///
/// ```
/// use nibbles_play::Pace;
///
/// assert_eq!("0.2".parse::<Pace>()?.step().as_millis(), 200);
/// assert!("2".parse::<Pace>().is_err());
/// # Ok::<(), nibbles_play::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pace(Duration);

impl Pace {
    /// A step every so many seconds.
    ///
    /// # Errors
    ///
    /// If that is not from 0.01 to 1.
    pub fn from_seconds(seconds: f64) -> Result<Self, Error> {
        match seconds {
            0.01..=1.0 => Ok(Self(Duration::from_micros((seconds * 1e6 + 0.5) as u64))),
            _ => {
                Err(Error::new("the seconds per step must be a number from 0.01 to 1, such as 0.2"))
            }
        }
    }

    /// The time of one step.
    pub fn step(self) -> Duration {
        self.0
    }

    /// This many hundredths of the time, held within the range.
    pub(crate) fn scaled(self, percent: u32) -> Self {
        let microseconds = self.0.as_micros() as u64 * u64::from(percent) / 100;
        Self(Duration::from_micros(microseconds.clamp(10_000, 1_000_000)))
    }

    /// What it becomes in a game that speeds up, once the best worm has eaten this many pieces.
    pub(crate) fn sped_up(self, eaten: u32) -> Self {
        self.scaled(100 - eaten.min(60))
    }

    /// The time of one step, in seconds.
    pub fn seconds(self) -> f64 {
        self.0.as_micros() as f64 / 1e6
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self(Duration::from_millis(250))
    }
}

impl FromStr for Pace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_seconds(text.trim().parse().unwrap_or(f64::NAN))
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seconds().fmt(f)
    }
}
