//! `mud-cli history` on records.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::run::{Run, run_in};

const CLASSIC: &str = "5 dice, sticking on 2 or 5, clean scoring";

/// Runs `history` on one-round records, each given as its players and its throws.
fn history(records: &[([&str; 2], &str)], flags: &str) -> Run {
    let folder = tempdir().unwrap();
    let mut args = format!("history {flags}");
    for (number, ([one, other], throws)) in records.iter().enumerate() {
        let record =
            format!("mud-record 1\nrounds 1\nplayer {one}\nplayer {other}\nthrows\n{throws}");
        fs::write(folder.path().join(number.to_string()), record).unwrap();
        args += &format!(" {number}");
    }
    run_in(folder.path(), &args, "")
}

#[test]
fn records_are_pooled() {
    let games = [
        (["Ann", "Bo"], "22222\n22221\n3\n5"),
        (["Bo", "Cy"], "55555\n22222"),
        (["Ann", "Bo"], "66666"),
    ];
    let run = history(&games, "--json");
    let player = |name, games, wins, best| json!({"name": name, "games": games, "wins": wins, "best_turn": best, "best_total": best, "rules": CLASSIC});
    let players = [player("Bo", 2, 1, 3), player("Ann", 1, 0, 0), player("Cy", 1, 0, 0)];
    let all = json!({"games": 2, "players": players, "turns": [3, 0, 0, 1], "faces": [1, 14, 1, 0, 6, 0],
        "rules": [{"name": CLASSIC, "games": 2, "turns": [3, 0, 0, 1]}]});
    assert_eq!(run.last_json(), all);
    history(&[(["Ann", "Bo"], "123")], "").assert_fails(1, "0, line 6: that is 3 dice");
}

#[test]
fn with_no_games_it_says_how_to_play_one() {
    assert!(history(&[], "").text().contains("mud-cli table"));
    let nothing =
        json!({"games": 0, "players": [], "turns": [], "faces": [0, 0, 0, 0, 0, 0], "rules": []});
    assert_eq!(history(&[], "--json").last_json(), nothing);
}

#[test]
fn the_page_fits_and_says_whether_the_faces_look_fair() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "--rounds 50 --seed 1 --players 6 --record g", "").text();
    let page = run_in(folder.path(), "history g", "").text();
    assert!(page.lines().count() < 23);
    insta::assert_snapshot!(page);

    let loaded = format!("{}22222\n55555", "66666\n".repeat(9));
    assert!(history(&[(["Ann", "Bo"], &loaded)], "").text().contains("do not look fair"));
    assert!(history(&[(["Ann", "Bo"], "22222\n22222")], "").text().contains("Too few real dice"));
}

#[test]
fn in_csv_a_name_stays_text() {
    let games = [(["=1+1", "Bo, \"Jr\""], "22222\n22222"), (["@a\u{9b}", "-2;x"], "22222\n22222")];
    assert_eq!(
        history(&games, "--csv").text(),
        "name,games,wins,best_turn,best_total\n\"'-2;x\",1,0,0,0\n'=1+1,1,0,0,0\n'@a?,1,0,0,0\n\
         \"Bo, \"\"Jr\"\"\",1,0,0,0\n"
    );
}

#[test]
fn each_set_of_rules_is_reported_under_its_name() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "--rounds 9 --seed 1 --record a", "").text();
    run_in(folder.path(), "--rounds 9 --seed 1 --stuck 5 --record b", "").text();
    let page = run_in(folder.path(), "history a b", "").text();
    let (other, classic) = page.split_once(CLASSIC).unwrap();
    assert!(other.contains("sticking on 5, clean") && other.contains(" 2.11%"), "{page}");
    assert!(classic.contains("20.47%") && classic.contains("No real dice"), "{page}");
    let csv = run_in(folder.path(), "history a b --csv", "").text();
    assert!(csv.contains("best_total,rules\n") && csv.matches(CLASSIC).count() == 2, "{csv}");
}
