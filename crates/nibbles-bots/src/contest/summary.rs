//! The totals of a simulation.

use nibbles_core::Obstacle;
use nibbles_pilot::{Outcome, Stats};

use crate::{Entrant, Histogram};

const WORST_GAMES: usize = 5;

/// The totals of a [simulation](crate::Contest::simulate), in memory that does not grow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How the games ended, and each worm's score and wins.
    pub stats: Stats,
    /// The games, by their length.
    pub ticks: Histogram,
    /// The worm that the rest is about: that of the first bot, or else the first.
    pub worm: usize,
    /// The games, by its score.
    pub scores: Histogram,
    /// The five games in which it scored least, and then lasted least.
    pub worst: Vec<Outcome>,
    crashes: [u64; 3],
}

impl Summary {
    pub(super) fn new(entrants: &[Entrant]) -> Self {
        let first_bot = entrants.iter().position(|it| matches!(it, Entrant::Bot(_)));
        Self { worm: first_bot.unwrap_or(0), ..Self::default() }
    }

    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.stats.add(outcome);
        self.ticks.add(outcome.ticks());
        self.scores.add(outcome.scores()[self.worm].into());
        if let Some(obstacle) = outcome.crash(self.worm) {
            self.crashes[obstacle as usize] += 1;
        }
        let rank = |it: &Outcome| (it.scores()[self.worm], it.ticks(), it.seed());
        let place = self.worst.partition_point(|other| rank(other) < rank(outcome));
        if place < WORST_GAMES {
            self.worst.insert(place, outcome.clone());
            self.worst.truncate(WORST_GAMES);
        }
    }

    /// Each obstacle, and the games in which [the worm](Self::worm) hit it.
    pub fn crashes(&self) -> [(Obstacle, u64); 3] {
        [Obstacle::Wall, Obstacle::Itself, Obstacle::Worm].map(|it| (it, self.crashes[it as usize]))
    }
}
