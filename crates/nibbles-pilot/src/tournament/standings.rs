//! The cross-table.

use alloc::{vec, vec::Vec};

use super::{Pairing, Rating, rating};
use crate::Outcome;

/// Who has beaten whom in a [`Tournament`](crate::Tournament), and how often.
///
/// It holds whole numbers only, so the games can be added and [merged](Self::merge) in any order.
/// An entrant that the tournament does not have is ignored, and has no games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standings {
    wins: Vec<Vec<u64>>,
    draws: Vec<Vec<u64>>,
}

impl Standings {
    pub(super) fn new(entrants: usize) -> Self {
        let table = vec![vec![0; entrants]; entrants];
        Self { wins: table.clone(), draws: table }
    }

    /// Counts one more game. It is a draw unless it had just one winner, so a timeout is one too.
    pub fn add(&mut self, pairing: Pairing, outcome: &Outcome) {
        let [first, second] = pairing.seats;
        match outcome.winners() {
            [0] => count(&mut self.wins, first, second, 1),
            [1] => count(&mut self.wins, second, first, 1),
            _ => {
                count(&mut self.draws, first, second, 1);
                count(&mut self.draws, second, first, 1);
            }
        }
    }

    /// Counts all the games of `other` as well. A total that is too large stays at its maximum.
    pub fn merge(&mut self, other: &Self) {
        for entrant in 0..self.entrants() {
            for opponent in 0..self.entrants() {
                count(&mut self.wins, entrant, opponent, other.wins(entrant, opponent));
                count(&mut self.draws, entrant, opponent, other.draws(entrant, opponent));
            }
        }
    }

    /// The number of entrants.
    pub fn entrants(&self) -> usize {
        self.wins.len()
    }

    /// The games in which one entrant beat another.
    pub fn wins(&self, entrant: usize, opponent: usize) -> u64 {
        read(&self.wins, entrant, opponent)
    }

    /// The games between two entrants that were drawn or timed out.
    pub fn draws(&self, entrant: usize, opponent: usize) -> u64 {
        read(&self.draws, entrant, opponent)
    }

    /// The rating of each entrant.
    pub fn ratings(&self) -> Vec<Rating> {
        rating::fit(self.entrants(), |entrant, opponent| {
            self.wins(entrant, opponent) as f64 + self.draws(entrant, opponent) as f64 / 2.0
        })
    }
}

fn read(table: &[Vec<u64>], row: usize, column: usize) -> u64 {
    table.get(row).and_then(|row| row.get(column)).copied().unwrap_or(0)
}

fn count(table: &mut [Vec<u64>], row: usize, column: usize, games: u64) {
    if let Some(total) = table.get_mut(row).and_then(|row| row.get_mut(column)) {
        *total = total.saturating_add(games);
    }
}
