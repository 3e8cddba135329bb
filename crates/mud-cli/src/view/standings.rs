//! Everyone's total, with a bar for the chance to win.

use mud_core::Match;
use mud_core::odds::Chances;

use super::Narrator;
use crate::terminal::{Ink, Look};
use crate::text::grouped;

/// With more players than this they are listed in two columns.
const MOST_IN_ONE_COLUMN: usize = 6;

pub fn draw(narrator: &Narrator, game: &Match, chances: Option<&Chances>) -> Vec<String> {
    let look = narrator.look;
    let players = game.totals().len();
    let columns = if players > MOST_IN_ONE_COLUMN && look.width() >= 70 { 2 } else { 1 };
    let name_columns = narrator.name_columns().min(look.width() / columns / 3);
    let total_columns = game.totals().iter().map(|&t| grouped(t).len()).fold(3, usize::max);
    let label = if columns == 1 { " to win" } else { "" };
    let taken = name_columns + total_columns + label.len() + "        100%".len();
    let bar_columns = (look.width() / columns).saturating_sub(taken).min(40);

    let cell = |player: usize| {
        let marker = if game.player() == Some(player) { look.pick("▸", ">") } else { " " };
        let name = narrator.name_cell(player, name_columns);
        let total = grouped(game.totals()[player]);
        let chance = chances.map(|chances| {
            let chance = chances.win()[player];
            let filled = bar(chance, bar_columns, look);
            let empty = look.pick("·", ".").repeat(bar_columns - filled.chars().count());
            format!(
                "  {}{} {:>4}{}",
                look.paint(Ink::Player(player), filled),
                look.paint(Ink::Quiet, empty),
                percentage(chance),
                look.paint(Ink::Quiet, label),
            )
        });
        format!("{marker} {name} {total:>total_columns$}{}", chance.unwrap_or_default())
    };
    let rows = players.div_ceil(columns);
    let line = |row| (row..players).step_by(rows).map(cell).collect::<Vec<_>>().join("  ");
    (0..rows).map(line).collect()
}

/// A bar that fills `share` of `columns`, to an eighth of a column where the characters allow.
pub fn bar(share: f64, columns: usize, look: Look) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let length = share.clamp(0.0, 1.0) * columns as f64;
    if look.is_ascii {
        return "#".repeat(length.round() as usize);
    }
    let eighths = (length * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Never rounds a long shot to 0% or a near thing to 100%.
fn percentage(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
