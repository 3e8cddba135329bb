//! Outside bots, as shell scripts, and tournaments.

use std::fs;

use serde_json::{Value, json};
use test_terminal::Signal;

use crate::home::{Home, Run};

/// It goes straight on, and keeps what it reads.
const STEADY: &str = r#"while read -r state; do
    echo "$state" >> seen
    case $state in *'"running"'*) echo ;; esac
done"#;

fn duel(home: &Home, script: &str, flags: &str) -> Run {
    home.write("my bot.sh", script);
    let mut command =
        home.command(&format!("simulate --worms bot,rival --seed 7 --threads 1 {flags}"));
    Run::of(command.args(["--json", "--bot", "sh 'my bot.sh'"]).output().unwrap())
}

/// A process that is killed takes a moment to end, so this waits, though not for as long as the
/// tests' processes would live. An orphan may stay a zombie, which only Linux's `/proc` tells apart.
fn has_ended(home: &Home, file: &str) -> bool {
    let id = home.read(file).trim().to_owned();
    (0..3000).any(|tries| {
        std::thread::sleep(std::time::Duration::from_millis(tries.min(10)));
        let probe = std::process::Command::new("sh").args(["-c", "kill -0 $0", &id]).output();
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        !probe.unwrap().status.success() || stat.contains(") Z ")
    })
}

