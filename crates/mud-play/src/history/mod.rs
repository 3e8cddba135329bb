//! Many games, with only what belongs together added up.

mod figures;
mod past_game;
mod sample;

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::f64::consts::PI;

use mud_core::Rules;

pub use figures::{Figures, Results};
pub use past_game::{Part, PastGame};
pub use sample::{Estimate, Sample};

use crate::Session;

/// With fewer faces than this, [`History::chance_if_fair`] would be a guess.
const FEWEST_FACES: f64 = 30.0;

/// What the players and the dice have done over many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Oldest first.
    pub(crate) games: Vec<PastGame>,
}

/// Someone has done better than ever before, from [`History::new_bests`]. Each figure is the new
/// best and the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewBest {
    /// Who, counted from 0.
    pub player: usize,
    /// In one turn, with these dice.
    pub turn: Option<(u64, u64)>,
    /// In one game, with these dice and this goal.
    pub total: Option<(u64, u64)>,
}

impl History {
    /// Counts a game as the latest, in place of any with the same [identity](Session::identity). Of
    /// one that has not ended, only the finished turns count.
    pub fn add(&mut self, session: &Session) {
        let game = PastGame::of(session);
        self.games.retain(|other| !is_same_game(other, &game));
        self.games.push(game);
    }

    /// The games that were finished, oldest first.
    pub fn games(&self) -> Vec<&PastGame> {
        self.games.iter().filter(|game| game.is_finished).collect()
    }

    /// The figures under each set of rules, from the most played down.
    pub fn by_rules(&self) -> Vec<Figures> {
        let parts = self.games.iter().flat_map(|game| &game.players);
        let names = parts.map(|part| (&*part.person, &*part.name)).collect();
        let mut all: Vec<Figures> = Vec::new();
        for PastGame { rules, .. } in self.games.iter().rev() {
            if !all.iter().any(|known| is_same_dice(&known.rules, rules)) {
                all.push(Figures::of(rules, self.under(rules), &names));
            }
        }
        all.retain(|figures| figures.games > 0 || !figures.turns.is_empty());
        all.sort_by_key(|figures| Reverse(figures.games));
        all
    }

    /// The people who have beaten their own bests in this game, against all their others.
    pub fn new_bests(&self, session: &Session) -> Vec<NewBest> {
        let game = PastGame::of(session);
        let others = self.under(&game.rules).filter(|other| !is_same_game(other, &game));
        let best = |player: usize| {
            let (new, mut turn, mut total) = (&game.players[player], None, None);
            for other in others.clone() {
                let old = other
                    .players
                    .iter()
                    .find(|old| old.person == new.person && !old.turns.is_empty());
                turn = turn.max(old.map(|old| old.best_turn()));
                let is_as_long = other.is_finished && other.rules.goal() == game.rules.goal();
                total = total.max(old.filter(|_| is_as_long).map(|old| old.scored));
            }
            let beaten = |new, old: Option<u64>| old.filter(|&old| new > old).map(|old| (new, old));
            NewBest {
                player,
                turn: beaten(new.best_turn(), turn),
                total: beaten(new.scored, total),
            }
        };
        let people = (0..game.players.len()).filter(|&player| session.is_person(player));
        people.map(best).filter(|best| best.turn.or(best.total).is_some()).collect()
    }

    /// How often real dice showed each face from 1 to 6. Drawn dice are left out.
    pub fn faces(&self) -> [u64; 6] {
        core::array::from_fn(|face| self.games.iter().map(|game| game.faces[face]).sum())
    }

    /// The chance that fair dice give [faces](Self::faces) at least this uneven, by the chi-squared
    /// test. It is `None` with fewer than 30 faces.
    pub fn chance_if_fair(&self) -> Option<f64> {
        let all = self.faces().iter().sum::<u64>() as f64;
        let strays = self.faces().map(|count| count as f64 - all / 6.0);
        let x: f64 = strays.iter().map(|stray| stray * stray / (all / 6.0)).sum();
        // The tail of the chi-squared curve with five degrees of freedom.
        let rest = libm::sqrt(2.0 * x / PI) * libm::exp(-x / 2.0) * (1.0 + x / 3.0);
        (all >= FEWEST_FACES).then(|| libm::erfc(libm::sqrt(x / 2.0)) + rest)
    }

    fn under<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a PastGame> + Clone {
        self.games.iter().filter(|game| is_same_dice(&game.rules, rules))
    }
}

fn is_same_game(one: &PastGame, other: &PastGame) -> bool {
    one.identity.zip(other.identity).is_some_and(|(one, other)| one.tag == other.tag)
}

/// Whether a turn is the same under both.
fn is_same_dice(one: &Rules, other: &Rules) -> bool {
    (one.dice(), one.scoring()) == (other.dice(), other.scoring())
        && one.sticking().eq(other.sticking())
}
