//! The places at the end of a game.

use alloc::vec::Vec;
use core::cmp::Reverse;

use mud_core::Match;
use mud_core::odds::{self, Luck};

/// One row of a [`ranking`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rank {
    /// Who, counted from 0.
    pub player: usize,
    /// Their place, counted from 1 and shared in a tie. Someone who has left has none.
    pub place: Option<u32>,
    /// Their total.
    pub total: u64,
    /// How their finished turns compare with all that could have been, if they have had one.
    pub luck: Option<Luck>,
}

/// Everyone, from the highest total down. Those who have left come last.
pub fn ranking(game: &Match) -> Vec<Rank> {
    let (totals, luck) = (game.totals(), odds::luck(game));
    let rank = |player: usize| {
        let total = totals[player];
        let ahead = (0..totals.len()).filter(|&it| !game.is_away(it) && totals[it] > total).count();
        let place = (!game.is_away(player)).then_some(ahead as u32 + 1);
        let has_had_a_turn = game.seats().iter().any(|it| it.player == player && it.turns > 0);
        Rank { player, place, total, luck: has_had_a_turn.then_some(luck[player]) }
    };
    let mut ranks: Vec<Rank> = (0..totals.len()).map(rank).collect();
    ranks.sort_by_key(|rank| (rank.place.is_none(), Reverse(rank.total)));
    ranks
}
