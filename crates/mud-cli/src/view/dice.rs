//! Drawing a throw: the dice in their places, and what they scored beside them.

use std::{fmt::Write, iter};

use mud_core::{Die, DieState, Throw};
use mud_play::words::{grouped, spaced};
use textwrap::core::display_width;

use crate::terminal::{Ink, Look};

/// A die and the gap after it.
const DIE_COLUMNS: usize = 10;
const DIE_LINES: usize = 5;
const LARGE_DIE_COLUMNS: usize = 16;
/// The lines that must be free for dice to be drawn large.
const LARGE_HEIGHT: usize = 18;
const SMALL_DIE_COLUMNS: usize = 4;
const MARGIN: &str = "  ";
/// The room kept for the notes beside the dice.
const NOTE_COLUMNS: usize = 16;
/// Past this many rows of pips a throw would fill the window, so small dice are drawn instead.
const MOST_ROWS: usize = 3;
/// Small dice are drawn if the window is too narrow for this many large ones side by side.
const FEWEST_ACROSS: usize = 3;

/// Where each face has its pips.
const PIPS: [[&str; 3]; 6] = [
    ["     ", "  o  ", "     "],
    ["o    ", "     ", "    o"],
    ["o    ", "  o  ", "    o"],
    ["o   o", "     ", "o   o"],
    ["o   o", "  o  ", "o   o"],
    ["o   o", "o   o", "o   o"],
];

/// How a die is drawn. Each has its own shape, so that colour is only a help.
#[derive(Clone, Copy)]
enum Pose {
    Tumbling,
    Landed,
    Splashing,
    Sunk,
}

impl Pose {
    /// Its colour, and the brackets round it when it is drawn small.
    fn marks(self) -> (Ink, char, char) {
        match self {
            Pose::Tumbling => (Ink::Quiet, '[', ']'),
            Pose::Landed => (Ink::Strong, '[', ']'),
            Pose::Splashing => (Ink::Splash, '*', '*'),
            Pose::Sunk => (Ink::Mud, '~', '~'),
        }
    }

    /// The die's five rows, with `_` where a row of pips goes.
    fn outline(self, look: Look) -> [&'static str; 5] {
        match self {
            Pose::Tumbling | Pose::Landed => look.pick(
                ["╭───────╮ ", "│ _ │ ", "│ _ │ ", "│ _ │ ", "╰───────╯ "],
                ["+-------+ ", "| _ | ", "| _ | ", "| _ | ", "+-------+ "],
            ),
            Pose::Splashing => look.pick(
                ["┏━━━━━━━┓ ", "┃ _ ┃ ", "┃ _ ┃ ", "┃ _ ┃ ", "▓▒░▒▓▒░▒▓ "],
                ["#=======# ", "# _ # ", "# _ # ", "# _ # ", "\\~~~~~~~/ "],
            ),
            Pose::Sunk => look.pick(
                ["╭───────╮ ", "│ _ │ ", "▒ _ ▒ ", "▓ _ ▓ ", "█████████ "],
                [".-------. ", ": _ : ", "~ _ ~ ", "~ _ ~ ", "~~~~~~~~~ "],
            ),
        }
    }
}

/// The throw as one line of plain text.
pub fn plain(throw: &Throw) -> String {
    let stuck = throw.dice().filter(|die| die.state != DieState::Thrown).map(|die| die.face);
    let stuck = if throw.stuck() == 0 { "-".into() } else { spaced(stuck) };
    let (thrown, width) = (spaced(throw.faces()), throw.dice().len() * 2 - 1);
    let (score, turn, total) = (throw.points(), throw.turn_score(), throw.total());
    // A long piped game spends most of its time here, and `format!` would grow the line in steps.
    let mut line = String::with_capacity(2 * width + 64);
    for (label, faces) in [("  thrown ", thrown), ("  stuck ", stuck)] {
        line.extend([label, &faces]);
        line.extend(iter::repeat_n(' ', width - faces.len()));
    }
    let _ = write!(line, "  score {score:2}  turn {turn:3}  total {total:3}");
    line
}

/// The throw as it landed, in about `height` lines at most.
pub fn landed(throw: &Throw, sum: Option<String>, height: usize, look: Look) -> Vec<String> {
    let pose = |die: Die| match die.state {
        DieState::Thrown => (die.face, Pose::Landed),
        DieState::JustStuck => (die.face, Pose::Splashing),
        DieState::AlreadyStuck => (die.face, Pose::Sunk),
    };
    let score = match throw.points() {
        0 => look.paint(Ink::Splash, "no score"),
        points => look.paint(Ink::Points, sum.unwrap_or(format!("+{points}"))),
    };
    let just_stuck = throw.dice().filter(|die| die.state == DieState::JustStuck).count();
    let stuck = match just_stuck {
        0 => String::new(),
        count => look.paint(Ink::Splash, format!("{count} stuck!")),
    };
    let tally = |label, points| format!("{} {}", look.paint(Ink::Quiet, label), grouped(points));
    let notes = [stuck, score, tally("turn ", throw.turn_score()), tally("total", throw.total())];
    draw(&throw.dice().map(pose).collect::<Vec<_>>(), notes, height, look)
}

