//! Who steers a worm.

use alloc::{
    format,
    string::{String, ToString},
};
use core::{fmt, str::FromStr};

use nibbles_pilot::PilotKind;

use crate::{Error, text::joined};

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
    /// An outside program, whose [answers](crate::Command::Answer) the frontend passes on.
    Bot,
}

impl Seat {
    /// For a pilot, the name that players know it by, and a few words on how it plays: `greedy`
    /// is Gobble, `rival` Sly, `master` Viper and `perfect` Loop.
    pub fn character(self) -> Option<(&'static str, &'static str)> {
        let Self::Pilot(kind) = self else { return None };
        Some(match kind {
            PilotKind::Greedy => ("Gobble", "Easy. Rushes at the food, and hardly looks."),
            PilotKind::Rival => ("Sly", "Medium. Careful, and will cut you off."),
            PilotKind::Master => ("Viper", "Hard. Thinks many moves ahead."),
            PilotKind::Perfect => ("Loop", "Never crashes when it has the plot to itself."),
        })
    }

    /// As text, but with a pilot's character for its name.
    pub(crate) fn shown(self) -> String {
        self.character().map_or_else(|| self.to_string(), |(name, _)| name.into())
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("you") {
            return Ok(Self::You);
        }
        if text.trim().eq_ignore_ascii_case("bot") {
            return Ok(Self::Bot);
        }
        text.parse().map(Self::Pilot).map_err(|_| {
            Error::new(format!(
                "a worm is steered by one of: you, {}, bot",
                joined(PilotKind::ALL, ", ")
            ))
        })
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
