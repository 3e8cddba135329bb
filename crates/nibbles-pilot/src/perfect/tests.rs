//! The two halves of the guarantee that games rarely reach: every size, and the tour by itself.

use alloc::{vec, vec::Vec};

use nibbles_core::{Arena, Board, Direction, Game, Rules, Status};

use super::{
    fit::fit,
    planner::Planner,
    streets::{Lane, Streets, place_of},
    tour,
    trail::Trail,
};

fn rules(width: usize, height: usize, wrap: bool) -> Rules {
    Rules::new(Arena::open(width, height).unwrap().with_wrap(wrap), 1).unwrap()
}

fn assert_balanced_and_connected(arena: &Arena, streets: &Streets) {
    let points = arena.width() * arena.height();
    assert_eq!(streets.lane_count(), points - points % 2);
    let mut reached = vec![false; streets.lane_count()];
    let mut queue: Vec<Lane> = vec![0];
    while let Some(lane) = queue.pop() {
        if core::mem::replace(&mut reached[usize::from(lane)], true) {
            continue;
        }
        let [round, across] = streets.exits(lane);
        assert_eq!([streets.entries(round)[0], streets.entries(across)[1]], [lane; 2]);
        assert_eq!(streets.exits(streets.partner(lane)), [across, round]);
        for exit in [round, across] {
            for spare in [0, streets.last_spare()].into_iter().skip(1 - points % 2) {
                let [from, to] = [lane, exit].map(|lane| streets.point(place_of(lane, spare)));
                assert!(arena.direction(from, to).is_some());
            }
            queue.push(exit);
        }
    }
    assert!(reached.into_iter().all(|reached| reached));
}

fn assert_starts_on_sound_streets(sides: &[usize]) {
    for &width in sides {
        for &height in sides {
            for wrap in [false, true] {
                let board = Board::new(&rules(width, height, wrap));
                let planner = Planner::new(board.rules().arena());
                let streets = planner.streets().find(|way| fit(way, board.first_worm()).is_some());
                let streets = streets.unwrap_or_else(|| panic!("{width}x{height}, wrap {wrap}"));
                assert_balanced_and_connected(planner.arena(), streets);
            }
        }
    }
}

#[test]
fn the_start_lies_on_balanced_and_connected_streets() {
    assert_starts_on_sound_streets(&(5..=24).collect::<Vec<_>>());
}

#[test]
#[ignore = "takes minutes"]
fn the_start_lies_on_balanced_and_connected_streets_at_every_size() {
    assert_starts_on_sound_streets(&(Arena::MIN_SIDE..=Arena::MAX_SIDE).collect::<Vec<_>>());
}

/// Takes random streets for a while, which walls off space, and then the tour to the food.
fn wander_and_tour(game: &Game, planner: &Planner) -> Vec<Direction> {
    let worm = game.board().first_worm();
    let (streets, fit) = planner.streets().find_map(|way| Some((way, fit(way, worm)?))).unwrap();
    let mut trail = Trail::new(streets, fit);
    let mut bits = (game.board().ticks() + game.seed()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    if bits >> 62 == 0 {
        tour::follow(&mut trail);
        assert!(trail.has_eaten());
    }
    while !trail.has_eaten() && trail.moves().len() < 20 {
        bits = bits.rotate_left(1);
        trail.push(trail.open_exits()[(bits & 1) as usize]);
    }
    let lanes = trail.moves().to_vec();
    let mut head = worm.head();
    let steer = |to| planner.arena().direction(core::mem::replace(&mut head, to), to).unwrap();
    trail.points_along(&lanes).into_iter().map(steer).collect()
}

#[test]
fn the_tour_reaches_the_food_from_wherever_the_streets_lead() {
    for (width, height) in [(5, 5), (6, 6), (7, 7), (6, 9), (9, 6), (11, 7), (5, 9), (11, 11)] {
        for seed in 0..40 {
            let mut game = Game::new(&rules(width, height, seed % 4 == 0), seed);
            let planner = Planner::new(game.board().rules().arena());
            while !game.is_finished() {
                for way in wander_and_tour(&game, &planner) {
                    game.step(way).unwrap();
                }
            }
            assert_eq!(game.board().status(), Status::Won);
        }
    }
}
