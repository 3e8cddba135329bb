//! A save as text.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr, time::Duration};

use nibbles_core::{
    Replay, ReplayError,
    text::{decode, numbered_lines, yes_or_no},
};
use nibbles_pilot::PilotKind;

use super::Save;
use crate::{
    Pace, Run, Seat, Setup,
    occasion::Occasion,
    text::{joined, printable, tidy_name},
};

/// Format 2 adds seats and lines to the header, and format 3 the players' names. A game is written in
/// the oldest that can hold it.
const VERSION: u64 = 3;

/// Why a [`Save`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file has this format version, which is newer than this release.
    #[error(
        "the file is from a newer release: it has format {0}, and this one reads up to {VERSION}"
    )]
    Newer(u64),
    /// The file stops before its replay.
    #[error("the save is cut off: it has no replay")]
    CutOff,
    /// A line of the header cannot be read.
    #[error("the save is damaged at line {line}: expected `{expected}`")]
    #[non_exhaustive]
    Damaged {
        /// The line at fault, from 1.
        line: usize,
        /// What should be there, in words that may change.
        expected: &'static str,
    },
    /// The replay is refused, or the file is neither a save nor a replay.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl SaveError {
    pub(crate) fn is_newer(&self) -> bool {
        matches!(self, Self::Newer(_) | Self::Replay(ReplayError::Newer(_)))
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yes_or_no = |yes| if yes { "yes" } else { "no" };
        let level = format!("level {}", self.setup.level_name().unwrap_or(""));
        let extras = self.extra_lines();
        let is_plain = extras.is_empty() && self.setup.seats().iter().all(is_in_format_1);
        let version = if !self.players.is_empty() {
            VERSION
        } else if is_plain {
            1
        } else {
            2
        };
        writeln!(f, "nibbles save {version}")?;
        writeln!(f, "time {}", self.time.unwrap_or_default().as_millis())?;
        writeln!(f, "speed {}", self.setup.pace())?;
        writeln!(f, "{}", level.trim_end())?;
        writeln!(f, "worms {}", joined(self.setup.seats(), ","))?;
        writeln!(f, "tally {}", joined(&self.tally, ","))?;
        writeln!(f, "assisted {}", yes_or_no(self.was_assisted))?;
        writeln!(f, "handed-over {}", yes_or_no(self.is_handed_over))?;
        extras.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        self.replay.fmt(f)
    }
}

fn is_in_format_1(seat: &Seat) -> bool {
    matches!(
        seat,
        Seat::You | Seat::Pilot(PilotKind::Greedy | PilotKind::Rival | PilotKind::Perfect)
    )
}

impl Save {
    fn extra_lines(&self) -> Vec<String> {
        let setup = &self.setup;
        let lines = [
            setup.wins_needed().map(|wins| format!("match {wins}")),
            setup.speeds_up().then(|| "speed-up yes".into()),
            self.name.as_ref().map(|name| format!("name {name}")),
            (!self.resigned.is_empty())
                .then(|| format!("resigned {}", joined(&self.resigned, ","))),
            setup.date().map(|date| format!("daily {date}")),
        ];
        let run = setup.run().into_iter().flat_map(|run| {
            [
                format!("campaign {}", run.source).trim_end().into(),
                format!("difficulty {}", run.difficulty),
                format!("stage {},{}", run.stage, run.stages),
                format!("lives {}", run.lives),
                format!("score {}", run.score),
            ]
        });
        let players = self.players.iter().map(|name| format!("player {name}").trim_end().into());
        lines.into_iter().flatten().chain(run).chain(players).collect()
    }
}

pub(super) fn read(bytes: &[u8], pace: Pace) -> Result<Save, SaveError> {
    match Replay::from_bytes(bytes) {
        Err(ReplayError::NotAReplay) => read_save(&decode(bytes)),
        replay => Ok(Save::of_replay(replay?, pace)),
    }
}

