//! How much the results vary from one seed to the next. A seed's games share their food, so they
//! are one sample, not several.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{Pairing, seatings};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Seeds {
    /// For each seed that lacks a game, the half points of the first seat in those that it has.
    pub open: BTreeMap<u64, BTreeMap<[usize; 2], u64>>,
    /// The seeds that have all their games.
    pub complete: u64,
    /// Over those, the sum of each entrant's half points, and of the product of each two entrants'.
    pub sums: Vec<u64>,
    pub products: Vec<u64>,
}

impl Seeds {
    pub fn new(entrants: usize) -> Self {
        let (sums, products) = (vec![0; entrants], vec![0; entrants * entrants]);
        Self { open: BTreeMap::new(), complete: 0, sums, products }
    }

    pub fn add(&mut self, Pairing { seed, seats }: Pairing, half_points: u64) {
        let entrants = self.sums.len();
        if seats.iter().any(|&seat| seat >= entrants) || seats[0] == seats[1] {
            return;
        }
        let games = self.open.entry(seed).or_default();
        games.insert(seats, half_points);
        if games.len() as u64 == seatings(entrants) {
            let mut sums = vec![0; entrants];
            for ([first, second], half_points) in self.open.remove(&seed).unwrap_or_default() {
                sums[first] += half_points;
                sums[second] += 2 - half_points;
            }
            let products = sums.iter().flat_map(|a| sums.iter().map(move |b| a * b)).collect();
            self.merge(&Self { open: BTreeMap::new(), complete: 1, sums, products });
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if other.sums.len() != self.sums.len() {
            return;
        }
        self.complete = self.complete.saturating_add(other.complete);
        let more = other.sums.iter().chain(&other.products);
        for (total, &more) in self.sums.iter_mut().chain(&mut self.products).zip(more) {
            *total = total.saturating_add(more);
        }
        for (&seed, games) in &other.open {
            games.iter().for_each(|(&seats, &points)| self.add(Pairing { seed, seats }, points));
        }
    }

    /// The variance, from seed to seed, of a weighted sum of the entrants' points.
    pub fn variance(&self, weights: &[f64]) -> f64 {
        let weigh =
            |row: &[u64]| row.iter().zip(weights).map(|(&it, by)| it as f64 * by).sum::<f64>();
        let rows = self.products.chunks(weights.len()).zip(weights);
        let squares: f64 = rows.map(|(row, by)| weigh(row) * by).sum();
        let (sum, seeds) = (weigh(&self.sums), self.complete.max(2) as f64);
        (squares - sum * sum / seeds).max(0.0) / (seeds - 1.0) / 4.0
    }
}
