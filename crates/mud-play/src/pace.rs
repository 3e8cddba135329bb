//! How long to show each throw of a game that plays itself.

use core::time::Duration;

use mud_core::{Goal, Match, Rules, odds};

/// The time that is shared out among a game's throws.
const PLANNED: Duration = Duration::from_secs(100);
const CUT_OFF: Duration = Duration::from_secs(110);

/// A pace that quickens in a long game, so that the game ends within two minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Pace {
    spent: Duration,
    throws_per_turn: f64,
    points_per_turn: f64,
}

impl Pace {
    /// The time for a throw in a short game, or in one where people throw.
    pub const USUAL: Duration = Duration::from_millis(600);

    /// The pace before the first throw.
    pub fn new(rules: &Rules) -> Pace {
        let (throws_per_turn, points_per_turn) =
            (odds::mean_throws(rules), odds::turn(rules).mean());
        Pace { spent: Duration::ZERO, throws_per_turn, points_per_turn }
    }

    /// The time for a throw: what is left, shared among the throws that are likely to remain.
    pub fn delay(&self, game: &Match) -> Duration {
        let players = game.rules().players() as u64;
        let later_rounds = match game.rules().goal() {
            Goal::Rounds(rounds) => f64::from(rounds - game.round()),
            Goal::Target(target) => {
                target.saturating_sub(game.best_total()) as f64 / self.points_per_turn
            }
        };
        let this_round = players - game.position().turns % players;
        let throws = (later_rounds * players as f64 + this_round as f64) * self.throws_per_turn;
        PLANNED.saturating_sub(self.spent).div_f64(throws.max(1.0)).min(Pace::USUAL)
    }

    /// Counts the time that a throw took. A pause counts for no more than two usual throws.
    pub fn spend(&mut self, elapsed: Duration) {
        self.spent += elapsed.min(Pace::USUAL * 2);
    }

    /// Whether drawing has been so slow that the remaining throws should not be shown.
    pub fn is_out_of_time(&self) -> bool {
        self.spent > CUT_OFF
    }
}
