//! Throws from files and pipes, and `--record`.

use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::run::{run_in, run_with, without_identity};

/// One classic round, which ends 16 to 20.
const THROWS: &str = "1 3 5 4 4\n6,6,1,3\n2255\n13466\n2 2 2 5 5\n";

fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn throws_are_read_as_people_save_them() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", THROWS.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let files: [Vec<u8>; 7] = [
        THROWS.into(),
        THROWS.trim_end().into(),
        THROWS.replace('\n', "\r").into(),
        format!("\u{feff}\n{}", THROWS.replace('\n', "  # nice \r\n\r\n")).into(),
        [b"# Zo\xeb's game\n", THROWS.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in files {
        let from_file =
            run_in(folder_with("t", &file).path(), "--rounds 1 --throws t --json", "").json();
        assert_eq!(
            from_file[0],
            json!({"event": "start", "seed": null, "players": ["You", "Computer"]})
        );
        assert_eq!(from_file[6], json!({"event": "end", "totals": [16, 20], "winners": [1]}));
        assert_eq!(run_with("--rounds 1 --throws - --json", file).json(), from_file);
    }
}

#[test]
fn a_record_from_a_spreadsheet_is_the_same_game() {
    let record =
        "mud-record 1,,,,\nrounds 1,,,,\nplayer Ann,,,,\n\"player Bo, Jr\",,,,\nthrows,,,,\n";
    let events =
        run_with("--throws - --json", format!("{record}1-3-4-6-6\n2,2,2,2,2\n55555")).json();
    assert_eq!(events[0]["players"], json!(["Ann", "Bo, Jr"]));
    assert_eq!(events[4]["totals"], json!([20, 0]));
}

#[test]
fn a_bad_line_is_named_with_the_dice_expected() {
    let cases: [(&[u8], &str); 9] = [
        (b"abc", "line 1: \"abc\" is not a face from 1 to 6; expected 5 dice"),
        (b"13544\n\n# hm\n6 6 1\n", "line 4: that is 3 dice; expected 4 dice from You in round 1"),
        (b"13544\n6 6 1 7\n", "line 2: \"7\" is not a face from 1 to 6; expected 4 dice"),
        (b"13544\n6 6 \xff\n", "line 2: the line is not valid UTF-8; expected 4 dice"),
        (
            b"22225\n22221\n",
            "line 3: the throws end before the game does; expected 1 die from Computer",
        ),
        (b"", "line 1: the throws end before the game does; expected 5 dice"),
        (b"22222\n22222\n1\n", "line 3: that throw is one too many; expected 0 dice"),
        (b"undo\n", "line 1: there is no throw to undo"),
        (&[b'1'; 70_000], "line 1: the line is too long: the limit is 64 KiB; expected 5 dice"),
    ];
    for (input, message) in cases {
        let run = run_with("--rounds 1 --throws - --json", input);
        run.assert_fails(1, &format!("standard input, {message}"));
        assert!(!run.out.contains("\"end\""));
    }
}

#[test]
fn throws_are_never_taken_as_the_number_of_rounds() {
    run_with("--throws -", format!("1\n{THROWS}")).assert_fails(2, "give --rounds or --target");
    run_in(folder_with("t", THROWS).path(), "--throws t", "1\n").assert_fails(2, "give --rounds");
}

#[test]
fn undo_takes_back_even_the_last_throw() {
    let events =
        run_with("--rounds 1 --throws - --json", format!("{THROWS}undo\nUNDO\n22222")).json();
    assert_eq!(
        events[7],
        json!({"event": "undo", "round": 1, "player": 1, "faces": [1, 3, 4, 6, 6], "turn_score": 0, "total": 0})
    );
    assert_eq!(events[9..], [json!({"event": "end", "totals": [16, 0], "winners": [0]})]);
}

