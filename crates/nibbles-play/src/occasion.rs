//! What a game can be part of: a day, or a run through a campaign.

use alloc::string::String;

use crate::{Date, Difficulty};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Daily(Date),
    Stage(Run),
}

/// How a run through a [`Campaign`](crate::Campaign) stands between two of its games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The campaign's [`source`](crate::Campaign::source).
    pub source: String,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// The stage, from 1. In a run that is [complete](Self::is_complete), it is one past the last.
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

    /// Whether it has points, or fewer than full lives. Such a run is kept even before the first
    /// tick of its next game.
    pub(crate) fn has_begun(&self) -> bool {
        self.score > 0 || self.lives < self.difficulty.lives()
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
