//! Given positions and explicit food are validated, and boards compare by what can be read.

use std::hash::{BuildHasher, RandomState};

use nibbles_core::{
    Arena, Board,
    Direction::{self, *},
    FoodError, Game, Point, Pose, Position, PositionError, Recorder, Reversal, Rules, Status,
    strategies::{direction, rules},
};
use proptest::prelude::*;

use crate::common;

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    let refusal = |body: &[(i32, i32)], heading: Direction, food: (i32, i32)| {
        let position = Position::new([Pose::new(body.iter().copied(), heading)], Some(food.into()));
        Board::from_position(&Rules::classic(), &position).unwrap_err().to_string()
    };
    let straight = [(0, 0), (-1, 0), (-2, 0)];
    insta::assert_snapshot!(
        [
            refusal(&straight[..2], Right, (5, 5)),
            refusal(&[(0, 0), (1, 0), (0, 0)], Up, (5, 5)),
            refusal(&[(10, 0), (9, 0), (8, 0)], Up, (5, 5)),
            refusal(&[(0, 0), (1, 1), (1, 2)], Up, (5, 5)),
            refusal(&straight, Left, (5, 5)),
            refusal(&straight, Right, (-1, 0)),
            refusal(&straight, Right, (0, 10)),
            Board::from_position(&Rules::classic(), &Position::new([], None)).unwrap_err().to_string(),
        ]
        .join("\n"),
        @"
    worm 1 is too short: a worm has at least 3 points
    two things are on (0, 0)
    a worm is on (10, 0), which is a wall or outside the arena
    a worm jumps from (0, 0) to (1, 1): each point must be next to the one before
    worm 1 heads into its own neck
    two things are on (-1, 0)
    food cannot be on (0, 10), which is a wall, outside the arena, sealed off or a dead end
    the position has 0 worms, but the rules have 1
    "
    );
}

#[test]
fn a_worm_that_is_out_keeps_its_place_through_a_replay() {
    let rules = Rules::new(Arena::classic(), 3).unwrap();
    let mut position = Board::new(&rules).position();
    position.worms[0].body.clear();
    let mut recorder = Recorder::from_position(&rules, &position, 7).unwrap();
    assert!(recorder.step(Up).unwrap().events().map(|(worm, _)| worm).eq([1, 2]));
    let out = recorder.game().board().first_worm();
    assert_eq!((out.is_alive(), out.length(), out.score(), out.crash()), (false, 0, 0, None));
    assert_eq!(recorder.replay().to_string().parse().as_ref(), Ok(recorder.replay()));

    position.worms[1].body.clear();
    assert_eq!(Board::from_position(&rules, &position), Err(PositionError::Finished));
}

#[test]
fn refused_food_changes_nothing() {
    let mut board = Board::new(&Rules::classic());
    for point in [(0, 0), (-2, 0), (10, 0), (i32::MIN, i32::MAX)].map(Point::from) {
        assert_eq!(board.place_food(point), Err(FoodError::NoPlace(point)));
    }
    assert_eq!(board, Board::new(&Rules::classic()));

    let food = Point::new(9, 9);
    board.place_food(food).unwrap();
    assert_eq!(board.place_food(Point::new(1, 1)), Err(FoodError::NotEaten(food)));
    (0..20).for_each(|_| _ = board.step(None));
    assert_eq!(board.place_food(Point::new(1, 1)), Err(FoodError::Finished));
    assert_eq!(board.food(), Some(food));
}

#[test]
fn a_position_with_no_room_for_food_is_already_won() {
    let rules = Rules::new(Arena::open(5, 5).unwrap(), 1).unwrap();
    let mut body: Vec<Point> = rules.arena().points().collect();
    body[5..10].reverse();
    body[15..20].reverse();
    let game = Game::from_position(&rules, &Position::new([Pose::new(body, Up)], None), 7).unwrap();
    assert_eq!((game.board().status(), game.score()), (Status::Won, 22));
}

#[test]
fn boards_that_differ_in_anything_are_unequal_and_hash_apart() {
    let after = |rules: &Rules, moves: &[Direction]| {
        let mut board = Board::new(rules);
        moves.iter().for_each(|&way| assert!(board.step(way).is_ok()));
        board
    };
    let classic = Rules::classic();
    let mut fed = after(&classic, &[]);
    fed.place_food(Point::new(1, 1)).unwrap();
    let bent = |body: [(i32, i32); 3]| {
        Board::from_position(&classic, &Position::new([Pose::new(body, Up)], None)).unwrap()
    };
    let boards = [
        after(&classic, &[]),
        after(&classic, &[Up]),
        after(&classic, &[Down]),
        after(&classic, &[Up, Left, Left, Down, Down, Right, Up, Right]),
        fed,
        bent([(1, 1), (0, 1), (0, 0)]),
        bent([(1, 1), (1, 0), (0, 0)]),
    ];
    let hasher = RandomState::new();
    for (i, a) in boards.iter().enumerate() {
        for (j, b) in boards.iter().enumerate() {
            assert_eq!((a == b, hasher.hash_one(a) == hasher.hash_one(b)), (i == j, i == j));
        }
    }

    assert_eq!(Rules::classic(), classic);
    assert_eq!(hasher.hash_one(Rules::classic()), hasher.hash_one(&classic));
    let others = [
        classic.clone().with_reversal(Reversal::Crash),
        Rules::new(Arena::classic(), 2).unwrap(),
        Rules::new(Arena::classic().with_wrap(true), 1).unwrap(),
    ];
    for rules in others {
        assert_ne!(Board::new(&rules), boards[0]);
        assert_ne!(hasher.hash_one(&rules), hasher.hash_one(&classic));
    }
}

#[test]
fn games_can_be_shared_between_threads() {
    let game = Game::classic(7);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| game.clone()).join().unwrap()), game);
}

#[test]
fn any_position_is_refused_or_kept_as_given() {
    let point = || prop_oneof![9 => (-2..3, -2..3), 1 => any::<(i32, i32)>()].prop_map(Point::from);
    let (path, food) = (prop::collection::vec(direction(), 1..4), prop::option::of(point()));
    let parts = (rules(), point(), path, direction(), food);
    common::accepts_some(512, parts, |(rules, head, path, heading, food)| {
        let rest = path.into_iter().scan(head, |at, way| {
            *at = at.step(way);
            Some(*at)
        });
        let position = Position::new([Pose::new([head].into_iter().chain(rest), heading)], food);
        let rules = Rules::new(rules.arena().clone(), 1).unwrap_or(rules);
        let board = Board::from_position(&rules, &position);
        board.map(|board| assert_eq!(board.position(), position)).is_ok()
    });
}
