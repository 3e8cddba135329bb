//! Whole games, written out. A change to one of these breaks the promise that a seed keeps its
//! game, so they are compared with plain files that no tool offers to update.

use std::fmt::Write;

use mud_core::{DieState, Game, Rules, Scoring};

/// One line a throw: `*5*` has just stuck, and `(5)` was stuck already.
fn transcript(rules: &Rules, seed: u64) -> String {
    let (mut game, mut text) = (Game::new(rules, seed), String::new());
    while let Some(throw) = game.throw() {
        write!(text, "round {} player {} ", throw.round(), throw.player()).unwrap();
        for die in throw.dice() {
            text += &match die.state {
                DieState::Thrown => format!(" {} ", die.face),
                DieState::JustStuck => format!("*{}*", die.face),
                DieState::AlreadyStuck => format!("({})", die.face),
            };
        }
        writeln!(text, " +{} = {}", throw.points(), throw.total()).unwrap();
    }
    let winners: Vec<_> = game.state().winners().collect();
    text + &format!("totals {:?} winners {winners:?}\n", game.state().totals())
}

fn assert_plays(rules: &Rules, seed: u64, golden: &str) {
    let played = transcript(rules, seed);
    assert!(played.lines().eq(golden.lines()), "this game has changed; it is now:\n{played}");
}

#[test]
fn classic() {
    assert_plays(&Rules::classic(3).unwrap(), 7, include_str!("golden/classic.txt"));
}

#[test]
fn house_rules() {
    let rules = Rules::builder().players(3).dice(7).sticking([1, 4, 6]).scoring(Scoring::Free);
    let rules = rules.target(40).random_first(2026).build().unwrap();
    assert_plays(&rules, 2026, include_str!("golden/house-rules.txt"));
}

#[test]
fn most_dice_and_highest_seed() {
    let rules = Rules::builder().players(1).dice(32).build().unwrap();
    assert_plays(&rules, u64::MAX, include_str!("golden/most-dice.txt"));
}

#[test]
fn long_game() {
    let mut game = Game::new(&Rules::classic(100_000).unwrap(), 1);
    assert_eq!(game.finish().totals(), [1_599_604, 1_612_666]);
    assert_eq!(game.throws(), 1_226_557);
}
