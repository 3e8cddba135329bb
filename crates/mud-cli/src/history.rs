//! `mud-cli history`: the players' results, and their dice beside the theory.

use std::cmp::Reverse;
use std::io::{self, Write};

use game_os::{Failure, Result, printable, warn, write_json};
use mud_play::{History, Results, Session};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::args::HistoryArgs;
use crate::kept;
use crate::terminal::{Ink, Look, wrap};
use crate::text::{NAME_COLUMNS, counted, fit, grouped};
use crate::view::figures::{bar, histogram};

const NO_GAMES: &str = "No game has been finished yet. To play one, run: mud-cli table";

pub fn run(args: &HistoryArgs, look: Look) -> Result {
    let mut history = History::default();
    if args.files.is_empty() {
        history = kept::history(|failure| warn(format!("Skipped: {failure}.")))?;
    }
    for path in &args.files {
        if !history.add(&Session::open(path).map_err(Failure::other)?) {
            warn(format!("Skipped: {}.", Failure::in_file(path, "the game is not finished")));
        }
    }
    let mut players: Vec<_> = history.players().iter().collect();
    players.sort_by_key(|(_, results)| Reverse(results.wins));

    let mut out = io::stdout().lock();
    if args.json {
        let players = players.iter().map(|(name, results)| {
            let [games, wins, turn, total] = figures(results);
            json!({"name": name, "games": games, "wins": wins, "best_turn": turn, "best_total": total})
        });
        let (players, turns) = (players.collect::<Vec<_>>(), history.turns());
        let (games, faces) = (history.games(), history.faces());
        let all = json!({"games": games, "players": players, "turns": turns, "faces": faces});
        return Ok(write_json(&mut out, &all)?);
    }
    if args.csv {
        writeln!(out, "name,games,wins,best_turn,best_total")?;
        for (name, results) in players {
            let [games, wins, turn, total] = figures(results);
            writeln!(out, "{},{games},{wins},{turn},{total}", csv_text(name))?;
        }
        return Ok(());
    }
    let page = if players.is_empty() { NO_GAMES.into() } else { page(&history, &players, look) };
    Ok(writeln!(out, "{}", wrap(&page))?)
}

fn figures(results: &Results) -> [u64; 4] {
    [results.games, results.wins, results.best_turn, results.best_total]
}

/// A cell that a spreadsheet will neither split nor run as a formula.
fn csv_text(name: &str) -> String {
    let guard =
        if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
    let cell = format!("{guard}{}", printable(name));
    if cell.contains([',', ';', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

fn page(history: &History, players: &[(&String, &Results)], look: Look) -> String {
    let widest = players.iter().map(|(name, _)| name.width()).fold(0, usize::max);
    let row = |name: &str, [games, wins, turn, total]: [String; 4]| {
        let name = fit(&printable(name), widest.min(NAME_COLUMNS));
        format!("  {name}{games:>7}{wins:>6}{turn:>6}{total:>7}")
    };
    let turns = counted(history.turns().iter().sum::<u64>(), "turn");
    let mut top = vec![look.heading(&format!("{}, {turns}", counted(history.games(), "game")))];
    let titles = [["", "", "Best", "Best"], ["Games", "Wins", "turn", "total"]];
    top.extend(titles.map(|titles| look.paint(Ink::Quiet, row("", titles.map(String::from)))));
    top.extend(players.iter().map(|(name, results)| row(name, figures(results).map(grouped))));

    let most = history.faces().into_iter().fold(1, u64::max);
    let (digits, half) = (grouped(most).len(), look.width() / 2);
    let cell = |face: usize| {
        let count = history.faces()[face - 1];
        let bar = bar(count as f64 / most as f64, half.saturating_sub(digits + 7), look);
        let cell = format!("  {face}s {:>digits$}  {bar}", grouped(count));
        look.paint(Ink::Player(0), fit(&cell, half))
    };
    let faces = (1..=3).map(|face| (cell(face) + &cell(face + 3)).trim_end().into());
    let faces: Vec<String> = faces.chain([fairness(history)]).collect();
    let seen = Some(("Played", history.turns()));
    let bars = histogram(&history.exact_turns(), seen, top.len() + faces.len() + 3, look);
    [top, bars, faces].join(&String::new()).join("\n")
}

fn fairness(history: &History) -> String {
    let Some(chance) = history.chance_if_fair() else {
        return "Too few dice have been thrown to tell whether they are fair.".into();
    };
    let (verdict, times, of) = match chance {
        0.05.. => ("look fair", chance * 100.0, "100"),
        0.001.. => ("look a little uneven", chance * 1000.0, "1,000"),
        _ => return "The faces do not look fair: fair dice are almost never this uneven.".into(),
    };
    let times = counted(times as u64, "time");
    format!("The faces {verdict}: fair dice are this uneven {times} in {of}.")
}
