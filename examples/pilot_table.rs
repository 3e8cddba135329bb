//! Measures the pilots on one core, and prints the tables of docs/pilots.md.
//!
//!     cargo run --release --example pilot_table -- [open] [mazes] [handover] [others]

use std::{
    cell::Cell,
    error::Error,
    time::{Duration, Instant},
};

use nibbles_core::{Arena, Direction, Game, Level, Rules, StepError, Worm};
use nibbles_pilot::{Perfect, Pilot, PilotKind, Rival, Stats, Trial};

/// The pilots were tuned on lower seeds.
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

fn open_boards() -> Result<(), Box<dyn Error>> {
    println!("| Board | Games | Filled | Mean ticks | Time a game | Slowest move |");
    println!("|---|---|---|---|---|---|");
    for (width, height, wrap, games) in [
        (5, 5, false, 1000),
        (6, 5, false, 200),
        (19, 19, false, 1000),
        (20, 20, false, 300),
        (30, 30, false, 20),
        (19, 19, true, 50),
    ] {
        let arena = Arena::open(width, height)?.with_wrap(wrap);
        let Row { stats, game, slowest_move } = measure(arena, &[PilotKind::Perfect], games)?;
        let mean = stats.ticks() as f64 / games as f64;
        let variance = stats.ticks_squared() as f64 / games as f64 - mean * mean;
        let error = (variance / (games - 1) as f64).sqrt();
        let (edges, filled) = (if wrap { ", wrapping" } else { "" }, stats.filled());
        print!("| {width}×{height}{edges} | {games} | {filled} | {mean:.1} ± {error:.1} ");
        println!("| {game:.1?} | {slowest_move:.1?} |");
    }
    Ok(())
}

fn mazes() -> Result<(), Box<dyn Error>> {
    const GAMES: u64 = 8;
    println!("| Maze | Free points | Covered | Filled | Mean ticks | Time a game |");
    println!("|---|---|---|---|---|---|");
    for name in Level::built_in_names() {
        let arena = Level::built_in(name).ok_or(name)?.into_arena();
        let free = arena.points().filter(|&at| arena.is_free(at)).count();
        let patience = 4 * arena.points().count() as u64;
        let trial = Trial::new(&Rules::new(arena, 1)?).with_max_hunger(patience);
        let start = Instant::now();
        let stats = trial.play_all(FIRST_SEED..FIRST_SEED + GAMES, |_| Perfect::new());
        let (game, ticks) = (start.elapsed() / GAMES as u32, stats.ticks() / GAMES);
        let covered = (stats.scores()[0] as f64 / GAMES as f64 + 3.0) / free as f64;
        println!(
            "| `{name}` | {free} | {covered:.3} | {} | {ticks} | {game:.1?} |",
            stats.filled()
        );
    }
    Ok(())
}

/// `rival` plays the classic game until it covers some of the board, and `perfect` takes over.
fn handovers() -> Result<(), Box<dyn Error>> {
    println!("| Handed over at | Games | Filled | Mean length |");
    println!("|---|---|---|---|");
    for percent in [50, 80] {
        let (mut games, mut filled, mut lengths) = (0, 0, 0);
        for seed in FIRST_SEED..FIRST_SEED + 40 {
            let mut game = Game::classic(seed);
            play_until(&mut game, Rival::new(), 361 * percent / 100)?;
            if !game.is_finished() {
                play_until(&mut game, Perfect::new(), 361)?;
                let length = game.board().first_worm().length();
                (games, filled, lengths) = (games + 1, filled + length / 361, lengths + length);
            }
        }
        println!("| {percent}% | {games} | {filled} | {:.1} |", lengths as f64 / f64::from(games));
    }
    Ok(())
}

fn play_until(game: &mut Game, mut pilot: impl Pilot, length: usize) -> Result<(), StepError> {
    while !game.is_finished() && game.board().first_worm().length() < length {
        game.step(pilot.steer(game.board().first_worm()))?;
    }
    Ok(())
}

fn others() -> Result<(), Box<dyn Error>> {
    use PilotKind::{Greedy, Rival};

    println!("| Worms | Games | Wins | Draws | Timed out | Mean scores | Slowest move |");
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

fn main() -> Result<(), Box<dyn Error>> {
    let mut tables: Vec<String> = std::env::args().skip(1).collect();
    if tables.is_empty() {
        tables = ["open", "mazes", "handover", "others"].map(String::from).into();
    }
    for table in tables {
        match table.as_str() {
            "open" => open_boards()?,
            "mazes" => mazes()?,
            "handover" => handovers()?,
            "others" => others()?,
            _ => Err(format!("no table is called {table}: try open, mazes, handover or others"))?,
        }
        println!();
    }
    Ok(())
}
