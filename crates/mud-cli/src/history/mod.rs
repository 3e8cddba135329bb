//! `mud-cli history`: the players' results, their games, and their dice beside the theory.

mod page;

use std::io::{self, BufWriter, Write};

use game_os::{Failure, Result, printable, write_json};
use mud_core::Rules;
use mud_play::words::{counted, describe};
use mud_play::{Estimate, Figures, Folder, History, Part, Session};
use serde_json::{Value, json};

use crate::args::HistoryArgs;
use crate::terminal::{Look, skip, wrap};
use crate::view::figures::turn_table;
use crate::view::{Names, result};

const PLAYER_COLUMNS: &[&str] = &["name", "games", "wins", "best_turn", "best_total"];
const GAME_COLUMNS: &[&str] = &["game", "date", "name", "total", "won"];
const TURN_COLUMNS: &[&str] = &["score", "turns", "chance"];

pub fn run(args: &HistoryArgs, look: Look) -> Result {
    let history = match &args.files[..] {
        [] => Folder::of_user().history(skip),
        files => History::of_files(files, skip),
    };
    let history = history.map_err(Failure::other)?;
    let (all, mut out) = (history.by_rules(), BufWriter::new(io::stdout()));
    let table = || match (args.games, args.turns) {
        (true, _) => (GAME_COLUMNS, game_rows(&history)),
        (_, true) => (TURN_COLUMNS, turn_rows(&all)),
        _ => (PLAYER_COLUMNS, player_rows(&all)),
    };
    if args.csv {
        let (columns, rows) = table();
        let columns = [columns, if all.len() > 1 { &["rules"] } else { &[] }].concat();
        writeln!(out, "{}", columns.join(","))?;
        for row in rows {
            writeln!(
                out,
                "{}",
                columns.iter().map(|&it| csv_cell(&row[it])).collect::<Vec<_>>().join(",")
            )?;
        }
    } else if args.json {
        let objects =
            if args.games || args.turns { table().1 } else { vec![summary(&history, &all)] };
        objects.iter().try_for_each(|object| write_json(&mut out, object))?;
    } else {
        let lines = match args.sheet {
            Some(number) => vec![sheet(&history, number, look)?],
            None if all.is_empty() => vec![page::NO_GAMES.into()],
            None if args.games => page::games(&history, &args.files, look),
            None if args.turns => page::turns(&all, look),
            None => page::summary(&history, &all, look),
        };
        writeln!(out, "{}", wrap(&lines.join("\n")))?;
    }
    Ok(out.flush()?)
}

fn sheet(history: &History, number: usize, look: Look) -> Result<String> {
    let games = history.games();
    let Some(path) = games.get(number - 1).and_then(|game| game.file.as_ref()) else {
        let games = counted(games.len() as u64, "game");
        return Err(Failure::Usage(format!("--sheet {number}: the history has {games}")));
    };
    let session = Session::open(path).map_err(Failure::other)?;
    Ok(result::for_readers(&Names::new(session.names(), look), &session))
}

fn summary(history: &History, all: &[Figures]) -> Value {
    let estimate =
        |it: Estimate| json!({"seen": it.seen, "exact": it.exact, "p": it.chance_if_fair});
    let rules = all.iter().map(|figures| {
        let sample = figures.sample();
        json!({
            "name": describe(&figures.rules),
            "games": figures.games,
            "turns": figures.turns,
            "tested_turns": sample.turns,
            "mean": estimate(sample.mean),
            "std_dev": estimate(sample.spread),
        })
    });
    json!({
        "games": history.games().len(),
        "players": player_rows(all),
        "rules": rules.collect::<Vec<_>>(),
        "turns": all.first().map_or(&[][..], |most_played| &most_played.turns),
        "faces": history.faces(),
        "faces_p": history.chance_if_fair(),
    })
}

fn player_rows(all: &[Figures]) -> Vec<Value> {
    let players = all.iter().flat_map(|it| it.players.iter().map(|results| (results, &it.rules)));
    let rows = players.map(|(it, rules)| {
        let row = json!({
            "name": it.name, "games": it.games, "wins": it.wins,
            "best_turn": it.best_turn, "best_total": it.best_total, "mean_turn": it.mean_turn(),
        });
        under(rules, row)
    });
    rows.collect()
}

fn game_rows(history: &History) -> Vec<Value> {
    let mut rows = Vec::new();
    for (number, game) in (1..).zip(history.games()) {
        let date = game.identity.map(|it| it.began().date().to_string());
        for part @ Part { name, total, .. } in &game.players {
            let won = game.is_won_by(part);
            let row =
                json!({"game": number, "date": date, "name": name, "total": total, "won": won});
            rows.push(under(&game.rules, row));
        }
    }
    rows
}

fn turn_rows(all: &[Figures]) -> Vec<Value> {
    let rows = all.iter().flat_map(|Figures { turns, rules, .. }| {
        let row = |(score, turns, chance)| {
            under(rules, json!({"score": score, "turns": turns, "chance": chance}))
        };
        turn_table(turns, rules).into_iter().map(row)
    });
    rows.collect()
}

fn under(rules: &Rules, mut row: Value) -> Value {
    row["rules"] = describe(rules).into();
    row
}

/// A cell that a spreadsheet will neither split nor run as a formula.
fn csv_cell(value: &Value) -> String {
    let Some(text) = value.as_str() else {
        return value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string());
    };
    let guard =
        if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
    let cell = format!("{guard}{}", printable(text));
    if cell.contains([',', ';', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
