//! A game counts once in the history, as last corrected, however it is opened.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::family::type_lines;
use crate::home::{Home, Player};
use crate::keeping::{TYPED, type_throws};

/// Ann wins by a mistyped 30 to 5. Corrected, she has 0.
const GAME: [&str; 5] = ["66666", "22222", "11111", "22222", ""];
const CORRECTION: [&str; 3] = ["edit 1 Ann", "22222", ""];

/// Types some lines at a terminal, the last of which ends the program.
fn play(home: &Home, args: &str, lines: &[&str]) {
    let mut pty = home.start(&format!("{args} --pace 0"));
    type_lines(&mut pty, lines);
    pty.succeeds();
}

fn play_new(home: &Home, more_args: &str, lines: &[&str]) {
    play(home, &format!("--throws - --rounds 1 --players Ann,Bo {more_args}"), lines);
}

/// The games, and then Ann's wins and best turn.
fn counted(home: &Home, files: &str) -> Value {
    let history = home.run(&format!("history --json {files}"), "").last_json();
    let ann = history["players"].as_array().unwrap().iter().find(|it| it["name"] == "Ann").unwrap();
    json!([history["games"], ann["wins"], ann["best_turn"]])
}

fn finished(home: &Home) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.path("mud-cli/history")).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn a_finished_game_is_corrected_in_place_however_it_is_opened() {
    for way in ["--resume g", "--resume copy", "--resume HISTORY", "--throws g --record g"] {
        let home = Home::new();
        play_new(&home, "--record g", &GAME);
        fs::copy(home.path("g"), home.path("copy")).unwrap();
        let way = way.replace("HISTORY", finished(&home)[0].to_str().unwrap());
        if way.starts_with("--throws") {
            // Only an unfinished game goes on after --throws.
            fs::write(home.path("g"), home.read("g") + "undo\n").unwrap();
            play(&home, &way, &[&["22222"][..], &CORRECTION].concat());
        } else {
            play(&home, &way, &CORRECTION);
        }
        assert_eq!(counted(&home, ""), json!([1, 0, 0]), "{way}");
        assert_eq!(counted(&home, "copy g ./g copy"), json!([1, 0, 0]), "{way}");
        assert!(finished(&home).len() == 1 && home.kept().is_empty(), "{way}");
    }
}

#[test]
fn a_kept_game_that_is_finished_by_its_path_moves_to_the_history() {
    let home = Home::new();
    play_new(&home, "", &["66666", "q"]);
    play(&home, &format!("--resume {}", home.kept()[0].display()), &GAME[1..]);
    assert_eq!((counted(&home, ""), home.kept().len()), (json!([1, 1, 30]), 0));
}

#[test]
fn an_old_copy_is_brought_up_to_date_and_takes_nothing_back() {
    let home = Home::new();
    play_new(&home, "--record g", &["66666", "q"]);
    fs::copy(home.path("g"), home.path("copy")).unwrap();
    play(&home, "--resume", &[&GAME[1..4], &CORRECTION].concat());
    let run = home.run("--resume copy --json", "\n");
    assert!(run.err.contains("copy is brought up to date"), "{run:?}");
    assert_eq!(run.last_json()["totals"], json!([0, 5]));
    assert_eq!((counted(&home, ""), home.read("copy")), (json!([1, 0, 0]), home.read("g")));
}

#[test]
fn games_with_the_same_names_and_dice_are_still_two() {
    let home = Home::new();
    ["--record a", "--record b"].iter().for_each(|record| play_new(&home, record, &GAME));
    play(&home, "--resume a", &CORRECTION);
    assert_eq!([counted(&home, ""), counted(&home, "a b")], [json!([2, 1, 30]), json!([2, 1, 30])]);
}

#[test]
fn a_header_that_is_handed_out_begins_many_games() {
    let home = Home::new();
    play_new(&home, "--record a", &["q"]);
    fs::copy(home.path("a"), home.path("b")).unwrap();
    ["--resume a", "--resume b"].iter().for_each(|resume| play(&home, resume, &GAME));
    assert_eq!(counted(&home, "a b"), json!([2, 2, 30]));
}

