//! Chances over whole-number scores, and the arithmetic on them.
//!
//! Everything here adds products of non-negative numbers, so rounding errors never grow by
//! cancellation and no chance comes out negative.

use alloc::vec;
use alloc::vec::Vec;

/// The chance that one step may drop from either end. A thousand rounds lose less than 1e-13.
const NEGLIGIBLE: f64 = 1e-18;

/// A score that is still to be thrown: the chances that it is `start`, `start + 1`, and so on. They
/// may add up to less than 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Score {
    pub(super) start: usize,
    pub(super) chances: Vec<f64>,
}

impl Score {
    /// A certain score of nothing.
    pub(super) fn zero() -> Score {
        Score { start: 0, chances: vec![1.0] }
    }

    /// The first score past the listed ones.
    pub(super) fn end(&self) -> usize {
        self.start + self.chances.len()
    }

    /// The sum of this score and an independent one.
    pub(super) fn plus(&self, other: &Score) -> Score {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        // The inner loop is the quick one, so it gets the longer list.
        let mut lists = [&self.chances, &other.chances];
        lists.sort_by_key(|list| list.len());
        for (offset, &chance) in lists[0].iter().enumerate() {
            add_scaled(&mut chances[offset..], lists[1], chance);
        }
        Score { start: self.start + other.start, chances }.trimmed()
    }

    /// The sum of `count` independent scores like this one, by repeated doubling.
    pub(super) fn times(&self, count: u32) -> Score {
        match count {
            0 => Score::zero(),
            _ if count % 2 == 1 => self.times(count - 1).plus(self),
            _ => {
                let half = self.times(count / 2);
                half.plus(&half)
            }
        }
    }

    /// One of several scores, each with the chance of being the one.
    pub(super) fn mixture<'a>(parts: impl Iterator<Item = (&'a Score, f64)>) -> Score {
        let mut chances = Vec::new();
        for (part, chance) in parts {
            chances.resize(chances.len().max(part.end()), 0.0);
            add_scaled(&mut chances[part.start..], &part.chances, chance);
        }
        Score { start: 0, chances }
    }

    /// This score plus any number of `step`s, each taken with `chance`: the score `x` for which
    /// `x = self + chance * step.plus(x)`. A step is never 0, so each score needs only lower ones.
    pub(super) fn after_repeating(mut self, step: &Score, chance: f64) -> Score {
        let mut score = 0;
        while score < self.chances.len() {
            // Far below `NEGLIGIBLE`, since thousands of scores may each be dropped here.
            if self.chances[score] > NEGLIGIBLE * 1e-6 {
                let weight = self.chances[score] * chance;
                self.chances.resize(self.chances.len().max(score + step.end()), 0.0);
                add_scaled(&mut self.chances[score + step.start..], &step.chances, weight);
            }
            score += 1;
        }
        self.trimmed()
    }

    /// Only the scores below `end`, with those below `floor` all counted as the highest of them.
    pub(super) fn within(&self, floor: usize, end: usize) -> Score {
        let kept = &self.chances[..end.saturating_sub(self.start).min(self.chances.len())];
        let (below, kept) = kept.split_at(floor.saturating_sub(self.start).min(kept.len()));
        if below.is_empty() {
            return Score { start: self.start, chances: kept.into() };
        }
        let chances = [&[below.iter().sum()], kept].concat();
        Score { start: self.start + below.len() - 1, chances }
    }

    fn trimmed(mut self) -> Score {
        let from_end = count_within(self.chances.iter().rev(), NEGLIGIBLE);
        self.chances.truncate(self.chances.len() - from_end);
        let from_start = count_within(self.chances.iter(), NEGLIGIBLE);
        self.chances.drain(..from_start);
        self.start += from_start;
        self
    }
}

/// How many of `chances` add up to no more than `allowance`.
pub(super) fn count_within<'a>(chances: impl Iterator<Item = &'a f64>, allowance: f64) -> usize {
    running_sums(chances).take_while(|&sum| sum <= allowance).count()
}

pub(super) fn running_sums<'a>(
    chances: impl Iterator<Item = &'a f64>,
) -> impl Iterator<Item = f64> {
    chances.scan(0.0, |sum, chance| {
        *sum += chance;
        Some(*sum)
    })
}

fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
