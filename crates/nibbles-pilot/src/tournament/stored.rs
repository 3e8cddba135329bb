//! The `serde` form of the standings.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use super::{Pairing, Standings, Tournament, seeds::Seeds};

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Form {
    names: Vec<String>,
    wins: Vec<Vec<u64>>,
    draws: Vec<Vec<u64>>,
    forfeits: Vec<Vec<u64>>,
    whole_seeds: u64,
    sums: Vec<u64>,
    products: Vec<u64>,
    /// The seed is text, since many readers of JSON round a large number.
    open_games: Vec<(String, [usize; 2], u64)>,
}

impl From<Standings> for Form {
    fn from(Standings { wins, draws, forfeits, seeds, names }: Standings) -> Self {
        let Seeds { open, complete: whole_seeds, sums, products } = seeds;
        let games = open.iter().flat_map(|(seed, games)| {
            games.iter().map(|(&seats, &half_points)| (seed.to_string(), seats, half_points))
        });
        Self {
            names,
            wins,
            draws,
            forfeits,
            whole_seeds,
            sums,
            products,
            open_games: games.collect(),
        }
    }
}

impl TryFrom<Form> for Standings {
    type Error = &'static str;

    fn try_from(form: Form) -> Result<Self, Self::Error> {
        let Form { names, wins, draws, forfeits, whole_seeds, sums, products, open_games } = form;
        let size = wins.len();
        let is_square =
            |table: &Vec<Vec<u64>>| table.len() == size && table.iter().all(|it| it.len() == size);
        if !(2..=Tournament::MAX_ENTRANTS).contains(&size) {
            return Err("a tournament has 2 to 64 entrants");
        } else if ![&wins, &draws, &forfeits].into_iter().all(is_square)
            || (sums.len(), products.len()) != (size, size * size)
            || names.len() > size
        {
            return Err("the tables and the names are not of the same entrants");
        } else if (0..size).any(|one| (0..one).any(|other| draws[one][other] != draws[other][one]))
        {
            return Err("a draw counts for both entrants");
        }
        let mut seeds = Seeds { complete: whole_seeds, sums, products, ..Seeds::new(size) };
        for (seed, seats @ [first, second], half_points) in open_games {
            if half_points > 2 || first == second || first.max(second) >= size {
                return Err("a game is between two entrants, who share 2 half points");
            }
            let seed = seed.parse().or(Err("a seed is a whole number, as text"))?;
            seeds.add(Pairing { seed, seats }, half_points);
        }
        Ok(Self { wins, draws, forfeits, seeds, names })
    }
}