#[test]
fn an_undone_round_leaves_no_trace_in_the_result() {
    let result = |throws: String| {
        let text = run_with("--rounds 2 --throws -", throws).text();
        text[text.find("== Final").unwrap()..].to_owned()
    };
    let undone = format!("66666\n22222\n22222\nundo\nundo\nundo\n{THROWS}{THROWS}");
    assert_eq!(result(undone), result(THROWS.repeat(2)));
}

#[test]
fn a_record_plays_the_same_game_without_any_flags() {
    let folder = tempdir().unwrap();
    let flags =
        "--target 60 --players Ann,花子,#3 --dice 7 --stuck 1,6 --scoring free --first random";
    let game = run_in(folder.path(), &format!("{flags} --record g"), "").text();
    assert_eq!(run_in(folder.path(), "--throws g --record copy", "").text(), game);
    assert_eq!(run_in(folder.path(), &format!("--throws g {flags}"), "").text(), game);
    assert_eq!(run_with("--throws -", read(&folder, "g")).text(), game);
    assert_eq!(read(&folder, "copy"), read(&folder, "g"));
}

#[test]
fn a_record_holds_every_throw_accepted_before_a_failure() {
    let folder = folder_with("g", "");
    let run = run_in(folder.path(), "--rounds 1 --throws - --record g", "13544\n1111\nundo\n9");
    run.assert_fails(1, "line 4");
    assert_eq!(
        without_identity(&read(&folder, "g")),
        "mud-record 1\nrounds 1\ndice 5\nstuck 2 5\nscoring clean\nplayer You\nplayer Computer\n\
         first 1\nthrows\n1 3 5 4 4\n1 1 1 1\nundo\n"
    );
}

#[test]
fn another_game_is_never_overwritten() {
    let folder = folder_with("old", THROWS);
    fs::write(folder.path().join("other"), THROWS).unwrap();
    for args in ["--rounds 1", "", "--rounds 1 --throws other", "--rounds 1 --throws -"] {
        run_in(folder.path(), &format!("{args} --record old"), THROWS)
            .assert_fails(1, "already exists");
    }
    run_in(folder.path(), "--record old", "").assert_fails(1, "--resume old");
    run_in(folder.path(), "--resume old", "").assert_fails(1, "--throws old and --rounds");
    run_in(folder.path(), "--rounds 1 --throws old --record ./old", "").text();
    assert_eq!(read(&folder, "old"), THROWS);

    run_in(folder.path(), "--record new", "0\n").assert_fails(2, "no game");
    assert!(!folder.path().join("new").exists());
}

#[test]
fn a_flag_may_not_contradict_the_record() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "--rounds 1 --seed 7 --record g", "").text();
    for flag in [
        "--rounds 2",
        "--target 9",
        "--dice 4",
        "--stuck 2",
        "--scoring free",
        "--players Ann,Bo",
        "--first computer",
        "--seed 8",
    ] {
        let name = flag.split(' ').next().unwrap();
        run_in(folder.path(), &format!("--throws g {flag}"), "")
            .assert_fails(2, &format!("{name} differs"));
    }
}

#[test]
fn an_unreadable_record_is_named_as_such() {
    run_with("--throws -", "mud-record 3\n")
        .assert_fails(1, "line 1: this record has format version 3");
    run_with("--throws -", "mud-record 1\nrounds 1\nplayer A\nthrows 11111\n22222")
        .assert_fails(1, "line 4: throws takes a line of its own");
    run_with("--throws -", "mud-record 1\nrounds 1\n").assert_fails(1, "cut off");
    run_in(tempdir().unwrap().path(), "--throws gone", "").assert_fails(1, "cannot read gone");
}

#[test]
fn a_name_from_a_file_is_neutralised() {
    let record = "mud-record 1\nrounds 1\nplayer \u{1b}]0;x\u{7}\nthrows\n22222\n";
    assert!(run_with("--throws -", record).text().contains("?]0;x? wins"));
}
