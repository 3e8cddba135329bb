//! `Master` searches. Most games here are played with little effort, to be quick.

use nibbles_core::{Arena, Board, Direction, Level, Point, Rules};
use nibbles_pilot::{Master, Perfect, Pilot, Rival, Trial};

use crate::{board_with, open, points, twists::halves};

fn quick() -> Master {
    Master::new().with_effort(6)
}

fn duel(side: usize) -> Rules {
    Rules::new(Arena::open(side, side).unwrap(), 2).unwrap()
}

fn answer(board: &Board) -> Direction {
    Master::new().steer(board.first_worm())
}

#[test]
fn wins_most_games_against_rivals_from_any_seat_under_any_rules() {
    let arena = || Arena::open(9, 9).unwrap();
    let maze = Level::built_in("arcade").unwrap().into_arena();
    let cases = [
        (duel(9), 11),
        (duel(9).with_goal(Some(5)).unwrap(), 9),
        (duel(9).with_foods(3).unwrap().with_growth(3).unwrap().with_bonus(true), 9),
        (Rules::new(arena().with_wrap(true), 2).unwrap(), 9),
        (Rules::new(maze, 2).unwrap(), 9),
        (Rules::new(halves(), 2).unwrap(), 9),
        (Rules::new(arena(), 4).unwrap(), 7),
    ];
    for (rules, least_wins) in cases {
        let wins = (0..12).filter(|&seed| {
            let seat = seed as usize % rules.worms();
            let pilot = |worm| -> Box<dyn Pilot> {
                if worm == seat { Box::new(quick()) } else { Box::new(Rival::new()) }
            };
            Trial::new(&rules).play(seed, pilot).winners() == [seat]
        });
        let wins = wins.count();
        assert!(wins >= least_wins, "{wins} of 12 under {rules:?}");
    }
}

#[test]
fn two_masters_finish_their_games() {
    assert_eq!(Trial::new(&duel(9)).play_all(0..10, |_| quick()).timed_out(), 0);
}

#[test]
fn more_effort_wins_more() {
    let pilot = |seat| Master::new().with_effort([10, 0][seat]);
    let trial = |swapped| Trial::new(&duel(8)).with_swapped_seats(swapped);
    let mut stats = trial(false).play_all(0..10, pilot);
    stats.merge(&trial(true).play_all(0..10, pilot));
    assert!(2 * stats.wins()[0] > 3 * stats.wins()[1], "{stats:?}");
}

#[test]
fn contests_a_piece_only_when_a_meeting_of_heads_would_win() {
    let long = points([(-1, 0), (-2, 0), (-3, 0), (-4, 0)]);
    let other = points([(1, 0), (2, 0), (3, 0), (4, 0)]);
    let goes_for_it = |body: &[Point], other: &[Point]| {
        answer(&board_with(&duel(19), &[body, other], Some(Point::new(0, 0)))) == Direction::Right
    };
    assert!(goes_for_it(&long, &other[..3]));
    assert!(!goes_for_it(&long, &other));
    assert!(!goes_for_it(&long[..3], &other));
}

#[test]
fn leaves_the_food_to_shut_a_worm_in_against_the_wall() {
    let body = points([(2, -8), (1, -8), (0, -8), (-1, -8), (-2, -8), (-3, -8)]);
    let other = points([(0, -9), (-1, -9), (-2, -9)]);
    let board = board_with(&duel(19), &[&body, &other], Some(Point::new(2, -7)));
    let trial = Trial::new(&duel(19)).with_start(&board.position()).unwrap();
    let outcome = trial.with_max_ticks(3).play(7, |_| Master::new());
    assert_eq!((outcome.winners(), outcome.scores()), (&[0][..], &[3, 0][..]));
}

#[test]
fn finds_far_food_on_the_largest_board() {
    let (body, other) =
        (points([(0, 0), (-1, 0), (-2, 0)]), points([(90, 90), (91, 90), (92, 90)]));
    let rules = duel(250).with_goal(Some(1)).unwrap();
    let board = board_with(&rules, &[&body, &other], Some(Point::new(-40, -60)));
    let trial = Trial::new(&rules).with_start(&board.position()).unwrap();
    assert_eq!(trial.with_max_ticks(100).play(7, |_| quick()).winners(), [0]);
}

#[test]
fn leaves_a_hopeless_piece_to_wait_nearer_the_middle() {
    let (body, other) =
        (points([(100, 0), (101, 0), (102, 0)]), points([(120, 70), (120, 69), (120, 68)]));
    let rules = duel(250).with_goal(Some(2)).unwrap();
    let board = board_with(&rules, &[&body, &other], Some(Point::new(120, 100)));
    let trial = Trial::new(&rules).with_start(&board.position()).unwrap();
    let (_, replay) = trial.with_max_ticks(25).record(7, |_| quick());
    let head = replay.end().board().first_worm().head();
    assert_eq!(rules.arena().distance(head, Point::new(96, 80)), 84 - 25);
}

#[test]
fn among_several_it_stays_short_but_masters_still_finish() {
    let trial = Trial::new(&Rules::new(Arena::open(11, 11).unwrap(), 4).unwrap());
    let pilot = |worm| -> Box<dyn Pilot> {
        if worm == 0 { Box::new(quick()) } else { Box::new(Rival::new()) }
    };
    let stats = trial.clone().with_max_ticks(200).play_all(0..8, pilot);
    assert!(stats.scores()[1..].iter().all(|&score| score > stats.scores()[0]), "{stats:?}");
    assert_eq!(trial.play_all(0..2, |_| quick()).timed_out(), 0);
}

#[test]
fn alone_it_plays_as_perfect_does() {
    let trial = Trial::new(&open(7, 7));
    assert_eq!(trial.record(7, |_| Master::new()), trial.record(7, |_| Perfect::new()));
}
