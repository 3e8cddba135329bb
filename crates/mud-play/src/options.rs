//! How a game is being played, and the `# mud-play` comment that says so in a record.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use mud_core::record::{Header, comment_words};

use crate::PlayError;

const SIGNATURE: &str = "mud-play";
/// Comes last in the comment, before a path as a JSON string.
const RECORD: &str = " record ";

/// Who throws and how, with what a frontend must remember to carry the game on. By default, the
/// game plays itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The players who throw for themselves, counted from 0. The rest of the header's are
    /// computers, and whoever joins later is a person.
    pub people: Vec<usize>,
    /// Whether people type the faces of real dice. If not, they throw the seed's dice with a key.
    pub real_dice: bool,
    /// Whether another game is offered at the end.
    pub table: bool,
    /// The time for each throw, if the players chose one.
    pub pace: Option<Duration>,
    /// The full path of a record that is being written as well.
    pub record: Option<String>,
}

impl Options {
    /// The slowest pace. A slower one is played as this.
    pub const MAX_PACE: Duration = Duration::from_secs(3_600);

    /// These players throw the seed's dice with a key.
    pub fn drawn_dice(people: impl IntoIterator<Item = usize>) -> Options {
        Options { people: people.into_iter().collect(), ..Options::default() }
    }

    /// These players throw real dice.
    pub fn real_dice(people: impl IntoIterator<Item = usize>) -> Options {
        Options { real_dice: true, ..Options::drawn_dice(people) }
    }

    /// The options as they are played and written under `header`. With no seed and nobody named,
    /// everyone throws real dice.
    pub(crate) fn checked(mut self, header: &Header) -> Result<Options, PlayError> {
        let players = header.names().len();
        if let Some(&player) = self.people.iter().find(|&&player| player >= players) {
            return Err(PlayError::NoSuchPlayer(player));
        }
        if header.seed().is_none() && self.people.is_empty() {
            (self.people, self.real_dice) = ((0..players).collect(), true);
        }
        self.people.sort_unstable();
        self.people.dedup();
        if header.seed().is_none() && !(self.real_dice && self.people.len() == players) {
            return Err(PlayError::NoSeed);
        }
        Ok(Options { pace: self.pace.map(|pace| pace.min(Options::MAX_PACE)), ..self })
    }

    /// It is in plain words, so that a spreadsheet cannot take it apart.
    pub(crate) fn comment(&self) -> String {
        let mut comment = format!("# {SIGNATURE} 1 people");
        comment.extend(self.people.iter().map(|player| format!(" {}", player + 1)));
        comment.extend(self.real_dice.then_some(" real-dice"));
        comment.extend(self.table.then_some(" table"));
        comment.extend(self.pace.map(|pace| format!(" pace {}", pace.as_secs_f64())));
        let path = self.record.as_ref().and_then(|path| serde_json::to_string(path).ok());
        comment.extend(path.map(|path| format!("{RECORD}{path}")));
        comment
    }

    /// Reads the `# mud-play` comment in a header. Returns `None` for any other line.
    pub(crate) fn from_comment(line: &str) -> Option<Result<Options, PlayError>> {
        let (words, path) = line.split_once(RECORD).unwrap_or((line, "null"));
        let words = words.to_ascii_lowercase();
        let mut words = comment_words(&words);
        words.next().filter(|&word| word == SIGNATURE)?;
        Some(match words.next() {
            Some("1") => Options::from_words(words, path).ok_or(PlayError::Damaged(SIGNATURE)),
            _ => Err(PlayError::NewerOptions),
        })
    }

    fn from_words<'a>(mut words: impl Iterator<Item = &'a str>, path: &str) -> Option<Options> {
        let record = serde_json::from_str(path.trim()).ok()?;
        let mut options = Options { record, ..Options::default() };
        words.next().filter(|&word| word == "people")?;
        while let Some(word) = words.next() {
            match word {
                "real-dice" => options.real_dice = true,
                "table" => options.table = true,
                "pace" => {
                    let pace = Duration::try_from_secs_f64(words.next()?.parse().ok()?);
                    options.pace = Some(pace.ok().filter(|&pace| pace <= Options::MAX_PACE)?);
                }
                number => options.people.push(number.parse::<usize>().ok()?.checked_sub(1)?),
            }
        }
        Some(options)
    }
}
