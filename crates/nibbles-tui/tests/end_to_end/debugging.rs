//! What a bot's author is shown of a game that went wrong.

use serde_json::{Value, json};

use crate::home::{Home, Run};

/// It keeps what it reads in the file that it is given, counts its states aloud, and goes straight
/// on. It exits instead of answering the state whose number it is given.
const BOT: &str = r#"while read -r state; do
    echo "$state" >> $1
    case $state in *'"you"'*) tick=0 ;; esac
    case $state in *'"running"'*) ;; *) continue ;; esac
    echo "state $tick" >&2
    test $tick = "$2" && exit 1
    echo; tick=$((tick + 1))
done"#;

fn simulate(home: &Home, flags: &str, bots: &[&str]) -> Run {
    home.write("bot", BOT);
    let mut command = home.command(&format!("simulate --seed 7 --threads 1 {flags}"));
    bots.iter().for_each(|arguments| _ = command.args(["--bot", &format!("sh bot {arguments}")]));
    Run::of(command.output().unwrap())
}

#[test]
fn a_replay_prints_exactly_what_each_bot_was_sent() {
    let games: [(&str, &[&str]); 5] = [
        ("--worms bot", &["0"]),
        ("--worms bot --max-ticks 4", &["0"]),
        ("--worms bot,bot", &["0", "1 2"]),
        ("--worms bot,bot", &["0 0", "1"]),
        ("--worms bot,bot,greedy --wrap --max-ticks 5", &["0 1", "1"]),
    ];
    for (flags, bots) in games {
        let home = Home::new();
        simulate(&home, &format!("--games 1 --bot-time 9000 --record games {flags}"), bots);
        for you in 0..bots.len() {
            let sent =
                home.run(&format!("replay games/7.nibbles --json --you {you} --bot-time 9000"), "");
            assert_eq!(sent.out, home.read(&you.to_string()), "{flags} {bots:?}, worm {you}");
        }
    }
}

#[test]
fn from_a_later_tick_the_first_state_is_whole_and_the_rest_are_the_same() {
    let home = Home::new();
    simulate(&home, "--games 1 --worms bot --record games", &["seen"]);
    for (you, own) in [("", "seed"), ("--you 0", "you")] {
        let print =
            |from| home.run(&format!("replay games/7.nibbles --json {you} --from {from}"), "");
        let all = print(0).json();
        for from in [4, 10] {
            let part = print(from).json();
            assert_eq!(part[1..], all[from + 1..]);
            assert_eq!((&part[0]["worms"], &part[0][own]), (&all[from]["worms"], &all[0][own]));
            assert_eq!(part[0]["arena"], all[0]["arena"]);
        }
        assert_eq!(print(11).errors, "error: --from 11: the ticks are 0 to 10\n");
    }
    assert_eq!(home.run("replay games/7.nibbles --json --you 1", "").code, Some(2));
    home.play("replay games/7.nibbles --from 4").wait_for("4 of 10");
}

#[test]
fn each_line_of_standard_error_and_each_forfeit_has_its_seed_and_tick() {
    let run = simulate(&Home::new(), "--games 2 --worms bot --bot-name Zoë-2", &["seen 2"]);
    let game = |seed| {
        let lines = (0..3).map(|tick| format!("Zoë-2, seed {seed}, tick {tick}: state {tick}\n"));
        let loss = format!(
            "Seed {seed} is lost at tick 2: Zoë-2 (sh bot seen 2) exited (exit status: 1).\n"
        );
        String::from_iter(lines) + &loss
    };
    assert_eq!(run.errors, game(7) + &game(8));
}

#[test]
fn a_name_stands_in_tables_files_and_replays_and_cannot_lead_out_of_the_folder() {
    let home = Home::new();
    let tournament = |name: &str| {
        let flags = "--games 1 --seed 7 --entrants rival,bot --bot false --record games";
        home.run(&format!("tournament {flags} --bot-name {name}"), "")
    };
    assert_eq!([tournament("../up").code, tournament("a --bot-name b").code], [Some(2); 2]);
    assert!(tournament("mine").out.lines().any(|line| line.starts_with("  mine ")));
    home.play("replay games/7-1rival-2mine.nibbles").wait_for("mine failed");
}

#[test]
fn the_worst_games_are_the_lowest_and_their_commands_play_them() {
    let home = Home::new();
    let flags = "--worms greedy --size 6x6 --growth 2";
    let totals =
        |more: String| home.run(&format!("simulate {flags} --json {more}"), "").json().remove(0);
    let mut games: Vec<Value> = (0..12)
        .map(|seed| totals(format!("--games 1 --seed {seed}"))["worst"][0].clone())
        .collect();
    games.sort_by_key(|game| (game["score"].as_u64(), game["ticks"].as_u64()));
    let all = totals("--games 12 --seed 0".into());
    assert_eq!(all["worst"], json!(games[..5]));
    let hits = |what: &str| games.iter().filter(|game| game["crash"] == what).count();
    assert_eq!(all["crashes"], json!({ "wall": hits("wall"), "self": hits("self"), "worm": 0 }));
    assert_eq!(hits("wall") + hits("self"), 12);

    let out = home.run(&format!("simulate {flags} --games 12 --seed 0"), "").out;
    let command = out.lines().find_map(|line| line.split_once(": nibbles-tui ")).unwrap().1;
    let played = home
        .shell(&format!("yes '' | \"$GAME\" pipe {command} > states"), (80, 23))
        .wait_for_exit();
    let last: Value = home.read("states").lines().last().unwrap().parse().unwrap();
    assert!(played.success(), "{command}");
    assert_eq!(
        (&last["tick"], &last["worms"][0]["score"]),
        (&games[0]["ticks"], &games[0]["score"])
    );

    let scores = games.iter().map(|game| game["score"].as_f64().unwrap());
    let mean = scores.clone().sum::<f64>() / 12.0;
    let error = (scores.map(|score| (score - mean).powi(2)).sum::<f64>() / 11.0 / 12.0).sqrt();
    assert!(out.contains(&format!("mean score {mean:.1} (standard error {error:.1})")), "{out}");
}

#[test]
fn the_worst_games_are_those_of_the_bot_in_any_seat() {
    let home = Home::new();
    home.write("straight", "while read state; do case $state in *running*) echo; esac; done");
    let flags = "simulate --games 4 --seed 0 --worms rival,bot --bot 'sh straight'";
    assert!(home.shell(&format!("\"$GAME\" {flags} > out"), (80, 23)).wait_for_exit().success());
    let out = home.read("out");
    assert!(out.contains("What bot hit: wall 4, self 0, worm 0."), "{out}");
    assert_eq!(out.matches("hit wall: nibbles-tui").count(), 4, "{out}");
}
