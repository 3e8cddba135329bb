//! `pipe`, and the replays that it records.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::home::Home;

fn heads(states: &[Value], worm: usize) -> Value {
    states.iter().map(|state| state["worms"][worm]["body"][0].clone()).collect()
}

#[test]
fn the_states_have_the_documented_form() {
    let run = Home::new().run("pipe --seed 7", "up\n");
    insta::assert_snapshot!(run.out, @r#"
    {"seed":"7","arena":{"min":[-9,-9],"max":[9,9],"wrap":false,"walls":[],"portals":[]},"rules":{"foods":1,"growth":1,"bonus":false,"goal":null,"reversal":"ignore"},"tick":0,"status":"running","food":[-4,6],"foods":[[-4,6]],"bonus":null,"worms":[{"body":[[0,0],[-1,0],[-2,0]],"heading":"right","score":0,"eaten":0,"growing":0,"crash":null}]}
    {"tick":1,"status":"running","food":[-4,6],"foods":[[-4,6]],"bonus":null,"worms":[{"body":[[0,1],[0,0],[-1,0]],"heading":"up","score":0,"eaten":0,"growing":0,"crash":null}]}
    "#);
}

#[test]
fn unsteered_the_worm_crashes_on_tick_10_and_the_rest_is_not_read() {
    let states = Home::new().run("pipe --seed 7", "\n".repeat(50)).json();
    let last = states.last().unwrap();
    assert_eq!(
        (states.len(), &last["status"], &last["worms"][0]["crash"]),
        (11, &json!("over"), &json!("wall"))
    );
    assert_eq!(
        (&last["worms"][0]["body"], last.get("winners")),
        (&json!([[9, 0], [8, 0], [7, 0]]), None)
    );
}

#[test]
fn commands_are_read_as_people_and_programs_write_them() {
    let states =
        Home::new().run("pipe", "\u{FEFF}UP \r\n\r\nclick -1.4 2.6\r\nright;\nclick 0 -10").json();
    assert_eq!(heads(&states, 0), json!([[0, 0], [0, 1], [0, 2], [-1, 2], [-2, 2], [-2, 1]]));
    assert!(states[0]["seed"].as_str().unwrap().parse::<u32>().is_ok(), "a fresh seed is short");
}

#[test]
fn a_bad_line_is_answered_and_plays_no_tick() {
    let input = [b"jump\nclick 1\nup;down\n\xFF\n", &[b'x'; 200_000][..], b"\nup\n"].concat();
    let answers = Home::new().run("pipe --seed 7", input).json();
    let errors: Vec<&str> =
        answers[1..6].iter().map(|answer| answer["error"].as_str().unwrap()).collect();
    insta::assert_snapshot!(errors.join("\n"), @r#"
    "jump" is not a command: use up, down, left, right, `click X Y` with two numbers, or nothing
    "click 1" is not a command: use up, down, left, right, `click X Y` with two numbers, or nothing
    the line has 2 commands, but the game has 1 `you` worm
    the line is not valid UTF-8
    the line is too long: the limit is 64 KiB
    "#);
    assert_eq!((answers.len(), &answers[6]["tick"]), (7, &json!(1)));
}

#[test]
fn the_twists_come_from_the_level_unless_a_flag_says_otherwise() {
    let home = Home::new();
    home.write(
        "level",
        "foods = 4\ngoal = 7\nbonus = yes\n.......\n..>1...\n.......\n...1...\n.......",
    );
    let run = home.run(
        "pipe --level level --foods 2 --growth 3 --worms rival --seed 1 --record game",
        "\n".repeat(999),
    );
    let states = run.json();
    assert_eq!(
        states[0]["rules"],
        json!({"foods": 2, "growth": 3, "bonus": true, "goal": 7, "reversal": "ignore"})
    );
    assert_eq!(states[0]["arena"]["portals"], json!([[[0, 1], [0, -1]]]));
    assert_eq!(
        (&states[0]["arena"]["walls"], &states[0]["food"]),
        (&json!([]), &states[0]["foods"][0])
    );

    let fed = states.iter().find(|state| state["worms"][0]["eaten"] == 1).unwrap();
    assert_eq!(fed["worms"][0]["growing"], 2);
    let bonus = states.iter().map(|state| &state["bonus"]).find(|bonus| !bonus.is_null()).unwrap();
    assert_eq!((&bonus["ticks_left"], &bonus["points"]), (&json!(12), &json!(5)));
    assert_eq!(home.run("replay game --json", "").out, run.out);

    let totals = home.run("simulate --goal 3 --worms greedy --games 5 --json", "").json();
    assert_eq!((&totals[0]["filled"], &totals[0]["scores"]), (&json!(5), &json!([15])));
}

#[test]
fn every_house_rule_works() {
    let home = Home::new();
    let wrapped = home.run("pipe --size 6x5 --wrap", "\n\n\n").json();
    assert_eq!(
        wrapped[0]["arena"],
        json!({"min": [-3, -2], "max": [2, 2], "wrap": true, "walls": [], "portals": []})
    );
    assert_eq!(wrapped[3]["worms"][0]["body"][0], json!([-3, 0]));

    assert_eq!(home.run("pipe --reversal crash", "left\n").json()[1]["worms"][0]["crash"], "self");

    home.write(
        "maze.nsnake",
        "start\n#######\n#@    #\n#     #\n#  #  #\n#     #\n#     #\n#######\nend\n",
    );
    let maze = &home.run("pipe --level maze.nsnake", "").json()[0];
    assert_eq!(
        (&maze["arena"]["walls"], &maze["worms"][0]["body"]),
        (&json!([[0, 0]]), &json!([[-2, 2], [-2, 1], [-2, 0]]))
    );
    assert_eq!(home.run("pipe --level Tunnels", "").json()[0]["arena"]["wrap"], true);
    home.write("tunnels", home.read("maze.nsnake"));
    assert_eq!(
        home.run("pipe --level tunnels", "").json()[0]["arena"],
        maze["arena"],
        "a file wins"
    );
}

#[test]
fn a_crashed_worm_keeps_its_slot_and_the_last_alive_wins() {
    let input = format!("up;;left\n{}down;;up\n{}", "\n".repeat(4), "\n".repeat(30));
    let states = Home::new().run("pipe --seed 7 --worms you,rival,you,you", input).json();
    assert_eq!(states[1]["worms"][3]["heading"], "left", "the third command is the third `you`'s");
    assert_eq!(
        (&states[4]["worms"][0]["crash"], &states[4]["worms"][0]["body"]),
        (&json!("wall"), &states[3]["worms"][0]["body"])
    );
    assert_eq!(states[5]["worms"][0]["body"], json!([]));
    assert_eq!(states.last().unwrap()["winners"], json!([1]));
}

#[test]
fn a_recording_replays_as_the_same_states_without_its_level_or_pilots() {
    let home = Home::new();
    home.write("maze.txt", ".........\n..>......\n....#....\n.........\n.........");
    for (arguments, lines) in [
        ("--level maze.txt --worms greedy,rival", 500),
        ("--worms perfect --size 5x5", 500),
        ("", 3),
        ("", 0),
    ] {
        _ = std::fs::remove_file(home.path().join("game"));
        let played = home.run(&format!("pipe --record game {arguments}"), "\n".repeat(lines));
        home.write("maze.txt", "");
        assert_eq!(home.run("replay game --json", "").out, played.out);
        assert!(home.run("replay game --verify", "").out.starts_with("Verified"));
    }
}

#[test]
fn of_several_games_the_last_that_began_is_recorded() {
    for (lines, expected) in [(10, "seed 7, 10 ticks"), (11, "seed 8, 1 tick")] {
        let home = Home::new();
        home.run("pipe --games 2 --seed 7 --record game", "\n".repeat(lines));
        assert!(home.run("replay game --verify", "").out.contains(expected), "{expected}");
    }
}

#[test]
fn each_state_is_flushed_and_a_closed_pipe_ends_quietly_with_the_game_recorded() {
    let home = Home::new();
    let mut command = home.command("pipe --seed 7 --record game");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut states) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for tick in 0..3 {
        assert!(states.next().unwrap().unwrap().contains(&format!("\"tick\":{tick}")));
        writeln!(input, "up").unwrap();
    }
    drop(states);
    // Another test's child may hold the pipe open for a moment, so one more line may not be enough.
    assert!((0..1_000_000).any(|_| writeln!(input, "nonsense").is_err()));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    assert!(home.run("replay game --json", "").json().len() >= 4);
}

#[test]
#[cfg(unix)]
fn a_signal_keeps_the_recording() {
    let home = Home::new();
    let mut pty = home.play("pipe --seed 7 --record game");
    pty.send("up\nleft\n");
    pty.wait_for("\"tick\":2");
    pty.signal(rustix::process::Signal::TERM);
    assert!(!pty.wait_for_exit().success());
    assert_eq!(home.run("replay game --json", "").json().len(), 3);
}

#[test]
fn a_flag_lifts_what_a_level_sets() {
    let first = |flags| Home::new().run(&format!("pipe --level over-the-edge {flags}"), "").json();
    let (own, lifted) = (&first("")[0], &first("--wrap=no --goal none")[0]);
    assert!(own["arena"]["wrap"] == true && own["rules"]["goal"].is_u64());
    assert!(lifted["arena"]["wrap"] == false && lifted["rules"]["goal"].is_null());
}
