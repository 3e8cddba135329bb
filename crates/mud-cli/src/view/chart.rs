//! The chart of everyone's total, round by round.

use mud_play::Session;
use mud_play::words::{grouped, listed};

use super::Names;
use crate::terminal::{Ink, Look};
use crate::text::{round_step, short_name};

/// Rows above the one for 0.
pub const MOST_ROWS: usize = 10;
pub const FEWEST_ROWS: usize = 4;
const MOST_TICKS: u64 = 10;
/// Marks a point that several players share.
const SHARED: char = '*';

type Cell = Option<(char, Ink)>;

/// A different letter for each player, from their name if it can be. A digit would look like a
/// place.
fn marks(names: &[String]) -> Vec<char> {
    let mut marks = Vec::new();
    for name in names {
        let initial = name.chars().take(1).map(|letter| letter.to_ascii_uppercase());
        let mut letters = initial.chain(name.chars().skip(1)).chain('a'..='z');
        let is_free = |letter: &char| {
            letter.is_ascii_alphabetic() && !"lo".contains(*letter) && !marks.contains(letter)
        };
        marks.push(letters.find(is_free).unwrap_or(SHARED));
    }
    marks
}

pub fn draw(names: &Names, session: &Session, rows: usize) -> Vec<String> {
    let (game, sheet) = (session.state(), session.sheet());
    if game.round() == 0 {
        return Vec::new();
    }
    let (look, marks) = (names.look, marks(&names.all));
    let best = game.totals().iter().copied().fold(1, u64::max);
    let points_per_row = row_step(best.div_ceil(rows as u64));
    let top_row = (best as f64 / points_per_row as f64).round() as usize;
    let label_columns = grouped(top_row as u64 * points_per_row).len() + 2;

    let rounds = u64::from(game.round());
    let last_column = (look.width() - label_columns - 6).min(rounds as usize * 20);
    let column_of =
        |round: u64| (round as f64 / rounds as f64 * last_column as f64).round() as usize;
    let row_of = |player, round| {
        let row = sheet.total_at(player, round) / points_per_row as f64;
        (row.round() as usize).min(top_row)
    };
    let ticks = ticks(rounds, last_column);

    let mut grid: Vec<Vec<Cell>> = vec![vec![None; last_column + 1]; top_row + 1];
    for player in (0..marks.len()).rev() {
        let round_at = |column| column as f64 / last_column as f64 * rounds as f64;
        let rows = (0..=last_column).map(|column| row_of(player, round_at(column)));
        draw_line(&mut grid, rows, Ink::Player(player), look);
    }
    for (player, &mark) in marks.iter().enumerate() {
        for &round in &ticks {
            let cell = &mut grid[row_of(player, round as f64)][column_of(round)];
            let is_taken = cell.is_some_and(|(old, _)| old == SHARED || marks.contains(&old));
            *cell =
                Some(if is_taken { (SHARED, Ink::Strong) } else { (mark, Ink::Player(player)) });
        }
    }

    let mut lines = Vec::new();
    for (row, cells) in grid.iter().enumerate().rev() {
        let label = grouped(row as u64 * points_per_row);
        let axis = format!("{label:>label_columns$} {}", look.pick('┤', '|'));
        let paint = |cell: &Cell| cell.map_or(" ".into(), |(glyph, ink)| look.paint(ink, glyph));
        let plot: String = cells.iter().map(paint).collect();
        lines.push(look.paint(Ink::Quiet, axis) + plot.trim_end());
    }
    let mut numbers = format!("{:>1$}", "round", label_columns + 2);
    for &round in &ticks {
        let label = round.to_string();
        let end = label_columns + 2 + column_of(round) + label.len().div_ceil(2);
        numbers += &format!("{label:>0$}", end.saturating_sub(numbers.len()));
    }
    let key = (0..).zip(&names.all).map(|(player, name)| {
        format!("{} is {}", look.paint(Ink::Player(player), marks[player]), short_name(name))
    });
    lines.extend([look.paint(Ink::Quiet, numbers), format!("  {}", listed(key, "and"))]);
    lines
}

/// `least`, rounded up to a number that makes a readable scale.
fn row_step(least: u64) -> u64 {
    let unit = round_step(least.div_ceil(10));
    least.next_multiple_of(unit)
}

/// The rounds that get a number and marks: evenly spaced, and always the last.
fn ticks(rounds: u64, columns: usize) -> Vec<u64> {
    let label_columns = rounds.to_string().len() + 2;
    let room = ((columns / label_columns) as u64).clamp(1, MOST_TICKS);
    let step = round_step(rounds.div_ceil(room));
    (1..rounds / step).map(|tick| tick * step).chain([rounds]).collect()
}

/// Draws a line that only ever rises, through one row for each column.
fn draw_line(grid: &mut [Vec<Cell>], rows: impl Iterator<Item = usize>, ink: Ink, look: Look) {
    let [level, foot, riser, head] = look.pick(['─', '╯', '│', '╭'], ['-', '\'', '|', '.']);
    let mut previous = 0;
    for (column, row) in rows.enumerate() {
        for (passed, cells) in grid.iter_mut().enumerate().take(row + 1).skip(previous) {
            let glyph = match (passed == previous, passed == row) {
                (true, true) => level,
                (true, false) => foot,
                (false, false) => riser,
                (false, true) => head,
            };
            let joined = cells[column].map_or(glyph, |(old, _)| join(old, glyph));
            cells[column] = Some((joined, ink));
        }
        previous = row;
    }
}

/// The piece that has the arms of both, so that lines which meet stay unbroken.
fn join(old: char, new: char) -> char {
    // Indexed by the arms: 1 up, 2 right, 4 down and 8 left.
    const PIECES: [char; 16] =
        [' ', ' ', ' ', '╰', ' ', '│', '╭', '├', ' ', '╯', '─', '┴', '╮', '┤', '┬', '┼'];
    let arms = |piece| PIECES.iter().position(|&known| known == piece);
    arms(old).zip(arms(new)).map_or(new, |(old, new)| PIECES[old | new])
}
