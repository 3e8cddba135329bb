//! `simulate`.

use serde_json::{Value, json};

use crate::home::Home;

fn totals(home: &Home, arguments: &str) -> Value {
    home.run(&format!("simulate --json --size 7x6 {arguments}"), "").json().remove(0)
}

#[test]
fn results_depend_on_neither_the_threads_nor_how_the_seeds_are_split() {
    let home = Home::new();
    let duel = |rest: &str| totals(&home, &format!("--worms rival,greedy {rest}"));
    let whole = duel("--games 30 --seed 18446744073709551606 --threads 1");
    assert_eq!(whole, duel("--games 30 --seed 18446744073709551606 --threads 3"));

    let parts = [duel("--games 10 --seed 18446744073709551606"), duel("--games 20 --seed 0")];
    let count = |totals: &Value, field: &str| totals.pointer(field).unwrap().as_u64().unwrap();
    for field in
        ["/games", "/filled", "/crashed", "/timed_out", "/ticks", "/scores/1", "/wins/0", "/draws"]
    {
        assert_eq!(
            count(&whole, field),
            count(&parts[0], field) + count(&parts[1], field),
            "{field}"
        );
    }
    let decided: u64 = ["/wins/0", "/wins/1", "/draws", "/timed_out"]
        .map(|field| count(&whole, field))
        .iter()
        .sum();
    assert_eq!(decided, 30);
}

#[test]
fn each_game_is_the_one_that_its_seed_gives_alone() {
    let home = Home::new();
    let totals = totals(&home, "--worms perfect --games 2 --seed 7 --record games");
    let alone = [7, 8].map(|seed| {
        let played =
            home.run(&format!("pipe --size 7x6 --worms perfect --seed {seed}"), "\n".repeat(5000));
        assert_eq!(home.run(&format!("replay games/{seed}.nibbles --json"), "").out, played.out);
        played.json().len() - 1
    });
    let ticks = alone[0] + alone[1];
    let expected = json!({"seed": "7", "games": 2, "filled": 2, "crashed": 0, "forfeited": 0, "timed_out": 0, "ticks": ticks, "scores": [78], "forfeits": [0], "forfeit_causes": [], "complete": true});
    assert!(
        expected.as_object().unwrap().iter().all(|(key, value)| totals[key] == *value),
        "{totals}"
    );
}

#[test]
fn a_game_that_runs_too_long_is_timed_out_and_counted() {
    let totals = totals(&Home::new(), "--games 3 --max-ticks 20");
    assert_eq!((&totals["timed_out"], &totals["ticks"]), (&json!(3), &json!(60)));
}

#[test]
fn people_get_statistics_a_histogram_and_any_caveat() {
    let home = Home::new();
    let run = home.run("--ascii simulate --games 20 --size 5x5", "");
    assert!(run.out.is_ascii() && run.errors.is_empty(), "no progress bar without a terminal");
    for expected in ["filled     20 (100.0%)", "standard error", "ticks to fill the board:", "####"]
    {
        assert!(run.out.contains(expected), "{}", run.out);
    }
    assert!(
        home.run("simulate --games 1 --level combs --max-ticks 9", "")
            .out
            .contains("no guarantee in a maze")
    );
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_a_progress_bar() {
    let home = Home::new();
    let mut pty = home
        .shell("TERM=xterm exec \"$GAME\" simulate --games 1000000000 --worms greedy", (80, 23));
    pty.wait_for("/1,000,000,000 games");
}
