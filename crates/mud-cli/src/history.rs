//! `mud-cli history`: the players' results, and their dice beside the theory.

use std::io::{self, Write};

use game_os::{Failure, Result, printable, write_json};
use mud_core::odds;
use mud_play::{Figures, Folder, History, Results};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::args::HistoryArgs;
use crate::terminal::{Ink, Look, skip, wrap};
use crate::text::{NAME_COLUMNS, counted, fit, grouped};
use crate::view::figures::{bar, describe, histogram};

const NO_GAMES: &str = "No game has been finished yet. To play one, run: mud-cli table";

pub fn run(args: &HistoryArgs, look: Look) -> Result {
    let history = match &args.files[..] {
        [] => Folder::of_user().history(skip),
        files => History::of_files(files),
    };
    let history = history.map_err(Failure::other)?;
    let all = history.by_rules();
    let players = all.iter().flat_map(|it| it.players.iter().map(|one| (one, describe(&it.rules))));

    let mut out = io::stdout().lock();
    if args.json {
        let players = players.map(|(results, rules)| {
            let (name, [games, wins, turn, total]) = (&results.name, figures(results));
            json!({"name": name, "games": games, "wins": wins, "best_turn": turn, "best_total": total, "rules": rules})
        });
        let rules = all
            .iter()
            .map(|it| json!({"name": describe(&it.rules), "games": it.games, "turns": it.turns}));
        let all = json!({
            "games": history.games(),
            "players": players.collect::<Vec<_>>(),
            "turns": all.first().map_or(&[][..], |most_played| &most_played.turns),
            "faces": history.faces(),
            "rules": rules.collect::<Vec<_>>(),
        });
        return Ok(write_json(&mut out, &all)?);
    }
    if args.csv {
        let last = |rules: &str| {
            if all.len() > 1 { format!(",{}", csv_text(rules)) } else { String::new() }
        };
        writeln!(out, "name,games,wins,best_turn,best_total{}", last("rules"))?;
        for (results, rules) in players {
            let [games, wins, turn, total] = figures(results);
            writeln!(
                out,
                "{},{games},{wins},{turn},{total}{}",
                csv_text(&results.name),
                last(&rules)
            )?;
        }
        return Ok(());
    }
    let mut parts: Vec<_> = all.iter().map(|figures| section(figures, look)).collect();
    parts.push(if all.is_empty() { vec![NO_GAMES.into()] } else { faces(&history, look) });
    Ok(writeln!(out, "{}", wrap(&parts.join(&String::new()).join("\n")))?)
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

fn section(all: &Figures, look: Look) -> Vec<String> {
    let widest = all.players.iter().map(|results| results.name.width()).fold(0, usize::max);
    let row = |name: &str, [games, wins, turn, total]: [String; 4]| {
        let name = fit(&printable(name), widest.min(NAME_COLUMNS));
        format!("  {name}{games:>7}{wins:>6}{turn:>6}{total:>7}")
    };
    let turns = counted(all.turns.iter().sum::<u64>(), "turn");
    let mut top = vec![
        look.heading(&format!("{}, {turns}", counted(all.games, "game"))),
        describe(&all.rules),
    ];
    let titles = [["", "", "Best", "Best"], ["Games", "Wins", "turn", "total"]];
    top.extend(titles.map(|titles| look.paint(Ink::Quiet, row("", titles.map(String::from)))));
    top.extend(all.players.iter().map(|results| row(&results.name, figures(results).map(grouped))));
    let seen = Some(("Played", &all.turns[..]));
    let bars = histogram(odds::turn(&all.rules).chances(), seen, top.len() + 7, look);
    [top, bars].join(&String::new())
}

fn faces(history: &History, look: Look) -> Vec<String> {
    if history.faces() == [0; 6] {
        return vec!["No real dice have been thrown, so there are none to test.".into()];
    }
    let most = history.faces().into_iter().fold(1, u64::max);
    let (digits, half) = (grouped(most).len(), look.width() / 2);
    let cell = |face: usize| {
        let count = history.faces()[face - 1];
        let bar = bar(count as f64 / most as f64, half.saturating_sub(digits + 7), look);
        let cell = format!("  {face}s {:>digits$}  {bar}", grouped(count));
        look.paint(Ink::Player(0), fit(&cell, half))
    };
    let faces = (1..=3).map(|face| (cell(face) + &cell(face + 3)).trim_end().into());
    faces.chain([fairness(history)]).collect()
}

fn fairness(history: &History) -> String {
    let Some(chance) = history.chance_if_fair() else {
        return "Too few real dice have been thrown to tell whether they are fair.".into();
    };
    let (verdict, times, of) = match chance {
        0.05.. => ("look fair", chance * 100.0, "100"),
        0.001.. => ("look a little uneven", chance * 1000.0, "1,000"),
        _ => return "The faces do not look fair: fair dice are almost never this uneven.".into(),
    };
    let times = counted(times as u64, "time");
    format!("The faces {verdict}: fair dice are this uneven {times} in {of}.")
}
