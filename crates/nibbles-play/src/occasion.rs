//! What a game can be part of: a day, or a run through a campaign.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::Date;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Daily(Date),
    Stage(Run),
}

/// How a run through a [`Campaign`](crate::Campaign) stands as one of its games begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The campaign's [`source`](crate::Campaign::source).
    pub source: String,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// The stage, from 1.
    pub stage: usize,
    /// The stages in the campaign.
    pub stages: usize,
    /// The lives left, this one included.
    pub lives: u32,
    /// The points from the stages that have been won unaided.
    pub score: u32,
}

impl Run {
    /// How it stands after a game. It is over if it has no lives, or is past the last stage.
    pub(crate) fn after(&self, is_won: bool, points: u32) -> Self {
        if !is_won {
            return Self { lives: self.lives.saturating_sub(1), ..self.clone() };
        }
        Self {
            stage: self.stage.saturating_add(1),
            lives: self.lives.saturating_add(1).min(self.difficulty.lives()),
            score: self.score.saturating_add(points),
            ..self.clone()
        }
    }

    /// Whether the last stage has been won.
    pub fn is_complete(&self) -> bool {
        self.stage > self.stages
    }

    /// Whether it is complete, or has no lives left.
    pub fn is_over(&self) -> bool {
        self.is_complete() || self.lives == 0
    }
}

/// How hard a campaign is. As text it is `easy`, `normal` or `hard`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Nine lives, and steps take half as long again.
    Easy,
    /// Five lives.
    #[default]
    Normal,
    /// Three lives, and steps take three quarters of the time.
    Hard,
}

impl Difficulty {
    /// The lives that a run begins with. Winning a stage gives one back, up to this many.
    pub fn lives(self) -> u32 {
        [9, 5, 3][self as usize]
    }

    /// The time of a step, in hundredths of a stage's own.
    pub(crate) fn percent(self) -> u32 {
        [150, 100, 75][self as usize]
    }

    fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        let mut all = [Self::Easy, Self::Normal, Self::Hard].into_iter();
        all.find(|it| text.trim().eq_ignore_ascii_case(it.name())).ok_or(ParseDifficultyError)
    }
}

/// The text is not a [`Difficulty`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is easy, normal or hard")]
#[non_exhaustive]
pub struct ParseDifficultyError;
