//! The odds as a page of text.

use mud_core::Match;
use mud_core::odds::{self, Chances, Distribution};
use mud_play::words::{self, counted, describe, grouped};
use unicode_width::UnicodeWidthStr;

use crate::terminal::Look;
use crate::text::{fit, short_name};
use crate::view::figures::{figure, histogram, percent, win_label};

/// More players than this do not get a row each.
const FEW_PLAYERS: usize = 4;

pub struct Page<'a> {
    pub game: &'a Match,
    pub names: &'a [String],
    pub chances: &'a Chances,
    pub look: Look,
}

impl Page<'_> {
    pub fn over_rounds(&self, total: &Distribution, at_least: Option<u64>) -> Vec<String> {
        let rounds = counted(self.chances.mean_rounds() as u64, "round");
        let top = self.top(&if self.has_begun() {
            format!("One player's score over the {rounds} still to play")
        } else {
            format!("One player's total after {rounds}")
        });
        let quantile = |share| grouped(total.quantile(share));
        let mut figures = vec![
            figure("Mean", format!("{:.4}", total.mean())),
            figure("Standard deviation", format!("{:.4}", total.std_dev())),
            figure("Mean throws in a turn", format!("{:.4}", odds::mean_throws(self.game.rules()))),
            figure("Median", quantile(0.5)),
            figure("Middle 90%", format!("{} to {}", quantile(0.05), quantile(0.95))),
            figure("Chance of 0", percent(total.chances()[0])),
        ];
        figures.extend(at_least.map(|score| {
            figure(&format!("{} or more", grouped(score)), percent(total.at_least(score)))
        }));
        let (figures, winners) = (self.side_by_side(figures), self.winners());
        let other_rows = top.len() + figures.len() + winners.len() + 3;
        [top, histogram(total.chances(), None, other_rows, self.look), figures, winners]
            .join(&String::new())
    }

    pub fn to_target(&self, points: u64) -> Vec<String> {
        let top = self.top(&format!("A race to {}", counted(points, "point")));
        let rounds = figure("Mean rounds to play", format!("{:.4}", self.chances.mean_rounds()));
        [top, self.winners(), vec![rounds]].join(&String::new())
    }

    fn has_begun(&self) -> bool {
        *self.game != Match::new(self.game.rules())
    }

    fn top(&self, title: &str) -> Vec<String> {
        let (game, mut rules) = (self.game, describe(self.game.rules()));
        match game.player() {
            None => rules += "; the game is over",
            Some(player) if game.is_mid_round() => {
                let (name, dice) = (short_name(&self.names[player]), words::dice(game.free_dice()));
                rules += &format!("; {name} to throw {dice}");
            }
            Some(_) => {}
        }
        vec![self.look.heading(title), rules]
    }

    fn winners(&self) -> Vec<String> {
        let win = |player: usize| {
            let from = format!(" from {}", grouped(self.game.totals()[player]));
            let label = win_label(&self.names[player], if self.has_begun() { &from } else { "" });
            figure(&label, percent(self.chances.win()[player]))
        };
        let tie = figure("Tie", percent(self.chances.tie()));
        if self.names.len() > FEW_PLAYERS && !self.has_begun() {
            return vec![figure("Each player wins", percent(self.chances.win()[0])), tie];
        }
        let lines: Vec<String> = (0..self.names.len()).map(win).chain([tie]).collect();
        if self.names.len() > FEW_PLAYERS { self.side_by_side(lines) } else { lines }
    }

    /// Two columns, read downwards, if the window has room.
    fn side_by_side(&self, figures: Vec<String>) -> Vec<String> {
        let (left, right) = figures.split_at(figures.len().div_ceil(2));
        let widest = |column: &[String]| column.iter().map(|line| line.width()).fold(0, usize::max);
        let columns = widest(left).max(figure("", percent(0.5)).len());
        if columns + widest(right) > self.look.size().0 {
            return figures;
        }
        let line = |(row, left): (usize, &String)| match right.get(row) {
            Some(right) => fit(left, columns) + right,
            None => left.clone(),
        };
        left.iter().enumerate().map(line).collect()
    }
}
