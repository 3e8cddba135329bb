//! One line of play.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroUsize;

use super::{Header, RecordError, escape, excerpt, number, unescape, words};
use crate::Change;

/// What people put between faces or round them, besides spaces, commas and semicolons.
const MARKS: &str = "-–—/\\|+&.:_'()[]{}，、";
const EQUALS: [char; 2] = ['=', '＝'];
const NAMES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// One line of play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Entry {
    /// The faces of the dice thrown, for [`Scorekeeper::throw`](crate::Scorekeeper::throw).
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::faces"))]
    Throw(Vec<u8>),
    /// The word `undo`, for [`Scorekeeper::take_back`](crate::Scorekeeper::take_back).
    Undo,
    /// `turn 17` or `=17`, for [`Scorekeeper::play_turn`](crate::Scorekeeper::play_turn).
    Turn(u64),
    /// `joins 30 Cy`, `leaves 2`, `returns 2` or `finish`, for
    /// [`Scorekeeper::change`](crate::Scorekeeper::change).
    Change(Change),
    /// `renames 2 Mia`: a player, counted here from 0, and their name from now on. `undo` passes
    /// over it.
    Rename(usize, String),
}

impl From<Vec<u8>> for Entry {
    fn from(faces: Vec<u8>) -> Entry {
        Entry::Throw(faces)
    }
}

impl Entry {
    /// The first version of the format that has such a line.
    pub fn version(&self) -> u32 {
        match self {
            Entry::Throw(_) | Entry::Undo => 1,
            Entry::Turn(_) | Entry::Change(_) | Entry::Rename(..) => 2,
        }
    }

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
    /// If the line is no entry. Whether it fits the game is for the game to say.
    pub fn parse(line: &str) -> Result<Option<Entry>, RecordError> {
        let words = words(line);
        let Some(first) = words.clone().next() else { return Ok(None) };
        if first.starts_with(|it: char| it.is_ascii_alphabetic() || EQUALS.contains(&it))
            && let Some(entry) =
                by_keyword(first, &words.clone().skip(1).collect::<Vec<_>>().join(" "))?
        {
            return Ok(Some(entry));
        }
        let faces = faces(words)?;
        if faces.is_empty() { Err(not_a_face(first)) } else { Ok(Some(Entry::Throw(faces))) }
    }
}

/// Reads any entry but a throw.
fn by_keyword(keyword: &str, rest: &str) -> Result<Option<Entry>, RecordError> {
    if let Some(digits) = keyword.strip_prefix(EQUALS) {
        return Ok(Some(Entry::Turn(number("=", [digits, rest].join(" ").trim())?)));
    }
    let player = |keyword, text| number(keyword, text).map(|it: NonZeroUsize| it.get() - 1);
    let (first, name) = rest.split_once(' ').unwrap_or((rest, ""));
    let name = || unescape(name).and_then(|name| Header::check_name(&name, &[]).map(|()| name));
    Ok(Some(match keyword.to_ascii_lowercase().as_str() {
        "undo" if rest.is_empty() => Entry::Undo,
        "finish" if rest.is_empty() => Entry::Change(Change::LastRound),
        "turn" => Entry::Turn(number("turn", rest)?),
        "joins" => Entry::Change(Change::Join { points: number("joins", first)?, name: name()? }),
        "leaves" => Entry::Change(Change::Leave { player: player("leaves", rest)? }),
        "returns" => Entry::Change(Change::Return { player: player("returns", rest)? }),
        "renames" => Entry::Rename(player("renames", first)?, name()?),
        _ => return Ok(None),
    }))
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
        let number = |player: &usize| player.saturating_add(1);
        match self {
            Entry::Undo => f.write_str("undo"),
            // Not `=17`, which a spreadsheet would take for a formula.
            Entry::Turn(points) => write!(f, "turn {points}"),
            Entry::Change(Change::Join { name, points }) => {
                write!(f, "joins {points} {}", escape(name))
            }
            Entry::Change(Change::Leave { player }) => write!(f, "leaves {}", number(player)),
            Entry::Change(Change::Return { player }) => write!(f, "returns {}", number(player)),
            Entry::Change(Change::LastRound) => f.write_str("finish"),
            Entry::Rename(player, name) => write!(f, "renames {} {}", number(player), escape(name)),
            Entry::Throw(faces) => faces.iter().enumerate().try_for_each(|(index, face)| {
                write!(f, "{}{face}", if index == 0 { "" } else { " " })
            }),
        }
    }
}
