//! The totals of a simulation.

use nibbles_pilot::{Outcome, Stats};

use crate::Histogram;

/// The totals of a [simulation](crate::Contest::simulate), in memory that does not grow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How the games ended, and each worm's score and wins.
    pub stats: Stats,
    /// The games, by their length.
    pub ticks: Histogram,
    /// The games, by the first worm's score.
    pub scores: Histogram,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.stats.add(outcome);
        self.ticks.add(outcome.ticks());
        self.scores.add(outcome.scores()[0].into());
    }
}
