//! The save format: a short header, then a replay.

use std::{
    fmt,
    path::Path,
    str::FromStr,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use nibbles_core::{Replay, ReplayError};

use crate::{
    failure::{Failure, Result},
    files,
    setup::{Seat, Setup},
    speed::Speed,
    text::{decode, joined, printable},
};

const VERSION: u64 = 1;

/// A game, finished or not, with what the replay does not say about how it was played.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// When it was stored, since 1970.
    pub time: Duration,
    pub setup: Setup,
    /// Whether a pilot has ever steered a person's worm.
    pub was_assisted: bool,
    /// Whether a pilot has the first person's worm now.
    pub is_handed_over: bool,
    /// The rematches that each worm has won.
    pub tally: Vec<u32>,
    pub replay: Replay,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    #[error(
        "the file is from a newer release: it has format {0}, and this one reads format {VERSION}"
    )]
    Newer(u64),
    #[error("the save is cut off: it has no replay")]
    CutOff,
    #[error("the save is damaged at line {0}: expected `{1}`")]
    Damaged(usize, &'static str),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl SaveError {
    pub fn is_from_the_future(&self) -> bool {
        matches!(self, Self::Newer(_) | Self::Replay(ReplayError::Newer(_)))
    }
}

pub fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl Save {
    /// Reads a file that the user names: a save, or a bare replay to be played at this speed.
    pub fn open(path: &Path, speed: Speed) -> Result<Self> {
        let bytes =
            files::read(path, Replay::MAX_BYTES).map_err(|error| Failure::in_file(path, error))?;
        let save = match Replay::from_bytes(&bytes) {
            Ok(replay) => Ok(Self::of_replay(replay, speed)),
            Err(ReplayError::NotAReplay) => Self::from_bytes(&bytes),
            Err(error) => Err(error.into()),
        };
        save.map_err(|error| Failure::in_file(path, error))
    }

    fn of_replay(replay: Replay, speed: Speed) -> Self {
        let setup = Setup::of_rules(replay.start().board().rules().clone(), speed);
        let tally = vec![0; setup.seats.len()];
        // Nothing says who made its moves, so carrying it on earns no high score.
        Self { time: now(), setup, was_assisted: true, is_handed_over: false, tally, replay }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let text = decode(bytes);
        let mut header = Header { rest: &text, line: 0 };
        let version =
            header.field("nibbles save VERSION", |rest| after("save", rest)?.parse().ok());
        match version {
            Ok(VERSION) => {}
            Ok(newer @ VERSION..) => return Err(SaveError::Newer(newer)),
            _ => return Err(ReplayError::NotAReplay.into()),
        }
        let time =
            Duration::from_millis(header.field("time MILLISECONDS", |text| text.parse().ok())?);
        let speed = header.field("speed SECONDS", |text| text.parse().ok())?;
        let level = header.field("level NAME", |name| Some(printable(name)))?;
        let seats: Vec<Seat> = header.field("worms WHO,WHO", list)?;
        let seats_line = header.line;
        let tally = header
            .field("tally WINS,WINS", |text| list(text).filter(|wins| wins.len() == seats.len()))?;
        let was_assisted = header.field("assisted yes|no", yes_or_no)?;
        let is_handed_over = header.field("handed-over yes|no", yes_or_no)?;

        let replay: Replay = match ("\n".repeat(header.line) + header.rest).parse() {
            Err(ReplayError::NotAReplay) if header.rest.trim().is_empty() => {
                return Err(SaveError::CutOff);
            }
            Err(ReplayError::NotAReplay) => {
                return Err(SaveError::Damaged(header.line + 1, "nibbles replay VERSION"));
            }
            replay => replay?,
        };
        let rules = replay.start().board().rules().clone();
        if seats.len() != rules.worms() {
            return Err(SaveError::Damaged(
                seats_line,
                "worms, with a name for each worm in the replay",
            ));
        }
        let setup =
            Setup { rules, level: Some(level).filter(|name| !name.is_empty()), seats, speed };
        Ok(Self { time, setup, was_assisted, is_handed_over, tally, replay })
    }

    /// The best score of a worm that a person steered, or else of any worm.
    pub fn score(&self) -> u32 {
        let worms = || self.replay.end().board().worms();
        let people = worms().filter(|worm| self.setup.seats[worm.index()] == Seat::You);
        let best = people.map(|worm| worm.score()).max();
        best.or(worms().map(|worm| worm.score()).max()).unwrap_or(0)
    }

    pub fn may_be_a_high_score(&self) -> bool {
        !self.was_assisted && self.setup.has_people() && self.score() > 0
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yes_or_no = |yes| if yes { "yes" } else { "no" };
        writeln!(f, "nibbles save {VERSION}")?;
        writeln!(f, "time {}", self.time.as_millis())?;
        writeln!(f, "speed {}", self.setup.speed)?;
        writeln!(
            f,
            "{}",
            format!("level {}", self.setup.level.as_deref().unwrap_or("")).trim_end()
        )?;
        writeln!(f, "worms {}", joined(&self.setup.seats, ","))?;
        writeln!(f, "tally {}", joined(&self.tally, ","))?;
        writeln!(f, "assisted {}", yes_or_no(self.was_assisted))?;
        writeln!(f, "handed-over {}", yes_or_no(self.is_handed_over))?;
        self.replay.fmt(f)
    }
}

struct Header<'a> {
    rest: &'a str,
    /// The number of the line last taken.
    line: usize,
}

impl<'a> Header<'a> {
    /// Reads the next line that is not blank. It has the form `form`, which starts with its keyword.
    fn field<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, SaveError> {
        loop {
            let (text, rest) = self.rest.split_once('\n').ok_or(SaveError::CutOff)?;
            (self.rest, self.line) = (rest, self.line + 1);
            if !text.trim().is_empty() {
                let keyword = form.split(' ').next().unwrap_or(form);
                return after(keyword, text)
                    .and_then(read)
                    .ok_or(SaveError::Damaged(self.line, form));
            }
        }
    }
}

fn after<'a>(keyword: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}

fn yes_or_no(word: &str) -> Option<bool> {
    ["no", "yes"].iter().position(|known| word.eq_ignore_ascii_case(known)).map(|place| place == 1)
}
