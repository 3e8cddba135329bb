//! What the engine offers to bots: safe moves, distances and observations.

use nibbles_core::{
    Aim, Arena, Board, Cell, Direction, Game, Input, Obstacle, Point, Pose, Position, Rules, Sight,
    Worm,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::{
    common,
    geography::{ahead, wrapped},
};

/// One point of an observation, the slow way.
fn sight(viewer: Worm<'_>, point: Point) -> u8 {
    let board = viewer.board();
    let point = wrapped(board.rules(), point);
    let sight = match board.cell(point) {
        Cell::Wall => Sight::Wall,
        Cell::Food => Sight::Food,
        Cell::Bonus => Sight::Bonus,
        Cell::Portal(_) => Sight::Portal,
        Cell::Worm(worm) => {
            match (worm == viewer.index(), board.worm(worm).unwrap().head() == point) {
                (true, true) => Sight::OwnHead,
                (true, false) => Sight::OwnBody,
                (false, true) => Sight::OtherHead,
                (false, false) => Sight::OtherBody,
            }
        }
        _ => Sight::Free,
    };
    sight as u8
}

fn assert_window(worm: Worm<'_>, radius: i32) {
    let head = worm.head();
    let rows = (head.y - radius..=head.y + radius).rev();
    let points =
        rows.flat_map(|y| (head.x - radius..=head.x + radius).map(move |x| Point::new(x, y)));
    let expected: Vec<u8> = points.map(|point| sight(worm, point)).collect();
    let mut view = vec![0xFF; expected.len()];
    worm.observe_window(radius as usize, &mut view).unwrap();
    assert_eq!(view, expected, "radius {radius}\n{}", worm.board());
}

/// Whether the worm hits a wall or a body, as opposed to another head, by going `way` while all the
/// others go `others`.
fn is_blocked(worm: Worm<'_>, way: Direction, others: Direction) -> bool {
    let (board, mut future) = (worm.board(), worm.board().clone());
    let input = |each: Worm<'_>| if each.index() == worm.index() { way } else { others };
    future.step_all(&board.worms().map(input).collect::<Vec<_>>()).unwrap();

    let to = ahead(board.rules(), worm.head(), way);
    let stays_on_it = |(was, now): (Worm<'_>, Worm<'_>)| {
        let is_fed = was.growing() > 0
            || board.cell(ahead(board.rules(), was.head(), now.heading())) == Cell::Food;
        was.is_alive() && was.body().any(|part| part == to) && (is_fed || was.tail() != to)
    };
    !board.rules().arena().is_free(to) || board.worms().zip(future.worms()).any(stays_on_it)
}

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn observations_show_the_board(scenario in scenario(), radius in 0..=10) {
        scenario.play(|Step { after, .. }| {
            let board = after.board();
            for worm in board.worms().filter(|_| board.ticks() < 60 || board.is_finished()) {
                assert_window(worm, radius);
            }
        });
    }

    #[test]
    fn a_move_is_safe_when_no_wall_or_body_can_spoil_it(scenario in scenario()) {
        scenario.play(|Step { before, after, .. }| {
            for worm in before.board().worms() {
                let is_safe = |&way: &Direction| {
                    let is_possible = worm.is_alive() && worm.aim(way) == Aim::Toward(way);
                    is_possible
                        && !Direction::ALL.iter().any(|&others| is_blocked(worm, way, others))
                };
                let expected: Vec<Direction> = Direction::ALL.into_iter().filter(is_safe).collect();
                let safe = worm.safe_moves();
                assert_eq!((safe.len(), safe.is_empty()), (expected.len(), expected.is_empty()));
                assert!(
                    Direction::ALL.iter().all(|way| safe.contains(*way) == expected.contains(way))
                );
                assert!(safe.eq(expected), "\n{}", before.board());
            }
            if after.is_finished() {
                assert!(after.board().worms().all(|worm| worm.safe_moves().is_empty()));
            }
        });
    }

    #[test]
    fn a_safe_move_is_uncontested_unless_another_head_can_arrive_there(scenario in scenario()) {
        scenario.play(|Step { before, .. }| {
            for worm in before.board().worms() {
                let target = |worm: Worm<'_>, way| ahead(&scenario.rules, worm.head(), way);
                let others = before.board().worms().filter(|it| it.is_alive() && it.index() != worm.index());
                let reached: Vec<Point> = others
                    .flat_map(|it| Direction::ALL.map(|way| match it.aim(way) {
                        Aim::Toward(way) => target(it, way),
                        Aim::Nowhere | Aim::StraightBack => target(it, it.heading()),
                    }))
                    .collect();
                let expected = worm.safe_moves().filter(|&way| !reached.contains(&target(worm, way)));
                assert!(worm.uncontested_moves().eq(expected), "\n{}", before.board());
            }
        });
    }

    #[test]
    fn the_wall_distance_counts_the_steps_to_a_wall(scenario in scenario()) {
        let game = scenario.play(|_| ());
        let worm = game.board().first_worm();
        let line = std::iter::successors(Some(worm.head()), |&at| {
            Some(ahead(&scenario.rules, at, worm.heading()))
        });
        let wall = line.take(700).enumerate().find(|&(_, at)| !scenario.rules.arena().is_free(at));
        prop_assert_eq!((worm.wall_distance(), worm.wall_ahead()), wall.unzip());
    }
}

