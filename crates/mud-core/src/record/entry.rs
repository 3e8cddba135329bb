//! One line of play.

use alloc::vec::Vec;
use core::fmt;

use super::{RecordError, excerpt, words};

/// What people put between faces or round them, besides spaces, commas and semicolons.
const MARKS: &str = "-–—/\\|+&.:_'()[]{}，、";
const NAMES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// One line of play: a throw, or taking one back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// for line in ["1 3 5", "1,3,5", "135", "1-3-5", " 1, 3, 5  # ouch\r"] {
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
        let faces = faces(words)?;
        if faces.is_empty() { Err(not_a_face(first)) } else { Ok(Some(Entry::Throw(faces))) }
    }
}

/// Reads faces with any marks between them, but refuses what looks like `-1` or `1.5`.
fn faces<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, RecordError> {
    let mut faces = Vec::new();
    for word in words {
        if word.trim_end_matches('.').contains(['-', '.']) && word.parse::<f64>().is_ok() {
            return Err(not_a_face(word));
        }
        for run in word.split(|mark| MARKS.contains(mark)) {
            match (1..).zip(NAMES).find(|(_, name)| run.eq_ignore_ascii_case(name)) {
                Some((face, _)) => faces.push(face),
                None => read_run(run, &mut faces)?,
            }
        }
    }
    Ok(faces)
}

/// Reads faces that are run together: digits, full-width digits or pictures of dice.
pub(super) fn read_run(run: &str, faces: &mut Vec<u8>) -> Result<(), RecordError> {
    for symbol in run.chars() {
        let one = match symbol {
            '1'..='6' => '1',
            '１'..='６' => '１',
            '⚀'..='⚅' => '⚀',
            '0'..='9' => return Err(RecordError::Face(symbol.into())),
            _ => return Err(not_a_face(run)),
        };
        faces.push((u32::from(symbol) - u32::from(one) + 1) as u8);
    }
    Ok(())
}

fn not_a_face(text: &str) -> RecordError {
    RecordError::Face(excerpt(text))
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
