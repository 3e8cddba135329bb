//! A sequence of stages.

#[cfg(feature = "std")]
pub(crate) mod files;
mod stage;

use alloc::{format, string::String, sync::Arc, vec::Vec};

use nibbles_core::{Level, text::decode};
pub use stage::Stage;

use crate::{Difficulty, Error, Run, Setup, occasion::Occasion, printable};

macro_rules! stage_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../stages/", $name, ".txt")))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = &stage_files![
    "first-bite",
    "picnic",
    "boulder",
    "fences",
    "over-the-edge",
    "big-appetite",
    "gold-rush",
    "looking-glass",
    "company",
    "ribbons",
    "islands",
    "four-rooms",
    "orchard",
    "snail",
    "python",
    "the-rival",
    "feast",
    "scramble",
    "clockwork",
    "the-master"
];

/// The ticks for three stars on each, as the example `campaign_difficulty` measures them.
const PARS: [u64; BUILT_IN.len()] =
    [31, 47, 63, 116, 80, 112, 218, 96, 51, 201, 122, 233, 103, 351, 332, 85, 252, 111, 291, 106];

/// Stages to be won one after another, with lives and a running score. It is cheap to clone.
///
/// ```
/// use std::time::Duration;
/// use nibbles_play::{Campaign, Difficulty, Session};
///
/// let campaign = Campaign::built_in();
/// let setup = campaign.start(1, Difficulty::Easy).unwrap();
/// let session = Session::new(setup, None, 0x5EED, Duration::ZERO);
/// assert_eq!(session.run().unwrap().lives, 9);
/// ```
#[derive(Clone, Debug)]
pub struct Campaign {
    source: String,
    stages: Arc<[Stage]>,
}

impl Campaign {
    pub(crate) const MAX_STAGES: usize = 999;

    /// Our own twenty stages, which never change. Its source is empty.
    pub fn built_in() -> Self {
        Self::in_order("", BUILT_IN.iter().copied()).expect("the built-in stages are sound")
    }

    /// A campaign of level files, each with its name, in the natural order of the names: `2` comes
    /// before `10`.
    ///
    /// `source` says where they are from, such as a folder. It tells this campaign's runs and
    /// records from those of others, and is one line of their saves.
    ///
    /// # Errors
    ///
    /// If there are no files or over 999, or one is not a stage. If the source is empty, is not
    /// [`printable`], or has a space at either end.
    pub fn new(
        source: &str,
        files: impl IntoIterator<Item = (String, impl AsRef<[u8]>)>,
    ) -> Result<Self, Error> {
        let mut files: Vec<_> = files.into_iter().take(Self::MAX_STAGES + 1).collect();
        if !(1..=Self::MAX_STAGES).contains(&files.len()) {
            let most = Self::MAX_STAGES;
            return Err(Error::new(format!("a campaign needs 1 to {most} level files")));
        }
        if source.is_empty() || printable(source).trim() != source {
            return Err(Error::new(format!(
                "a save cannot name the place {source:?}: it must be plain text, with no space at \
                 either end"
            )));
        }
        files.sort_by_cached_key(|(name, _)| (natural_order(stage::stem(name)), name.clone()));
        Self::in_order(source, files.iter().map(|(name, bytes)| (&**name, decode(bytes.as_ref()))))
    }

    fn in_order<'a>(
        source: &str,
        files: impl Iterator<Item = (&'a str, impl AsRef<str>)>,
    ) -> Result<Self, Error> {
        let stages = files.enumerate().map(|(place, (name, text))| {
            Stage::read(name, text.as_ref(), place, source.is_empty().then(|| PARS[place]))
                .map_err(|reason| Error::new(printable(&format!("{name}: {reason}"))))
        });
        Ok(Self { source: source.into(), stages: stages.collect::<Result<_, _>>()? })
    }

    /// Where it is from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Its stages. There is at least one.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The first game of a new run from this stage, counted from 1, if there is such a stage.
    pub fn start(&self, stage: usize, difficulty: Difficulty) -> Option<Setup> {
        let (source, stages, lives) = (self.source.clone(), self.stages.len(), difficulty.lives());
        self.setup(Run { source, difficulty, stage, stages, lives, score: 0 })
    }

    /// The number that a stored game's stage has now, if it is one of this campaign's.
    ///
    /// In a folder, a stage is known by its name and its rules. If the folder has not moved, either
    /// is enough, so that a file can be edited or renamed.
    pub(crate) fn stage_of(&self, setup: &Setup) -> Option<usize> {
        let run = setup.run().filter(|run| run.source.is_empty() == self.source.is_empty())?;
        if self.source.is_empty() {
            return Some(run.stage).filter(|&stage| stage <= self.stages.len());
        }
        // Its old place comes first, which also tells apart stages that are alike.
        let old_place = self.stages.get(run.stage - 1).map(|stage| (run.stage, stage));
        let find = |is_it: &dyn Fn(&Setup) -> bool| {
            let mut stages = old_place.into_iter().chain((1..).zip(self.stages.iter()));
            stages.find(|(_, stage)| is_it(stage.setup())).map(|(number, _)| number)
        };
        let (has_name, has_rules) = (
            |it: &Setup| it.level_name() == setup.level_name(),
            |it: &Setup| it.rules() == setup.rules(),
        );
        let either =
            || (run.source == self.source).then(|| find(&has_name).or_else(|| find(&has_rules)))?;
        find(&|it| has_name(it) && has_rules(it)).or_else(either)
    }

    /// A game's run as it began, in this campaign's numbers, if it is one of its runs.
    pub(crate) fn run_of(&self, setup: &Setup) -> Option<Run> {
        let run = setup.run()?;
        // If its level has been removed, it keeps its number, even past the last.
        let stage = self.stage_of(setup).or((run.source == self.source).then_some(run.stage))?;
        Some(Run {
            source: self.source.clone(),
            stage,
            stages: self.stages.len().max(stage),
            ..run.clone()
        })
    }

    pub(crate) fn setup(&self, run: Run) -> Option<Setup> {
        let setup = self.stages.get(run.stage.checked_sub(1)?)?.setup().clone();
        let pace = setup.pace().scaled(run.difficulty.percent());
        Some(setup.with_pace(pace).on(Occasion::Stage(Run { stages: self.stages.len(), ..run })))
    }
}

/// The [built-in maze](Level::built_in_names) with this name, or else the level of the built-in stage
/// with this [file name](Stage::file_name), in any letter case.
pub fn built_in_level(name: &str) -> Option<Level> {
    let stage = || BUILT_IN.iter().find(|stage| stage.0.eq_ignore_ascii_case(name))?.1.parse().ok();
    Level::built_in(name).or_else(stage)
}

/// Letters without their case, and runs of digits by their value.
fn natural_order(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let key = |run: &[char]| {
        let digits: String = run.iter().skip_while(|&&digit| digit == '0').collect();
        if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, digits) }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(key).collect()
}
