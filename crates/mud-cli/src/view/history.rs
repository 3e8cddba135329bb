//! The totals after each round, thinned out so that memory does not grow with the game.

use std::ops::RangeInclusive;

use mud_core::{Match, Throw};

/// Several times as many as a chart has columns.
const MOST_SAMPLES: usize = 512;

pub struct History {
    /// The totals after rounds `stride`, `2 * stride`, and so on.
    samples: Vec<Vec<u64>>,
    stride: u32,
}

impl Default for History {
    fn default() -> History {
        History { samples: Vec::new(), stride: 1 }
    }
}

impl History {
    pub fn note(&mut self, throw: &Throw, after: &Match) {
        let ends_round = after.is_finished() || after.round() != throw.round();
        if !ends_round || !throw.round().is_multiple_of(self.stride) {
            return;
        }
        self.samples.push(after.totals().into());
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self.samples.drain(..).skip(1).step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// Forgets the round that `throw` was taken back from.
    pub fn forget(&mut self, throw: &Throw) {
        self.samples.truncate(((throw.round() - 1) / self.stride) as usize);
    }

    /// Everyone's score in each round of a finished game, or in each run of rounds of a long one.
    pub fn scores(&self, game: &Match) -> Vec<(RangeInclusive<u32>, Vec<u64>)> {
        let nothing = vec![0; game.totals().len()];
        let samples = self.samples.iter().map(Vec::as_slice);
        let (before, after) =
            ([&nothing[..]].into_iter().chain(samples.clone()), samples.chain([game.totals()]));
        let firsts = (1..=game.round()).step_by(self.stride as usize);
        let scores = |(first, (before, after)): (u32, (&[u64], &[u64]))| {
            let last = game.round().min(first + self.stride - 1);
            (first..=last, after.iter().zip(before).map(|(after, before)| after - before).collect())
        };
        firsts.zip(before.zip(after)).map(scores).collect()
    }

    /// A player's total some way through a finished game, on a straight line between samples.
    pub fn total_at(&self, game: &Match, player: usize, round: f64) -> f64 {
        let sample = |index: usize| match index.checked_sub(1).map(|i| self.samples.get(i)) {
            None => (0.0, 0.0),
            Some(Some(totals)) => (index as f64 * f64::from(self.stride), totals[player] as f64),
            Some(None) => (f64::from(game.round()), game.totals()[player] as f64),
        };
        let index = (round / f64::from(self.stride)) as usize;
        let ((from, low), (to, high)) = (sample(index), sample(index + 1));
        if to > from { low + (high - low) * (round - from) / (to - from) } else { high }
    }
}
