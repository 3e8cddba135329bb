//! Who steers a worm.

use alloc::string::{String, ToString};
use core::{fmt, str::FromStr};

use nibbles_pilot::PilotKind;

use crate::text::joined;

/// Who steers a worm. As text it is `you`, `bot` or a pilot's name, in any letter case.
///
/// ```
/// use nibbles_pilot::PilotKind;
/// use nibbles_play::Seat;
///
/// assert_eq!("Rival".parse(), Ok(Seat::Pilot(PilotKind::Rival)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// A person.
    You,
    /// A built-in pilot.
    Pilot(PilotKind),
    /// An outside program, whose [answers](crate::Round::answer) the frontend passes on.
    Bot,
}

impl Seat {
    /// For a pilot, the name that players know it by, and a few words on how it plays.
    pub fn character(self) -> Option<(&'static str, &'static str)> {
        let Self::Pilot(kind) = self else { return None };
        Some(match kind {
            PilotKind::Greedy => ("Gobble", "Easy. Rushes at the food, and hardly looks."),
            PilotKind::Rival => ("Sly", "Medium. Careful, and will cut you off."),
            PilotKind::Master => ("Viper", "Hard. Thinks many moves ahead."),
            _ => ("Loop", "Never crashes when it has the plot to itself."),
        })
    }

    /// As text, but with a pilot's character for its name.
    pub(crate) fn shown(self) -> String {
        self.character().map_or_else(|| self.to_string(), |(name, _)| name.into())
    }
}

impl FromStr for Seat {
    type Err = ParseSeatError;

    fn from_str(text: &str) -> Result<Self, ParseSeatError> {
        if text.trim().eq_ignore_ascii_case("you") {
            return Ok(Self::You);
        }
        if text.trim().eq_ignore_ascii_case("bot") {
            return Ok(Self::Bot);
        }
        text.parse().map(Self::Pilot).map_err(|_| ParseSeatError)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::You => f.pad("you"),
            Self::Bot => f.pad("bot"),
            Self::Pilot(kind) => kind.fmt(f),
        }
    }
}

/// The text is not the name of a [`Seat`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a worm is steered by one of: you, {}, bot", joined(PilotKind::ALL, ", "))]
#[non_exhaustive]
pub struct ParseSeatError;
