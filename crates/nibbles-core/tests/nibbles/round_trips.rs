//! A board is rebuilt exactly from its position, and a position that is wrong does no harm.

use nibbles_core::{
    Arena, Board, Direction, Point, Pose, Position, Rules, Wreck, strategies::scenario,
};
use proptest::{prelude::*, sample::Index};

use crate::common::config;

fn rebuilt(board: &Board) -> Board {
    Board::from_position(board.rules(), &board.position()).unwrap()
}

#[test]
fn a_body_keeps_which_of_two_ways_it_took_between_two_points() {
    // From (0, 0), both a step up and a step left through the portal lead to (0, 1).
    let (portals, start) =
        ([[(-1, 0), (1, 1)].map(Point::from)], (Point::new(0, 0), Direction::Up));
    let rules = Rules::new(Arena::maze_with_portals(9, 9, [], &portals, &[start]).unwrap(), 1);
    let boards = [Direction::Up, Direction::Left].map(|way| {
        let mut board = Board::new(rules.as_ref().unwrap());
        board.step(way).and_then(|_| board.step(Direction::Up)).unwrap();
        assert_eq!(rebuilt(&board), board);
        board
    });
    assert!(boards[0].first_worm().body().eq(boards[1].first_worm().body()));
    assert_ne!(boards[0], boards[1]);
}

#[test]
fn a_worm_that_is_bent_in_mid_game_has_no_safe_move_straight_back() {
    let mut position = Position::new([Pose::new([(0, 0), (-1, 0), (-2, 0)], Direction::Up)], None);
    position.ticks = 9;
    let board = Board::from_position(&Rules::classic(), &position).unwrap();
    assert!(board.first_worm().safe_moves().eq([Direction::Up, Direction::Right]));
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn a_rebuilt_board_is_equal_and_plays_on_the_same(scenario in scenario()) {
        scenario.play(|step| {
            let mut board = step.before.board().clone();
            let mut copy = rebuilt(&board);
            assert_eq!(copy, board);
            // No food has fallen yet after this, and a bonus may be due.
            assert_eq!(copy.step_all(step.inputs), board.step_all(step.inputs));
            for board in [&board, step.after.board()] {
                assert_eq!(&rebuilt(board), board);
            }
        });
    }
}

#[test]
fn an_edited_position_is_refused_or_gives_a_board_that_can_be_played() {
    let edits = prop::collection::vec((0..11_u8, any::<Index>(), -6..6_i32, -6..6_i32), 1..4);
    crate::common::accepts_some(256, (scenario(), edits), |(scenario, edits)| {
        let game = scenario.play(|_| {});
        let mut position = game.board().position();
        for (kind, which, x, y) in edits {
            let (point, way) = (Point::new(x, y), Direction::ALL[y.rem_euclid(4) as usize]);
            let (hit, length) = (usize::try_from(x).ok(), y as usize);
            let pose = which.get_mut(&mut position.worms);
            match kind {
                0 => pose.body.push(point),
                1 => pose.body.clear(),
                2 => pose.body.iter_mut().for_each(|at| *at = at.step(way)),
                3 => pose.links = vec![way; x.unsigned_abs() as usize],
                4 => pose.heading = way,
                5 => pose.growing = x as u32,
                6 => pose.wreck = None,
                7 => pose.wreck = Some(Wreck { hit, head: point, tail: point, length }),
                8 => position.foods.push(point),
                9 => position.bonus = Some((point, x as u32)),
                _ => position.ticks = x as u64,
            }
        }
        let Ok(mut board) = Board::from_position(game.board().rules(), &position) else {
            return false;
        };
        assert!(
            board
                .worms()
                .zip(&position.worms)
                .all(|(worm, pose)| worm.body().eq(pose.body.clone()))
        );
        for way in Direction::ALL.repeat(3) {
            _ = board.step(way);
            assert!(
                board
                    .worms()
                    .flat_map(|worm| worm.body())
                    .all(|at| board.rules().arena().is_free(at))
            );
        }
        true
    });
}
