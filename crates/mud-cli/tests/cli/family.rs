//! A table that forgives mistakes and remembers.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use test_terminal::{Pty, Signal};

use crate::home::{Home, Player};

/// Written by the first release with corrections. It must open in every later one: never edit it.
const SAMPLE: &str = include_str!("samples/corrected-v1.mud");

/// Types each line at a prompt that ends with a colon or a bracket.
pub fn type_lines(pty: &mut Pty, lines: &[&str]) {
    for line in lines {
        pty.wait_until("a prompt", |pty| pty.text().ends_with([':', ']', '>']).then_some(()));
        pty.press(&format!("{line}\n"), &["\n"]);
    }
}

fn real_table(home: &Home, goal: &str) -> Pty {
    let mut pty = home.start("table --pace 0 --dice 1");
    pty.sit_down(["Mum, Mia", "0", goal, "real"]);
    pty
}

fn kept_throws(home: &Home) -> usize {
    let session: mud_play::Session = fs::read_to_string(&home.kept()[0]).unwrap().parse().unwrap();
    session.events().len()
}

#[test]
fn corrections_reach_the_record_survive_a_kill_and_can_then_be_undone() {
    let home = Home::new();
    let record = "mud-record 1\n# Boxing Day\nrounds 2\ndice 1\nplayer Mum\nplayer Mai\nthrows\n";
    fs::write(home.path("g"), format!("{record}6\n1 # oops\n2\n4\n5\n")).unwrap();
    let mut pty = home.start("--resume g --pace 0");
    type_lines(&mut pty, &["3", "edit 1 mum", "", "44", "4", "", "rename Mai, Mia", "sheet"]);
    pty.wait_for_prompt("Mum    10   3     13\n  Mia     4   -      4\n\nMum, throw 1 die:");
    assert!(pty.written().contains("Corrected: Mum scores 10 in round 1, for a total of 13."));
    pty.signal(Signal::KILL);
    pty.wait_for_exit();
    let corrected = home.read("g");
    assert!(
        corrected.contains("player Mia\n") && corrected.contains("# Boxing Day\n6\n1 # oops\n")
    );

    let events = home.run("--resume --json", "undo\nundo\n2\n2\n").json();
    assert!(events.contains(&json!({"event": "rename", "player": 1, "name": "Mai"})));
    assert_eq!(events.last().unwrap()["totals"], json!([10, 4]));
    assert_eq!(home.run("--throws g --json", "").last_json(), *events.last().unwrap());
}

#[test]
fn the_released_corrected_game_still_opens() {
    let home = Home::new();
    fs::write(home.path("g"), SAMPLE).unwrap();
    let text = home.run("--resume g", "undo\nundo\n2\n2\nno\n").text();
    assert!(text.contains("Undone: the name Mia is now Mai."), "{text}");
    assert!(
        text.contains("Undone: Mum scores 1 in round 1") && text.contains("Mum 2, Mai 2"),
        "{text}"
    );
}

#[test]
fn a_correction_that_ends_a_race_earlier_asks_first() {
    let race = |answer: &str| {
        let edit = format!("edit 1 Mum\n6\n6\n5\nmaybe\n{answer}\n");
        let input = format!("Mum, Mia\n0\nto 10\nreal\n1\n2\n2\n2\n4\n{edit}sheet\nq\n");
        let text = Home::new().run("table --dice 1", &input).text();
        assert!(text.contains("the race ended earlier, in round 1. Mum wins with 12 points!"));
        text.rsplit_once("  Round").unwrap().1.lines().skip(1).take(2).collect::<String>()
    };
    assert_eq!(race("yes"), "  Mum    12     12  Mia     0      0");
    assert_eq!(race(""), "  Mum     1   0      1  Mia     0   4      4");
}

#[test]
fn a_correction_that_cannot_be_made_says_why() {
    let slips = "edit\nedit 2 Ann\nedit 1 computer\nedit 1 Ann\n1\ncancel\nrename Ann, Computer\n";
    let input = format!("Ann\n1\n2\nreal\n2\n{slips}q\n");
    insta::assert_snapshot!(Home::new().run("table --dice 1 --seed 1", &input).err);
}

#[test]
fn a_held_key_throws_once_and_other_keys_help_and_undo() {
    let home = Home::new();
    let mut pty = home.start("table --pace 0 --seed 7");
    pty.sit_down(["Mum, Mia", "0", "1", "drawn"]);
    pty.wait_for("press Space");
    pty.press(" ", &["press Space"]);
    // Repeats pile up like this whenever the program is busy, so no clock is raced.
    for _ in 0..8 {
        pty.send("   ");
        thread::sleep(Duration::from_millis(20));
    }
    pty.press("?", &["takes back the last throw"]);
    assert_eq!(kept_throws(&home), 1);
    pty.press("undo\n", &["Undone: Mum takes back 5 4 4 1 2"]);
    pty.press("u", &["no throw to undo"]);
    pty.press("rename Mum, Quentin\n", &["Quentin, press Space"]);
    pty.press("s", &["or help: s"]);
    pty.press("heet\n", &["Total"]);
    assert_eq!(kept_throws(&home), 0);
}

