//! The score sheet: what each player scored in each round.

use std::iter;

use mud_play::Session;
use mud_play::words::{self, grouped};

use super::Names;
use crate::terminal::Ink;
use crate::text::fit;

/// A row for each player. Rounds that do not fit across go on in another block. Any changes of
/// line-up follow.
pub fn draw(names: &Names, session: &Session) -> Vec<String> {
    let (look, game) = (names.look, session.state());
    // Each column is a title and then the players' scores.
    let column = |title: String, scores: &[Option<u64>]| -> Vec<String> {
        let cells = iter::once(title).chain(scores.iter().map(|it| it.map_or("-".into(), grouped)));
        let width = cells.clone().map(|cell| cell.len()).fold(2, usize::max) + 2;
        cells.map(|cell| format!("{cell:>width$}")).collect()
    };
    let mut columns = Vec::new();
    for (rounds, scores) in session.sheet().columns() {
        let (first, last) = rounds.into_inner();
        let title = if first == last { first.to_string() } else { format!("{first}-{last}") };
        columns.push(column(title, &scores));
    }
    let name_columns = names.columns().max("Round".len());
    let totals =
        column("Total".into(), &game.totals().iter().copied().map(Some).collect::<Vec<_>>());
    let room = look.width().saturating_sub(name_columns + 2 + totals[0].len());
    let widest = columns.iter().map(|column| column[0].len()).fold(1, usize::max);

    let mut lines = Vec::new();
    let mut blocks = columns.chunks((room / widest).max(1)).peekable();
    while let Some(block) = blocks.next() {
        let is_last = blocks.peek().is_none();
        let cells = |row: usize| {
            let total = if is_last { look.paint(Ink::Strong, &totals[row]) } else { String::new() };
            (block.iter().map(|column| &*column[row]).collect::<String>(), total)
        };
        let (titles, total) = cells(0);
        let titles = look.paint(Ink::Quiet, fit("Round", name_columns) + &titles);
        lines.push(format!("  {titles}{total}"));
        for player in 0..game.totals().len() {
            let (scores, total) = cells(player + 1);
            lines.push(format!("  {}{scores}{total}", names.cell(player, name_columns)));
        }
        lines.extend((!is_last).then(String::new));
    }
    let changes = session.sheet().changes().iter();
    let changes = changes.filter_map(|event| words::change(&names.all[event.player], event));
    lines.extend(changes.map(|change| look.paint(Ink::Quiet, format!("  {change}"))));
    lines
}
