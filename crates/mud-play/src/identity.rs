//! What tells one game from another that has the same names and dice.

use alloc::format;
use alloc::string::String;
use core::fmt;

use jiff::civil::DateTime;
use mud_core::record::comment_words;

use crate::PlayError;

const SIGNATURE: &str = "mud-game";
const DATE: &str = "%Y-%m-%d-%H%M";

/// Which game a session is. It stays with the game through every copy and correction, so that a
/// [`History`](crate::History) counts the game once.
///
/// It prints as `2026-03-14-1930-9f2c0a1b77e4d605`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) tag: u64,
    began: DateTime,
}

impl Identity {
    /// The identity of a game that `began` at this local time. The `tag` alone tells games apart,
    /// so make it random.
    pub fn new(tag: u64, began: DateTime) -> Identity {
        let began = began.with().second(0).subsec_nanosecond(0).build().unwrap_or(began);
        Identity { tag, began }
    }

    /// When the game began, to the minute.
    pub fn began(&self) -> DateTime {
        self.began
    }

    pub(crate) fn parse(text: &str) -> Option<Identity> {
        let (date, tag) = text.rsplit_once('-').filter(|(_, tag)| tag.len() >= 8)?;
        let tag = u64::from_str_radix(tag, 16).ok()?;
        Some(Identity { tag, began: DateTime::strptime(DATE, date).ok()? })
    }

    /// Its line in a record, with the newline.
    pub(crate) fn comment(&self) -> String {
        format!("# {SIGNATURE} {self}\n")
    }

    /// Returns `None` for any other line.
    pub(crate) fn from_comment(line: &str) -> Option<Result<Identity, PlayError>> {
        let mut words = comment_words(line);
        words.next().filter(|word| word.eq_ignore_ascii_case(SIGNATURE))?;
        Some(words.next().and_then(Identity::parse).ok_or(PlayError::Damaged(SIGNATURE)))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:08x}", self.began.strftime(DATE), self.tag)
    }
}
