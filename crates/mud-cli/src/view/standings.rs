//! The round, whose turn it is, and everyone's total, with a bar for the chance to win.

use std::time::Duration;

use mud_core::Match;
use mud_core::odds::{self, Chances};
use mud_play::words::{self, grouped, percentage};

use super::Names;
use super::figures::bar;
use crate::terminal::Ink;
use crate::text::short_name;

/// With more players than this they are listed in two columns.
const MOST_IN_ONE_COLUMN: usize = 6;

pub struct Standings {
    game: Match,
    chances: Option<Chances>,
}

impl Standings {
    /// The standings of `game`, as yet with no chances.
    pub fn new(game: Match) -> Standings {
        Standings { game, chances: None }
    }

    /// Moves on to `game`, with the chances if they can be had within `budget`.
    pub fn update(&mut self, game: &Match, budget: Duration) {
        if self.game != *game || self.chances.is_none() {
            let has_rivals = game.totals().len() > 1;
            self.chances = has_rivals.then(|| odds::forecast(game, budget)).flatten();
            self.game = game.clone();
        }
    }

    pub fn draw(&self, names: &Names) -> Vec<String> {
        [vec![status(names, &self.game)], totals(names, &self.game, self.chances.as_ref())].concat()
    }
}

fn status(names: &Names, game: &Match) -> String {
    let look = names.look;
    let mut status = format!("  {}", look.paint(Ink::Strong, words::status(game)));
    if let Some(player) = game.player() {
        let name = look
            .paint(Ink::Player(player), short_name(names.all.get(player).map_or("", |name| name)));
        status += &format!(": {name} to throw");
    }
    status
}

fn totals(names: &Names, game: &Match, chances: Option<&Chances>) -> Vec<String> {
    let look = names.look;
    let players = game.totals().len();
    let columns = if players > MOST_IN_ONE_COLUMN && look.width() >= 70 { 2 } else { 1 };
    let name_columns =
        names.columns().min(look.width() / columns / if columns == 1 { 2 } else { 3 });
    let total_columns = game.totals().iter().map(|&t| grouped(t).len()).fold(3, usize::max);
    let label = if columns == 1 && look.width() > name_columns + 26 { " to win" } else { "" };
    let taken = name_columns + total_columns + label.len() + "        100%".len();
    let bar_columns = (look.width() / columns).saturating_sub(taken).min(40);

    let cell = |player: usize| {
        let marker = if game.player() == Some(player) { look.pick("▸", ">") } else { " " };
        let name = names.cell(player, name_columns);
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
        // As wide as a bar, since another column may follow.
        let width = if chances.is_some() { bar_columns + label.len() + 5 } else { 0 };
        let left =
            game.is_away(player).then(|| look.paint(Ink::Quiet, format!("  {:width$}", "left")));
        format!("{marker} {name} {total:>total_columns$}{}", left.or(chance).unwrap_or_default())
    };
    let rows = players.div_ceil(columns);
    let line = |row| (row..players).step_by(rows).map(cell).collect::<Vec<_>>().join("  ");
    (0..rows).map(line).collect()
}
