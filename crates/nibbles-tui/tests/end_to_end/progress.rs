//! The campaign and the daily game, from the command line.

use serde_json::json;

use crate::home::Home;

#[test]
fn every_listed_stage_can_be_played_alone() {
    let home = Home::new();
    let stages = home.run("campaign --list --json", "").json();
    assert_eq!((stages.len(), &stages[19]["worms"]), (20, &json!(["you", "master"])));
    for stage in stages {
        let first =
            &home.run(&format!("pipe --level {}", stage["level"].as_str().unwrap()), "").json()[0];
        assert_eq!(first["rules"]["goal"], stage["goal"]);
    }
}

#[test]
fn a_folder_is_a_campaign_and_a_bad_file_in_it_is_named() {
    let home = Home::new();
    for name in [
        "10.txt",
        "2.txt",
        "README.md",
        ".hidden",
        "2.txt~",
        "maze2.txt",
        "maze.txt",
        "maze2.txt.bak",
        "Copying cat.txt",
        "COPYING",
    ] {
        home.write(&format!("mine/{name}"), ".....\n.....\n..>..\n.....\n.....");
    }
    let stages = home.run("campaign mine --list --json", "").json();
    let levels = stages.iter().map(|stage| stage["level"].as_str().unwrap().replace('\\', "/"));
    assert!(
        levels.eq(["2", "10", "Copying cat", "maze", "maze2"].map(|it| format!("mine/{it}.txt")))
    );

    home.write("mine/3.txt", ".....\n..?..");
    let run = home.run("campaign mine", "");
    assert!(
        run.code == Some(1) && run.errors.starts_with("error: mine: 3.txt: line 2"),
        "{}",
        run.errors
    );
}

#[test]
#[cfg(unix)]
fn a_run_through_a_folder_is_resumed_at_its_next_stage() {
    let home = Home::new();
    for name in ["One", "Two"] {
        home.write(
            &format!("mine/{name}"),
            "goal = 1\nfoods = 32\nspeed = 0.01\n.....\n.....\n..>..\n.....\n.....",
        );
    }
    let mut pty = home.play("campaign mine");
    pty.click_on("Play stage 1");
    pty.wait_for("Stage 1: One");
    pty.send("\x1b[C");
    pty.wait_for("Stage won!");
    pty.send("q");
    pty.wait_for_exit();

    let [here, away] = ["mine", "moved"].map(|name| home.path().join(name));
    std::fs::rename(&here, &away).unwrap();
    let refusal = home.run("--resume", "").errors;
    assert!(
        refusal.contains("needs its folder of stages") && refusal.contains("mine"),
        "{refusal}"
    );
    std::fs::rename(away, here).unwrap();

    let mut pty = home.play("--resume");
    pty.wait_for("Stage 2: Two");
    pty.send("\x1b[C");
    pty.wait_for("The campaign is won!");
    pty.send("\r");
    pty.wait_for("Stages won  2, on normal");
}

#[test]
fn the_flags_of_a_day_give_pipe_its_game() {
    let home = Home::new();
    for day in 1..=7 {
        let date = format!("2027-01-0{day}");
        let json = &home.run(&format!("daily --date {date} --json"), "").json()[0];
        let flags: Vec<&str> =
            json["flags"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        _ = std::fs::remove_file(home.path().join("game"));
        home.run(&format!("pipe --record game {}", flags.join(" ")), "");

        let daily = nibbles_play::Daily::on(date.parse().unwrap());
        let replay: nibbles_core::Replay = home.read("game").parse().unwrap();
        assert_eq!(replay.start(), &nibbles_core::Game::new(daily.setup().rules(), daily.seed()));
        assert_eq!(
            (&json["date"], &json["seed"]),
            (&json!(date), &json!(daily.seed().to_string()))
        );
    }
}

#[test]
fn pipe_plays_the_next_seed_when_a_game_ends() {
    let states = Home::new().run("pipe --seed 7 --games 2", "\n".repeat(99)).json();
    assert_eq!(
        (states.len(), &states[10]["status"], &states[11]["seed"]),
        (22, &json!("over"), &json!("8"))
    );
}

#[test]
#[cfg(unix)]
fn a_game_is_shared_under_plain_names_that_replace_nothing() {
    let home = Home::new();
    home.write("game-1.gif", "mine");
    let mut pty = home.play("0.01 --seed 7");
    pty.wait_for("Starting in");
    pty.send("w");
    pty.wait_for("Game over");
    pty.send("f");
    pty.wait_for("Wrote game-2.nibbles and game-2.gif in ~");

    for taken in ["game-1.gif", "game-2.gif"] {
        let run = home.run(&format!("replay game-2.nibbles --gif {taken}"), "");
        assert!(run.errors.contains("remove it or choose another name"), "{}", run.errors);
    }
    assert_eq!(home.run("replay game-2.nibbles --gif again.gif", "").code, Some(0));
    let [first, second] =
        ["game-2.gif", "again.gif"].map(|name| std::fs::read(home.path().join(name)).unwrap());
    assert!(first.starts_with(b"GIF89a") && first == second && home.read("game-1.gif") == "mine");
}
