//! What a record says before its first throw.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{RecordError, SIGNATURE, excerpt};
use crate::{Goal, Rules};

/// The rules and the players of a recorded game.
///
/// ```
/// use mud_core::{Rules, record::Header};
///
/// let header = Header::new(&Rules::classic(3)?, ["Ann", "Bo"])?.with_seed(7);
/// assert!(header.to_string().starts_with("mud-record 1\nrounds 3\n"));
/// assert!(Header::new(&Rules::classic(3)?, ["Ann", "Ann"]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    rules: Rules,
    names: Vec<String>,
    seed: Option<u64>,
}

impl Header {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 200;

    /// A header with one name for each player. Spaces round a name are dropped.
    ///
    /// # Errors
    ///
    /// If there is not one name for each player, two are the same, or one is empty, too long or
    /// more than one line.
    pub fn new(
        rules: &Rules,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Header, RecordError> {
        let names: Vec<String> =
            names.into_iter().map(|name| name.as_ref().trim().into()).collect();
        if names.len() != rules.players() {
            return Err(RecordError::NameCount { expected: rules.players(), given: names.len() });
        }
        for (index, name) in names.iter().enumerate() {
            Header::check_name(name, &names[..index])?;
        }
        Ok(Header { rules: rules.clone(), names, seed: None })
    }

    /// Notes the seed that the game began with. Playing a record never needs it.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Header {
        Header { seed: Some(seed), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each player's name, as it was written: replace any control characters before printing one.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The seed that the game began with, if it had one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The header's lines for a record of some [version](super::Entry::version), without the last
    /// newline.
    pub fn to_string_in(&self, version: u32) -> String {
        self.to_string().replacen('1', &version.to_string(), 1)
    }

    /// Checks a name for a player who is to sit with `others`.
    ///
    /// # Errors
    ///
    /// If it is empty, too long, more than one line, or one of theirs.
    pub fn check_name(name: &str, others: &[String]) -> Result<(), RecordError> {
        if !(1..=Header::MAX_NAME).contains(&name.chars().count()) || name.contains(['\n', '\r']) {
            return Err(RecordError::Name(excerpt(name)));
        }
        if others.iter().any(|other| other == name) {
            return Err(RecordError::SameName(excerpt(name)));
        }
        Ok(())
    }
}

/// The header's lines in version 1, without the last newline.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{SIGNATURE} 1")?;
        match self.rules.goal() {
            Goal::Rounds(rounds) => writeln!(f, "rounds {rounds}")?,
            Goal::Target(points) => writeln!(f, "target {points}")?,
        }
        writeln!(f, "dice {}", self.rules.dice())?;
        writeln!(f, "stuck {}", super::Entry::Throw(self.rules.sticking().collect()))?;
        writeln!(f, "scoring {}", self.rules.scoring())?;
        for name in &self.names {
            writeln!(f, "player {name}")?;
        }
        writeln!(f, "first {}", self.rules.first() + 1)?;
        if let Some(seed) = self.seed {
            writeln!(f, "seed {seed}")?;
        }
        f.write_str("throws")
    }
}
