//! How long each throw is given, and which throws are skipped. There is no clock here.

use std::time::Duration;

use mud_core::{Goal, Match, Rules, odds};

const DEFAULT: Duration = Duration::from_millis(600);
/// The time that the default pace shares out among a game's throws.
const PLANNED: Duration = Duration::from_secs(100);
/// After this long, no more throws are drawn, so that a game ends within two minutes even on a slow
/// terminal.
const CUT_OFF: Duration = Duration::from_secs(110);
/// How many throws are still drawn after a skip to the result: more than 1,000 classic rounds.
const DRAWN_AFTER_SKIP: u32 = 20_000;

pub struct Pace {
    /// The time that `--pace` gave.
    fixed: Option<Duration>,
    spent: Duration,
    skip: Skip,
    is_hurrying: bool,
    throws_per_turn: f64,
    points_per_turn: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Skip {
    Nothing,
    Turn,
    Game { drawn: u32 },
}

impl Pace {
    pub fn new(rules: &Rules, fixed: Option<Duration>) -> Pace {
        Pace {
            fixed,
            spent: Duration::ZERO,
            skip: Skip::Nothing,
            is_hurrying: false,
            throws_per_turn: odds::mean_throws(rules),
            points_per_turn: odds::turn(rules).mean(),
        }
    }

    /// Whether throws are waited for.
    pub fn is_on(&self) -> bool {
        self.fixed != Some(Duration::ZERO) && !self.is_hurrying
    }

    /// Stops the pace from shrinking: a game in which people throw takes as long as they like.
    pub fn hold_steady(&mut self) {
        self.fixed.get_or_insert(DEFAULT);
    }

    /// Starts a skip that no key can change, or ends any skip.
    pub fn hurry(&mut self, is_hurrying: bool) {
        self.is_hurrying = is_hurrying && self.fixed != Some(Duration::ZERO);
        self.skip = if self.is_hurrying { Skip::Game { drawn: 0 } } else { Skip::Nothing };
    }

    pub fn skip_turn(&mut self) {
        if self.skip == Skip::Nothing {
            self.skip = Skip::Turn;
        }
    }

    pub fn skip_game(&mut self) {
        if !self.is_skipping_game() {
            self.skip = Skip::Game { drawn: 0 };
        }
    }

    pub fn end_turn(&mut self) {
        if self.skip == Skip::Turn {
            self.skip = Skip::Nothing;
        }
    }

    pub fn is_skipping(&self) -> bool {
        self.skip != Skip::Nothing
    }

    pub fn is_skipping_game(&self) -> bool {
        matches!(self.skip, Skip::Game { .. })
    }

    /// Whether the game has become too long to draw.
    pub fn is_exhausted(&self) -> bool {
        let out_of_time = self.fixed.is_none() && self.spent > CUT_OFF;
        out_of_time || matches!(self.skip, Skip::Game { drawn: DRAWN_AFTER_SKIP.. })
    }

    /// The time for a throw: an even share of what is left, over the throws still expected.
    pub fn delay(&self, game: &Match) -> Duration {
        let throws_left = self.turns_left(game) * self.throws_per_turn;
        self.fixed.unwrap_or(PLANNED.saturating_sub(self.spent).div_f64(throws_left).min(DEFAULT))
    }

    /// Counts a throw that took `elapsed`. Far more than the default was a pause, and is not charged.
    pub fn count_throw(&mut self, elapsed: Duration) {
        self.spent += elapsed.min(DEFAULT * 2);
        if let Skip::Game { drawn } = &mut self.skip {
            *drawn += 1;
        }
    }

    /// The turns that are likely to remain, with this one counted whole.
    fn turns_left(&self, game: &Match) -> f64 {
        let players = game.rules().players() as u64;
        let best = game.totals().iter().copied().fold(0, u64::max);
        let later_rounds = match game.rules().goal() {
            Goal::Rounds(rounds) => f64::from(rounds - game.round()),
            Goal::Target(target) => target.saturating_sub(best) as f64 / self.points_per_turn,
            _ => 0.0,
        };
        later_rounds * players as f64 + (players - game.position().turns % players) as f64
    }
}

#[cfg(test)]
mod tests {
    use mud_core::Game;

    use super::*;

    /// The time that a game takes on a terminal that needs `drawing` for each throw.
    fn duration(rules: &Rules, fixed: Option<Duration>, drawing: Duration) -> (Duration, u64) {
        let (mut game, mut pace) = (Game::new(rules, 1), Pace::new(rules, fixed));
        let mut time = Duration::ZERO;
        while game.throw().is_some() && !pace.is_exhausted() {
            let elapsed = pace.delay(game.state()).max(drawing);
            pace.count_throw(elapsed);
            time += elapsed;
        }
        (time, game.throws())
    }

    #[test]
    fn a_short_game_keeps_the_default() {
        let (time, throws) = duration(&Rules::classic(5).unwrap(), None, Duration::ZERO);
        assert_eq!(time, DEFAULT * throws as u32);
    }

    #[test]
    fn no_game_lasts_over_two_minutes() {
        let classic = Rules::builder;
        for rules in [
            classic().rounds(20),
            classic().rounds(999),
            classic().rounds(1_000_000),
            classic().target(5_000),
            classic().players(16).dice(32).sticking([1]),
        ] {
            let (time, _) = duration(&rules.build().unwrap(), None, Duration::from_millis(2));
            assert!((80..120).contains(&time.as_secs()), "{time:?}");
        }
    }

    #[test]
    fn a_given_pace_never_shrinks() {
        let (time, throws) = duration(&Rules::classic(99).unwrap(), Some(DEFAULT), Duration::ZERO);
        assert_eq!(time, DEFAULT * throws as u32);
    }
}
