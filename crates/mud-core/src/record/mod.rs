//! The text format for throws, and for whole recorded games.
//!
//! A *throws file* has one [`Entry`] a line. A *record* is the same after a [`Header`]. To write
//! either, print those types, each followed by a newline; to read either, give its lines to a
//! [`Reader`]. Nothing here holds more than a line or a header, so a file can be of any length.
//!
//! ```
//! use mud_core::record::{Entry, Header, Item, Reader};
//! use mud_core::Rules;
//!
//! let header = Header::new(&Rules::classic(3)?, ["Ann", "Bo"])?;
//! let text = format!("{header}\n1 3 5 4 4  # unlucky\nundo\n");
//!
//! let mut reader = Reader::new();
//! let mut items = Vec::new();
//! for line in text.lines() {
//!     items.extend(reader.read(line)?);
//! }
//! reader.finish()?;
//!
//! let throw = Entry::Throw(vec![1, 3, 5, 4, 4]);
//! assert_eq!(items, [Item::Header(header), Item::Entry(throw), Item::Entry(Entry::Undo)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod header;
mod reader;
mod spreadsheet;

use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use thiserror::Error;

pub use entry::Entry;
pub use header::Header;
pub use reader::{Item, Reader};

use crate::RulesError;

/// The first word of a record.
const SIGNATURE: &str = "mud-record";
/// The latest version of the format, which follows the signature.
const VERSION: u32 = 2;

/// What is wrong with a line or a header. Text from the input is quoted, escaped and cut short.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A throw holds this, which is not a face.
    #[error("{0:?} is not a face from 1 to 6")]
    Face(String),
    /// The record is in this later version of the format.
    #[error("this record has format version {0}, and is newer than this program's {VERSION}")]
    Newer(u32),
    /// A header has a line that starts with this unknown word.
    #[error(
        "{0:?} is not a setting; a header has rounds, target, dice, stuck, scoring, player, \
         first and seed, and ends with the line \"throws\""
    )]
    UnknownSetting(String),
    /// A setting has a value that it cannot take.
    #[error("{setting} takes {expected}, not {value:?}")]
    Value {
        /// The setting.
        setting: &'static str,
        /// What it takes.
        expected: &'static str,
        /// What it was given.
        value: String,
    },
    /// A header has this setting twice.
    #[error("the header already has {0}")]
    Repeated(&'static str),
    /// A header ends without this setting.
    #[error("the header lacks {0}")]
    Missing(&'static str),
    /// The input ends inside the header.
    #[error("the record is cut off: its header should end with the line \"throws\"")]
    CutOff,
    /// There is not one name for each player.
    #[error("expected {expected} names, one for each player, but got {given}")]
    NameCount {
        /// How many play.
        expected: usize,
        /// How many names were given.
        given: usize,
    },
    /// This name is empty, too long, or more than one line.
    #[error("a name is one line of 1 to {max} characters, not {0:?}", max = Header::MAX_NAME)]
    Name(String),
    /// Two players have this name.
    #[error("names must differ, but two players are called {0:?}")]
    SameName(String),
    /// The header's rules cannot be played.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// The start of `text`, to quote in an error.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    let ellipsis = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    text.chars().take(LENGTH).chain(ellipsis.chars()).collect()
}

/// The words of a line before any comment. Spreadsheets add the semicolons and quotes.
fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let before_comment = line.split('#').next().unwrap_or_default();
    before_comment.split(is_gap).filter(|word| !word.is_empty())
}

/// The words of a line that is all comment, whatever a spreadsheet has put between them.
pub fn comment_words(line: &str) -> impl Iterator<Item = &str> {
    let comment = line.trim_start_matches(is_gap).strip_prefix('#').unwrap_or_default();
    comment.split(|c| is_gap(c) || c == '#').filter(|word| !word.is_empty())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

/// A name as it is written among other words. Whatever a spreadsheet or a comment could take from
/// it is escaped as in JSON, such as `\u002c` for a comma.
pub fn escape(name: &str) -> String {
    let is_at_risk = |c: char| c != ' ' && (is_gap(c) || c.is_control() || "#\\".contains(c));
    let escaped = |c| if is_at_risk(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    name.chars().map(escaped).collect::<String>().replace("  ", " \\u0020")
}

/// The name that was [escaped](escape).
///
/// # Errors
///
/// If an escape is damaged.
pub fn unescape(text: &str) -> Result<String, RecordError> {
    let mut pieces = text.split("\\u");
    let start = pieces.next().unwrap_or_default().into();
    let name = pieces.try_fold(start, |name: String, piece| {
        let (digits, rest) = piece.split_at_checked(4)?;
        Some(format!("{name}{}{rest}", char::from_u32(u32::from_str_radix(digits, 16).ok()?)?))
    });
    name.ok_or_else(|| RecordError::Name(excerpt(text)))
}

fn number<T: FromStr>(setting: &'static str, value: &str) -> Result<T, RecordError> {
    value.parse().map_err(|_| bad_value(setting, "a whole number within its limits", value))
}

fn bad_value(setting: &'static str, expected: &'static str, value: &str) -> RecordError {
    RecordError::Value { setting, expected, value: excerpt(value) }
}
