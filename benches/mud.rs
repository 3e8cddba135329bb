//! `cargo bench --bench mud`: how fast games are played and odds are worked out.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mud_core::{Game, Match, Rules, Scoring, odds};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ROUNDS: u32 = 100;
const TURNS_PER_GAME: u64 = 2 * ROUNDS as u64;
/// Enough different games that the processor cannot learn their branches by heart.
const GAMES: u64 = 500;
const MEAN_TURN: f64 = 837_242.0 / 52_117.0;

/// The loop that anyone would write first, on the engine's generator. Returns the points scored.
fn plain_loop(seed: u64) -> u64 {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    let mut points = 0;
    for _ in 0..TURNS_PER_GAME {
        let mut free = 5;
        while free > 0 {
            let (mut sum, mut stuck) = (0, 0);
            for _ in 0..free {
                let face: u32 = generator.random_range(1..=6);
                sum += face;
                stuck += u32::from(face == 2 || face == 5);
            }
            if stuck == 0 {
                points += u64::from(sum);
            }
            free -= stuck;
        }
    }
    points
}

fn turns(criterion: &mut Criterion) {
    let rules = black_box(Rules::classic(ROUNDS).unwrap());
    let finish = |seed| Game::new(&rules, seed).finish().totals().iter().sum();
    let throw_by_throw = |seed| {
        let mut game = Game::new(&rules, seed);
        std::iter::from_fn(|| game.throw()).map(|throw| throw.points()).sum()
    };
    let ways: [(&str, &dyn Fn(u64) -> u64); 3] =
        [("plain_loop", &plain_loop), ("finish", &finish), ("throw_by_throw", &throw_by_throw)];

    let mut group = criterion.benchmark_group("turns");
    group.throughput(Throughput::Elements(GAMES * TURNS_PER_GAME));
    for (name, play) in ways {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let points: u64 = (0..GAMES).map(|seed| play(black_box(seed))).sum();
                let mean = points as f64 / (GAMES * TURNS_PER_GAME) as f64;
                assert!((mean - MEAN_TURN).abs() < 0.2, "{name} has a mean turn of {mean}");
            });
        });
    }
    group.finish();
}

fn exact_odds(criterion: &mut Criterion) {
    let classic = |rounds| Rules::classic(rounds).unwrap();
    // The highest scores and the widest spread that the limits allow.
    let hardest = Rules::builder().dice(32).sticking([1]).scoring(Scoring::Free).players(16);
    let hardest = hardest.rounds(odds::MAX_ROUNDS).build().unwrap();
    let race = |points| Rules::builder().target(points).build().unwrap();
    // A fifth of a point a turn, so that the race lasts about 50,000 rounds.
    let longest_race = Rules::builder().dice(1).sticking(2..=6).players(16);
    let longest_race = longest_race.target(odds::MAX_POINTS_TO_GO).build().unwrap();

    let mut group = criterion.benchmark_group("odds");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("classic_turn", |bencher| {
        let rules = classic(1);
        bencher.iter(|| {
            let blank = odds::turn(black_box(&rules)).chances()[0];
            assert!((blank - 978_853.0 / 4_782_969.0).abs() < 1e-9);
        });
    });
    group.bench_function("race_to_100", |bencher| {
        let game = Match::new(&race(100));
        bencher.iter(|| {
            let chances = odds::chances(black_box(&game)).unwrap();
            assert!((chances.win()[0] - 0.498_308).abs() < 1e-6);
        });
    });
    for (name, rules) in [
        ("10_rounds", classic(10)),
        ("999_rounds", classic(999)),
        ("hardest_allowed", hardest),
        ("race_to_1000", race(1_000)),
        ("race_to_10000", race(odds::MAX_POINTS_TO_GO)),
        ("longest_race", longest_race),
    ] {
        let game = Match::new(&rules);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let chances = odds::chances(black_box(&game)).unwrap();
                assert!((chances.win()[0] - chances.win()[1]).abs() < 1e-9, "the game is fair");
                assert!((1e-4..0.01).contains(&chances.tie()));
            });
        });
    }
    group.finish();
}

criterion_group!(benches, turns, exact_odds);
criterion_main!(benches);
