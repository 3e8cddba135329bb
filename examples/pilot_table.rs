//! Measures the pilots on one core, and prints the tables of docs/pilots.md.
//!
//!     cargo run --release --example pilot_table

use std::{
    cell::Cell,
    error::Error,
    time::{Duration, Instant},
};

use nibbles_core::{Arena, Direction, Rules, Worm};
use nibbles_pilot::{Pilot, PilotKind, Stats, Trial};

/// The pilots were tuned on seeds below 1,000.
const FIRST_SEED: u64 = 1_000_000;
/// The games in which each move is timed.
const TIMED_GAMES: u64 = 3;

/// Notes how long each answer of a pilot takes.
struct Timed<'a> {
    pilot: Box<dyn Pilot + Send>,
    times: &'a Cell<Vec<Duration>>,
}

impl Pilot for Timed<'_> {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let (mut times, start) = (self.times.take(), Instant::now());
        let way = self.pilot.steer(worm);
        times.push(start.elapsed());
        self.times.set(times);
        way
    }
}

/// Each move counts at the best of three runs, which leaves out the machine's other work.
fn slowest_move(trial: &Trial, seats: &[PilotKind]) -> Duration {
    let run = || {
        let times = Cell::default();
        let seeds = FIRST_SEED..FIRST_SEED + TIMED_GAMES;
        trial.play_all(seeds, |worm| Timed { pilot: seats[worm].pilot(), times: &times });
        times.take()
    };
    let runs = run().into_iter().zip(run()).zip(run());
    runs.map(|((first, second), third)| first.min(second).min(third)).max().unwrap_or_default()
}

fn measure(arena: Arena, seats: &[PilotKind], games: u64) -> Result<Row, Box<dyn Error>> {
    let trial = Trial::new(&Rules::new(arena, seats.len())?);
    let start = Instant::now();
    let stats = trial.play_all(FIRST_SEED..FIRST_SEED + games, |worm| seats[worm].pilot());
    let game = start.elapsed().div_f64(games as f64);
    Ok(Row { stats, game, slowest_move: slowest_move(&trial, seats) })
}

struct Row {
    stats: Stats,
    game: Duration,
    slowest_move: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    use PilotKind::{Greedy, Perfect, Rival};

    println!("| Board | Games | Filled | Mean ticks | Time a game | Slowest move |");
    println!("|---|---|---|---|---|---|");
    for (width, height, wrap, games) in [
        (19, 19, false, 1000),
        (20, 20, false, 1000),
        (30, 30, false, 100),
        (19, 20, false, 100),
        (19, 19, true, 100),
        (60, 60, false, 10),
    ] {
        let arena = Arena::open(width, height)?.with_wrap(wrap);
        let Row { stats, game, slowest_move } = measure(arena, &[Perfect], games)?;
        let mean = stats.ticks() as f64 / games as f64;
        let variance = stats.ticks_squared() as f64 / games as f64 - mean * mean;
        let error = (variance / (games - 1) as f64).sqrt();
        let (edges, filled) = (if wrap { ", wrapping" } else { "" }, stats.filled());
        print!("| {width}×{height}{edges} | {games} | {filled} | {mean:.0} ± {error:.0} ");
        println!("| {game:.1?} | {slowest_move:.1?} |");
    }

    println!("\n| Worms | Games | Wins | Draws | Timed out | Mean scores | Slowest move |");
    println!("|---|---|---|---|---|---|---|");
    let seatings: [(&[PilotKind], u64); 5] = [
        (&[Greedy], 100),
        (&[Rival], 100),
        (&[Rival, Greedy], 500),
        (&[Greedy, Rival], 500),
        (&[Rival, Rival], 100),
    ];
    for (seats, games) in seatings {
        let Row { stats, slowest_move, .. } = measure(Arena::classic(), seats, games)?;
        let names = seats.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ");
        let scores: Vec<u64> = stats.scores().iter().map(|total| total / games).collect();
        print!("| {names} | {games} | {:?} | {} ", stats.wins(), stats.draws());
        println!("| {} | {scores:?} | {slowest_move:.1?} |", stats.timed_out());
    }
    Ok(())
}
