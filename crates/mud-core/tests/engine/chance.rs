//! The dice are fair. These use fixed seeds, so they never fail by bad luck.

use mud_core::{Game, Rules};

use crate::model::Chance;

/// Panics if the counts stray further from even than chance allows, or stay suspiciously close.
fn assert_even(counts: &[u32]) {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let deviation = |&count: &u32| (f64::from(count) - expected).powi(2) / expected;
    let chi_squared: f64 = counts.iter().map(deviation).sum();
    let freedom = (counts.len() - 1) as f64;
    assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{counts:?}");
}

/// Where every face sticks, every throw is of all the dice.
fn full_throws(dice: usize, count: u32, seed: u64) -> impl Iterator<Item = Vec<usize>> {
    let rules = Rules::builder().dice(dice).sticking(1..=6).players(1).rounds(count);
    let mut game = Game::new(&rules.build().unwrap(), seed);
    std::iter::from_fn(move || Some(game.throw()?.faces().map(|f| usize::from(f) - 1).collect()))
}

#[test]
fn every_place_shows_every_face_equally_often() {
    let mut counts = [[0; 6]; Rules::MAX_DICE];
    for faces in full_throws(Rules::MAX_DICE, 6_000, 1) {
        for (place, face) in faces.into_iter().enumerate() {
            counts[place][face] += 1;
        }
    }
    counts.iter().for_each(|place| assert_even(place));
}

#[test]
fn a_die_says_nothing_about_the_next() {
    let faces: Vec<usize> = full_throws(5, 20_000, 2).flatten().collect();
    let mut counts = [0; 216];
    for triple in faces.chunks_exact(3) {
        counts[triple[0] * 36 + triple[1] * 6 + triple[2]] += 1;
    }
    assert_even(&counts);
}

#[test]
fn neighbouring_seeds_open_differently() {
    let mut counts = [0; 36];
    for faces in (0..2_000).flat_map(|seed| full_throws(2, 1, seed)) {
        counts[faces[0] * 6 + faces[1]] += 1;
    }
    assert_even(&counts);
}

#[test]
fn a_random_start_is_fair_and_follows_the_documented_draw() {
    let mut counts = [0; 7];
    for seed in 0..1_400 {
        let first = Rules::builder().random_first(seed).players(7).build().unwrap().first();
        assert_eq!(first as u128, Chance::new(seed, 1).below(7));
        counts[first] += 1;
    }
    assert_even(&counts);
}

#[test]
fn who_starts_does_not_shift_the_dice() {
    let faces = |first: Rules| {
        let throws = crate::helpers::play(&mut Game::new(&first, 5));
        throws.iter().flat_map(|throw| throw.faces()).collect::<Vec<_>>()
    };
    let rules = Rules::builder().players(5).rounds(2);
    let random = rules.clone().random_first(5).build().unwrap();
    assert_ne!(random.first(), 0);
    assert_eq!(faces(random), faces(rules.build().unwrap()));
}

#[test]
fn any_generator_gives_the_exact_mean() {
    use rand::SeedableRng;
    let mut generator = rand_chacha::ChaCha12Rng::seed_from_u64(1);
    let rules = Rules::builder().players(1).dice(7).rounds(20_000).build().unwrap();
    let mut game = mud_core::Match::new(&rules);
    assert!((0..1_000_000).any(|_| game.roll(&mut generator).is_none()));
    let mean = game.totals()[0] as f64 / 20_000.0;
    crate::odds::assert_near(mean, mud_core::odds::turn(&rules).mean(), 0.4);
}
