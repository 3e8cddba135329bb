//! Many finished games, added up.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::f64::consts::PI;

use mud_core::{Rules, RulesBuilder, odds};

use crate::{Session, Step};

/// With fewer faces than this, [`History::chance_if_fair`] would be a guess.
const FEWEST_FACES: f64 = 30.0;

/// What the players and the dice have done over many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    games: u64,
    players: BTreeMap<String, Results>,
    turns: Vec<u64>,
    faces: [u64; 6],
    /// How many turns were played with each kind of dice and scoring.
    turns_by_rules: Vec<(Rules, u64)>,
}

/// One player's part of a [`History`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The games played.
    pub games: u64,
    /// The games won alone.
    pub wins: u64,
    /// The highest score in one turn.
    pub best_turn: u64,
    /// The highest total in one game.
    pub best_total: u64,
}

impl History {
    /// Counts a game, and returns whether it could. It cannot if the game has not ended.
    pub fn add(&mut self, session: &Session) -> bool {
        let game = session.state();
        if !game.is_finished() {
            return false;
        }
        // A long game has too many throws to hold, so those that are undone are subtracted.
        let mut turns = Vec::new();
        for step in session.steps() {
            match step {
                Step::Thrown(throw) => {
                    throw.faces().for_each(|face| self.faces[usize::from(face) - 1] += 1);
                    turns.extend(throw.ends_turn().then(|| (throw.player(), throw.turn_score())));
                }
                Step::Undone(throw) => {
                    throw.faces().for_each(|face| self.faces[usize::from(face) - 1] -= 1);
                    turns.pop_if(|_| throw.ends_turn());
                }
                Step::Corrected(_) => {}
            }
        }
        let mut best_turns = [0; Rules::MAX_PLAYERS];
        for (player, score) in turns {
            self.turns.resize(self.turns.len().max(score as usize + 1), 0);
            self.turns[score as usize] += 1;
            best_turns[player] = best_turns[player].max(score);
        }
        for (player, name) in session.header().names().iter().enumerate() {
            let results = self.players.entry(name.clone()).or_default();
            results.games += 1;
            results.wins += u64::from(game.winners().eq([player]));
            results.best_turn = results.best_turn.max(best_turns[player]);
            results.best_total = results.best_total.max(game.totals()[player]);
        }
        let rules = RulesBuilder::from(game.rules()).rounds(1).players(1).first(0).build();
        let (rules, turns) = (rules.unwrap_or(game.rules().clone()), game.position().turns);
        match self.turns_by_rules.iter_mut().find(|(known, _)| *known == rules) {
            Some((_, earlier)) => *earlier += turns,
            None => self.turns_by_rules.push((rules, turns)),
        }
        self.games += 1;
        true
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Everyone who played, by their exact name.
    pub fn players(&self) -> &BTreeMap<String, Results> {
        &self.players
    }

    /// How many turns scored 0, 1, 2, … points, up to the highest that was seen.
    pub fn turns(&self) -> &[u64] {
        &self.turns
    }

    /// The exact share of those turns that fair dice would give each score, each under its own rules.
    pub fn exact_turns(&self) -> Vec<f64> {
        let (all, mut shares) = (self.turns.iter().sum::<u64>().max(1) as f64, Vec::new());
        for (rules, turns) in &self.turns_by_rules {
            let exact = odds::turn(rules);
            shares.resize(shares.len().max(exact.chances().len()), 0.0);
            for (share, chance) in shares.iter_mut().zip(exact.chances()) {
                *share += chance * *turns as f64 / all;
            }
        }
        shares
    }

    /// How often each face from 1 to 6 was thrown.
    pub fn faces(&self) -> [u64; 6] {
        self.faces
    }

    /// The chance that fair dice give faces at least this uneven, by the chi-squared test. It is
    /// `None` with fewer than 30 faces.
    pub fn chance_if_fair(&self) -> Option<f64> {
        let all = self.faces.iter().sum::<u64>() as f64;
        let strays = self.faces.map(|count| count as f64 - all / 6.0);
        let x: f64 = strays.iter().map(|stray| stray * stray / (all / 6.0)).sum();
        // The tail of the chi-squared curve with five degrees of freedom.
        let rest = libm::sqrt(2.0 * x / PI) * libm::exp(-x / 2.0) * (1.0 + x / 3.0);
        (all >= FEWEST_FACES).then(|| libm::erfc(libm::sqrt(x / 2.0)) + rest)
    }
}
