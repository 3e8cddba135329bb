//! `Perfect` against every possible food.
//!
//! The route that it chooses depends on the position alone, so games that reach the same body go
//! on alike, and each body needs to be tried only once.

use std::collections::HashMap;

use nibbles_core::{Arena, Board, Direction, Point, Rules, Status};
use nibbles_pilot::{Perfect, Pilot};

use crate::{board_with, eat_for_certain, open};

/// Plays every game that there is, and prints how many positions that took.
fn fills_against_every_food(rules: &Rules) {
    let arena = rules.arena();
    let all_points: Vec<Point> = arena.points().collect();
    let pack = |board: &Board| -> Box<[u8]> {
        board.first_worm().body().map(|at| arena.index(at).unwrap() as u8).collect()
    };
    let (mut board, mut pilot, mut positions) = (Board::new(rules), Perfect::new(), 0);
    // Each body of one length, with the most ticks in which it can come about.
    let mut bodies = HashMap::from([(pack(&board), 0)]);
    for length in 4..=all_points.len() {
        let mut longer = HashMap::new();
        for (body, ticks) in bodies {
            let body: Vec<Point> = body.iter().map(|&at| all_points[usize::from(at)]).collect();
            let hungry = board_with(rules, &[&body], None);
            for food in hungry.food_places() {
                board.clone_from(&hungry);
                board.place_food(food).unwrap();
                let ticks = ticks + eat_for_certain(&mut board, &mut pilot);
                assert_eq!(board.status() == Status::Won, length == all_points.len());
                let most = longer.entry(pack(&board)).or_insert(ticks);
                *most = ticks.max(*most);
                positions += 1;
            }
        }
        bodies = longer;
    }
    let (size, longest) = ((arena.width(), arena.height()), bodies.values().max().unwrap());
    println!("{size:?}: {positions} positions, and the longest game takes {longest} ticks");
}

#[test]
fn every_game_on_the_smallest_board() {
    fills_against_every_food(&open(5, 5));
}

#[test]
#[ignore = "takes minutes"]
fn every_game_on_larger_boards() {
    fills_against_every_food(&Rules::new(Arena::open(5, 5).unwrap().with_wrap(true), 1).unwrap());
    for (width, height) in [(5, 6), (6, 5), (6, 6), (5, 7), (7, 5), (5, 8), (6, 7)] {
        fills_against_every_food(&open(width, height));
    }
}

/// Whoever laid the worm: once there is no caveat, it eats any food, and there is still none.
/// Worms are grown backward from each head until they are refused.
#[test]
fn every_worm_that_it_accepts_on_5_by_5() {
    let (rules, mut pilot, mut accepted) = (open(5, 5), Perfect::new(), 0);
    let mut is_accepted = |board: &Board| {
        pilot.steer(board.first_worm());
        pilot.caveat().is_none()
    };
    let mut eater = Perfect::new();
    let mut bodies: Vec<Vec<Point>> = rules.arena().points().map(|head| vec![head]).collect();
    while let Some(body) = bodies.pop() {
        if body.len() >= 3 {
            let hungry = board_with(&rules, &[&body], None);
            if !is_accepted(&hungry) {
                continue;
            }
            accepted += 1;
            for food in hungry.food_places() {
                let mut board = hungry.clone();
                board.place_food(food).unwrap();
                eat_for_certain(&mut board, &mut eater);
                assert!(board.is_finished() || is_accepted(&board), "{board:?}");
            }
        }
        let tails = Direction::ALL.map(|way| rules.arena().neighbour(body[body.len() - 1], way));
        for tail in tails.into_iter().flatten().filter(|at| body.len() < 24 && !body.contains(at)) {
            bodies.push([&body[..], &[tail]].concat());
        }
    }
    println!("{accepted} worms accepted");
    assert!(accepted > 10_000);
}
