//! The games that were played under one set of rules, added up.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use mud_core::{Rules, odds};

use super::{PastGame, Sample};

/// The games with the same dice, sticking faces and scoring, added up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The rules of the latest of them.
    pub rules: Rules,
    /// How many of them were finished.
    pub games: u64,
    /// Everyone who played, from the most wins down.
    pub players: Vec<Results>,
    /// How many turns scored 0, 1, 2, … points, up to the highest that was seen.
    pub turns: Vec<u64>,
    /// The same, for only the turns with real dice.
    pub real_turns: Vec<u64>,
}

/// One person's part of some [`Figures`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The name, as it was last typed.
    pub name: String,
    /// The games finished.
    pub games: u64,
    /// The games won alone.
    pub wins: u64,
    /// The highest score in one turn.
    pub best_turn: u64,
    /// The highest total in one game, without any points that were given.
    pub best_total: u64,
    /// The turns finished.
    pub turns: u64,
    /// What those turns scored.
    pub points: u64,
}

impl Results {
    /// The mean score of a turn, if there was one.
    pub fn mean_turn(&self) -> Option<f64> {
        (self.turns > 0).then(|| self.points as f64 / self.turns as f64)
    }
}

impl Figures {
    /// `names` has each person's name as it was last typed.
    pub(super) fn of<'a>(
        rules: &Rules,
        games: impl Iterator<Item = &'a PastGame>,
        names: &BTreeMap<&str, &str>,
    ) -> Figures {
        let (mut count, mut people) = (0, BTreeMap::<&str, Results>::new());
        let (mut turns, mut real_turns) = (Vec::new(), Vec::new());
        for game in games {
            count += u64::from(game.is_finished);
            for part in &game.players {
                let results = people.entry(&part.person).or_default();
                if game.is_finished {
                    results.games += 1;
                    results.wins += u64::from(game.is_won_by(part));
                    results.best_total = results.best_total.max(part.scored);
                }
                results.best_turn = results.best_turn.max(part.best_turn());
                for &(score, is_real) in &part.turns {
                    (results.turns, results.points) = (results.turns + 1, results.points + score);
                    add(&mut turns, score);
                    if is_real {
                        add(&mut real_turns, score);
                    }
                }
            }
        }
        let named = |(person, results)| Results { name: names[person].into(), ..results };
        let mut players: Vec<Results> = people.into_iter().map(named).collect();
        players.retain(|results| results.games + results.turns > 0);
        players.sort_by_key(|results| Reverse(results.wins));
        Figures { rules: rules.clone(), games: count, players, turns, real_turns }
    }

    /// The turns with real dice beside the theory, or all of them if none were real. Drawn dice
    /// would hide loaded ones.
    pub fn sample(&self) -> Sample {
        let turns = if self.real_turns.is_empty() { &self.turns } else { &self.real_turns };
        Sample::of(turns, &odds::turn(&self.rules))
    }
}

fn add(counts: &mut Vec<u64>, score: u64) {
    counts.resize(counts.len().max(score as usize + 1), 0);
    counts[score as usize] += 1;
}
