//! Recording a game, storing it as text, and playing it again.

mod lines;
mod moves;
mod playback;
mod read;
mod recorder;
mod start;
mod write;

use alloc::{string::String, vec::Vec};
use core::{iter, str::FromStr};

use moves::Moves;
pub use playback::Playback;
pub use recorder::Recorder;

use crate::{
    Board, Game,
    limits::MAX_WORMS,
    text::{Fields, decode},
};

/// The first words of every replay, before the format's version.
const MAGIC: &str = "nibbles replay";
/// The newest format. Format 2 adds the twists to format 1, and format 3 adds forfeits and names to either.
const VERSION: u64 = 3;
/// The ticks between two checks in format 2.
const TICKS_PER_CHECK: u64 = 60;
/// The letter for each direction, in the order of `Direction::ALL`.
const LETTERS: [u8; 4] = *b"URDL";

/// A whole game, finished or not: its rules, start, seed, forfeits and every direction taken.
///
/// A [`Recorder`] makes one, and a [`Playback`] shows it. It displays as a small text format that
/// needs no other file. Reading that text plays the game again and checks the recorded result, so
/// a `Replay` is always valid. This package's `docs/nibbles-formats.md` specifies the format.
///
/// ```
/// use nibbles_core::{Direction, Recorder, Replay, Rules};
///
/// let mut recorder = Recorder::new(&Rules::classic(), 7);
/// recorder.step(Direction::Up)?;
///
/// let text = recorder.replay().to_string();
/// assert_eq!(text.parse::<Replay>()?.end(), recorder.game());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    start: Game,
    /// How many of the first pieces came with the position. Placing the rest used the generator.
    foods_given: usize,
    moves: Moves,
    end: Game,
    forfeits: [Option<u64>; MAX_WORMS],
    names: Vec<String>,
}

impl Replay {
    /// The size of the largest replay file: 256 MiB.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a replay file and verifies it, in time proportional to its size.
    ///
    /// # Errors
    ///
    /// If the file is too large, not a replay, from a newer format, cut off or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        Self::from_fields(Fields::new(&decode(bytes)))
    }

    /// Reads and verifies the lines that are left, for a format that ends in a replay.
    ///
    /// # Errors
    ///
    /// If they are not a replay, or it is from a newer format, cut off or damaged.
    pub fn from_fields(fields: Fields<'_>) -> Result<Self, ReplayError> {
        read::replay(fields)
    }

    /// The game before its first tick.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The game after its last recorded tick.
    pub fn end(&self) -> &Game {
        &self.end
    }

    /// The number of ticks recorded.
    pub fn ticks(&self) -> u64 {
        self.end.board().ticks()
    }

    /// The ticks that had been played when this worm [forfeited](Recorder::forfeit), if it did.
    pub fn forfeited_at(&self, worm: usize) -> Option<u64> {
        *self.forfeits.get(worm)?
    }

    /// The indices of the worms that forfeited.
    pub fn forfeits(&self) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_WORMS).filter(|&worm| self.forfeits[worm].is_some())
    }

    /// Who steered each worm, if the replay says. It then has a name for each, which may be empty.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The same, with these names for its worms. Each is cut to one line of 32 characters.
    #[must_use]
    pub fn with_names<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        let tidy = |name: &str| {
            let name: String = name.trim().chars().take(32).collect();
            name.trim_end().replace(char::is_control, "?")
        };
        let names =
            names.into_iter().chain(iter::repeat("")).take(self.end.board().rules().worms());
        Self { names: names.map(tidy).collect(), ..self }
    }

    /// Whether this game began as the earlier one did, and has made all of its moves.
    pub fn carries_on(&self, earlier: &Self) -> bool {
        self.start == earlier.start
            && (0..earlier.ticks()).all(|tick| self.moves.get(tick) == earlier.moves.get(tick))
    }

    /// The replay of no ticks from a board.
    fn starting(board: Board, seed: u64) -> Self {
        let foods_given = board.foods().len();
        let start = Game::with_new_food(board, seed);
        let (moves, forfeits, names) = Default::default();
        Self { end: start.clone(), start, foods_given, moves, forfeits, names }
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        Self::from_fields(Fields::new(text.trim_start_matches('\u{feff}')))
    }
}

/// Why a [`Replay`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file is larger than [`Replay::MAX_BYTES`].
    #[error("the file is too large: a replay is at most 256 MiB")]
    TooLarge,
    /// The file does not begin as a replay does.
    #[error("this is not a replay: it does not begin with `{MAGIC}` and a version")]
    NotAReplay,
    /// The file has this format version, which is newer than this release.
    #[error(
        "the replay is from a newer release: it has format {0}, and this one reads up to \
         format {VERSION}"
    )]
    Newer(u64),
    /// The file stops before the end of its last line.
    #[error("the replay is cut off: its `end` line is missing or incomplete")]
    CutOff,
    /// A line cannot be read, or does not agree with the game as played again.
    #[error(
        "the replay is damaged at {}line {line}: {reason}",
        if *.or_earlier { "or before " } else { "" }
    )]
    Damaged {
        /// The line at fault, from 1.
        line: usize,
        /// Whether that line may be sound, and only shows that an earlier one is not.
        or_earlier: bool,
        /// What is wrong with it, in words that may change.
        reason: String,
    },
}

/// The 32-bit FNV-1a hash of a text's lowercase form without its white space, so that it survives
/// any editor. It catches damage that happens to leave a playable game with the same result.
struct Checksum(u32);

impl Checksum {
    const EMPTY: Self = Self(0x811C_9DC5);

    fn add(&mut self, text: &str) {
        for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            self.0 = (self.0 ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
        }
    }
}
