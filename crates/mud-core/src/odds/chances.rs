//! Who is likely to win from here.

use alloc::vec::Vec;

use super::series::{Series, running_sums};
use super::{OddsError, check_rounds, turn};
use crate::{Goal, Match};

/// How a game is likely to end, from [`chances`].
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    win: Vec<f64>,
    shared_win: Vec<f64>,
}

impl Chances {
    /// For each player, the chance of winning alone.
    pub fn win(&self) -> &[f64] {
        &self.win
    }

    /// For each player, the chance of sharing the highest total with someone.
    pub fn shared_win(&self) -> &[f64] {
        &self.shared_win
    }

    /// The chance that nobody wins alone. With all of [`win`](Self::win) it adds up to 1.
    pub fn tie(&self) -> f64 {
        (1.0 - self.win.iter().sum::<f64>()).max(0.0)
    }
}

/// Each player's chances from where `game` stands, even in the middle of a turn.
///
/// ```
/// use mud_core::{Match, Position, Rules, odds};
///
/// // Ten points behind, with the last turn of the game to come.
/// let game = Match::from_position(&Rules::classic(3)?, &Position::new(5, [50, 40]))?;
/// let chances = odds::chances(&game)?;
/// assert_eq!(format!("{:.2}", chances.win()[1]), "0.54");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It takes well under a millisecond for a short classic game, and a few seconds of an optimised
/// build for the widest rules over the most rounds.
///
/// # Errors
///
/// If the game is played to a target, or has more than [`MAX_ROUNDS`](super::MAX_ROUNDS) left.
pub fn chances(game: &Match) -> Result<Chances, OddsError> {
    let Goal::Rounds(rounds) = game.rules().goal() else { return Err(OddsError::Target) };
    check_rounds(rounds - game.rounds_played)?;

    let scores = turn::scores_by_free_dice(game.rules().dice_rules());
    let turn = &scores[game.rules().dice()];
    let later_rounds = turn.times(rounds - game.round());
    let waiting = turn.plus(&later_rounds);
    let throwing = scores[game.free_dice()].plus(&later_rounds);

    let now = game.player().map(|player| game.seat(player));
    let outlook = |(player, &total)| match now {
        Some(now) if game.seat(player) == now => Outlook::new(total, &throwing),
        Some(now) if game.seat(player) > now => Outlook::new(total, &waiting),
        _ => Outlook::new(total, &later_rounds),
    };
    let outlooks: Vec<Outlook> = game.totals().iter().enumerate().map(outlook).collect();
    let (win, shared_win) =
        (0..outlooks.len()).map(|player| alone_and_shared(&outlooks, player)).unzip();
    Ok(Chances { win, shared_win })
}

/// Players do not affect one another, so the chance of beating them all is a product.
fn alone_and_shared(outlooks: &[Outlook], player: usize) -> (f64, f64) {
    let all_rivals_below = |total: u64| -> f64 {
        let rivals = outlooks.iter().enumerate().filter(|&(rival, _)| rival != player);
        rivals.map(|(_, rival)| rival.chance_below(total)).product()
    };
    let outlook = &outlooks[player];
    let (mut win, mut shared_win) = (0.0, 0.0);
    for (total, chance) in (outlook.lowest..).zip(outlook.chances) {
        let alone = all_rivals_below(total);
        win += chance * alone;
        shared_win += chance * (all_rivals_below(total + 1) - alone);
    }
    (win / outlook.whole(), shared_win / outlook.whole())
}

/// One player's final total.
struct Outlook<'a> {
    lowest: u64,
    chances: &'a [f64],
    /// `below[n]` is the sum of the first `n` chances.
    below: Vec<f64>,
}

impl<'a> Outlook<'a> {
    fn new(total: u64, still_to_score: &'a Series) -> Outlook<'a> {
        let chances = &still_to_score.chances[..];
        let below = running_sums([0.0].iter().chain(chances)).collect();
        Outlook { lowest: total + still_to_score.start as u64, chances, below }
    }

    fn chance_below(&self, total: u64) -> f64 {
        let listed = total.saturating_sub(self.lowest).min(self.chances.len() as u64);
        self.below[listed as usize] / self.whole()
    }

    /// Within rounding of 1. Dividing by it makes a certain win exactly 1.
    fn whole(&self) -> f64 {
        self.below[self.chances.len()]
    }
}
