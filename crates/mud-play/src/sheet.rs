//! The score sheet.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use mud_core::{Action, Event, Match};

use crate::Step;

/// Past this many, columns are joined in pairs, so that memory does not grow with the game.
const MOST_COLUMNS: usize = 512;

/// What everyone has scored in each round. Past 512 rounds, a column holds several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    columns: Vec<Vec<Cell>>,
    changes: Vec<Event>,
    rounds_per_column: u32,
    round: u32,
}

/// One player's part of a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    points: u64,
    turns: u64,
}

impl Sheet {
    pub(crate) fn new(players: usize) -> Sheet {
        let columns = vec![vec![Cell::default(); players]];
        Sheet { columns, changes: Vec::new(), rounds_per_column: 1, round: 1 }
    }

    /// Takes in a step, and the game after it.
    pub(crate) fn update(&mut self, step: &Step, game: &Match) {
        let (Step::Played(event) | Step::Undone(event)) = step else { return };
        let (is_undone, players) = (matches!(step, Step::Undone(_)), game.totals().len());
        if let Action::Change(_) = event.action {
            if is_undone {
                drop(self.changes.pop())
            } else {
                self.changes.push(event.clone())
            }
            self.columns.iter_mut().for_each(|column| column.resize(players, Cell::default()));
        } else {
            let cell = &mut self.columns[((event.round - 1) / self.rounds_per_column) as usize]
                [event.player];
            let with = if is_undone { u64::saturating_sub } else { u64::saturating_add };
            cell.points = with(cell.points, event.points());
            cell.turns = with(cell.turns, event.finished_turn().is_some().into());
        }
        self.round = game.round();
        let count = self.round.div_ceil(self.rounds_per_column) as usize;
        self.columns.resize_with(count, || vec![Cell::default(); players]);
        if count > MOST_COLUMNS {
            self.columns = self.columns.chunks(2).map(joined).collect();
            self.rounds_per_column *= 2;
        }
    }

    /// The rounds of each column and everyone's score in them, up to the round in progress. A
    /// player who has neither scored nor finished a turn in them has `None`.
    pub fn columns(&self) -> impl Iterator<Item = (RangeInclusive<u32>, Vec<Option<u64>>)> + '_ {
        (0..).zip(&self.columns).map(|(column, cells)| {
            let before = column * self.rounds_per_column;
            let scores = cells.iter().map(|&cell| (cell != Cell::default()).then_some(cell.points));
            (before + 1..=self.round.min(before + self.rounds_per_column), scores.collect())
        })
    }

    /// Who has joined, left and come back, and any last round that was called, in order.
    pub fn changes(&self) -> &[Event] {
        &self.changes
    }

    /// A player's total some way through the game, for a chart: on a straight line between columns.
    pub fn total_at(&self, player: usize, round: f64) -> f64 {
        let is_given = |it: &&Event| it.player == player && f64::from(it.round - 1) <= round;
        let given: u64 = self.changes.iter().filter(is_given).map(Event::points).sum();
        let scored = self.columns().map(|(rounds, scores)| {
            let (from, to) = (f64::from(rounds.start() - 1), f64::from(*rounds.end()));
            let score = scores.get(player).copied().flatten().unwrap_or(0);
            score as f64 * ((round - from) / (to - from)).clamp(0.0, 1.0)
        });
        given as f64 + scored.sum::<f64>()
    }
}

fn joined(columns: &[Vec<Cell>]) -> Vec<Cell> {
    let sum = |player: usize| Cell {
        points: columns.iter().map(|column| column[player].points).sum(),
        turns: columns.iter().map(|column| column[player].turns).sum(),
    };
    (0..columns[0].len()).map(sum).collect()
}