fn read_save(text: &str) -> Result<Save, SaveError> {
    let mut header = Header { lines: numbered_lines(text), line: 0 };
    match header.field("nibbles save VERSION", |rest| after("save", rest)?.parse().ok()) {
        Ok(1..=VERSION) => {}
        Ok(newer) if newer > VERSION => return Err(SaveError::Newer(newer)),
        _ => return Err(ReplayError::NotAReplay.into()),
    }
    let milliseconds: u64 = header.field("time MILLISECONDS", |text| text.parse().ok())?;
    let pace = header.field("speed SECONDS", |text| text.parse().ok())?;
    let level = header.field("level NAME", Some)?;
    let seats: Vec<Seat> = header.field("worms WHO,WHO", list)?;
    let wrong_seats = SaveError::Damaged {
        line: header.line,
        expected: "worms, with a name for each worm in the replay",
    };
    let tally = header
        .field("tally WINS,WINS", |text| list(text).filter(|wins| wins.len() == seats.len()))?;
    let was_assisted = header.field("assisted yes|no", yes_or_no)?;
    let is_handed_over = header.field("handed-over yes|no", yes_or_no)?;
    let wins_needed = header.optional("match WINS", |text| text.parse().ok())?;
    let speeds_up = header.optional("speed-up yes|no", yes_or_no)?;
    let name = header.optional("name NAME", Some)?;
    let are_seated = |worms: &Vec<usize>| worms.iter().all(|&worm| worm < seats.len());
    let resigned = header.optional("resigned WORM,WORM", |text| list(text).filter(are_seated))?;
    let occasion = header.occasion()?;
    let mut players = Vec::new();
    while players.len() < seats.len()
        && let Some(name) = header.optional("player NAME", Some)?
    {
        players.push(tidy_name(name, Save::MAX_NAME).unwrap_or_default());
    }

    let replay = header.replay()?;
    let setup = Setup::new(replay.start().board().rules().clone());
    let setup = setup.with_seats(&seats).map_err(|_| wrong_seats)?;
    let setup = setup.with_pace(pace).with_level_name(level).with_match(wins_needed);
    Ok(Save {
        time: (milliseconds > 0).then(|| Duration::from_millis(milliseconds)),
        setup: occasion.into_iter().fold(setup.with_speed_up(speeds_up == Some(true)), Setup::on),
        name: name.and_then(|name| tidy_name(name, Save::MAX_NAME)),
        players,
        resigned: resigned.unwrap_or_default(),
        was_assisted,
        is_handed_over,
        tally,
        replay,
    })
}

struct Header<I> {
    lines: I,
    /// The number of the line last taken.
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Header<I> {
    /// Reads the next line that is not blank. It has the form `form`, which starts with its keyword.
    fn field<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, SaveError> {
        let next = self.lines.find(|(_, text)| !text.trim().is_empty());
        let (line, text) = next.ok_or(SaveError::CutOff)?;
        self.line = line;
        after(keyword_of(form), text).and_then(read).ok_or_else(|| {
            match self.lines.clone().next() {
                Some(_) => SaveError::Damaged { line, expected: form },
                None => SaveError::CutOff,
            }
        })
    }

    /// Reads a line that may be left out.
    fn optional<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, SaveError> {
        let next = self.lines.clone().find(|(_, text)| !text.trim().is_empty());
        next.and_then(|(_, text)| after(keyword_of(form), text))
            .map(|_| self.field(form, read))
            .transpose()
    }

    fn occasion(&mut self) -> Result<Option<Occasion>, SaveError> {
        if let Some(date) = self.optional("daily YYYY-MM-DD", |text| text.parse().ok())? {
            return Ok(Some(Occasion::Daily(date)));
        }
        let Some(source) = self.optional("campaign SOURCE", |text| Some(printable(text)))? else {
            return Ok(None);
        };
        let difficulty = self.field("difficulty easy|normal|hard", |text| text.parse().ok())?;
        let [stage, stages] = self.field("stage NUMBER,STAGES", |text| {
            list(text)?
                .try_into()
                .ok()
                .filter(|&[stage, stages]: &[usize; 2]| (1..=stages).contains(&stage))
        })?;
        let lives =
            self.field("lives NUMBER", |text| text.parse().ok().filter(|&lives| lives > 0))?;
        let score = self.field("score NUMBER", |text| text.parse().ok())?;
        Ok(Some(Occasion::Stage(Run { source, difficulty, stage, stages, lives, score })))
    }

    /// Reads the rest. Blank lines stand in for the header, so that errors name the file's lines.
    fn replay(self) -> Result<Replay, SaveError> {
        let mut text: String = "\n".repeat(self.line);
        self.lines.for_each(|(_, line)| text.extend([line, "\n"]));
        match text.parse() {
            Err(ReplayError::NotAReplay) if text.trim().is_empty() => Err(SaveError::CutOff),
            Err(ReplayError::NotAReplay) => {
                Err(SaveError::Damaged { line: self.line + 1, expected: "nibbles replay VERSION" })
            }
            replay => Ok(replay?),
        }
    }
}

fn keyword_of(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

fn after<'a>(keyword: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}
