//! A replay as text.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Write};

use super::{Checksum, LETTERS, MAGIC, Replay, VERSION};
use crate::{Board, Point};

/// A whole number of ticks, for any number of worms.
const LETTERS_A_LINE: usize = 60;

/// The most ticks that are sure to fit in a file, even if its line endings become CRLF.
pub(super) fn max_ticks(worms: usize) -> u64 {
    // Enough for the largest arena, with worms on all of it.
    const ALL_BUT_THE_MOVES: usize = 1 << 20;
    let lines = (Replay::MAX_BYTES - ALL_BUT_THE_MOVES) / (LETTERS_A_LINE + 2);
    (lines * (LETTERS_A_LINE / worms)) as u64
}

fn pair(point: Point) -> String {
    format!("{},{}", point.x, point.y)
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// The keyword and value of each line that states the result.
pub(super) fn result(board: &Board) -> [(&'static str, String); 5] {
    [
        ("ticks", board.ticks().to_string()),
        ("status", board.status().to_string()),
        ("scores", spaced(board.worms().map(|worm| worm.score().to_string()))),
        ("heads", spaced(board.worms().map(|worm| pair(worm.head())))),
        ("food", board.food().map_or("none".into(), pair)),
    ]
}

/// Passes text on, and sums it.
struct Summing<'a, 'b>(&'a mut fmt::Formatter<'b>, Checksum);

impl Write for Summing<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.1.add(text);
        self.0.write_str(text)
    }
}

impl Replay {
    fn write_start(&self, out: &mut impl Write) -> fmt::Result {
        let board = self.start.board();
        let arena = board.rules().arena();
        writeln!(out, "{MAGIC} {VERSION}")?;
        writeln!(out, "seed {}", self.start.seed())?;
        writeln!(out, "size {}x{}", arena.width(), arena.height())?;
        writeln!(out, "wrap {}", if arena.wraps() { "yes" } else { "no" })?;
        writeln!(out, "reversal {}", board.rules().reversal())?;
        if arena.walls().next().is_some() {
            for row in 0..arena.height() {
                let mark = |column| if arena.is_free(arena.point(column, row)) { '.' } else { '#' };
                writeln!(out, "row {}", (0..arena.width()).map(mark).collect::<String>())?;
            }
        }
        for (head, heading) in arena.starts() {
            writeln!(out, "start {heading} {}", pair(head))?;
        }
        for worm in board.worms() {
            let words = [worm.heading().to_string()].into_iter().chain(worm.body().map(pair));
            writeln!(out, "worm {}", spaced(words))?;
        }
        match board.food() {
            Some(food) if self.food_was_given => writeln!(out, "food {}", pair(food)),
            _ => Ok(()),
        }
    }

    fn write_moves(&self, out: &mut impl Write) -> fmt::Result {
        writeln!(out, "moves")?;
        let worms = self.start.board().rules().worms();
        let ticks = (0..).map_while(|tick| self.moves.get(tick));
        let mut letters = ticks.flat_map(|headings| headings.into_iter().take(worms));
        let mut line = String::new();
        loop {
            line.clear();
            line.extend(
                letters.by_ref().take(LETTERS_A_LINE).map(|way| char::from(LETTERS[way as usize])),
            );
            if line.is_empty() {
                return Ok(());
            }
            writeln!(out, "{line}")?;
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Summing(f, Checksum::EMPTY);
        self.write_start(&mut out)?;
        self.write_moves(&mut out)?;
        for (keyword, value) in result(self.end.board()) {
            writeln!(out, "{keyword} {value}")?;
        }
        writeln!(out.0, "end {:08x}", out.1.0)
    }
}
