//! The standings as text.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::Standings;

/// Draws the cross-table, best first. Each result is the row's wins, draws and losses.
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ratings, mut ranked) = (self.ratings(), Vec::from_iter(0..self.entrants()));
        ranked.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
        let result = |row, column| {
            let (wins, losses) = (self.wins(row, column), self.wins(column, row));
            if row == column {
                "-".into()
            } else {
                format!("{wins}-{}-{losses}", self.draws(row, column))
            }
        };
        let names: Vec<String> = (0..self.entrants()).map(|entrant| self.name(entrant)).collect();
        let margin = names.iter().map(|name| name.chars().count()).fold(8, usize::max);
        let results = ranked.iter().flat_map(|&row| ranked.iter().map(move |&it| result(row, it)));
        let width = results.map(|result| result.len()).fold(margin, usize::max) + 2;

        write!(f, "  {:margin$}{:>15}", "", "rating (95%)")?;
        ranked.iter().try_for_each(|&column| write!(f, "{:>width$}", names[column]))?;
        for &row in &ranked {
            let rating = format!("{:.0} +/-{:>4.0}", ratings[row].elo, ratings[row].margin);
            write!(f, "\n  {:margin$}{rating:>15}", names[row])?;
            ranked.iter().try_for_each(|&column| write!(f, "{:>width$}", result(row, column)))?;
            if self.forfeits(row) > 0 {
                write!(f, "  ({} forfeited)", self.forfeits(row))?;
            }
        }
        Ok(())
    }
}
