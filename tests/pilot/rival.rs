//! `Rival` looks ahead where `Greedy` does not.

use nibbles_core::{Arena, Direction, Point, Rules};
use nibbles_pilot::{Greedy, Pilot, PilotKind, Rival, Trial};

use crate::{board_with, mazes, open, points};

fn duel() -> Rules {
    Rules::new(Arena::classic(), 2).unwrap()
}

#[test]
fn beats_greedy_from_either_seat() {
    for seat in 0..2 {
        let kind = |worm| if worm == seat { PilotKind::Rival } else { PilotKind::Greedy };
        let stats = Trial::new(&duel()).play_all(0..25, |worm| kind(worm).pilot());
        assert!(stats.wins()[seat] >= 22, "{stats:?}");
    }
}

#[test]
fn outscores_greedy_in_every_maze() {
    for maze in mazes() {
        let trial = Trial::new(&Rules::new(maze, 1).unwrap());
        let greedy = trial.play(1, |_| Greedy::new());
        let rival = trial.with_max_ticks(3 * greedy.ticks()).play(1, |_| Rival::new());
        assert!(rival.scores() > greedy.scores(), "{rival:?} against {greedy:?}");
    }
}

#[test]
fn leaves_food_that_is_a_trap() {
    // The food is in the corner, and the body shuts the only other way out of it.
    let body = points([(-1, -2), (-1, -1), (-2, -1), (-2, 0), (-2, 1), (-2, 2)]);
    let board = board_with(&open(5, 5), &[&body], Some(Point::new(-2, -2)));
    assert_eq!(Greedy::new().steer(board.first_worm()), Direction::Left);
    assert_eq!(Rival::new().steer(board.first_worm()), Direction::Right);
}

#[test]
fn meets_a_head_only_when_that_wins() {
    let long = points([(-1, 0), (-2, 0), (-3, 0), (-4, 0)]);
    let other = points([(1, 0), (2, 0), (3, 0)]);
    let goes_for_it = |body: &[Point]| {
        let board = board_with(&duel(), &[body, &other], Some(Point::new(0, 0)));
        Rival::new().steer(board.first_worm()) == Direction::Right
    };
    assert!(goes_for_it(&long));
    assert!(!goes_for_it(&long[..3]));
}

#[test]
fn does_not_circle_for_ever() {
    for worms in 1..=2 {
        let trial = Trial::new(&Rules::new(Arena::open(9, 9).unwrap(), worms).unwrap());
        assert_eq!(trial.play_all(0..20, |_| Rival::new()).timed_out(), 0);
    }
}
