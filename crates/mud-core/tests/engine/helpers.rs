//! Playing games out, and holding a rule over many.

use std::cell::Cell;
use std::{fs, thread};

use mud_core::strategies::{PlayedGame, played_game};
use mud_core::{Game, Match, Rules, Throw};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use crate::common;

/// More than any game in these tests takes.
const MOST_THROWS: usize = 100_000;

/// Plays to the end, one throw at a time.
pub fn play(game: &mut Game) -> Vec<Throw> {
    let throws = (0..MOST_THROWS).map_while(|_| game.throw()).collect();
    assert!(game.state().is_finished(), "the game never ends: {:?}", game.state());
    throws
}

/// A match after some throws, each written as its digits.
pub fn after(rules: &Rules, throws: &[&str]) -> Match {
    let mut game = Match::new(rules);
    for throw in throws {
        game.throw(&throw.bytes().map(|digit| digit - b'0').collect::<Vec<_>>()).unwrap();
    }
    game
}

/// Holds a rule over many games. It returns whether a game put it to the test, and a tenth must.
///
/// A failure shows the smallest game that breaks the rule, and leaves it in a file.
#[track_caller]
pub fn holds(rule: impl Fn(&PlayedGame) -> Result<bool, TestCaseError>) {
    let (mut runner, tested) = (TestRunner::new(common::config(256)), Cell::new(0));
    let result = runner.run(&played_game(), |game| {
        prop_assert!(game.end.is_finished(), "the game never ends");
        rule(&game).map(|was_tested| tested.set(tested.get() + u32::from(was_tested)))
    });
    match result {
        Ok(()) => assert!(tested.get() >= runner.config().cases / 10, "too few games tested it"),
        Err(TestError::Fail(reason, game)) => {
            let name = thread::current().name().unwrap_or("failure").replace("::", "-");
            let file = format!("{}/{name}.mud", env!("CARGO_TARGET_TMPDIR"));
            fs::write(&file, game.to_string()).unwrap();
            panic!("{reason}\n{game:?}\nTo watch it: mud-cli --throws {file}");
        }
        Err(error) => panic!("{error}"),
    }
}
