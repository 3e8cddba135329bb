//! The settled points about tails and meeting heads, each as one small case.

use nibbles_core::{
    Arena, Board, Cell,
    Direction::{self, *},
    Level, Obstacle, Point, Pose, Position, Reversal, Rules, Status, StepError,
};

fn board(worms: &[(&[(i32, i32)], Direction)], food: Option<(i32, i32)>) -> Board {
    let rules = Rules::new(Arena::classic(), worms.len()).unwrap();
    let poses = worms.iter().map(|(body, heading)| Pose::new(body.iter().copied(), *heading));
    Board::from_position(&rules, &Position::new(poses, food.map(Point::from))).unwrap()
}

/// Plays one tick with every worm carrying on, and gives what each hit.
fn hits(board: &mut Board) -> Vec<Option<Obstacle>> {
    board.step(None).unwrap();
    board.worms().map(|worm| worm.crash().map(|crash| crash.obstacle)).collect()
}

const FROM_LEFT: (&[(i32, i32)], Direction) = (&[(-1, 0), (-2, 0), (-3, 0)], Right);
const FROM_RIGHT: (&[(i32, i32)], Direction) = (&[(1, 0), (2, 0), (3, 0)], Left);
const BYSTANDER: (&[(i32, i32)], Direction) = (&[(0, 5), (-1, 5), (-2, 5)], Right);
/// Heads for the point where the tail of `FROM_LEFT` is.
const ONTO_TAIL: (&[(i32, i32)], Direction) = (&[(-3, 1), (-3, 2), (-3, 3)], Down);
const WORM: Option<Obstacle> = Some(Obstacle::Worm);

#[test]
fn the_head_may_enter_the_point_that_its_tail_leaves() {
    assert_eq!(hits(&mut board(&[(&[(0, 1), (0, 0), (1, 0), (1, 1)], Right)], None)), [None]);
    let longer = &[(0, 1), (0, 0), (1, 0), (1, 1), (2, 1)];
    assert_eq!(hits(&mut board(&[(longer, Right)], None)), [Some(Obstacle::Itself)]);
}

#[test]
fn steering_straight_back_is_ignored_unless_the_rules_take_it_literally() {
    let mut board = Board::new(&Rules::classic());
    board.step(Left).unwrap();
    assert_eq!(board.first_worm().head(), Point::new(1, 0));

    let mut board = Board::new(&Rules::classic().with_reversal(Reversal::Crash));
    board.step(Left).unwrap();
    let crash = board.first_worm().crash().unwrap();
    assert_eq!((crash.obstacle, crash.at), (Obstacle::Itself, Point::new(-1, 0)));
    assert_eq!((board.cell(Point::new(0, 0)), board.winners().count()), (Cell::Worm(0), 0));
}

#[test]
fn heads_that_meet_on_the_food_both_crash_and_neither_eats() {
    let mut board = board(&[FROM_LEFT, FROM_RIGHT], Some((0, 0)));
    assert_eq!(hits(&mut board), [WORM, WORM]);
    assert_eq!((board.food(), board.status()), (Some(Point::new(0, 0)), Status::Over));
    assert!(board.winners().eq([0, 1]));
}

#[test]
fn heads_that_swap_both_crash_and_the_higher_score_wins() {
    let mut board = board(&[FROM_LEFT, (&[(0, 0), (1, 0), (2, 0), (3, 0)], Left)], None);
    assert_eq!(hits(&mut board), [WORM, WORM]);
    assert!(board.winners().eq([1]));
}

#[test]
fn a_tail_is_free_even_if_its_worm_crashes() {
    let mut board = board(&[FROM_LEFT, FROM_RIGHT, ONTO_TAIL, BYSTANDER], None);
    assert_eq!(hits(&mut board), [WORM, WORM, None, None]);
    assert!(board.first_worm().body().eq(FROM_LEFT.0.iter().map(|&at| Point::from(at))));
    assert_eq!(board.place_food(Point::new(-2, 0)), Ok(()), "the crashed worm has left");

    board.step(None).unwrap();
    assert_eq!(board.first_worm().body().len(), 0);
}

#[test]
fn a_tail_stays_when_its_worm_moves_onto_food() {
    assert_eq!(hits(&mut board(&[FROM_LEFT, ONTO_TAIL], Some((0, 0)))), [None, WORM]);
    assert_eq!(hits(&mut board(&[FROM_LEFT, ONTO_TAIL, FROM_RIGHT], Some((0, 0)))), [WORM; 3]);
}

#[test]
fn when_several_worms_fill_the_board_the_higher_score_wins() {
    let rules = Rules::new(Arena::open(5, 5).unwrap(), 2).unwrap();
    let mut rows: Vec<Point> = rules.arena().points().collect();
    rows[5..10].reverse();
    rows[15..20].reverse();
    // One path through every point: the food, then an eater, then a worm that circles in place.
    let circling = [
        (-2, -1),
        (-1, -1),
        (0, -1),
        (1, -1),
        (2, -1),
        (2, -2),
        (1, -2),
        (0, -2),
        (-1, -2),
        (-2, -2),
    ];
    let worms = [Pose::new(rows[1..15].iter().copied(), Left), Pose::new(circling, Down)];
    let mut board = Board::from_position(&rules, &Position::new(worms, Some(rows[0]))).unwrap();
    assert_eq!(hits(&mut board), [None, None]);
    assert_eq!((board.status(), board.winners().collect::<Vec<_>>()), (Status::Won, vec![0]));
}

#[test]
fn a_maze_is_full_when_its_places_for_food_are_covered_whatever_the_worms_length() {
    // Only the square at the left can hold food. The rest of the top row is a dead end.
    let level: Level = "...<..\n..####\n######\n######\n######".parse().unwrap();
    let rules = Rules::new(level.into_arena(), 1).unwrap();
    let worm = Pose::new([(-2, 2), (-1, 2), (0, 2), (1, 2)], Left);
    let mut board = Board::from_position(&rules, &Position::new([worm], None)).unwrap();
    for (way, status) in [(Left, Status::Running), (Down, Status::Running), (Right, Status::Won)] {
        board.place_food(board.first_worm().head().step(way)).unwrap();
        assert_eq!(board.step(way).unwrap().status(), status);
    }
}

#[test]
fn surplus_inputs_are_refused_and_change_nothing() {
    let mut board = Board::new(&Rules::classic());
    assert_eq!(board.step_all(&[Up, Up]), Err(StepError::TooManyInputs));
    assert_eq!(board, Board::new(&Rules::classic()));
    assert!(board.worm(1).is_none());
}
