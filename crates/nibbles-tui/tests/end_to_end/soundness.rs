//! No slip of a bot, and no signal, gives a wrong table.

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant, SystemTime},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::home::{Home, Run};

/// It goes round in a square. Its argument names a slip.
const BOT: &str = r#"while read -r state; do
    case $state in *'"you"'*) tick=0; echo >> began ;; esac
    case $1,$tick,$state in
        late,1,*) exec sleep 99 ;;
        exits,3,*) exit 3 ;;
        nonsense,3,*) echo jump ;;
        *'"running"'*)
            case $((tick % 4)) in 0) way=up ;; 1) way=right ;; 2) way=down ;; 3) way=left ;; esac
            case $1 in slow) sleep 0.01 ;; twice) echo $way ;; esac
            echo $way; tick=$((tick + 1)) ;;
        answers-the-end,*) echo up ;;
        answers-the-end-slowly,*) sleep 0.02; echo up ;;
        answers-the-end-and-exits,*) echo up; exit ;;
        answers-a-timeout,*timed_out*) echo up ;;
        chats,*) echo good game ;;
    esac
done
case $1 in saves) sleep 0.1; echo > saved ;; esac"#;

const HARMLESS: [&str; 3] = ["none", "saves", "chats"];
const FATAL: [&str; 7] = [
    "answers-the-end",
    "answers-the-end-slowly",
    "answers-the-end-and-exits",
    "twice",
    "exits",
    "nonsense",
    "late",
];
const TOURNAMENT: &str =
    "tournament --entrants greedy,bot,rival --size 9x9 --goal 2 --max-ticks 14";

