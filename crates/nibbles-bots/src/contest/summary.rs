//! The totals of a simulation.

use nibbles_core::Obstacle;
use nibbles_pilot::{Outcome, Stats};

use crate::Histogram;

const WORST_GAMES: usize = 5;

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
    /// The five games in which the first worm scored least, and then lasted least.
    pub worst: Vec<Outcome>,
    crashes: [u64; 3],
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.stats.add(outcome);
        self.ticks.add(outcome.ticks());
        self.scores.add(outcome.scores()[0].into());
        if let Some(obstacle) = outcome.crash(0) {
            self.crashes[obstacle as usize] += 1;
        }
        let rank = |it: &Outcome| (it.scores()[0], it.ticks(), it.seed());
        let place = self.worst.partition_point(|other| rank(other) < rank(outcome));
        if place < WORST_GAMES {
            self.worst.insert(place, outcome.clone());
            self.worst.truncate(WORST_GAMES);
        }
    }

    /// Each obstacle, and the games in which the first worm hit it.
    pub fn crashes(&self) -> [(Obstacle, u64); 3] {
        [Obstacle::Wall, Obstacle::Itself, Obstacle::Worm].map(|it| (it, self.crashes[it as usize]))
    }
}
