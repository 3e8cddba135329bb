//! How a game is being played, and the comment in which a record notes that.

use std::path::PathBuf;
use std::time::Duration;

use mud_core::record::Header;

use crate::args::MAX_PACE_SECONDS;

const SIGNATURE: &str = "mud-play";
const VERSION: &str = "1";
/// Comes last, before a path as a JSON string.
const RECORD: &str = " record ";

/// How a game is being played. By default it plays itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manner {
    /// The players who throw for themselves.
    pub people: Vec<usize>,
    /// Whether they type the faces of real dice, or else press a key.
    pub real_dice: bool,
    /// Whether it began with `mud-cli table`, and so ends by offering another.
    pub table: bool,
    /// In seconds, if `--pace` was given.
    pub pace: Option<f64>,
    /// The file that `--record` is writing.
    pub record: Option<PathBuf>,
}

impl Manner {
    /// Every throw is typed or read.
    pub fn all_real(header: &Header) -> Manner {
        Manner { people: (0..header.names().len()).collect(), real_dice: true, ..Manner::default() }
    }

    /// What a record with no note is taken to be.
    pub(super) fn assumed(header: &Header) -> Manner {
        if header.seed().is_some() { Manner::default() } else { Manner::all_real(header) }
    }

    /// Whether this player's dice come from the seed.
    pub fn draws_for(&self, player: usize) -> bool {
        !(self.real_dice && self.people.contains(&player))
    }

    pub fn pace(&self) -> Option<Duration> {
        let is_sound = |seconds: &f64| (0.0..=MAX_PACE_SECONDS).contains(seconds);
        self.pace.filter(is_sound).map(Duration::from_secs_f64)
    }

    /// Plain words, so that a spreadsheet cannot take the comment apart.
    pub(super) fn note(&self) -> String {
        let mut note = format!("# {SIGNATURE} {VERSION} people");
        note.extend(self.people.iter().map(|player| format!(" {}", player + 1)));
        note.extend(self.real_dice.then_some(" real-dice"));
        note.extend(self.table.then_some(" table"));
        note.extend(self.pace.map(|seconds| format!(" pace {seconds}")));
        // A path that is not Unicode is left out. The game is still kept.
        let path = self.record.as_ref().and_then(|path| serde_json::to_string(path).ok());
        note + &path.map_or(String::new(), |path| format!("{RECORD}{path}"))
    }

    /// Reads a comment, unless it is not a note.
    pub(super) fn from_note(comment: &str) -> Option<Result<Manner, String>> {
        let (words, path) = comment.split_once(RECORD).unwrap_or((comment, "null"));
        let words = words.to_ascii_lowercase();
        let is_gap = |c: char| c.is_whitespace() || "#,;\"".contains(c);
        let mut words = words.split(is_gap).filter(|word| !word.is_empty());
        words.next().filter(|&word| word == SIGNATURE)?;
        let damaged = || format!("its {SIGNATURE} line is damaged");
        Some(match words.next() {
            Some(VERSION) => Manner::read(words, path).ok_or_else(damaged),
            _ => Err(format!("its {SIGNATURE} line is not of version {VERSION}, and may be newer")),
        })
    }

    fn read<'a>(mut words: impl Iterator<Item = &'a str>, path: &str) -> Option<Manner> {
        let mut manner = Manner { record: serde_json::from_str(path).ok()?, ..Manner::default() };
        words.next().filter(|&word| word == "people")?;
        while let Some(word) = words.next() {
            match word {
                "real-dice" => manner.real_dice = true,
                "table" => manner.table = true,
                "pace" => manner.pace = Some(words.next()?.parse().ok()?),
                number => manner.people.push(number.parse::<usize>().ok()?.checked_sub(1)?),
            }
        }
        Some(manner)
    }
}
