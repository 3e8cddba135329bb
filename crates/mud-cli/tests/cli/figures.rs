//! `odds` and `simulate`.

use serde_json::{Value, json};

use crate::run::run;

fn sum(list: &Value) -> f64 {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).sum()
}

#[test]
fn odds_are_drawn_with_their_key_figures() {
    insta::assert_snapshot!(run("odds").text());
}

#[test]
fn a_histogram_covers_every_score() {
    for args in ["odds --rounds 100", "odds --dice 1 --stuck 12345", "odds --stuck 123456"] {
        let text = run(args).text();
        let bars = text.split("\n\n").nth(1).unwrap().lines();
        let percent = |bar: &str| bar.split('%').next()?.rsplit(' ').next()?.parse::<f64>().ok();
        assert!((bars.filter_map(percent).sum::<f64>() - 100.0).abs() < 0.1, "{text}");
    }
}

#[test]
fn odds_as_json_add_up() {
    let odds = run("odds --rounds 4 --players Ann,Bo,Cy --scoring free --json").last_json();
    let number = |key: &str| odds[key].as_f64().unwrap();
    assert!((number("mean") - 4.0 * 35.0).abs() < 1e-9 && number("std_dev") > 0.0);
    assert!((sum(&odds["distribution"]) - 1.0).abs() < 1e-12 && number("tail") < 1e-12);
    assert!((sum(&odds["win"]) + number("tie") - 1.0).abs() < 1e-12);
    assert_eq!(odds["win"].as_array().unwrap().len(), 3);
}

#[test]
fn a_simulation_is_set_beside_the_exact_figures() {
    insta::assert_snapshot!(run("simulate --games 2000 --rounds 3 --seed 1").text());
    assert!(run("simulate --games 1 --target 50").text().contains("not a target"));
}

#[test]
fn each_simulated_game_is_the_one_that_its_seed_gives() {
    for rules in ["--rounds 2", "--target 30 --dice 3 --stuck 1 --players 2"] {
        let (mut turns, mut wins, mut ties) = (Vec::new(), [0; 2], 0);
        for seed in [u64::MAX - 1, u64::MAX, 0, 1] {
            let events = run(&format!("{rules} --seed {seed} --json")).json();
            let dice = events[1]["dice"].as_array().unwrap().len();
            let last_throws = events.iter().filter(|event| event["stuck"] == dice);
            turns.extend(last_throws.map(|throw| throw["turn_score"].as_u64().unwrap()));
            match &events[events.len() - 1]["winners"].as_array().unwrap()[..] {
                [winner] => wins[winner.as_u64().unwrap() as usize] += 1,
                _ => ties += 1,
            }
        }
        let seed = (u64::MAX - 1).to_string();
        assert_eq!(
            run(&format!("simulate --games 4 {rules} --seed {seed} --json")).last_json(),
            json!({
                "seed": seed, "games": 4, "turns": turns.len(), "wins": wins, "ties": ties,
                "points": turns.iter().sum::<u64>(),
                "points_squared": turns.iter().map(|points| points * points).sum::<u64>(),
            })
        );
    }
}

#[test]
fn results_do_not_depend_on_threads_and_add_up_over_seed_ranges() {
    // Long enough games that the work is shared out in several batches.
    let simulate = |args| run(&format!("simulate --rounds 1000 --json {args}")).last_json();
    let whole = simulate("--games 120 --seed 5 --threads 1");
    assert_eq!(simulate("--games 120 --seed 5 --threads 3"), whole);

    let parts = [simulate("--games 7 --seed 5"), simulate("--games 113 --seed 12")];
    for key in ["/games", "/turns", "/points", "/points_squared", "/wins/0", "/wins/1", "/ties"] {
        let number = |tally: &Value| tally.pointer(key).unwrap().as_u64().unwrap();
        assert_eq!(parts.iter().map(number).sum::<u64>(), number(&whole), "{key}");
    }
}
