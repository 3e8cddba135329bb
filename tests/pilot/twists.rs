//! The pilots under the twists.

use nibbles_core::{Arena, Board, Direction, Game, Level, Point, Pose, Position, Rules, Status};
use nibbles_pilot::{Caveat, Ending, Greedy, Perfect, Pilot, PilotKind, Rival, Trial};

use crate::{eat_for_certain, open};

/// Two rooms that only portals join.
pub fn halves() -> Arena {
    let rows =
        "..>..#.....\n.....#.....\n..1..#..1..\n.....#.....\n..2..#..2..\n.....#.....\n.....#..<..";
    rows.parse::<Level>().unwrap().into_arena()
}

#[test]
fn greedy_and_rival_go_through_portals_to_the_goal() {
    let trial = Trial::new(&Rules::new(halves(), 1).unwrap().with_goal(Some(8)).unwrap());
    assert!(trial.play_all(0..20, |_| Greedy::new()).ended(Ending::Goal) >= 18);
    assert_eq!(trial.play_all(0..20, |_| Rival::new()).ended(Ending::Goal), 20);
}

#[test]
fn the_nearest_piece_is_chosen_unless_a_bonus_can_be_had() {
    let (near, far, bonus) = (Point::new(2, 0), Point::new(-8, 8), Point::new(0, -6));
    let goal_of = |kind: PilotKind, rules: &Rules, ticks_left| {
        let mut position = Board::new(rules).position();
        position.worms[0] = Board::new(&Rules::classic()).position().worms.remove(0);
        position.foods = vec![far, near];
        position.bonus = Some((bonus, ticks_left));
        let mut pilot = kind.pilot();
        pilot.steer(Board::from_position(rules, &position).unwrap().first_worm());
        *pilot.plan().last().unwrap()
    };
    let rules = |worms| {
        Rules::new(Arena::classic(), worms).unwrap().with_foods(2).unwrap().with_bonus(true)
    };
    for kind in [PilotKind::Greedy, PilotKind::Rival] {
        assert_eq!(goal_of(kind, &rules(1), 6), bonus, "{kind}");
        assert_eq!(goal_of(kind, &rules(1), 5), near, "{kind} would be late");
        assert_eq!(goal_of(kind, &rules(2), 30), near, "{kind} is further than the other worm");
    }
}

#[test]
fn rival_stays_out_of_a_pocket_that_its_tail_will_not_open_in_time() {
    // Left leads to the food, in a pocket of two points that the tail shuts.
    let body = [(0, -2), (0, -1), (-1, -1), (-2, -1)];
    let steer = |growing| {
        let mut position =
            Position::new([Pose::new(body, Direction::Down)], Some(Point::new(-2, -2)));
        position.worms[0].growing = growing;
        let board = Board::from_position(&open(5, 5).with_growth(2).unwrap(), &position).unwrap();
        Rival::new().steer(board.first_worm())
    };
    assert_eq!([0, 3].map(steer), [Direction::Left, Direction::Right]);
}

#[test]
fn rival_covers_most_of_the_board_at_any_growth() {
    for growth in [2, 5, 9] {
        let rules = open(10, 10).with_foods(3).unwrap().with_growth(growth).unwrap();
        let eaten = Trial::new(&rules).play_all(0..10, |_| Rival::new()).scores()[0];
        assert!(eaten * u64::from(growth) >= 10 * 80, "{eaten} at growth {growth}");
    }
}

#[test]
fn perfect_is_certain_with_a_bonus_a_goal_or_several_foods_on_an_even_board() {
    for (width, height, foods) in [(5, 5, 1), (7, 9, 1), (6, 5, 2), (7, 8, 5), (6, 6, 32)] {
        for (seed, goal) in (0..12).zip([None, None, Some(15)].into_iter().cycle()) {
            let arena = Arena::open(width, height).unwrap().with_wrap(seed % 2 == 1);
            let rules = Rules::new(arena, 1).unwrap().with_bonus(true).with_foods(foods).unwrap();
            let (mut game, mut pilot) =
                (Game::new(&rules.with_goal(goal).unwrap(), seed), Perfect::new());
            while !game.is_finished() {
                let mut board = game.board().clone();
                eat_for_certain(&mut board, &mut pilot);
                game = Game::with_new_food(board, seed + game.board().ticks());
            }
            assert_eq!(game.board().status(), Status::Won);
        }
    }
}

#[test]
fn perfect_names_the_twist_that_voids_its_promise() {
    // On a smaller board it soon finds a circuit through the portals, and is certain.
    let portals = [[Point::new(3, 3), Point::new(-3, -3)]];
    let arena =
        Arena::maze_with_portals(90, 90, [], &portals, &[(Point::new(0, 0), Direction::Right)]);
    for (rules, caveat) in [
        (open(10, 10).with_growth(2), Caveat::Growth),
        (open(9, 9).with_foods(2), Caveat::SeveralFoods),
        (Rules::new(arena.unwrap(), 1), Caveat::Portals),
    ] {
        let (mut game, mut pilot) = (Game::new(&rules.unwrap(), 7), Perfect::new());
        for _ in 0..50 {
            game.step(pilot.steer(game.board().first_worm())).unwrap();
            assert_eq!(pilot.caveat(), Some(caveat));
        }
    }
}
