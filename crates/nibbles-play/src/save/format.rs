//! A save as text.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr, time::Duration};

use nibbles_core::{
    Recorder, Replay, ReplayError,
    text::{FieldError, Fields, yes_or_no},
};

use super::Save;
use crate::{
    Pace, Run, Seat, Setup,
    occasion::Occasion,
    text::{joined, printable, tidy_name},
};

/// Each format has only added lines that may be left out, so one reader serves them all.
const VERSION: u64 = 4;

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

impl From<FieldError> for SaveError {
    fn from(FieldError { line, form, is_last, .. }: FieldError) -> Self {
        if is_last { Self::CutOff } else { Self::Damaged { line, expected: form } }
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, yes_or_no) = (&self.setup, |yes| if yes { "yes" } else { "no" });
        let mut line = |keyword: &str, value: &dyn fmt::Display| {
            writeln!(f, "{}", format!("{keyword} {value}").trim_end())
        };
        line("nibbles save", &VERSION)?;
        line("time", &self.time.unwrap_or_default().as_millis())?;
        line("speed", &setup.pace())?;
        line("level", &setup.level_name().unwrap_or(""))?;
        line("worms", &joined(setup.seats(), ","))?;
        line("tally", &joined(&self.tally, ","))?;
        line("assisted", &yes_or_no(self.was_assisted))?;
        line("handed-over", &yes_or_no(self.is_handed_over))?;
        setup.wins_needed().map_or(Ok(()), |wins| line("match", &wins))?;
        setup.speeds_up().then(|| line("speed-up", &"yes")).transpose()?;
        setup.date().map_or(Ok(()), |date| line("daily", &date))?;
        if let Some(run) = setup.run() {
            line("campaign", &run.source)?;
            line("difficulty", &run.difficulty)?;
            line("stage", &joined([run.stage, run.stages], ","))?;
            line("lives", &run.lives)?;
            line("score", &run.score)?;
        }
        self.players.iter().try_for_each(|name| line("player", name))?;
        self.was_stopped.then(|| line("stopped", &"yes")).transpose()?;
        self.replay.fmt(f)
    }
}

impl Save {
    pub(crate) fn from_text(text: &str, pace: Pace) -> Result<Self, SaveError> {
        match text.parse::<Replay>() {
            Err(ReplayError::NotAReplay) => read_save(text.trim_start_matches('\u{feff}')),
            replay => Ok(Self::of_replay(replay?, pace)),
        }
    }
}

fn read_save(text: &str) -> Result<Save, SaveError> {
    let mut header = Fields::new(text);
    let version = header.version("save").ok_or(ReplayError::NotAReplay)?;
    if version > VERSION {
        return Err(SaveError::Newer(version));
    }
    let milliseconds: u64 = header.field("time MILLISECONDS", |text| text.parse().ok())?;
    let pace = header.field("speed SECONDS", |text| text.parse().ok())?;
    let level = header.field("level NAME", Some)?;
    let seats: Vec<Seat> = header.field("worms WHO,WHO", list)?;
    let wrong_seats = SaveError::Damaged {
        line: header.line(),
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
    let occasion = occasion(&mut header)?;
    let mut players: Vec<String> = Vec::new();
    while players.len() < seats.len()
        && let Some(name) = header.optional("player NAME", Some)?
    {
        players.push(name.into());
    }
    let was_stopped = header.optional("stopped yes|no", yes_or_no)? == Some(true);

    let mut recorder = Recorder::resume(replay(header)?);
    resigned.into_iter().flatten().for_each(|worm| recorder.forfeit(worm));
    let setup = Setup::new(recorder.game().board().rules().clone());
    let setup = setup.with_seats(&seats).map_err(|_| wrong_seats)?;
    let setup = setup.with_pace(pace).with_level_name(level).with_match(wins_needed);
    let mut save = Save {
        time: (milliseconds > 0).then(|| Duration::from_millis(milliseconds)),
        players: setup.given_names(&players),
        setup: occasion.into_iter().fold(setup.with_speed_up(speeds_up == Some(true)), Setup::on),
        was_assisted,
        is_handed_over,
        was_stopped,
        tally,
        replay: recorder.into_replay(),
    };
    // Format 2 named only the person with the best score.
    if let Some((place, name)) =
        save.best_player().zip(name.and_then(|it| tidy_name(it, Save::MAX_NAME)))
    {
        save.players[place] = name;
    }
    Ok(save)
}

fn occasion(header: &mut Fields<'_>) -> Result<Option<Occasion>, FieldError> {
    if let Some(date) = header.optional("daily YYYY-MM-DD", |text| text.parse().ok())? {
        return Ok(Some(Occasion::Daily(date)));
    }
    let Some(source) = header.optional("campaign SOURCE", |text| Some(printable(text)))? else {
        return Ok(None);
    };
    let difficulty = header.field("difficulty easy|normal|hard", |text| text.parse().ok())?;
    let [stage, stages] = header.field("stage NUMBER,STAGES", |text| {
        list(text)?
            .try_into()
            .ok()
            .filter(|&[stage, stages]: &[usize; 2]| (1..=stages).contains(&stage))
    })?;
    let lives =
        header.field("lives NUMBER", |text| text.parse().ok().filter(|&lives| lives > 0))?;
    let score = header.field("score NUMBER", |text| text.parse().ok())?;
    Ok(Some(Occasion::Stage(Run { source, difficulty, stage, stages, lives, score })))
}

fn replay(mut rest: Fields<'_>) -> Result<Replay, SaveError> {
    if rest.is_done() {
        return Err(SaveError::CutOff);
    }
    let line = rest.line() + 1;
    Replay::from_fields(rest).map_err(|error| match error {
        ReplayError::NotAReplay => SaveError::Damaged { line, expected: "nibbles replay VERSION" },
        error => error.into(),
    })
}

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}
