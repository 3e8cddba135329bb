//! `mud-cli history` on records.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::run::{Run, run_in, without_identity};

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
    let all = history(&games, "--json").last_json();
    let player = |name, games, wins, best, mean| {
        json!({
            "name": name, "games": games, "wins": wins, "rules": CLASSIC,
            "best_turn": best, "best_total": best, "mean_turn": mean,
        })
    };
    let players =
        [player("Bo", 2, 1, 3, 1.5), player("Ann", 1, 0, 0, 0.0), player("Cy", 1, 0, 0, 0.0)];
    assert_eq!((&all["games"], &all["players"]), (&json!(2), &json!(players)));
    assert_eq!((&all["turns"], &all["faces"]), (&json!([3, 0, 0, 1]), &json!([1, 14, 1, 0, 6, 0])));
    assert_eq!(all["rules"][0]["mean"]["seen"], 0.75);
    history(&[(["Ann", "Bo"], "123")], "").assert_fails(1, "0, line 6: that is 3 dice");
}

#[test]
fn with_no_games_it_says_how_to_play_one() {
    assert!(history(&[], "").text().contains("mud-cli table"));
    let nothing = json!({
        "games": 0, "players": [], "rules": [], "turns": [],
        "faces": [0, 0, 0, 0, 0, 0], "faces_p": null,
    });
    assert_eq!(history(&[], "--json").last_json(), nothing);
}

#[test]
fn the_page_fits_and_says_whether_the_faces_look_fair() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "--rounds 50 --seed 1 --players 6 --record g", "").text();
    let record = fs::read_to_string(folder.path().join("g")).unwrap();
    let typed =
        without_identity(&record).replace("seed 1", "# mud-game 2026-03-14-1930-9f2c0a1b77e4d605");
    fs::write(folder.path().join("g"), typed).unwrap();
    let page = run_in(folder.path(), "history g", "").text();
    assert!(page.lines().count() < 23);
    insta::assert_snapshot!(page);

    let loaded = format!("{}22222\n55555", "66666\n".repeat(9));
    assert!(history(&[(["Ann", "Bo"], &loaded)], "").text().contains("do not look fair"));
    assert!(history(&[(["Ann", "Bo"], "22222\n22222")], "").text().contains("too few to tell"));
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
    assert!(classic.contains("20.47%") && classic.contains("No faces of real dice"), "{page}");
    let csv = run_in(folder.path(), "history a b --csv", "").text();
    assert!(csv.contains("best_total,rules\n") && csv.matches(CLASSIC).count() == 2, "{csv}");
}

#[test]
fn a_class_is_read_from_its_folder() {
    let folder = tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    };
    let record = |day: u8, throws| {
        let identity = format!("# mud-game 2026-03-1{day}-0900-9f2c0a1b77e4d60{day}");
        format!("mud-record 2\n{identity}\nrounds 1\nplayer Ann\nplayer =Bo\nthrows\n{throws}")
    };
    write("class/a/late.MUD", &record(5, "=3\n=3"));
    write("class/b.mud", &record(4, "=1\njoin Cy, 9\nleave =bo\n=0"));
    write("class/unfinished.mud", &record(6, "=3\n66666"));
    write("class/._b.mud", "what a Mac leaves");
    write("class/broken.mud", "1 2 3");
    write("empty/notes.txt", "");
    let run = |args: &str| run_in(folder.path(), &format!("history {args}"), "");

    assert_eq!(run("class").err.lines().count(), 1, "only broken.mud is named");
    assert_eq!(
        run("class --games --csv").text(),
        "game,date,name,total,won\n1,2026-03-14,Ann,1,false\n1,2026-03-14,'=Bo,0,false\n\
         1,2026-03-14,Cy,9,true\n2,2026-03-15,Ann,3,false\n2,2026-03-15,'=Bo,3,false\n"
    );
    assert_eq!(run("class --games --json").json()[2]["name"], "Cy");
    let turns = run("class --turns --csv").text();
    let counts: Vec<_> = turns.lines().take(6).map(|it| it.rsplit_once(',').unwrap().0).collect();
    assert_eq!(counts, ["score,turns", "0,1", "1,1", "2,0", "3,3", "4,0"]);
    assert!(turns.contains("\n0,1,0.2046"), "{turns}");
    insta::assert_snapshot!(
        ["--games", "--sheet 1", "--turns"].map(|it| run(&format!("class {it}")).text()).concat()
    );
    run("class --sheet 3").assert_fails(2, "the history has 2 games");
    run("empty").assert_fails(1, "it has no .mud files");
}