#[test]
fn a_record_with_no_identity_counts_once_beside_its_copies() {
    let home = Home::new();
    let record = "mud-record 1\nrounds 1\nplayer Ann\nplayer Bo\nthrows\n".to_owned();
    fs::write(home.path("g"), record + &GAME.join("\n")).unwrap();
    home.run("--throws g --record copy", "").text();
    assert!(home.read("copy").ends_with("-94a6686e023b04b0\n"), "this tag must never change");
    assert_eq!(counted(&home, "g ./g g copy"), json!([1, 1, 30]));
    play(&home, "--resume copy", &CORRECTION);
    assert_eq!(
        [counted(&home, ""), counted(&home, "copy g")],
        [json!([1, 0, 0]), json!([1, 0, 0])]
    );
}

#[test]
fn a_program_that_only_looks_at_a_game_leaves_no_copy_of_it() {
    let home = Home::new();
    let mut first = type_throws(&home, TYPED, &["11111"]);
    play(&home, "--resume", &["q"]);
    type_lines(&mut first, &["22222", "22222", ""]);
    first.succeeds();
    home.run("--resume", "").assert_fails(1, "there is no unfinished game");
}

#[test]
fn a_copy_remembers_who_the_people_are() {
    let home = Home::new();
    home.run("--manual --rounds 3 --seed 7 --record g", "\nq\n").text();
    home.run("--throws g --record copy", "").assert_fails(1, "the throws end before");
    assert_eq!(home.read("copy"), home.read("g"));
    assert_eq!(home.run("--resume copy --json", "q\n").json().len(), 2, "it waits for a person");
}

#[test]
fn a_game_that_cannot_enter_the_history_is_reported_and_tried_again() {
    let home = Home::new();
    fs::create_dir(home.path("mud-cli")).unwrap();
    fs::write(home.path("mud-cli/history"), "in the way").unwrap();
    let mut pty = home.start_in(60, "--throws - --rounds 1 --players Ann,Bo --pace 0");
    type_lines(&mut pty, &GAME[..4]);
    pty.wait_for_prompt("or type undo:");
    assert!(pty.written().contains("cannot be added to the history"));
    fs::remove_file(home.path("mud-cli/history")).unwrap();
    type_lines(&mut pty, &[""]);
    pty.succeeds();
    assert_eq!(counted(&home, ""), json!([1, 1, 30]));
}

#[test]
fn a_record_that_another_program_has_renamed_in_is_not_written_past() {
    let home = Home::new();
    let mut first = type_throws(&home, &format!("{TYPED} --record g"), &["11111"]);
    play(&home, "--resume g", &["rename You, Ann", "q"]);
    let renamed = home.read("g");
    first.send("33333\n");
    assert_eq!((first.wait_for_exit().exit_code(), home.read("g")), (1, renamed));
    assert!(first.text().contains("another program has changed it"), "{}", first.text());
}

/// Version 0.1 wrote these. They must open in every later release: never edit them.
///
/// Ann played two games alike, and a third that she corrected from its record, `recorded-v1.mud`.
/// Cy corrected one through its file in the history. That release kept each correction as a game.
#[test]
fn the_released_history_opens_with_no_game_lost_or_doubled() {
    let (home, samples) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/samples"));
    let copy = format!(
        "mkdir mud-cli; cp -R '{samples}/history-v1' mud-cli/history; cp '{samples}/recorded-v1.mud' g"
    );
    home.script(23, &copy).succeeds();
    assert_eq!((finished(&home).len(), counted(&home, "")), (6, json!([4, 2, 30])));

    play(&home, "--resume g", &["edit 1 Ann", "66666", "66666", "22222", ""]);
    assert_eq!(counted(&home, ""), json!([4, 3, 60]));
    let is_twin = |path: &PathBuf| !fs::read_to_string(path).unwrap().contains(" record ");
    let has_ann = |path: &PathBuf| fs::read_to_string(path).unwrap().contains("player Ann");
    let twin = finished(&home).into_iter().filter(is_twin).find(has_ann).unwrap();
    play(&home, &format!("--resume {}", twin.display()), &CORRECTION);
    assert_eq!(counted(&home, ""), json!([4, 2, 60]));
}
