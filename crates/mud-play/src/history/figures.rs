//! The games that were played under one set of rules, added up.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use mud_core::Rules;

use super::Summary;

/// The games with the same dice, sticking faces and scoring, added up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The rules of the latest of them.
    pub rules: Rules,
    /// How many they are.
    pub games: u64,
    /// Everyone who played, from the most wins down.
    pub players: Vec<Results>,
    /// How many turns scored 0, 1, 2, … points, up to the highest that was seen.
    pub turns: Vec<u64>,
}

/// One person's part of some [`Figures`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The name, as it was last typed.
    pub name: String,
    /// The games played.
    pub games: u64,
    /// The games won alone.
    pub wins: u64,
    /// The highest score in one turn.
    pub best_turn: u64,
    /// The highest total in one game.
    pub best_total: u64,
}

impl Figures {
    /// `names` has each person's name as it was last typed.
    pub(super) fn of<'a>(
        rules: &Rules,
        games: impl Iterator<Item = &'a Summary>,
        names: &BTreeMap<&str, &str>,
    ) -> Figures {
        let (mut count, mut people, mut turns) = (0, BTreeMap::<&str, Results>::new(), Vec::new());
        for game in games {
            count += 1;
            for part in &game.players {
                let results = people.entry(&part.person).or_default();
                results.games += 1;
                results.wins += u64::from(part.has_won);
                results.best_turn = results.best_turn.max(part.best_turn());
                results.best_total = results.best_total.max(part.total);
                turns.resize(turns.len().max(part.best_turn() as usize + 1), 0);
                part.turns.iter().for_each(|&score| turns[score as usize] += 1);
            }
        }
        let named = |(person, results)| Results { name: names[person].into(), ..results };
        let mut players: Vec<Results> = people.into_iter().map(named).collect();
        players.sort_by_key(|results| Reverse(results.wins));
        Figures { rules: rules.clone(), games: count, players, turns }
    }
}
