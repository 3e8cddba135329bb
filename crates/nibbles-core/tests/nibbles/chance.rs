//! Food is uniform over its places, whichever way it was found.

use std::collections::BTreeMap;

use nibbles_core::{Arena, Board, Game, Level, Point, Pose, Position, Rules};

use crate::circuit::Circuit;

/// Pearson's test of where the first food falls, over fixed seeds.
fn assert_uniform(places: Vec<Point>, mut first_food: impl FnMut(u64) -> Option<Point>) {
    const EACH: usize = 200;
    let mut counts: BTreeMap<Point, f64> = places.iter().map(|&place| (place, 0.0)).collect();
    for seed in 0..(EACH * places.len()) as u64 {
        *counts.get_mut(&first_food(seed).unwrap()).expect("food falls on a place") += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|n| (n - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = (places.len() - 1) as f64;
    let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    assert!(deviations.abs() < 4.0, "chi-squared is {chi_squared} for {} places", places.len());
}

#[test]
fn food_is_uniform_in_the_open_and_in_a_maze() {
    let maze = Rules::new(Level::built_in("arcade").unwrap().into_arena(), 4).unwrap();
    for rules in [Rules::classic(), maze] {
        let mut game = Game::new(&rules, 0);
        assert_uniform(Board::new(&rules).food_places().collect(), |seed| {
            game.restart(seed);
            game.board().food()
        });
    }
}

/// With 8 places in 400, about half of the pieces are placed by counting rather than trying.
#[test]
fn food_is_uniform_on_a_nearly_full_board() {
    let rules = Rules::new(Arena::open(20, 20).unwrap(), 1).unwrap();
    let circuit = Circuit::new(rules.arena());
    let next = |&at: &Point| Some(at.step(circuit.way_from(at)));
    let mut path: Vec<Point> =
        std::iter::successors(Some(Point::new(0, 0)), next).take(400).collect();
    let places = path.split_off(392);
    let heading = circuit.way_from(path[391]);
    let position = Position::new([Pose::new(path.into_iter().rev(), heading)], None);
    assert_uniform(places, |seed| {
        Game::from_position(&rules, &position, seed).unwrap().board().food()
    });
}

#[test]
fn a_board_that_is_fed_from_the_seeds_generator_is_the_seeds_game() {
    use rand::SeedableRng;

    let rules = Rules::classic().with_bonus(true).with_foods(3).unwrap();
    let key = std::array::from_fn(|byte| if byte == 0 { 7 } else { 0 });
    let (mut generator, mut board) = (rand_chacha::ChaCha8Rng::from_seed(key), Board::new(&rules));
    let mut game = Game::new(&rules, 7);
    for _ in 0..200 {
        board.draw_food(&mut generator);
        assert_eq!(&board, game.board());
        let (worm, food) = (board.first_worm(), board.food().unwrap());
        let way =
            worm.safe_moves().min_by_key(|&it| rules.arena().distance(worm.head().step(it), food));
        assert_eq!(board.step(way).is_ok(), game.step(way).is_ok());
    }
    assert!(game.board().first_worm().eaten() > 5);
}
