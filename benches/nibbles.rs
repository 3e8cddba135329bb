//! The speed of `nibbles-core`, through its public API. Each benchmark asserts its answer.

#[path = "../crates/nibbles-core/tests/nibbles/circuit.rs"]
mod circuit;

use std::hint::black_box;

use circuit::Circuit;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nibbles_core::{
    Arena, Direction, Game, Level, Point, Pose, Position, Rules, Sight, Status, Worm,
};

const TICKS: u64 = 1_000_000;

/// Xorshift, so that choosing a direction costs next to nothing.
fn random_directions() -> impl Iterator<Item = Direction> {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    std::iter::repeat_with(move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        Direction::ALL[(state >> 62) as usize]
    })
}

/// Plays `TICKS` random ticks, and gives the number of games that ended.
fn steer_at_random(game: &mut Game, mut look: impl FnMut(&Game)) -> u64 {
    let mut games = 0;
    game.restart(games);
    for way in random_directions().take(TICKS as usize) {
        if black_box(&mut *game).step(way).unwrap().status() != Status::Running {
            games += 1;
            game.restart(games);
        }
        look(game);
    }
    games
}

/// Follows the loop for at most `ticks` ticks.
fn follow(circuit: &Circuit, game: &mut Game, ticks: u64) {
    for _ in 0..ticks {
        let way = circuit.steer(game.board(), game.board().first_worm().head());
        if black_box(&mut *game).step(way).is_err() {
            break;
        }
    }
}

fn ticks(c: &mut Criterion) {
    const GAMES: u64 = 21_573;
    let mut group = c.benchmark_group("nibbles");
    let mut game = Game::classic(0);
    group.throughput(Throughput::Elements(TICKS));
    group.bench_function("random", |b| {
        b.iter(|| assert_eq!(steer_at_random(&mut game, |_| ()), GAMES))
    });
    group.bench_function("random_observed", |b| {
        let mut view = [0; 11 * 11];
        b.iter(|| {
            let games = steer_at_random(&mut game, |game| {
                game.board().first_worm().observe_window(5, &mut view).unwrap();
                black_box(&mut view);
            });
            assert_eq!((games, view[5 * 11 + 5]), (GAMES, Sight::OwnHead as u8));
        });
    });

    let circuit = Circuit::new(&Arena::classic());
    let mut fill = || {
        let games = (0..30).map(|seed| {
            game.restart(seed);
            game.step(Direction::Up).unwrap(); // The loop crosses the start the other way.
            follow(&circuit, &mut game, u64::MAX);
            assert_eq!(game.board().status(), Status::Won);
            game.board().ticks()
        });
        games.sum::<u64>()
    };
    group.throughput(Throughput::Elements(fill()));
    group.bench_function("loop", |b| b.iter(&mut fill));
}

/// Plays `TICKS` ticks of two worms, and gives the games that ended and the pieces eaten in them.
fn duel(game: &mut Game, mut steer: impl FnMut(&Game) -> [Direction; 2]) -> (u64, u32) {
    let (mut games, mut eaten) = (0, 0);
    game.restart(games);
    for _ in 0..TICKS {
        let ways = steer(game);
        if black_box(&mut *game).step_all(&ways).unwrap().status() != Status::Running {
            games += 1;
            eaten += game.board().worms().map(Worm::eaten).sum::<u32>();
            game.restart(games);
        }
    }
    (games, eaten)
}

fn duels(c: &mut Criterion) {
    let mut group = c.benchmark_group("nibbles");
    group.throughput(Throughput::Elements(TICKS));
    let mut game = Game::new(&Rules::new(Arena::classic(), 2).unwrap(), 0);
    group.bench_function("two_worms", |b| {
        b.iter(|| {
            let mut ways = random_directions();
            let played = duel(&mut game, |_| [ways.next().unwrap(), ways.next().unwrap()]);
            assert_eq!(played, (61_282, 4_950));
        })
    });

    // Worms that steer at random would die before they met most twists, so these avoid crashing.
    let level: Level =
        include_str!("../crates/nibbles-core/tests/nibbles/samples/twists-level.txt")
            .parse()
            .unwrap();
    let mut game = Game::new(&level.with_wrap(true).rules(2).unwrap(), 0);
    let mut play = || {
        let mut ways = random_directions();
        let mut steer = |worm: Worm<'_>| {
            let mut safe = worm.safe_moves();
            ways.next().filter(|&way| safe.contains(way)).or(safe.next()).unwrap_or(worm.heading())
        };
        let both = |game: &Game| [0, 1].map(|worm| steer(game.board().worm(worm).unwrap()));
        assert_eq!(duel(&mut game, both), (13_621, 66_725));
    };
    group.bench_function("every_twist", |b| {
        assert_eq!(allocation_counter::measure(&mut play).count_total, 0);
        b.iter(&mut play)
    });
}

/// The same ticks with a worm on half of a small arena, and on half of one a hundred times as big.
fn lengths(c: &mut Criterion) {
    const TICKS: u64 = 5_000;
    let mut group = c.benchmark_group("nibbles_long_worm");
    group.throughput(Throughput::Elements(TICKS));
    for side in [19, 190] {
        let rules = Rules::new(Arena::open(side, side).unwrap(), 1).unwrap();
        let circuit = Circuit::new(rules.arena());
        let next = |&at: &Point| Some(at.step(circuit.way_from(at)));
        let mut body: Vec<_> =
            std::iter::successors(Some(rules.arena().min()), next).take(side * side / 2).collect();
        body.reverse();
        let pose = Pose::new(body.clone(), circuit.way_from(body[1]));
        let start = Game::from_position(&rules, &Position::new([pose], None), 7).unwrap();
        let mut game = start.clone();
        group.bench_function(format!("{side}x{side}"), |b| {
            b.iter(|| {
                game.clone_from(&start);
                follow(&circuit, &mut game, TICKS);
                assert_eq!((game.board().ticks(), game.is_finished()), (TICKS, false));
            });
        });
    }
}

fn copies(c: &mut Criterion) {
    let rules = Rules::classic();
    let (source, mut copy) = (Game::new(&rules, 7), Game::new(&rules, 8));
    c.bench_function("nibbles/copy", |b| {
        b.iter(|| black_box(&mut copy).clone_from(black_box(&source)));
        assert_eq!(copy, source);
    });
}

criterion_group!(benches, ticks, duels, lengths, copies);
criterion_main!(benches);
