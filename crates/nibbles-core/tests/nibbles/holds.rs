//! Holding a rule over many games.

use std::{cell::Cell, fs, thread};

use nibbles_core::strategies::{Scenario, Step, scenario};
use proptest::{
    prelude::*,
    test_runner::{TestError, TestRunner},
};

use crate::common;

/// Holds a rule on every tick of games under any rules. It returns whether the tick put it to the
/// test.
#[track_caller]
pub fn holds(rule: impl Fn(Step<'_>) -> bool) {
    holds_in(scenario(), |scenario| {
        let mut was_tested = false;
        scenario.play(|step| was_tested |= rule(step));
        was_tested
    });
}

/// Holds a rule over these games. It returns whether the game put it to the test, and a tenth must.
///
/// A failure shows the smallest game that breaks the rule, and leaves it in a file.
#[track_caller]
pub fn holds_in(games: impl Strategy<Value = Scenario>, rule: impl Fn(&Scenario) -> bool) {
    let (mut runner, tested) = (TestRunner::new(common::config(512)), Cell::new(0));
    let result = runner.run(&games, |game| {
        tested.set(tested.get() + u32::from(rule(&game)));
        Ok(())
    });
    match result {
        Ok(()) => assert!(tested.get() >= runner.config().cases / 10, "too few games tested it"),
        Err(TestError::Fail(reason, game)) => {
            let name = thread::current().name().unwrap_or("failure").replace("::", "-");
            let file = format!("{}/{name}.nibbles", env!("CARGO_TARGET_TMPDIR"));
            fs::write(&file, game.replay().to_string()).unwrap();
            panic!("{reason}\n{game:?}\nTo watch it: nibbles-tui replay {file}");
        }
        Err(error) => panic!("{error}"),
    }
}