#[test]
fn names_with_no_commas_are_asked_about() {
    let players = |typed: &str| {
        let text = Home::new().run("table", &format!("{typed}\nundo\nq\n")).text();
        text.rsplit_once("playing? ").unwrap().1.trim().to_owned()
    };
    assert_eq!(players("Mum Dad Mia Leo\n"), "[Mum, Dad, Mia, Leo]");
    assert_eq!(players("Mum Dad and Mia\nyes"), "[Mum, Dad, Mia]");
    assert_eq!(players("Mary Jane\nno"), "[Mary Jane]");
    assert_eq!(players("Mary Jane, Bo"), "[Mary Jane, Bo]");
}

#[test]
fn an_older_unfinished_game_is_offered_beside_a_newer_one() {
    let home = Home::new();
    let mut pty = real_table(&home, "3");
    type_lines(&mut pty, &["6", "q"]);
    pty.succeeds();
    let mut pty = home.start("table");
    pty.answer("for a new game:", "");
    pty.sit_down(["Dad", "0", "", ""]);
    type_lines(&mut pty, &["11111", "q"]);
    pty.succeeds();
    let noon = std::time::UNIX_EPOCH + Duration::from_secs(1_000_036_800);
    home.kept().iter().for_each(|file| fs::File::open(file).unwrap().set_modified(noon).unwrap());

    let mut pty = home.script(23, "TZ=UTC mud-cli table");
    pty.wait_for("1. Dad. Round 1 of 3, Sun 9 Sep 2001, 12:00");
    pty.wait_for("2. Mum and Mia. Round 1 of 3");
    type_lines(&mut pty, &["3", "2"]);
    pty.wait_for("Mum   6");
}

#[test]
fn an_evening_is_tallied_and_remembered_and_a_record_is_announced() {
    let home = Home::new();
    let mut pty = real_table(&home, "1");
    // The first result is taken back, and must be counted once.
    type_lines(&mut pty, &["3", "2", "2", "undo", "4", "2", "yes"]);
    pty.wait_for("1 round. Mia starts.");
    assert!(!pty.written().contains("record"));
    type_lines(&mut pty, &["6", "5", "1", "5"]);
    pty.wait_for_prompt("[yes]");
    insta::assert_snapshot!(pty.text());

    let history = home.run("history --json", "").last_json();
    let column = |key| {
        history["players"].as_array().unwrap().iter().map(|p| p[key].clone()).collect::<Value>()
    };
    assert_eq!(
        [column("games"), column("wins"), column("best_turn")],
        [json!([2, 2]), json!([2, 0]), json!([6, 3])]
    );
}

#[test]
fn at_a_large_table_the_winner_stays_in_view() {
    let home = Home::new();
    let mut pty = home.start("table --pace 0 --dice 1");
    pty.sit_down(["12", "0", "1", "real"]);
    type_lines(&mut pty, &[&["6"][..], &["2"; 12]].concat());
    pty.wait_for_prompt("[yes]");
    assert!(pty.text().contains("Player 1 wins with 6 points!"), "{}", pty.text());
}

#[test]
fn dice_are_larger_in_a_large_window_and_show_their_sum() {
    let home = Home::new();
    let mut pty = home.script_in((120, 30), "mud-cli --throws - --rounds 1");
    type_lines(&mut pty, &["13446", "13546"]);
    pty.wait_for_prompt("throw 4 dice:");
    insta::assert_snapshot!(pty.text());
}

#[test]
fn at_40_columns_no_word_is_cut_or_broken() {
    let home = Home::new();
    let mut pty = home.script_in((40, 250), "mud-cli table --pace 0 --seed 7; mud-cli history");
    let lines =
        ["?", "Mum Grandfather", "", "1", "1", "real", "?", "9", "66666", "22222", "edit 1 mum"];
    type_lines(&mut pty, &[&lines[..], &["22222", "55555", "no"]].concat());
    pty.succeeds();
    let screen = pty.emulator.screen();
    assert!(
        (0..250).all(|row| !screen.row_wrapped(row)) && !pty.text().contains(".."),
        "{}",
        pty.text()
    );

    let mut pty = home.script_in((40, 50), "mud-cli simulate --games 3 --seed 1");
    pty.wait_for("     19.5000      7.7835     16.0647");

    let mut pty = home.script_in((40, 23), "mud-cli --manual --rounds 1 --pace 600");
    pty.wait_for_prompt("You, press Space to throw 5 dice.\n  ?: help\n  u: undo\n  q: quit");
}
