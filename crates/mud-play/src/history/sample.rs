//! Turns that were played, beside what fair dice give.

use core::f64::consts::SQRT_2;

use mud_core::odds::Distribution;

/// With fewer turns than this, the normal curve is a poor guide to chance.
const FEWEST_TURNS: u64 = 30;

/// The mean and the spread of some turns' scores, beside the exact ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// How many turns there were.
    pub turns: u64,
    /// The mean score.
    pub mean: Estimate,
    /// The standard deviation.
    pub spread: Estimate,
}

/// One figure of a [`Sample`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the turns gave.
    pub seen: f64,
    /// What fair dice give in the long run.
    pub exact: f64,
    /// The standard error: how far apart the two usually are, with fair dice and this many turns.
    pub error: f64,
    /// The chance that fair dice leave them at least this far apart, by the normal curve. It is
    /// `None` with fewer than 30 turns, or if every turn must score the same.
    pub chance_if_fair: Option<f64>,
}

impl Sample {
    /// From how many turns scored 0, 1, 2, … points. With no turns, both figures are 0.
    pub fn of(counts: &[u64], exact: &Distribution) -> Sample {
        let turns = counts.iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
        let all = turns.max(1) as f64;
        let seen = || counts.iter().map(|&count| count as f64);
        let mean = moment(seen(), 0.0, 1.0) / all;
        let spread = libm::sqrt(moment(seen(), mean, 2.0) / (all - 1.0).max(1.0));

        let (chances, deviation) = (exact.chances().iter().copied(), exact.std_dev());
        let excess = moment(chances, exact.mean(), 4.0) - libm::pow(deviation, 4.0);
        let estimate = |seen: f64, exact: f64, error: f64| {
            let chance = libm::erfc((seen - exact).abs() / error / SQRT_2);
            Estimate {
                seen,
                exact,
                error,
                chance_if_fair: (turns >= FEWEST_TURNS && error > 0.0).then_some(chance),
            }
        };
        Sample {
            turns,
            mean: estimate(mean, exact.mean(), deviation / libm::sqrt(all)),
            spread: estimate(
                spread,
                deviation,
                libm::sqrt(excess / all) / (2.0 * deviation).max(f64::EPSILON),
            ),
        }
    }
}

/// The sum of each score's distance from `centre` to some power, times the score's weight.
fn moment(weights: impl Iterator<Item = f64>, centre: f64, power: f64) -> f64 {
    let term = |(score, weight): (usize, f64)| libm::pow(score as f64 - centre, power) * weight;
    weights.enumerate().map(term).fold(0.0, |sum, term| sum + term)
}
