//! One line of play.

use alloc::vec::Vec;
use core::fmt;

use super::{RecordError, excerpt, words};

/// One line of play: a throw, or taking one back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// The faces of the dice thrown, for [`Scorekeeper::throw`](crate::Scorekeeper::throw).
    Throw(Vec<u8>),
    /// The word `undo`, for [`Scorekeeper::undo`](crate::Scorekeeper::undo).
    Undo,
}

impl Entry {
    /// Reads a line as people type it. A blank line or a `#` comment gives `None`.
    ///
    /// ```
    /// use mud_core::record::Entry;
    ///
    /// for line in ["1 3 5", "1,3,5", "135", " 1, 3, 5  # ouch\r"] {
    ///     assert_eq!(Entry::parse(line), Ok(Some(Entry::Throw(vec![1, 3, 5]))));
    /// }
    /// assert!(Entry::parse("1 3 7").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If the line holds anything but faces or `undo`. How many faces it needs is for the game to
    /// say.
    pub fn parse(line: &str) -> Result<Option<Entry>, RecordError> {
        let words = words(line);
        let Some(first) = words.clone().next() else { return Ok(None) };
        if words.clone().count() == 1 && first.eq_ignore_ascii_case("undo") {
            return Ok(Some(Entry::Undo));
        }
        faces(words).map(|faces| Some(Entry::Throw(faces)))
    }
}

/// Reads faces that are either all run together or all apart: `1 34` is more likely a slip than
/// three dice.
pub(super) fn faces<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, RecordError> {
    let face = |text: &str| match text.as_bytes() {
        &[digit @ b'1'..=b'6'] => Ok(digit - b'0'),
        _ => Err(RecordError::Face(excerpt(text))),
    };
    match words.collect::<Vec<_>>()[..] {
        [run] if run.bytes().all(|byte| byte.is_ascii_digit()) => {
            run.matches(|_| true).map(face).collect()
        }
        ref words => words.iter().copied().map(face).collect(),
    }
}

/// The line, without its newline.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Undo => f.write_str("undo"),
            Entry::Throw(faces) => faces.iter().enumerate().try_for_each(|(index, face)| {
                write!(f, "{}{face}", if index == 0 { "" } else { " " })
            }),
        }
    }
}
