//! Playing games out, for the tests.

use mud_core::{Game, Match, Rules, Throw};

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
