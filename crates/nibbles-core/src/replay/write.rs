//! A replay as text.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::fmt::{self, Write};

use super::{Checksum, LETTERS, MAGIC, Replay, TICKS_PER_CHECK};
use crate::{Board, Cell, Point, Rules, Worm};

/// 60 divides by any number of worms, so a line holds whole ticks, and a stretch fills as many
/// lines as there are worms.
const LETTERS_PER_LINE: usize = TICKS_PER_CHECK as usize;

/// The most ticks that are sure to fit in a file, even if its line endings become CRLF.
pub(super) fn max_ticks(rules: &Rules) -> u64 {
    // Enough for the largest arena, with worms on all of it.
    const ALL_BUT_THE_MOVES: usize = 1 << 20;
    let (room, line) = (Replay::MAX_BYTES - ALL_BUT_THE_MOVES, LETTERS_PER_LINE + 2);
    if rules.is_plain() {
        (room / line * (LETTERS_PER_LINE / rules.worms())) as u64
    } else {
        let stretch = rules.worms() * line + "check 123456789 12345678\r\n".len();
        (room / stretch) as u64 * TICKS_PER_CHECK
    }
}

fn pair(point: Point) -> String {
    format!("{},{}", point.x, point.y)
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn each_worm(board: &Board, number: impl Fn(Worm<'_>) -> u32) -> String {
    spaced(board.worms().map(|worm| number(worm).to_string()))
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

fn lying_bonus(board: &Board) -> Option<String> {
    board.bonus().map(|bonus| format!("{} {}", pair(bonus.at), bonus.ticks_left))
}

/// The keyword and value of each line that states the result.
pub(super) fn result(board: &Board, has_twists: bool) -> Vec<(&'static str, String)> {
    let mut lines = vec![
        ("ticks", board.ticks().to_string()),
        ("status", board.status().to_string()),
        ("scores", each_worm(board, |worm| worm.score())),
        ("heads", spaced(board.worms().map(|worm| pair(worm.head())))),
        ("food", board.food().map_or("none".into(), |_| spaced(board.foods().map(pair)))),
    ];
    if has_twists {
        lines.push(("eaten", each_worm(board, |worm| worm.eaten())));
        lines.push(("bonus-at", lying_bonus(board).unwrap_or("none".into())));
    }
    lines
}

/// Passes text on, and keeps its checksum.
struct ChecksumWriter<'a, 'b>(&'a mut fmt::Formatter<'b>, Checksum);

impl ChecksumWriter<'_, '_> {
    fn check(&mut self, tick: u64) -> fmt::Result {
        let sum = self.1.0;
        writeln!(self, "check {tick} {sum:08x}")
    }
}

impl Write for ChecksumWriter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.1.add(text);
        self.0.write_str(text)
    }
}

impl Replay {
    fn version(&self) -> u64 {
        let has_players = self.forfeits().next().is_some() || !self.names.is_empty();
        match (has_players, self.start.board().rules().is_plain()) {
            (false, true) => 1,
            (false, false) => 2,
            (true, _) => 3,
        }
    }

    fn write_start(&self, out: &mut impl Write) -> fmt::Result {
        let board = self.start.board();
        let (rules, arena) = (board.rules(), board.rules().arena());
        writeln!(out, "{MAGIC} {}", self.version())?;
        writeln!(out, "seed {}", self.start.seed())?;
        writeln!(out, "size {}x{}", arena.width(), arena.height())?;
        writeln!(out, "wrap {}", yes_or_no(arena.wraps()))?;
        writeln!(out, "reversal {}", rules.reversal())?;
        if !rules.is_plain() {
            writeln!(out, "foods {}", rules.foods())?;
            writeln!(out, "growth {}", rules.growth())?;
            writeln!(out, "bonus {}", yes_or_no(rules.has_bonus()))?;
            writeln!(out, "goal {}", rules.goal().map_or("none".into(), |goal| goal.to_string()))?;
        }
        if arena.walls().next().is_some() {
            for row in 0..arena.height() {
                let mark = |column| match board.cell(arena.point(column, row)) {
                    Cell::Wall => '#',
                    _ => '.',
                };
                writeln!(out, "row {}", (0..arena.width()).map(mark).collect::<String>())?;
            }
        }
        for [first, second] in arena.portals() {
            writeln!(out, "portal {} {}", pair(first), pair(second))?;
        }
        for (head, heading) in arena.starts() {
            writeln!(out, "start {heading} {}", pair(head))?;
        }
        for worm in board.worms() {
            let words = [worm.heading().to_string()].into_iter().chain(worm.body().map(pair));
            writeln!(out, "worm {}", spaced(words))?;
            if worm.growing() > 0 {
                writeln!(out, "growing {}", worm.growing())?;
            }
            if worm.score() > worm.eaten() {
                writeln!(out, "bonus-points {}", worm.score() - worm.eaten())?;
            }
        }
        for food in board.foods().take(self.foods_given) {
            writeln!(out, "food {}", pair(food))?;
        }
        lying_bonus(board).map_or(Ok(()), |bonus| writeln!(out, "bonus-at {bonus}"))
    }

    fn write_moves(&self, out: &mut ChecksumWriter<'_, '_>) -> fmt::Result {
        let rules = self.start.board().rules();
        let has_checks = !rules.is_plain();
        writeln!(out, "moves")?;
        let mut line = String::new();
        for tick in 0..=self.ticks() {
            let is_last = tick == self.ticks();
            if line.len() == LETTERS_PER_LINE || (is_last && !line.is_empty()) {
                writeln!(out, "{line}")?;
                line.clear();
            }
            if has_checks && (tick % TICKS_PER_CHECK == 0 || is_last) {
                out.check(tick)?;
            }
            let headings = self.moves.get(tick).into_iter().flatten().take(rules.worms());
            line.extend(headings.map(|way| char::from(LETTERS[way as usize])));
        }
        Ok(())
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = ChecksumWriter(f, Checksum::EMPTY);
        self.write_start(&mut out)?;
        self.write_moves(&mut out)?;
        for (keyword, value) in result(self.end.board(), !self.end.board().rules().is_plain()) {
            writeln!(out, "{keyword} {value}")?;
        }
        for (worm, tick) in self.forfeits.iter().enumerate() {
            tick.map_or(Ok(()), |tick| writeln!(out, "forfeit {worm} {tick}"))?;
        }
        self.names.iter().try_for_each(|name| writeln!(out, "player {name}"))?;
        writeln!(out.0, "end {:08x}", out.1.0)
    }
}
