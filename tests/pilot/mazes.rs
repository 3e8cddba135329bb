//! `Perfect` among walls.

use nibbles_core::{Arena, Direction, Game, Level, Point, Rules, Status};
use nibbles_pilot::{Perfect, Pilot};

use crate::fly;

fn built_in(name: &str) -> Rules {
    Rules::new(Level::built_in(name).unwrap().into_arena(), 1).unwrap()
}

fn assert_certain_throughout(rules: &Rules, pieces: u32) -> Status {
    let (mut game, mut pilot) = (Game::new(rules, 1), Perfect::new());
    while !game.is_finished() && game.score() < pieces {
        fly(&mut game, &mut pilot);
        assert_eq!(pilot.caveat(), None);
    }
    game.board().status()
}

#[test]
fn is_certain_where_one_circuit_goes_round_the_whole_maze() {
    assert_eq!(assert_certain_throughout(&built_in("tunnels"), u32::MAX), Status::Won);
    assert_eq!(assert_certain_throughout(&built_in("cross"), 5), Status::Running);
}

/// The larger maze is far beyond the search for a circuit.
#[test]
fn is_certain_where_the_streets_can_be_laid_round_the_walls() {
    for (side, pieces, status) in [(14, u32::MAX, Status::Won), (202, 5, Status::Running)] {
        let open = Arena::open(side, side).unwrap();
        let is_post = |along: i32| along / 2 % 2 == 1;
        let min = open.min();
        let walls = open.points().filter(|at| is_post(at.x - min.x) && is_post(at.y - min.y));
        let start = (Point::new(min.x + 4, min.y), Direction::Right);
        let rules = Rules::new(Arena::maze(side, side, walls, &[start]).unwrap(), 1).unwrap();
        assert_eq!(assert_certain_throughout(&rules, pieces), status);
    }
}

/// It never goes four ticks a point without eating, which is when a trial would time out.
#[test]
fn covers_most_of_a_maze_that_cannot_be_filled_and_then_stops_circling() {
    for (name, least) in [("combs", 295), ("arcade", 85)] {
        let rules = built_in(name);
        let (mut game, mut pilot) = (Game::new(&rules, 1), Perfect::new());
        while !game.is_finished() {
            let (score, ticks) = (game.score(), game.board().ticks());
            while !game.is_finished() && game.score() == score {
                fly(&mut game, &mut pilot);
                assert!(game.board().ticks() - ticks < 4 * rules.arena().points().count() as u64);
            }
        }
        let length = game.board().first_worm().length();
        assert!(length >= least, "{name}: {length}");
    }
}