fn start(home: &Home, slip: &str, flags: &str) -> Child {
    home.write("bot", BOT);
    let time = if slip == "late" { 20 } else { 30_000 };
    let time =
        if flags.contains("--bot-time") { String::new() } else { format!("--bot-time {time}") };
    let mut command = home.command(&format!("{TOURNAMENT} {time} {flags}"));
    command.args(["--bot", &format!("sh bot {slip}")]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Run {
    Run::of(child.wait_with_output().unwrap())
}

fn table(slip: &str, flags: &str) -> Value {
    finish(start(&Home::new(), slip, &format!("--seed 1 --json {flags}"))).json().remove(0)
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn games_begun(home: &Home) -> usize {
    fs::read(home.path().join("began")).map_or(0, |lines| lines.len())
}

fn wait_for_games(home: &Home, games: usize) {
    assert!((0..30_000).any(|_| (sleep(Duration::from_millis(1)), games_begun(home) >= games).1));
}

#[test]
fn a_stray_line_forfeits_just_the_games_in_which_it_was_written() {
    let honest = table("none", "--games 3");
    assert_eq!(honest["forfeits"], json!([0, 0, 0]));
    assert_eq!(table("chats", "--games 3"), honest, "that is no answer, so it steers nothing");
    for slip in &FATAL[..4] {
        let table = table(slip, "--games 3 --threads 2");
        assert_eq!(
            (&table["forfeits"], &table["wins"][1]),
            (&json!([0, 12, 0]), &json!([0, 0, 0]))
        );
        assert_eq!(table["forfeit_causes"][0]["cause"], "protocol", "{slip}");
    }
    let timeouts: u64 = honest["draws"][1].as_array().unwrap().iter().flat_map(Value::as_u64).sum();
    assert!((1..12).contains(&timeouts), "{honest}");
    assert_eq!(table("answers-a-timeout", "--games 3")["forfeits"], json!([0, timeouts, 0]));
}

#[test]
fn people_see_forfeits_with_their_cause_and_seed() {
    let out = finish(start(&Home::new(), "exits", "--games 2 --seed 5")).out;
    assert!(out.lines().any(|line| line.starts_with("  bot") && line.ends_with("(8 forfeited)")));
    assert!(
        out.ends_with("bot forfeited 8 games. On seed 5, at tick 3, it exited (exit status: 3).\n"),
        "{out}"
    );
}

#[test]
fn an_interrupted_run_says_so_blames_nobody_and_lets_the_bot_save() {
    let home = Home::new();
    let child = start(&home, "saves", "--games 9999999");
    wait_for_games(&home, 10);
    signal(&child, Signal::TERM);
    let run = finish(child);
    assert!(run.code.is_none() && run.errors.starts_with("Interrupted after"), "{}", run.errors);
    assert!(run.out.contains("The run is incomplete") && !run.out.contains("forfeit"));
    assert!(home.path().join("saved").exists());
}

#[test]
fn a_game_that_is_cut_short_does_not_count() {
    let home = Home::new();
    home.write("bot", "echo > began; read state; read state");
    let mut command = home.command("simulate --games 1 --worms bot,rival --bot-time 99000 --json");
    let child = command.args(["--bot", "sh bot"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let child = child.spawn().unwrap();
    wait_for_games(&home, 1);
    signal(&child, Signal::TERM);
    let totals: Value = finish(child).out.parse().unwrap();
    let fields = ["games", "wins", "forfeits", "complete"].map(|field| &totals[field]);
    assert_eq!(json!(fields), json!([0, [0, 0], [0, 0], false]));
}

#[test]
fn the_time_for_which_it_is_suspended_makes_no_bot_late() {
    let home = Home::new();
    let child = start(&home, "slow", "--games 1 --seed 1 --json --bot-time 1000");
    wait_for_games(&home, 3);
    signal(&child, Signal::STOP);
    sleep(Duration::from_millis(1200));
    signal(&child, Signal::CONT);
    assert_eq!(finish(child).json()[0], table("none", "--games 1"));
}

#[test]
fn resuming_plays_only_what_is_missing_or_damaged() {
    let home = Home::new();
    let run = |flags: &str| {
        let flags = format!("--record games --resume --json {flags}");
        (finish(start(&home, "none", &flags)).json().remove(0), games_begun(&home))
    };
    assert_eq!(run("--games 2 --seed 1"), (table("none", "--games 2"), 8));
    fs::remove_file(home.path().join("games/1-1greedy-2bot.nibbles")).unwrap();
    home.write("games/2-2bot-3rival.nibbles", "nibbles replay 1\nseed 2\n");
    home.write("games/.series.jsonl", home.read("games/.series.jsonl") + r#"{"forfeits":[],"ga"#);
    assert_eq!(run("--games 3"), (table("none", "--games 3"), 8 + 2 + 4));
    assert_eq!(run("--games 1"), (table("none", "--games 1"), 14));
    assert_eq!(run("--games 3").1, 14);
    assert!(!home.read("games/.series.jsonl").contains("sh bot"), "a command may hold a secret");
}

#[test]
fn a_folder_from_another_run_is_refused_and_left_alone() {
    let home = Home::new();
    finish(start(&home, "none", "--games 1 --seed 1 --record games"));
    let journal = home.read("games/.series.jsonl");
    let refusal = |slip: &str, flags: &str| {
        let run = finish(start(&home, slip, &format!("--games 2 --record games --resume {flags}")));
        assert_eq!((run.code, &*run.out, games_begun(&home)), (Some(1), "", 4));
        run.errors
    };
    let others = [
        ("none", "--wrap", "rules"),
        ("none", "--seed 2", "seed"),
        ("none", "--entrants master", "entrants"),
        ("none", "--bot-time 5", "time for an answer"),
        ("saves", "", "bots' commands"),
    ];
    for (slip, flags, what) in others {
        assert!(refusal(slip, flags).contains(&format!("differ in their {what},")), "{what}");
    }
    let afresh = finish(start(&home, "none", "--games 2 --seed 2 --record games"));
    assert!(afresh.code == Some(1) && afresh.errors.contains("--resume"), "{}", afresh.errors);
    assert_eq!(home.read("games/.series.jsonl"), journal);
    home.write("games/.series.jsonl", journal.replace(r#""format":2"#, r#""format":3"#));
    assert!(refusal("none", "").contains("from a newer version"));
    fs::remove_file(home.path().join("games/.series.jsonl")).unwrap();
    assert!(refusal("none", "").contains("it has no .series.jsonl"));
    assert_eq!(finish(start(&home, "none", "--games 1 --record games")).code, Some(1));
    assert_eq!(fs::read_dir(home.path().join("games")).unwrap().count(), 6);
}

#[test]
fn a_run_is_not_resumed_once_a_file_that_its_bot_names_has_changed() {
    for edited in ["bot", "weights"] {
        let home = Home::new();
        home.write("bot", BOT);
        home.write("weights", "1");
        let run = || {
            let mut command =
                home.command("simulate --games 1 --worms bot --record games --resume");
            Run::of(command.args(["--bot", "sh bot --load=weights"]).output().unwrap())
        };
        assert_eq!([run().code, run().code], [Some(0); 2]);
        home.write(edited, home.read(edited) + "\n");
        assert!(run().errors.contains("differ in their bots' files"), "{edited}");
    }
}

#[test]
fn resuming_replaces_no_file_that_is_not_its_own_game() {
    let home = Home::new();
    home.run("simulate --games 1 --seed 7 --worms greedy --record games", "");
    for theirs in ["my notes".into(), home.read("games/7.nibbles")] {
        home.write("games/8.nibbles", &theirs);
        let run = home.run("simulate --games 2 --worms greedy --record games --resume", "");
        assert!(run.errors.contains("8.nibbles: it is not a game of this run"), "{}", run.errors);
        assert_eq!(home.read("games/8.nibbles"), theirs);
    }
}

#[test]
fn a_killed_run_keeps_no_game_that_a_stray_line_may_have_steered() {
    // While there is a file `slip`, it gives each answer a state late, as after a stray line.
    let late_by_one = r#"test -e slip && owed=down
        while read -r state; do
            case $state in *'"you"'*) way=up; echo >> began ;; *) way=left ;; esac
            case $state in *'"running"'*) echo ${owed:-$way}; owed=${owed:+$way} ;; esac
        done"#;
    let home = Home::new();
    home.write("bot", late_by_one);
    let command = |flags: &str| {
        let mut command = home.command(&format!("simulate --worms bot --seed 1 --json {flags}"));
        command.args(["--threads", "1", "--bot", "sh bot"]).stdout(Stdio::piped());
        command
    };
    home.write("slip", "");
    let child = command("--games 9999999 --record games").spawn().unwrap();
    wait_for_games(&home, 5);
    signal(&child, Signal::KILL);
    finish(child);
    fs::remove_file(home.path().join("slip")).unwrap();

    for flags in ["--games 3 --record games --resume", "--games 3 --record honest"] {
        assert!(command(flags).output().unwrap().status.success());
    }
    assert_eq!(home.read("games/2.nibbles"), home.read("honest/2.nibbles"));
}

fn copy_sample(name: &str, home: &Home) {
    let sample = format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        home.write(
            &format!("games/{}", file.file_name().display()),
            fs::read(file.path()).unwrap(),
        );
    }
}

#[test]
fn the_sample_folder_of_format_2_resumes_with_no_game_played() {
    let home = Home::new();
    copy_sample("v2-series", &home);
    // Copied by another process, since a file that any thread has open for writing cannot be run.
    home.write("script", "#!/bin/sh\nread state; echo up; read state\n");
    assert!(
        home.shell("/bin/cp script bot && /bin/chmod +x bot", (80, 23)).wait_for_exit().success()
    );
    let run =
        home.run("simulate --games 2 --worms bot,rival --bot ./bot --record games --resume", "");
    assert!(
        run.out.contains("bot forfeited 2 games. On seed 7, at tick 1, it exited"),
        "{}",
        run.out
    );
    assert_eq!(run.errors, "", "a game that is played says that it is lost");
}

#[test]
fn the_sample_folder_of_format_1_resumes_with_no_game_played() {
    let home = Home::new();
    home.write("bot", "cat > began");
    copy_sample("v1-series", &home);
    let mut command = home.command("simulate --games 2 --worms bot,rival --record games --resume");
    let totals = Run::of(command.args(["--json", "--bot", "sh bot"]).output().unwrap()).json();
    assert_eq!((&totals[0]["seed"], &totals[0]["forfeits"]), (&json!("7"), &json!([2, 0])));
    assert_eq!(
        (&totals[0]["forfeit_causes"][0]["cause"], games_begun(&home)),
        (&json!("protocol"), 0)
    );

    let bot = fs::File::options().write(true).open(home.path().join("bot")).unwrap();
    bot.set_modified(SystemTime::now() + Duration::from_secs(9)).unwrap();
    assert!(Run::of(command.output().unwrap()).errors.contains("differ in their bots' files"));
}

/// Signals a run at a random moment, checks what it prints, and resumes it. It gives the number of
/// runs that the signal cut short.
fn stress(slip: &str, runs: usize) -> usize {
    let began = Instant::now();
    let whole = table(slip, "--games 3 --threads 2");
    let time = began.elapsed();
    let is_cut_short = |&run: &usize| {
        let home = Home::new();
        let flags = format!("--games 3 --seed 1 --json --record games --threads {}", 1 + run % 3);
        let child = start(&home, slip, &flags);
        let sent = [Signal::INT, Signal::KILL, Signal::TERM, Signal::STOP][run % 4];
        sleep(time.mul_f64(1.2 * rand::random::<f64>()));
        signal(&child, sent);
        sleep(Duration::from_millis(if sent == Signal::STOP { 50 } else { 0 }));
        signal(&child, Signal::CONT);

        let output = child.wait_with_output().unwrap();
        let context = format!("{slip}, {sent:?}: {output:?}");
        let part: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let is_cut_short = part != whole;
        if is_cut_short {
            assert_eq!(output.status.signal(), Some(sent.as_raw()), "{context}");
        }
        if is_cut_short && part.is_null() {
            assert!(sent == Signal::KILL || games_begun(&home) == 0, "{context}");
        } else if is_cut_short {
            assert_eq!(part["complete"], false, "{context}");
            for (row, column) in (0..9).map(|cell| (cell / 3, cell % 3)) {
                let counts = |it: &Value| {
                    [&it["wins"][row][column], &it["draws"][row][column], &it["forfeits"][row]]
                        .map(|count| count.as_u64().unwrap())
                };
                assert!(
                    counts(&part).iter().zip(counts(&whole)).all(|(&a, b)| a <= b),
                    "{context}"
                );
            }
        }
        assert_eq!(
            finish(start(&home, slip, &(flags + " --resume"))).json()[0],
            whole,
            "{context}"
        );
        is_cut_short
    };
    (0..runs).filter(is_cut_short).count()
}

#[test]
fn a_run_that_is_signalled_at_any_moment_resumes_to_the_same_table() {
    ["none", "answers-the-end", "exits"].into_iter().for_each(|slip| _ = stress(slip, 4));
}

#[test]
#[ignore = "it takes a few minutes"]
fn hundreds_of_signalled_runs_give_no_wrong_table() {
    for slip in HARMLESS.into_iter().chain(FATAL).chain(["answers-a-timeout"]) {
        println!("{slip}: {} of 40 runs were cut short", stress(slip, 40));
    }
}
