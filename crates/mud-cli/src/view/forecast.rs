//! The odds that a game shows, and whether there is time to work them out.

use std::f64::consts::SQRT_2;
use std::time::Duration;

use mud_core::odds::{self, Chances, Distribution};
use mud_core::{Goal, Match, Rules};

/// The longest that the result may wait for exact luck.
const LUCK_BUDGET: Duration = Duration::from_millis(200);

pub struct Forecast {
    turn: Distribution,
    dice: usize,
}

/// Where each total stands among all that so many rounds could give.
pub struct Luck {
    pub percentiles: Vec<f64>,
    pub is_exact: bool,
}

impl Forecast {
    pub fn new(rules: &Rules) -> Forecast {
        Forecast { turn: odds::turn(rules), dice: rules.dice() }
    }

    /// Everyone's chances, unless there are none or they would take longer than `budget`.
    pub fn chances(&self, game: &Match, budget: Duration) -> Option<Chances> {
        let Goal::Rounds(rounds) = game.rules().goal() else { return None };
        let is_worthwhile =
            game.rules().players() > 1 && self.cost(rounds - game.round()) <= budget;
        is_worthwhile.then(|| odds::chances(game).ok())?
    }

    /// Exact where that is quick. Where it is not, the totals are close to a normal curve.
    pub fn luck(&self, game: &Match) -> Luck {
        let rounds = game.round();
        let is_quick = self.cost(rounds) <= LUCK_BUDGET;
        let exact = is_quick.then(|| odds::total(game.rules(), rounds).ok()).flatten();
        let percentile = |&total: &u64| match &exact {
            Some(totals) => totals.percentile_rank(total),
            None => {
                let mean = self.turn.mean() * f64::from(rounds);
                let spread = self.turn.std_dev().max(f64::EPSILON) * f64::from(rounds).sqrt();
                50.0 * libm::erfc((mean - total as f64) / spread / SQRT_2)
            }
        };
        Luck {
            percentiles: game.totals().iter().map(percentile).collect(),
            is_exact: exact.is_some(),
        }
    }

    /// Roughly how long the odds over `rounds` take: a table for the turn, then sums whose work
    /// grows with the variance of the total. An estimate keeps the output the same on every machine.
    fn cost(&self, rounds: u32) -> Duration {
        let variance = self.turn.std_dev().powi(2) * f64::from(rounds + 1);
        Duration::from_secs_f64(5e-6 * (self.dice as f64).powi(2) + 1.5e-7 * variance)
    }
}
