//! Clicks, commands as text, and the queue of turns.

use nibbles_core::{
    Aim, Board, Click,
    Direction::{self, *},
    Input, Point, Reversal, Rules, TurnQueue,
    strategies::input,
};
use proptest::prelude::*;

use crate::common;

#[test]
fn the_settled_clicks() {
    let board = Board::new(&Rules::classic());
    for (x, y, expected) in [
        (1.4, 0.6, Aim::Toward(Right)), // Not rounded to (1, 1).
        (3.0, 3.0, Aim::Toward(Up)),    // A tie is vertical.
        (-3.0, -3.0, Aim::Toward(Down)),
        (-3.0, 1.0, Aim::StraightBack),
        (0.0, 0.0, Aim::Nowhere),
        (1e-9, 0.0, Aim::Toward(Right)),
        (10.0, -10.0, Aim::Toward(Down)), // On a wall.
        (-10.0, 10.0, Aim::Toward(Up)),
        (10.01, 0.0, Aim::Nowhere),
        (0.0, -10.01, Aim::Nowhere),
        (f64::NAN, 1.0, Aim::Nowhere),
        (1.0, f64::NEG_INFINITY, Aim::Nowhere),
    ] {
        assert_eq!(board.first_worm().aim(Click::new(x, y)), expected, "({x}, {y})");
    }
}

#[test]
fn commands_are_read_as_people_type_them() {
    assert_eq!(" LEFT \r".parse(), Ok(Input::Steer(Left)));
    assert_eq!("Click\t+1.5  -2".parse(), Ok(Input::Click(Click::new(1.5, -2.0))));
    for text in [
        "upp",
        "up up",
        "click",
        "click 1",
        "click 1 2 3",
        "click nan 0",
        "click 1,5 2",
        "clack 1 2",
    ] {
        let error = text.parse::<Input>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{text:?} is not a command")), "{error}");
    }
    let error = format!("\x1b[2J{}", "x".repeat(1000)).parse::<Input>().unwrap_err().to_string();
    assert!(error.len() < 200 && !error.contains('\x1b'), "{error}");
}

proptest! {
    #![proptest_config(common::config(256))]

    #[test]
    fn a_command_reads_back_as_itself(input in input(), x: f64, y: f64) {
        for input in [input, Click::new(x, y).into()] {
            prop_assert_eq!(input.to_string().parse(), Ok(input));
        }
    }
}

/// The turns that come out of the queue, when all of these go in within one tick.
fn queued(rules: &Rules, inputs: impl IntoIterator<Item = Input>) -> Vec<Direction> {
    let (board, mut queue) = (Board::new(rules), TurnQueue::new());
    for input in inputs {
        queue.push(board.first_worm(), input);
    }
    let turn = || if let Input::Steer(way) = queue.pop() { Some(way) } else { None };
    std::iter::from_fn(turn).take(9).collect()
}

#[test]
fn quick_keys_are_played_in_order_without_repeats_or_reversals() {
    let keys = |keys: &[Direction]| queued(&Rules::classic(), keys.iter().map(|&key| key.into()));
    assert_eq!(keys(&[Up, Left]), [Up, Left], "a U-turn");
    assert_eq!(keys(&[[Right; 50].as_slice(), &[Up; 50]].concat()), [Up], "held keys");
    assert_eq!(keys(&[Left, Up, Down]), [Up], "slips onto the opposite key");
    assert_eq!(keys(&[Up, Right, Down, Left, Up]), [Up, Right, Down], "three at most");

    let literal = Rules::classic().with_reversal(Reversal::Crash);
    assert_eq!(queued(&literal, [Up.into(), Down.into()]), [Up, Down]);
}

#[test]
fn a_click_replaces_what_is_pending_unless_it_means_nothing() {
    let click = |x, y| Input::from(Click::from(Point::new(x, y)));
    let classic = Rules::classic();
    assert_eq!(queued(&classic, [click(0, 5), click(0, -5)]), [Down]);
    assert_eq!(queued(&classic, [Up.into(), Left.into(), click(0, -5)]), [Down]);
    assert_eq!(queued(&classic, [click(0, 5), click(5, 0)]), []);
    assert_eq!(queued(&classic, [click(0, 5), click(0, 0), click(50, 0), click(-5, 0)]), [Up]);
    assert_eq!(queued(&classic, [click(0, 5), Left.into()]), [Up, Left]);
}

#[test]
fn a_click_is_readable_in_a_failure() {
    assert_eq!(format!("{:?}", Click::new(1.4, -0.6)), "Click { x: 1.4, y: -0.6 }");
}
