//! Games that are kept, and `--resume`.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use mud_play::Session;
use serde_json::json;
use test_terminal::{Pty, Signal};

use crate::home::{Home, Player};
use crate::run::without_identity;

/// Written by the first release that kept games. It must open in every later one: never edit it.
const SAMPLE: &str = include_str!("samples/kept-v1.mud");
pub const TYPED: &str = "--throws - --rounds 1 --pace 0";

/// Starts the program, types throws that stick no dice, and waits for the next prompt.
pub fn type_throws(home: &Home, args: &str, throws: &[&str]) -> Pty {
    let mut pty = home.start(args);
    pty.wait_for_prompt("undo or q):");
    for throw in throws {
        pty.press(&format!("{throw}\n"), &["throw 5 dice:"]);
    }
    pty
}

fn kill(mut pty: Pty) {
    pty.signal(Signal::KILL);
    pty.wait_for_exit();
}

/// The first player's total in the newest game, which is then played to its end.
fn finish_newest(home: &Home) -> serde_json::Value {
    home.run("--resume --json", "22222\n22222\n").last_json()["totals"][0].clone()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn the_released_kept_game_still_opens() {
    let home = Home::new();
    fs::create_dir(home.path("mud-cli")).unwrap();
    fs::write(home.path("mud-cli/1-0.mud"), SAMPLE).unwrap();
    let mut pty = home.start("--resume");
    pty.wait_for("Computer scores 8, for a total of 8.");
    pty.wait_for_prompt("undo or q):");
    let kept = fs::read_to_string(&home.kept()[0]).unwrap();
    assert_eq!(without_identity(&kept), format!("{SAMPLE}4\n4\n5\n"));

    fs::write(home.path("newer"), SAMPLE.replace("mud-play 1", "mud-play 2")).unwrap();
    home.run("--resume newer", "").assert_fails(1, "may be newer");
}

#[test]
fn who_throws_survives_a_spreadsheet() {
    let home = Home::new();
    let resume = |text: String| {
        fs::write(home.path("g"), text).unwrap();
        home.run("--resume g --json", "22222\n\nq\n").text()
    };
    let clean = resume(SAMPLE.into());
    assert!(clean.contains(r#""event":"end""#), "{clean}");
    let forms: [fn(&str) -> String; 4] = [
        |line| format!("{line};;;"),
        |line| format!("\"{line}\",,"),
        |line| line.replace(' ', ","),
        |line| if line.starts_with("player") { line.into() } else { line.to_uppercase() },
    ];
    for form in forms {
        assert_eq!(resume(SAMPLE.lines().map(|line| form(line) + "\r\n").collect()), clean);
    }
}

#[test]
fn typed_throws_are_kept_without_being_asked() {
    let home = Home::new();
    let mut pty = type_throws(&home, TYPED, &["11111", "33333"]);
    pty.send("q\n");
    pty.succeeds();
    assert!(pty.text().ends_with("To carry on: mud-cli --resume"));
    assert_eq!(finish_newest(&home), 20);

    fs::write(home.path("list"), "11111\n").unwrap();
    kill(type_throws(&home, "--throws list --rounds 1 --pace 0", &["66666"]));
    assert_eq!((finish_newest(&home), home.read("list")), (json!(35), "11111\n".into()));
    home.run("--resume", "").assert_fails(1, "there is no unfinished game");
}

#[test]
fn a_killed_game_by_key_goes_on_with_the_same_dice_and_its_record() {
    let home = Home::new();
    let mut pty = home.start("--manual --rounds 3 --seed 7 --pace 0 --record g");
    pty.wait_for("press Space");
    " x x x ".chars().for_each(|key| pty.press(&key.to_string(), &["press Space"]));
    kill(pty);
    // As if the kill had come between keeping a throw and recording it.
    let record = home.read("g");
    fs::write(home.path("g"), record.trim_end().rsplit_once('\n').unwrap().0).unwrap();

    let mut pty = home.start("--resume");
    pty.throw_to_the_end();
    pty.succeeds();
    assert!(pty.text().contains("You win with 41 points!") && home.kept().is_empty());
    assert_eq!(home.run("--throws g --json", "").last_json()["totals"], json!([41, 17]));
}

/// As `examples/mud_resume.rs` does.
#[test]
fn the_library_resumes_a_kept_game_with_the_same_dice() {
    let home = Home::new();
    let mut pty = home.start("--manual --rounds 2 --pace 0");
    pty.wait_for("press Space");
    pty.press(" ", &["press Space"]);
    kill(pty);

    let mut session: Session = fs::read_to_string(&home.kept()[0]).unwrap().parse().unwrap();
    assert!(session.events().len() == 1 && !session.state().is_finished());
    while session.draw().is_some() {}
    let events = home.run("--resume --json", &"\n".repeat(999)).json();
    let thrown = events.iter().filter_map(|event| event["faces"].as_array());
    let lines = thrown.map(|faces| faces.iter().map(|face| face.to_string()).collect::<Vec<_>>());
    assert!(lines.map(|faces| faces.join(" ")).eq(session.steps().map(|step| step.to_string())));
}

#[test]
fn a_data_folder_that_cannot_be_read_is_named_with_the_cause() {
    let home = Home::new();
    std::os::unix::fs::symlink("mud-cli", home.path("mud-cli")).unwrap();
    home.run("--resume", "").assert_fails(1, "mud-cli: Too many levels of symbolic links");
    fs::remove_file(home.path("mud-cli")).unwrap();
    fs::write(home.path("mud-cli"), "").unwrap();
    home.run("--resume", "").assert_fails(1, "mud-cli: not a directory");
}

#[test]
fn the_suggested_command_carries_a_seeded_game_on() {
    let home = Home::new();
    let mut pty = home.start("--seed 7 --rounds 2 --pace 600 --record=\"-Bo's game.mud\"");
    pty.wait_for("q: quit");
    pty.send("q");
    pty.succeeds();
    let command = pty.text().rsplit_once("To carry on: ").unwrap().1.to_owned();
    home.script(23, &format!("{command} --pace 0")).succeeds();

    home.run("--seed 7 --rounds 2 --record whole", "").text();
    assert_eq!(
        without_identity(&home.read("-Bo's game.mud")),
        without_identity(&home.read("whole"))
    );
    assert!(home.kept().is_empty());
}

#[test]
fn a_record_is_carried_on_as_it_was_being_played() {
    let home = Home::new();
    for carry_on in ["--resume g", "--throws g --record g --pace 0"] {
        // The seed only picks who starts, so it must not be taken for the dice.
        kill(type_throws(
            &home,
            "--throws - --rounds 1 --first random --seed 1 --record g --pace 0",
            &[],
        ));
        kill(type_throws(&home, carry_on, &["11111"]));
        // As an editor might leave it.
        let saved = home.read("g");
        fs::write(home.path("g"), saved.trim_end()).unwrap();

        let mut pty = type_throws(&home, carry_on, &["22222"]);
        pty.answer("throw 5 dice:", "55555");
        pty.answer("or type undo:", "");
        pty.succeeds();
        assert_eq!(home.read("g"), saved + "2 2 2 2 2\n5 5 5 5 5\n");
        home.run("--resume", "").assert_fails(1, "there is no unfinished game");
        fs::remove_file(home.path("g")).unwrap();
    }
}

#[test]
fn the_last_throw_can_be_undone_and_json_ends_only_once() {
    let home = Home::new();
    let mut pty = home.script(23, &format!("mud-cli {TYPED} --players Ann --json > events"));
    pty.answer("undo or q):", "22222");
    pty.answer("or type undo:", "undo");
    pty.answer("throw 5 dice:", "11111");
    pty.answer("throw 5 dice:", "22222");
    pty.answer("or type undo:", "");
    pty.succeeds();
    assert_eq!(home.read("events").matches("\"end\"").count(), 1);
    assert!(home.read("events").ends_with("\"totals\":[5],\"winners\":[0]}\n"));
    assert!(!home.path("mud-cli").exists(), "output that is not a terminal leaves no files");
}

#[test]
fn two_programs_on_one_game_lose_no_throws() {
    let home = Home::new();
    let mut first = type_throws(&home, TYPED, &["11111"]);
    let second = type_throws(&home, "--resume", &["33333"]);
    first.press("66666\n", &["throw 5 dice:"]);
    [second, first].into_iter().for_each(kill);
    assert_eq!([finish_newest(&home), finish_newest(&home)], [35, 20]);
}

#[test]
fn the_newest_game_is_found_whatever_the_clock_or_the_folder_holds() {
    let home = Home::new();
    kill(type_throws(&home, TYPED, &["11111"]));
    let ahead = SystemTime::now() + Duration::from_secs(3_600);
    File::open(&home.kept()[0]).unwrap().set_modified(ahead).unwrap();
    kill(type_throws(&home, TYPED, &["33333"]));

    let odd =
        "cd mud-cli; mkfifo 7-pipe.mud; mkdir 8-folder.mud; echo x > 9-junk.mud; echo > notes";
    home.script(23, odd).succeeds();
    assert_eq!([finish_newest(&home), finish_newest(&home)], [15, 5]);
    home.run("--resume", "").assert_fails(1, "9-junk.mud");
    assert_eq!(home.kept().len(), 4);
}

#[test]
fn what_is_kept_is_private_unless_its_owner_says_otherwise() {
    let home = Home::new();
    let mut pty = type_throws(&home, TYPED, &["11111"]);
    assert_eq!((mode(&home.path("mud-cli")), mode(&home.kept()[0])), (0o700, 0o600));
    fs::set_permissions(&home.kept()[0], Permissions::from_mode(0o640)).unwrap();
    pty.press("11111\n", &["throw 5 dice:"]);
    assert_eq!(home.kept().iter().map(|file| mode(file)).collect::<Vec<_>>(), [0o640]);
}

#[test]
fn a_failed_save_is_reported_and_tried_again() {
    for (is_mended, next, total) in [(true, "33333\nq\n", 20), (true, "q\n", 5), (false, "q\n", 0)]
    {
        let home = Home::new();
        fs::write(home.path("mud-cli"), "in the way").unwrap();
        let mut pty = type_throws(&home, TYPED, &["11111"]);
        pty.wait_for("The game cannot be kept");
        if is_mended {
            fs::remove_file(home.path("mud-cli")).unwrap();
        }
        pty.send(next);
        assert_eq!(pty.wait_for_exit().success(), is_mended);
        if is_mended {
            assert_eq!(finish_newest(&home), total);
        }
    }
}

#[test]
fn a_record_that_another_program_changes_is_left_alone_and_the_throw_is_kept() {
    let home = Home::new();
    let mut pty = type_throws(&home, &format!("{TYPED} --record g"), &[]);
    fs::write(home.path("g"), "theirs").unwrap();
    pty.send("11111\n");
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    assert_eq!((finish_newest(&home), home.read("g")), (json!(5), "theirs".into()));
}

#[test]
fn a_record_that_runs_out_of_room_holds_whole_throws() {
    let home = Home::new();
    let mut pty =
        home.script(23, "ulimit -f 1; mud-cli --rounds 99 --seed 7 --dice 32 --json --record g");
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    assert!(home.read("g").ends_with('\n'));
    let whole = home.run("--rounds 99 --seed 7 --dice 32 --json", "").text();
    assert_eq!(home.run("--resume g --json", "").text(), whole);
}

#[test]
fn a_record_that_has_lost_its_throws_or_everything_is_made_whole() {
    for keeps_header in [true, false] {
        let home = Home::new();
        kill(type_throws(&home, &format!("{TYPED} --record g"), &["11111"]));
        let header = home.read("g").replace("1 1 1 1 1\n", "");
        fs::write(home.path("g"), if keeps_header { &header } else { "" }).unwrap();
        assert_eq!(finish_newest(&home), 5);
        assert_eq!(home.read("g"), header + "1 1 1 1 1\n2 2 2 2 2\n2 2 2 2 2\n");
    }
}

#[test]
fn finishing_a_game_from_its_record_leaves_no_kept_copy() {
    let home = Home::new();
    kill(type_throws(&home, TYPED, &["11111"]));
    kill(type_throws(&home, &format!("{TYPED} --record g"), &["11111"]));
    home.run("--resume g", "22222\n22222\n").text();
    let kept: Vec<String> = home.kept().iter().flat_map(fs::read_to_string).collect();
    assert!(kept.len() == 1 && !kept[0].contains(" record "), "{kept:?}");
}

#[test]
fn a_kept_game_and_its_record_are_joined_only_if_one_carries_the_other_on() {
    for (recorded, total, is_joined) in
        [("1 1 1 1 1\n3 3 3 3 3\n", 20, true), ("6 6 6 6 6\n", 5, false)]
    {
        let home = Home::new();
        kill(type_throws(&home, &format!("{TYPED} --record g"), &["11111"]));
        let edited = home.read("g").replace("1 1 1 1 1\n", recorded);
        fs::write(home.path("g"), &edited).unwrap();
        assert_eq!(finish_newest(&home), total);
        assert_eq!(home.read("g") != edited, is_joined);
    }
}

#[test]
fn a_record_that_went_another_way_does_not_replace_the_kept_game() {
    let home = Home::new();
    kill(type_throws(&home, &format!("{TYPED} --record g"), &["11111"]));
    fs::write(home.path("g"), home.read("g").replace("1 1 1 1 1", "6 6 6 6 6")).unwrap();
    home.run("--resume g", "22222\n22222\n").text();
    assert_eq!(finish_newest(&home), 5);
}

#[test]
fn a_game_that_is_not_kept_says_so() {
    let run = Home::new().run("--manual --rounds 3 --seed 7", "\nq\n");
    assert!(run.err.contains("The game is not kept"), "{}", run.err);
}
