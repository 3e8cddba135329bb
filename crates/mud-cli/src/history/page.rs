//! The history as pages of text.

use std::path::PathBuf;

use game_os::printable;
use mud_core::odds;
use mud_play::words::{self, counted, describe, grouped, listed};
use mud_play::{Figures, History, Part, PastGame};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{Ink, Look};
use crate::text::{NAME_COLUMNS, fit, quoted, short_name};
use crate::view::figures::{histogram, turn_table};

pub const NO_GAMES: &str = "No game has been finished yet. To play one, run: mud-cli table";
const LATEST_GAMES: usize = 3;

pub fn summary(history: &History, all: &[Figures], look: Look) -> Vec<String> {
    let mut below = faces(history, look);
    if !history.games().is_empty() {
        below.push(look.heading("The latest games; --games lists all"));
        below.extend(
            game_lines(history).split_off(history.games().len().saturating_sub(LATEST_GAMES)),
        );
    }
    let sections = all.iter().flat_map(|figures| {
        let (top, tests) = (players(figures, look), tests(figures));
        let (seen, other_rows) =
            (("Played", &figures.turns[..], true), top.len() + tests.len() + below.len() + 1);
        [top, histogram(odds::turn(&figures.rules).chances(), Some(seen), other_rows, look), tests]
            .concat()
    });
    [sections.collect(), below].concat()
}

pub fn games(history: &History, files: &[PathBuf], look: Look) -> Vec<String> {
    let (count, files) =
        (history.games().len(), files.iter().map(|path| printable(&quoted(path)) + " "));
    let command = format!("mud-cli history {}--sheet {count}", files.collect::<String>());
    let advice =
        (count > 0).then(|| format!("\nTo see a game's score sheet, give its number: {command}"));
    [look.heading(&counted(count as u64, "game"))]
        .into_iter()
        .chain(game_lines(history))
        .chain(advice)
        .collect()
}

/// A row for each score, up to the highest that was seen.
pub fn turns(all: &[Figures], look: Look) -> Vec<String> {
    let mut lines = Vec::new();
    for figures in all {
        let count = figures.turns.iter().sum::<u64>() as f64;
        lines.extend([
            heading(figures, look),
            look.paint(Ink::Quiet, "  Score    Turns   Played    Exact"),
        ]);
        for &(score, turns, chance) in
            &turn_table(&figures.turns, &figures.rules)[..figures.turns.len()]
        {
            let (played, exact) = (turns as f64 / count * 100.0, chance * 100.0);
            lines.push(format!("{score:7}{:>9}{played:8.2}%{exact:8.2}%", grouped(turns)));
        }
        lines.extend(tests(figures));
    }
    lines
}

fn heading(figures: &Figures, look: Look) -> String {
    let (games, turns) =
        (counted(figures.games, "game"), counted(figures.turns.iter().sum::<u64>(), "turn"));
    look.heading(&format!("{games}, {turns}: {}", describe(&figures.rules)))
}

fn players(figures: &Figures, look: Look) -> Vec<String> {
    let widest = figures.players.iter().map(|results| results.name.width()).fold(0, usize::max);
    let titles = match look.width() >= 70 {
        true => ["Games", "Wins", "Best turn", "Best total", "Average turn", "Exact"],
        false => ["Games", "Won", "Turn", "Total", "Mean", ""],
    };
    let row = |name: &str, cells: [String; 6]| {
        let cells = cells.iter().zip(titles).filter(|(_, title)| !title.is_empty());
        let cells =
            cells.map(|(cell, title)| format!(" {cell:>0$}", title.len() + look.width() / 70));
        format!(
            "  {}{}",
            fit(&printable(name), widest.min(NAME_COLUMNS)),
            cells.collect::<String>()
        )
    };
    let exact = format!("{:.1}", odds::turn(&figures.rules).mean());
    let rows = figures.players.iter().map(|it| {
        let [games, wins, turn, total, mean] = words::results(it);
        row(&it.name, [games, wins, turn, total, mean, exact.clone()])
    });
    let titles = look.paint(Ink::Quiet, row("", titles.map(String::from)));
    [heading(figures, look), titles].into_iter().chain(rows).collect()
}

/// The mean and the spread, and whether chance explains them.
fn tests(figures: &Figures) -> Vec<String> {
    let sample = figures.sample();
    let is_part = sample.turns < figures.turns.iter().sum();
    let line = |label: &str, estimate| format!("  {label:6} {}", words::test_result(estimate));
    let which =
        is_part.then(|| format!("  Of the {} with real dice:", counted(sample.turns, "turn")));
    which.into_iter().chain([line("Mean", sample.mean), line("Spread", sample.spread)]).collect()
}

fn faces(history: &History, look: Look) -> Vec<String> {
    let all: u64 = history.faces().iter().sum();
    let cell = |(face, count): (u8, u64)| {
        format!("  {face}s {} ({:.0}%)", grouped(count), count as f64 / all as f64 * 100.0)
    };
    let cells: Vec<String> = (1..).zip(history.faces()).filter(|_| all > 0).map(cell).collect();
    let rows = cells.chunks(if cells.concat().len() <= look.width() { 6 } else { 3 });
    [words::fairness(history)].into_iter().chain(rows.map(|row| row.concat())).collect()
}

fn game_lines(history: &History) -> Vec<String> {
    let line = |(number, game): (usize, &PastGame)| {
        let date = game.identity.map(|it| it.began().strftime("%a %e %b %Y").to_string());
        format!(" {number:2}. {}  {}", date.unwrap_or_default(), result_of(game))
    };
    (1..).zip(history.games()).map(line).collect()
}

/// `Ann won: Ann 52, Bo 40`.
fn result_of(game: &PastGame) -> String {
    let winners = game.players.iter().filter(|it| it.is_winner).map(|it| short_name(&it.name));
    let verb = if winners.clone().count() == 1 { "won" } else { "tied" };
    let total = |part: &Part| {
        let left = if part.has_left { " (left)" } else { "" };
        format!("{} {}{left}", short_name(&part.name), grouped(part.total))
    };
    let totals: Vec<String> = game.players.iter().map(total).collect();
    format!("{} {verb}: {}", listed(winners, "and"), totals.join(", "))
}