#[test]
fn a_bot_reads_what_pipe_prints_with_its_worm_and_without_the_seed() {
    let home = Home::new();
    assert_eq!(duel(&home, STEADY, "--games 2 --record games").errors, "");
    let replays =
        ["7", "8"].map(|seed| home.run(&format!("replay games/{seed}.nibbles --json"), "").out);
    let expected = replays
        .concat()
        .replace(r#""seed":"7""#, r#""you":0,"time_ms":1000"#)
        .replace(r#""seed":"8""#, r#""you":0,"time_ms":1000"#);
    assert_eq!(home.read("seen"), expected);
}

#[test]
fn a_bot_that_fails_loses_that_game_and_is_told_why() {
    let failures = [
        ("exit 3", "exited (exit status: 3)"),
        ("read state; echo; exec sleep 99", "was late: it gave no answer in 50 ms"),
        (
            "read state; printf 'jump\\033[2J\\n'; exec sleep 99",
            r#"answered nonsense: "jump\u{1b}[2J" is not"#,
        ),
        ("exec yes ''", "flooded its output: it wrote more than one line"),
        ("exec cat /dev/zero", "flooded its output: a line passed 64 KiB"),
    ];
    for (script, reason) in failures {
        let time = if reason.contains("late") { 50 } else { 30_000 };
        let run = duel(&Home::new(), script, &format!("--games 2 --bot-time {time} --wrap"));
        let totals = run.json().remove(0);
        assert_eq!((&totals["wins"], &totals["forfeits"]), (&json!([0, 2]), &json!([2, 0])));
        let cause = ["exited", "late"].into_iter().find(|it| reason.contains(it));
        let row = &totals["forfeit_causes"][0];
        assert_eq!(row["cause"], cause.unwrap_or("protocol"));
        assert_eq!((&row["games"], &row["seed"]), (&json!(2), &json!("7")));
        for (line, seed) in run.errors.lines().zip([7, 8]) {
            let (when, what) = line.split_once(": ").unwrap();
            assert!(when.starts_with(&format!("Seed {seed} is lost at tick ")), "{line}");
            assert!(what.starts_with(&format!("bot (sh 'my bot.sh') {reason}")), "{line}");
        }
        assert!(run.errors.lines().count() == 2 && !run.errors.contains('\x1b'));
    }
}

#[test]
fn a_bot_is_told_of_a_timeout_or_a_forfeit_in_a_state_that_needs_no_answer() {
    let last_state = |flags: &str| {
        let home = Home::new();
        home.write("steady", STEADY);
        let mut command = home.command("simulate --games 2 --seed 7 --threads 1 --json");
        command.args(["--bot", "sh steady"]).args(flags.split(' '));
        assert_eq!(Run::of(command.output().unwrap()).json()[0]["forfeits"][0], 0);
        let state: Value = home.read("seen").lines().last().unwrap().parse().unwrap();
        json!(["status", "tick", "timed_out", "winners", "forfeited"].map(|field| &state[field]))
    };
    assert_eq!(last_state("--worms bot --max-ticks 2"), json!(["over", 2, true, null, null]));
    assert_eq!(last_state("--worms bot,rival --max-ticks 2"), json!(["over", 2, true, [], null]));
    assert_eq!(last_state("--worms bot,bot --bot false"), json!(["over", 0, null, [0], [1]]));
}

#[test]
fn a_bot_that_fails_in_front_of_a_wall_has_forfeited_and_not_crashed() {
    let home = Home::new();
    home.write("bot", "for tick in 1 2 3 4 5 6 7 8 9; do read state; echo; done; read state");
    let mut command = home.command("simulate --games 1 --seed 7 --worms bot --record games --json");
    let totals = Run::of(command.args(["--bot", "sh bot"]).output().unwrap()).json().remove(0);
    assert_eq!(json!(["crashed", "forfeited", "ticks"].map(|it| &totals[it])), json!([0, 1, 9]));
    assert_eq!(
        home.run("replay games/7.nibbles --verify", "").out,
        "Verified: seed 7, 9 ticks, score 0, forfeited by worm 1.\n"
    );
}

#[test]
fn a_bot_has_time_to_save_and_may_say_goodbye() {
    let home = Home::new();
    let script = format!("{STEADY}; echo; echo bye; sleep 0.5; echo $$ >> saved");
    assert_eq!(duel(&home, &script, "--games 3").errors, "");
    assert_eq!(home.read("saved").lines().count(), 1, "one process played every game");

    fs::remove_file(home.path().join("seen")).unwrap();
    let command = "PATH=/usr/bin:/bin exec \"$GAME\" --worms you,bot --bot \"sh 'my bot.sh'\"";
    let mut pty = home.shell(command, (80, 23));
    pty.wait_until("a state", |_| home.path().join("seen").exists().then_some(()));
    pty.send("\x03");
    pty.wait_for_exit();
    assert_eq!(home.read("saved").lines().count(), 2);
}

#[test]
fn a_fresh_seed_is_too_long_for_a_bot_to_search_for() {
    let run = Home::new().run("simulate --games 1 --worms bot --bot true --json", "");
    // One run in 18 billion fails.
    assert!(run.json()[0]["seed"].as_str().unwrap().len() > 9);
}

#[test]
fn a_bot_may_end_with_each_game() {
    let once =
        r#"while read -r state; do case $state in *'"running"'*) echo ;; *) exit ;; esac; done"#;
    assert_eq!(duel(&Home::new(), once, "--games 3").errors, "");
}

#[test]
fn the_time_that_a_bot_takes_after_a_game_does_not_make_it_late_for_the_next() {
    let slow =
        r#"while read -r it; do case $it in *'"running"'*) echo ;; *) sleep 1.3 ;; esac; done"#;
    assert_eq!(duel(&Home::new(), slow, "--games 2").errors, "");
}

#[test]
fn a_chatty_bot_does_not_block_and_its_first_and_last_words_are_shown_as_text() {
    let script = format!("printf 'first\\033c\\n' >&2; seq 200000 >&2; {STEADY}");
    let run = duel(&Home::new(), &script, "--games 1");
    let lines: Vec<&str> = run.errors.lines().collect();
    assert!(lines[0].ends_with(": first?c") && lines[1200].ends_with(": 200000"));
    assert_eq!((lines[1000], lines.len()), ("bot: (198,801 lines left out)", 1201));
}

#[test]
fn no_child_outlives_a_run_or_a_signal() {
    let home = Home::new();
    let script = format!("sleep 99 & echo $! > grandchild; echo $$ > child; {STEADY}; wait");
    duel(&home, &script, "--games 1");
    assert!(has_ended(&home, "child") && has_ended(&home, "grandchild"));

    for task in ["simulate --games 99999999 --threads 1", "0.05 --wrap"] {
        fs::remove_file(home.path().join("seen")).unwrap();
        let command = format!(
            "PATH=/usr/bin:/bin exec \"$GAME\" {task} --worms bot --bot \"sh 'my bot.sh'\""
        );
        let mut pty = home.shell(&command, (80, 23));
        pty.wait_until("a state", |_| home.path().join("seen").exists().then_some(()));
        pty.signal(Signal::TERM);
        pty.wait_for_exit();
        assert!(has_ended(&home, "child") && has_ended(&home, "grandchild"), "{task}");
    }
}

#[test]
fn on_the_screen_a_silent_bot_delays_nothing_and_resuming_needs_it_named_again() {
    let home = Home::new();
    let mut pty = home.play("0.05 --wrap --seed 7 --worms you,bot --bot '/bin/sleep 99'");
    pty.wait_for("Seed");
    pty.send("\x1b[C");
    pty.wait_for("bot was late");
    pty.send("q");
    pty.wait_for_exit();
    assert!(!fs::read_to_string(&home.stored("saves")[0]).unwrap().contains("sleep"));
    assert_eq!(home.run("--resume", "").code, Some(2));

    let mut pty = home.play("--resume --bot '/bin/sh -c \"echo oh no >&2\"'");
    pty.wait_for("bot failed, and so lost.");
    pty.send("\x03");
    pty.wait_for_exit();
    assert!(pty.screen().contains(": oh no\nSeed 7 is lost: bot"), "{}", pty.screen());
}

#[test]
fn on_the_screen_a_bot_is_told_the_time_of_a_step_and_each_change_in_it() {
    let home = Home::new();
    home.write("steady", STEADY);
    let game = "0.05 --speed-up --size 5x5 --foods 22 --worms bot --bot '/bin/sh steady'";
    let mut pty = home.play(game);
    let seen = || fs::read_to_string(home.path().join("seen")).unwrap_or_default();
    pty.wait_until("the end", |_| seen().contains("\"over\"").then_some(()));
    let mut time = Value::Null;
    for state in seen().lines().filter_map(|line| line.parse::<Value>().ok()) {
        time = state.get("time_ms").cloned().unwrap_or(time);
        assert_eq!(time, 50 * (100 - state["worms"][0]["eaten"].as_u64().unwrap()) / 100);
    }
    assert_eq!(time, 49);
}

#[test]
fn a_tournament_does_not_depend_on_the_threads() {
    let home = Home::new();
    home.write("steady", STEADY);
    let play = |flags: &str| {
        let mut command = home.command(&format!(
            "tournament --entrants greedy,bot,rival --games 4 --seed 7 --size 9x9 {flags}"
        ));
        Run::of(command.args(["--bot", "sh steady"]).output().unwrap())
    };
    let totals = play("--json --threads 1 --record games").json();
    assert_eq!(totals, play("--json --threads 3").json());
    assert_eq!(totals[0]["entrants"], json!(["greedy", "bot", "rival"]));
    let count =
        |table: &str, row: usize, column: usize| totals[0][table][row][column].as_u64().unwrap();
    assert_eq!(count("wins", 0, 2) + count("wins", 2, 0) + count("draws", 0, 2), 8);
    assert!(totals[0]["ratings"][2].as_f64() > totals[0]["ratings"][1].as_f64());
    assert_eq!(fs::read_dir(home.path().join("games")).unwrap().count(), 24 + 1);
    assert!(play("").out.ends_with("bot is sh steady\n"));
}
