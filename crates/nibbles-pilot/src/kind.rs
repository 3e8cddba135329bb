//! The built-in pilots, by name.

use alloc::{boxed::Box, string::String};
use core::str::FromStr;

use crate::{Greedy, Master, Perfect, Pilot, Rival};

/// One of the built-in pilots. It displays as its [name](Self::name), and parses from that in any
/// letter case.
///
/// ```
/// use nibbles_core::Game;
/// use nibbles_pilot::PilotKind;
///
/// let mut pilot = "rival".parse::<PilotKind>()?.pilot();
/// let mut game = Game::classic(7);
/// game.step(pilot.steer(game.board().first_worm()))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PilotKind {
    /// [`Greedy`].
    Greedy,
    /// [`Rival`].
    Rival,
    /// [`Perfect`].
    Perfect,
    /// [`Master`].
    Master,
}

impl PilotKind {
    /// Every kind. New ones are added at the end.
    pub const ALL: &'static [Self] = &[Self::Greedy, Self::Rival, Self::Perfect, Self::Master];

    /// `greedy`, `rival`, `perfect` or `master`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A new pilot of this kind.
    pub fn pilot(self) -> Box<dyn Pilot + Send> {
        match self {
            Self::Greedy => Box::new(Greedy::new()),
            Self::Rival => Box::new(Rival::new()),
            Self::Perfect => Box::new(Perfect::new()),
            Self::Master => Box::new(Master::new()),
        }
    }
}

impl FromStr for PilotKind {
    type Err = ParsePilotError;

    fn from_str(text: &str) -> Result<Self, ParsePilotError> {
        let named = Self::ALL.iter().find(|kind| text.trim().eq_ignore_ascii_case(kind.name()));
        named.copied().ok_or_else(|| ParsePilotError(text.into()))
    }
}

/// The text is not the name of a [`PilotKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no pilot called {0:?}: try greedy, rival, perfect or master")]
pub struct ParsePilotError(String);
