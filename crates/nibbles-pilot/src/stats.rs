//! Totals over many games.

use alloc::vec::Vec;
use core::array::from_fn;

use nibbles_core::Rules;

use crate::{Ending, Outcome};

/// Whole-number totals over any number of games, in constant memory.
///
/// The order of the games makes no difference, so a run can be split over threads or machines and
/// [merged](Self::merge).
///
/// ```
/// use nibbles_core::Rules;
/// use nibbles_pilot::{Greedy, Trial};
///
/// let trial = Trial::new(&Rules::classic());
/// let mut stats = trial.play_all(0..3, |_| Greedy::new());
/// stats.merge(&trial.play_all(3..5, |_| Greedy::new()));
/// assert_eq!(stats, trial.play_all(0..5, |_| Greedy::new()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    endings: [u64; Ending::ALL.len()],
    ticks: u64,
    ticks_squared: u128,
    scores: Vec<u64>,
    scores_squared: [u128; Rules::MAX_WORMS],
    wins: Vec<u64>,
    draws: u64,
    forfeits: Vec<u64>,
}

impl Stats {
    /// The totals of no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts one more game.
    pub fn add(&mut self, outcome: &Outcome) {
        let worms = 0..outcome.scores().len();
        let is_contest = worms.len() > 1 && outcome.ending() != Ending::TimedOut;
        self.merge(&Self {
            endings: Ending::ALL.map(|ending| u64::from(outcome.ending() == ending)),
            ticks: outcome.ticks(),
            ticks_squared: u128::from(outcome.ticks()).pow(2),
            scores: outcome.scores().iter().map(|&score| score.into()).collect(),
            scores_squared: from_fn(|it| {
                u128::from(*outcome.scores().get(it).unwrap_or(&0)).pow(2)
            }),
            wins: worms.clone().map(|worm| u64::from(outcome.winners() == [worm])).collect(),
            draws: u64::from(is_contest && outcome.winners().len() != 1),
            forfeits: worms.map(|worm| u64::from(outcome.forfeits().contains(&worm))).collect(),
        });
    }

    /// Counts all the games of `other` as well. A total that is too large stays at its maximum.
    pub fn merge(&mut self, other: &Self) {
        self.endings = from_fn(|it| self.endings[it].saturating_add(other.endings[it]));
        self.ticks = self.ticks.saturating_add(other.ticks);
        self.ticks_squared = self.ticks_squared.saturating_add(other.ticks_squared);
        self.scores_squared =
            from_fn(|it| self.scores_squared[it].saturating_add(other.scores_squared[it]));
        self.draws = self.draws.saturating_add(other.draws);
        let lists = [&mut self.scores, &mut self.wins, &mut self.forfeits];
        for (totals, more) in lists.into_iter().zip([&other.scores, &other.wins, &other.forfeits]) {
            totals.resize(totals.len().max(more.len()), 0);
            for (total, &more) in totals.iter_mut().zip(more) {
                *total = total.saturating_add(more);
            }
        }
    }

    /// The number of games, however they ended.
    pub fn games(&self) -> u64 {
        self.endings.into_iter().fold(0, u64::saturating_add)
    }

    /// The games that ended in this way.
    pub fn ended(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    /// The games in which the board was filled.
    pub fn filled(&self) -> u64 {
        self.ended(Ending::Filled)
    }

    /// The games that reached a limit.
    pub fn timed_out(&self) -> u64 {
        self.ended(Ending::TimedOut)
    }

    /// The ticks of all the games.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The sum of the square of each game's ticks, from which their spread follows.
    pub fn ticks_squared(&self) -> u128 {
        self.ticks_squared
    }

    /// The standard error of the mean of the ticks, if there are two games or more.
    pub fn ticks_error(&self) -> Option<f64> {
        self.standard_error(self.ticks, self.ticks_squared)
    }

    /// The standard error of this worm's mean score, if there are two games or more.
    pub fn score_error(&self, worm: usize) -> Option<f64> {
        self.standard_error(*self.scores.get(worm)?, self.scores_squared[worm])
    }

    fn standard_error(&self, sum: u64, squares: u128) -> Option<f64> {
        let (games, sum) = (self.games() as f64, sum as f64);
        let variance = (squares as f64 - sum * sum / games).max(0.0) / (games - 1.0);
        (self.games() > 1).then(|| libm::sqrt(variance / games))
    }

    /// The total score of each worm. It is empty before the first game.
    pub fn scores(&self) -> &[u64] {
        &self.scores
    }

    /// The games that each worm won alone. It is empty before the first game.
    ///
    /// With several worms, wins and [draws](Self::draws) add up to the games not timed out.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The games that had more than one winner, or that the last of several worms all resigned.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that each worm [forfeited](Outcome::forfeits). It is empty before the first game.
    pub fn forfeits(&self) -> &[u64] {
        &self.forfeits
    }
}

impl FromIterator<Outcome> for Stats {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let mut stats = Self::new();
        outcomes.into_iter().for_each(|outcome| stats.add(&outcome));
        stats
    }
}