#[test]
fn windows_are_right_in_every_corner_of_the_smallest_and_largest_arenas() {
    for (width, height) in [(5, 5), (250, 250), (5, 250), (250, 5)] {
        let rules = Rules::new(Arena::open(width, height).unwrap(), 1).unwrap();
        let (min, max) = (rules.arena().min(), rules.arena().max());
        for (x, way) in [(min.x, Direction::Left), (max.x, Direction::Right)] {
            for y in [min.y, max.y] {
                let pose = Pose::new((0..3).map(|back| (x - back * way.offset().0, y)), way);
                let board = Board::from_position(&rules, &Position::new([pose], None)).unwrap();
                (0..=9).for_each(|radius| assert_window(board.first_worm(), radius));
            }
        }
    }
}

#[test]
fn a_buffer_of_the_wrong_size_is_refused_untouched() {
    let game = Game::classic(7);
    let (worm, mut buffer) = (game.board().first_worm(), [9; 10]);
    let error = worm.observe_window(1, &mut buffer).unwrap_err();
    assert_eq!(error.to_string(), "the observation needs a buffer of exactly 9 bytes, not 10");
    assert_eq!(worm.observe_window(usize::MAX, &mut buffer).unwrap_err().given, 10);
    assert_eq!(buffer, [9; 10]);
}

#[test]
fn the_wall_distance_is_the_tick_of_the_crash() {
    let mut game = Game::classic(7);
    let distance = game.board().first_worm().wall_distance();
    (0..20).for_each(|_| _ = game.step(Input::Nothing));
    assert_eq!((distance, game.board().ticks()), (Some(10), 10));
    let crash = game.board().first_worm().crash().unwrap();
    assert_eq!((crash.obstacle, crash.at), (Obstacle::Wall, Point::new(10, 0)));
}

#[test]
fn points_are_found_from_their_indices() {
    let arena = Arena::open(7, 6).unwrap();
    assert!((0..).map_while(|index| arena.point_at(index)).eq(arena.points()));
    assert_eq!(arena.point_at(usize::MAX), None);
}

#[test]
fn the_distance_is_the_fewest_steps() {
    for arena in [false, true].map(|wrap| Arena::open(7, 6).unwrap().with_wrap(wrap)) {
        let from = Point::new(2, -2);
        for to in arena.points().filter(|&to| to != from) {
            let around = Direction::ALL.into_iter().filter_map(|way| arena.neighbour(to, way));
            let nearest = around.map(|at| arena.distance(from, at)).min().unwrap();
            assert_eq!(arena.distance(from, to), nearest + 1);
        }
        assert_eq!(arena.distance(from, from), 0);
    }
    let far = [i32::MIN, i32::MAX].map(|n| Point::new(n, n));
    assert_eq!(Arena::classic().distance(far[0], far[1]), u32::MAX);
}

#[test]
fn directions_read_back_from_their_names() {
    for way in Direction::ALL {
        assert_eq!(format!(" {way}\n").to_uppercase().parse(), Ok(way));
    }
    let refusal = "north".parse::<Direction>().unwrap_err().to_string();
    assert_eq!(refusal, "\"north\" is not a direction: use up, right, down or left");
}