/// The same dice still in the air, showing faces that give nothing away.
pub fn tumbling(throw: &Throw, height: usize, look: Look) -> Vec<String> {
    let pose = |die: Die| match die.state {
        DieState::AlreadyStuck => (die.face, Pose::Sunk),
        _ => (rand::random_range(1..=6), Pose::Tumbling),
    };
    draw(&throw.dice().map(pose).collect::<Vec<_>>(), Default::default(), height, look)
}

fn draw(dice: &[(u8, Pose)], notes: [String; 4], height: usize, look: Look) -> Vec<String> {
    let room = look.size().0.saturating_sub(MARGIN.len() + NOTE_COLUMNS + 1);
    let most_across = room / DIE_COLUMNS;
    let most_rows = (height / DIE_LINES).clamp(1, MOST_ROWS);
    if most_across < FEWEST_ACROSS || dice.len() > most_across * most_rows {
        return draw_small(dice, &notes, look);
    }
    let is_large = height >= LARGE_HEIGHT && dice.len().max(5) * LARGE_DIE_COLUMNS <= room;
    let across = dice.len().div_ceil(dice.len().div_ceil(most_across));
    let mut lines: Vec<String> =
        dice.chunks(across).flat_map(|row| draw_row(row, is_large, look)).collect();
    for (row, note) in notes.iter().enumerate().filter(|(_, note)| !note.is_empty()) {
        // A long sum goes below the dice.
        match display_width(&lines[row]) + display_width(note) < look.size().0 {
            true => lines[row] += &format!(" {note}"),
            false => lines.push(format!("{MARGIN}{note}")),
        }
    }
    if dice.len() > across {
        // Without a gap, one throw's rows would run into the next one's.
        lines.push(String::new());
    }
    lines
}

fn draw_row(dice: &[(u8, Pose)], is_large: bool, look: Look) -> Vec<String> {
    // For each line, its row of the outline and its row of pips. A large die has gaps between them.
    let lines: &[(usize, usize)] = match is_large {
        true => &[(0, 0), (1, 0), (1, 3), (2, 1), (3, 3), (3, 2), (4, 0)],
        false => &[(0, 0), (1, 0), (2, 1), (3, 2), (4, 0)],
    };
    let line = |&(outline, pips): &(usize, usize)| {
        let slice = |&(face, pose): &(u8, Pose)| {
            let pips = PIPS[usize::from(face) - 1].get(pips).unwrap_or(&"     ");
            let outline = pose.outline(look)[outline];
            let usual = outline.replace('_', &pips.replace('o', look.pick("●", "o")));
            look.paint(pose.marks().0, if is_large { widened(outline, pips, look) } else { usual })
        };
        MARGIN.to_owned() + &dice.iter().map(slice).collect::<String>()
    };
    lines.iter().map(line).collect()
}

/// A row of a large die: its outline, stretched round pips that are twice as wide.
fn widened(outline: &str, pips: &str, look: Look) -> String {
    let old: Vec<char> = outline.trim_end().chars().collect();
    let (left, middle, right) = (old[0], &old[1..old.len() - 1], old[old.len() - 1]);
    let middle = match outline.contains('_') {
        true => format!(" {} ", pips.replace(' ', "  ").replace('o', look.pick("██", "@@"))),
        false => middle.iter().cycle().take(12).collect(),
    };
    format!("{left}{middle}{right}  ")
}

fn draw_small(dice: &[(u8, Pose)], notes: &[String], look: Look) -> Vec<String> {
    let small = |&(face, pose): &(u8, Pose)| {
        let (ink, left, right) = pose.marks();
        look.paint(ink, format!("{left}{face}{right} "))
    };
    let across = ((look.width() - MARGIN.len()) / SMALL_DIE_COLUMNS).min(16);
    let rows = dice.chunks(across).map(|row| row.iter().map(small).collect::<String>());
    let notes: Vec<&str> = notes.iter().map(String::as_str).filter(|n| !n.is_empty()).collect();
    // A sum gets a line of its own.
    let notes = match notes.split_first() {
        Some((sum, rest)) if sum.contains('=') => format!("{sum}\n{MARGIN}{}", rest.join("  ")),
        _ => notes.join("  "),
    };
    rows.chain([notes, String::new()]).map(|line| format!("{MARGIN}{line}")).collect()
}
