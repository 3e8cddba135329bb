//! The distribution of a score, as callers see it.

use alloc::vec;
use alloc::vec::Vec;

use super::score::{Score, count_within, running_sums};
use crate::moments::Moments;

/// How much chance is cut from the end of the list, safely inside the promised 1e-12.
const TAIL: f64 = 1e-13;

/// The chance of every score, from [`turn`](super::turn()) or [`total`](super::total).
///
/// ```
/// use mud_core::{Rules, odds};
///
/// let turn = odds::turn(&Rules::classic(1)?);
/// assert!((turn.chances()[0] - 0.204_653_8).abs() < 1e-7);
/// assert!((turn.at_least(1) - 0.795_346_2).abs() < 1e-7);
/// assert!(turn.tail() < 1e-12);
/// assert_eq!(turn.quantile(0.5), 12);
/// assert!(turn.percentile_rank(60) > 97.0);
/// # Ok::<(), mud_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    chances: Vec<f64>,
    /// For each listed score, the chance of that or more.
    at_least: Vec<f64>,
    tail: f64,
    mean: f64,
    std_dev: f64,
}

impl Distribution {
    pub(super) fn new(score: &Score, moments: Moments) -> Distribution {
        let listed = score.chances.len() - count_within(score.chances.iter().rev(), TAIL);
        let (listed, beyond) = score.chances.split_at(listed);
        // Rounding errors grow with the rounds, so scale the chances to add up to 1.
        let whole: f64 = score.chances.iter().sum();
        let mut chances = vec![0.0; score.start];
        chances.extend(listed.iter().map(|chance| chance / whole));
        let tail = beyond.iter().fold(0.0, |sum, chance| sum + chance);
        // From the top down, so that small chances are not lost beside large ones.
        let mut at_least: Vec<f64> = running_sums(chances.iter().rev()).collect();
        at_least.reverse();
        let all = at_least[0] + tail;
        at_least.iter_mut().for_each(|chance| *chance = (*chance + tail) / all);
        Distribution {
            chances,
            at_least,
            tail,
            mean: moments.mean,
            std_dev: libm::sqrt(moments.variance),
        }
    }

    /// The chance of exactly 0, 1, 2, … points. A score has no upper bound, so the list ends
    /// where what remains is negligible.
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// The chance of a score beyond the list: less than 10<sup>-12</sup>.
    pub fn tail(&self) -> f64 {
        self.tail
    }

    /// The chance of `score` or more. Beyond the list, it is taken to be 0.
    pub fn at_least(&self, score: u64) -> f64 {
        *usize::try_from(score).ok().and_then(|score| self.at_least.get(score)).unwrap_or(&0.0)
    }

    /// The mean score.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard deviation.
    pub fn std_dev(&self) -> f64 {
        self.std_dev
    }

    /// How lucky `score` is, from 0 to 100: the percentage of outcomes below it, with equal ones
    /// counted as half.
    pub fn percentile_rank(&self, score: u64) -> f64 {
        let score = usize::try_from(score).unwrap_or(usize::MAX);
        let equal = self.chances.get(score).unwrap_or(&0.0);
        let below: f64 = self.chances.iter().take(score).sum();
        (below + equal / 2.0).min(1.0) * 100.0
    }

    /// The lowest score that at least `share` of outcomes do not exceed: 0.5 gives the median.
    /// It is never beyond the end of [`chances`](Self::chances).
    pub fn quantile(&self, share: f64) -> u64 {
        let too_low = running_sums(self.chances.iter()).take_while(|&sum| sum < share).count();
        too_low.min(self.chances.len() - 1) as u64
    }
}
