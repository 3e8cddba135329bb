//! Ratings from a cross-table: the Bradley-Terry model, fitted by Newton's method.

use alloc::{vec, vec::Vec};
use core::f64::consts::LN_10;

use super::seeds::Seeds;

const MEAN_ELO: f64 = 1500.0;
/// Strengths are natural logarithms of odds, and odds of 10 to 1 are 400 Elo.
const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// Each pair is given one drawn game more than it played, which keeps every rating finite.
const PRIOR_POINTS: f64 = 0.5;
/// The standard errors on each side of a 95% interval.
const ERRORS_PER_MARGIN: f64 = 1.96;
/// A few seeds may agree by chance, so their spread is averaged with that of this many seeds of
/// independent games.
const PRIOR_SEEDS: f64 = 3.0;
const MAX_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-10;

/// How strong an entrant is, judged from all the games of its [`Standings`](crate::Standings).
///
/// The ratings are those that make the results likeliest, where a draw is half a win, and each
/// pair has one more draw than it played. So they are finite even if someone won every game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating {
    /// The rating. The entrants average 1500, and a lead of 400 means odds of 10 to 1.
    pub elo: f64,
    /// Its uncertainty: `elo` plus or minus this is about a 95% interval. The games of a seed
    /// count as one sample, since they share their food.
    pub margin: f64,
}

type Matrix = Vec<Vec<f64>>;

/// The ratings, given the points that each entrant took from each other.
pub(super) fn fit(
    entrants: usize,
    seeds: &Seeds,
    points: impl Fn(usize, usize) -> f64,
) -> Vec<Rating> {
    let points = |entrant, opponent| points(entrant, opponent) + PRIOR_POINTS;
    let (mut strengths, mut covariance) = (vec![0.0; entrants], Matrix::new());
    for _ in 0..MAX_STEPS {
        let (gradient, information) = slopes(&strengths, points);
        covariance = covariance_from(information);
        let step = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // Far from the answer, a whole step could overshoot.
        strengths.iter_mut().zip(steps).for_each(|(it, step)| *it += step / longest.max(1.0));
        if longest < TOLERANCE {
            break;
        }
    }
    // Of one drawn game for each pair: its pull on the strengths, and the information that it holds.
    let (pull, one_game) = slopes(&strengths, |_, _| PRIOR_POINTS);
    let (size, complete) = (entrants as f64, seeds.complete as f64);
    let variance_if_even = 4.0 * (size - 1.0) / (size * size) / (2.0 * complete + 1.0);
    let rating = |entrant: usize| {
        let (row, variance) = (&covariance[entrant], covariance[entrant][entrant]);
        let weigh = |values: &Vec<f64>| values.iter().zip(row).map(|(a, b)| a * b).sum::<f64>();
        // How much the seeds vary, where 1 is as much as independent wins and losses would.
        let spread = seeds.variance(row) / (2.0 * weigh(&one_game.iter().map(weigh).collect()));
        // One-sided results say little about that, and count as fewer seeds.
        let evidence = (complete - 1.0).max(0.0) * (variance_if_even / variance).min(1.0);
        let spread = (PRIOR_SEEDS + evidence * spread.max(0.0)) / (PRIOR_SEEDS + evidence);
        // The extra draws pull a rating toward the mean, and the truth may lie far out beyond it.
        let margin =
            ERRORS_PER_MARGIN * libm::sqrt(spread * variance.max(0.0)) + 2.0 * weigh(&pull).abs();
        let elo = MEAN_ELO + ELO_PER_STRENGTH * strengths[entrant];
        Rating { elo, margin: ELO_PER_STRENGTH * margin }
    };
    (0..entrants).map(rating).collect()
}

/// The points that each entrant took beyond those expected, and the information that the games
/// hold: the first derivatives of the log-likelihood, and the second ones negated.
fn slopes(strengths: &[f64], points: impl Fn(usize, usize) -> f64) -> (Vec<f64>, Matrix) {
    let entrants = strengths.len();
    let chance = |a: usize, b: usize| 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
    let (mut gradient, mut information) =
        (vec![0.0; entrants], vec![vec![0.0; entrants]; entrants]);
    for a in 0..entrants {
        for b in (0..entrants).filter(|&b| b != a) {
            gradient[a] += points(a, b) * chance(b, a) - points(b, a) * chance(a, b);
            let weight = (points(a, b) + points(b, a)) * chance(a, b) * chance(b, a);
            information[a][a] += weight;
            information[a][b] -= weight;
        }
    }
    (gradient, information)
}

/// Games tell only differences, so the information has no inverse. Adding a constant to every
/// entry gives it one, and taking that constant's share out again holds the mean strength at 0.
fn covariance_from(mut matrix: Matrix) -> Matrix {
    let (size, constant) = (matrix.len() as f64, matrix[0][0]);
    matrix.iter_mut().flatten().for_each(|entry| *entry += constant);
    invert(&mut matrix);
    matrix.iter_mut().flatten().for_each(|entry| *entry -= 1.0 / (constant * size * size));
    matrix
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no rows need swapping.
fn invert(matrix: &mut Matrix) {
    for pivot in 0..matrix.len() {
        let divisor = core::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= divisor);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = core::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
}
