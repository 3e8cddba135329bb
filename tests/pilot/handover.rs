//! `Perfect` says when its guarantee does not hold, and gets it back when it can.

use nibbles_core::{Arena, Direction, Game, Level, Point, Recorder, Rules, Status};
use nibbles_pilot::{Caveat, Perfect, Pilot, Rival};

use crate::{board_with, fly, open, points};

fn caveat_at_the_start(pilot: &mut Perfect, rules: &Rules) -> Option<Caveat> {
    fly(&mut Game::new(rules, 1), pilot);
    pilot.caveat()
}

fn assert_fills_for_certain(game: &mut Game, pilot: &mut Perfect) {
    while !game.is_finished() {
        fly(game, pilot);
        assert_eq!(pilot.caveat(), None);
    }
    assert_eq!(game.board().status(), Status::Won);
}

#[test]
fn names_a_maze_that_it_cannot_fill_and_other_worms() {
    let mut pilot = Perfect::new();
    let combs = Rules::new(Level::built_in("combs").unwrap().into_arena(), 1).unwrap();
    assert_eq!(caveat_at_the_start(&mut pilot, &combs), Some(Caveat::Maze));
    assert_eq!(caveat_at_the_start(&mut pilot, &Rules::classic()), None);
    let duel = Rules::new(Arena::classic(), 2).unwrap();
    assert_eq!(caveat_at_the_start(&mut pilot, &duel), Some(Caveat::OtherWorms));
}

#[test]
fn a_save_of_its_own_game_stays_certain() {
    for (width, height) in [(7, 7), (8, 8), (9, 6), (5, 9)] {
        let (mut recorder, mut pilot) = (Recorder::new(&open(width, height), 3), Perfect::new());
        while !recorder.game().is_finished() {
            let mut newcomer = Perfect::new();
            newcomer.steer(recorder.game().board().first_worm());
            assert_eq!(newcomer.caveat(), None);
            if recorder.game().board().ticks() % 37 == 0 {
                let saved = recorder.replay().to_string();
                let mut resumed = Recorder::resume(saved.parse().unwrap()).game().clone();
                assert_fills_for_certain(&mut resumed, &mut newcomer);
            }
            recorder.step(pilot.steer(recorder.game().board().first_worm())).unwrap();
        }
    }
}

#[test]
fn regains_its_guarantee_after_another_pilot() {
    for (seed, side) in (0..8).zip([12, 13].into_iter().cycle()) {
        let (mut game, mut rival) = (Game::new(&open(side, side), seed), Rival::new());
        while game.score() < 40 {
            fly(&mut game, &mut rival);
        }
        let mut pilot = Perfect::new();
        fly(&mut game, &mut pilot);
        assert_eq!(pilot.caveat(), Some(Caveat::HandedOver));
        while pilot.caveat().is_some() {
            fly(&mut game, &mut pilot);
        }
        assert_fills_for_certain(&mut game, &mut pilot);
    }
}

#[test]
fn fills_a_crowded_board_that_another_pilot_hands_over() {
    for (seed, side) in (0..8).zip([10, 11].into_iter().cycle()) {
        let (mut game, mut rival) = (Game::new(&open(side, side), seed), Rival::new());
        while game.board().first_worm().length() < side * side * 2 / 3 {
            fly(&mut game, &mut rival);
        }
        let mut pilot = Perfect::new();
        fly(&mut game, &mut pilot);
        while pilot.caveat().is_some() {
            fly(&mut game, &mut pilot);
        }
        assert_fills_for_certain(&mut game, &mut pilot);
    }
}

/// The pocket is the two bottom rows. Only a way through nearly all of it outlasts the tail.
#[test]
fn winds_through_a_pocket_until_the_tail_opens_it() {
    let row = |y, leftward| (-3..=3).map(move |x| Point::new(if leftward { -x } else { x }, y));
    let behind_the_wall = row(0, true).chain(row(1, false).take(4));
    let body: Vec<Point> = row(-1, false).chain(behind_the_wall).collect();
    let mut board = board_with(&open(7, 7), &[&body], Some(Point::new(3, 3)));
    let mut pilot = Perfect::new();
    while !board.step(pilot.steer(board.first_worm())).unwrap().ate() {}
    assert!(!board.first_worm().safe_moves().is_empty());
}

#[test]
fn notices_when_its_answer_is_not_followed() {
    let (mut game, mut pilot) = (Game::new(&open(10, 10), 5), Perfect::new());
    let mut caveats = 0;
    while game.score() < 12 {
        let worm = game.board().first_worm();
        let answer = pilot.steer(worm);
        assert!(worm.safe_moves().contains(answer));
        caveats += usize::from(pilot.caveat().is_some());
        let meddles = game.board().ticks() % 20 == 19;
        game.step(worm.safe_moves().find(|&way| meddles && way != answer).unwrap_or(answer))
            .unwrap();
    }
    assert!(caveats > 0);
}

#[test]
fn notices_other_food_in_an_otherwise_expected_position() {
    let body = points([(0, 0), (-1, 0), (-2, 0)]);
    let mut pilot = Perfect::new();
    let mut board = board_with(&Rules::classic(), &[&body], Some(Point::new(8, 8)));
    let way = pilot.steer(board.first_worm());

    board = board_with(&Rules::classic(), &[&body], Some(Point::new(-8, -8)));
    board.step(way).unwrap();
    pilot.steer(board.first_worm());
    assert_eq!(pilot.plan().last(), Some(&Point::new(-8, -8)));
}

/// A worm that starts bent may not go opposite to its heading, even where a street leads that way.
#[test]
fn does_not_count_on_a_move_that_would_be_ignored() {
    let rules = open(6, 6);
    for food in rules.arena().points().filter(|food| food.y != 0) {
        for heading in [Direction::Up, Direction::Down] {
            let mut position = Game::new(&rules, 0).board().position();
            (position.worms[0].heading, position.foods) = (heading, vec![food]);
            let game = Game::from_position(&rules, &position, 0).unwrap();
            assert_ne!(Perfect::new().steer(game.board().first_worm()), heading.opposite());
        }
    }
}
