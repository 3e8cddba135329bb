//! Reports in the forms that `docs/nibbles-bots.md` gives.

use std::collections::BTreeMap;

use nibbles_pilot::{Ending, Outcome, Rating, Standings};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::json;

use super::{Entrant, Report, Summary};

/// A seed is a string, since many readers of JSON round a large number.
pub fn as_text<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

impl<T> Report<T> {
    fn each<V>(&self, value: impl Fn(usize) -> V) -> Vec<V> {
        (0..self.entrants.len()).map(value).collect()
    }

    /// The fields that both kinds end with.
    fn end<M: SerializeMap>(&self, mut map: M, forfeits: &[u64]) -> Result<M::Ok, M::Error> {
        map.serialize_entry("forfeits", forfeits)?;
        map.serialize_entry("forfeit_causes", &self.forfeits)?;
        map.serialize_entry("complete", &(self.played == self.games))?;
        map.end()
    }
}

impl Serialize for Report<Summary> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stats, mut map) = (&self.totals.stats, serializer.serialize_map(None)?);
        // The lists of `Stats` are empty if no game was finished.
        let each = |counts: &[u64]| self.each(|worm| *counts.get(worm).unwrap_or(&0));
        map.serialize_entry("seed", &self.first_seed.to_string())?;
        map.serialize_entry("games", &stats.games())?;
        map.serialize_entry("filled", &(stats.filled() + stats.ended(Ending::Goal)))?;
        map.serialize_entry("crashed", &stats.ended(Ending::Crashed))?;
        map.serialize_entry("forfeited", &stats.ended(Ending::Forfeited))?;
        map.serialize_entry("timed_out", &stats.timed_out())?;
        map.serialize_entry("ticks", &stats.ticks())?;
        map.serialize_entry("scores", &each(stats.scores()))?;
        if self.entrants.len() > 1 {
            map.serialize_entry("wins", &each(stats.wins()))?;
            map.serialize_entry("draws", &stats.draws())?;
        }
        let worm = self.totals.worm;
        let crashes = self.totals.crashes().map(|(obstacle, games)| (obstacle.to_string(), games));
        map.serialize_entry("crashes", &BTreeMap::from(crashes))?;
        let game = |it: &Outcome| {
            let (seed, ticks, score) = (it.seed().to_string(), it.ticks(), it.scores()[worm]);
            json!({ "seed": seed, "ticks": ticks, "score": score, "crash": it.crash(worm) })
        };
        map.serialize_entry("worst", &Vec::from_iter(self.totals.worst.iter().map(game)))?;
        self.end(map, &each(stats.forfeits()))
    }
}

impl Serialize for Report<Standings> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (standings, ratings) = (&self.totals, self.totals.ratings());
        let table = |count: fn(&Standings, usize, usize) -> u64| {
            self.each(|row| self.each(|column| count(standings, row, column)))
        };
        let tenths =
            |of: fn(Rating) -> f64| self.each(|it| (of(ratings[it]) * 10.0).round() / 10.0);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seed", &self.first_seed.to_string())?;
        map.serialize_entry("entrants", &Vec::from_iter(self.entrants.iter().map(Entrant::label)))?;
        map.serialize_entry("wins", &table(Standings::wins))?;
        map.serialize_entry("draws", &table(Standings::draws))?;
        map.serialize_entry("ratings", &tenths(|rating| rating.elo))?;
        map.serialize_entry("margins", &tenths(|rating| rating.margin))?;
        self.end(map, &self.each(|entrant| standings.forfeits(entrant)))
    }
}
