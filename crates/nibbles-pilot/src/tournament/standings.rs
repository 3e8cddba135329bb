//! The cross-table.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{Pairing, Rating, rating, seeds::Seeds};
use crate::Outcome;

/// Who has beaten whom in a [`Tournament`](crate::Tournament), and how often.
///
/// It holds whole numbers only, so the games can be added and [merged](Self::merge) in any order.
/// For the margins, it holds each game of a seed until the rest of them have come.
/// An entrant that the tournament does not have is ignored, and has no games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::stored::Form", try_from = "super::stored::Form")
)]
pub struct Standings {
    pub(super) wins: Vec<Vec<u64>>,
    pub(super) draws: Vec<Vec<u64>>,
    pub(super) forfeits: Vec<Vec<u64>>,
    pub(super) seeds: Seeds,
    pub(super) names: Vec<String>,
}

impl Standings {
    pub(super) fn new(entrants: usize) -> Self {
        let table = vec![vec![0; entrants]; entrants];
        let seeds = Seeds::new(entrants);
        Self {
            wins: table.clone(),
            draws: table.clone(),
            forfeits: table,
            seeds,
            names: Vec::new(),
        }
    }

    /// The same, with these names for the entrants when it is displayed.
    #[must_use]
    pub fn with_names(self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            names: names.into_iter().take(self.entrants()).map(|it| it.to_string()).collect(),
            ..self
        }
    }

    /// An entrant's name, or else its place, as in `no. 1`.
    pub fn name(&self, entrant: usize) -> String {
        self.names.get(entrant).cloned().unwrap_or(format!("no. {}", entrant.saturating_add(1)))
    }

    /// Counts one more game. It is a draw unless it had just one winner, so a timeout is one too.
    pub fn add(&mut self, pairing: Pairing, outcome: &Outcome) {
        let [first, second] = pairing.seats;
        for (worm, (entrant, opponent)) in
            [(first, second), (second, first)].into_iter().enumerate()
        {
            count(&mut self.forfeits, entrant, opponent, outcome.forfeits().contains(&worm).into());
        }
        let half_points = match outcome.winners() {
            [0] => 2,
            [1] => 0,
            _ => 1,
        };
        self.seeds.add(pairing, half_points);
        match half_points {
            2 => count(&mut self.wins, first, second, 1),
            0 => count(&mut self.wins, second, first, 1),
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
                let forfeits = read(&other.forfeits, entrant, opponent);
                count(&mut self.forfeits, entrant, opponent, forfeits);
            }
        }
        self.seeds.merge(&other.seeds);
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

    /// The games that an entrant [forfeited](Outcome::forfeits). They are among its losses, or its
    /// draws if the opponent forfeited too.
    pub fn forfeits(&self, entrant: usize) -> u64 {
        self.forfeits.get(entrant).into_iter().flatten().fold(0, |sum, &it| sum.saturating_add(it))
    }

    /// The rating of each entrant.
    pub fn ratings(&self) -> Vec<Rating> {
        rating::fit(self.entrants(), &self.seeds, |entrant, opponent| {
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
