//! Learns to play Nibbles from nothing with tabular Q-learning, and prints its learning curve.
//! The loop allocates nothing: it restarts one game in place and observes into one buffer.
//!
//!     cargo run --release --example nibbles_learn

use nibbles_core::{Direction, Game, Sight, Status};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LEARNING_RATE: f32 = 0.03;
const DISCOUNT: f32 = 0.9;
const BATCHES: u64 = 20;
const GAMES_A_BATCH: u64 = 150;
/// A worm that goes this long without eating is going round in circles.
const PATIENCE: u32 = 500;

/// Four neighbours that are blocked or not, four headings, and nine bearings of the food.
const SITUATIONS: usize = 16 * 4 * 9;

fn situation(game: &Game) -> usize {
    let worm = game.board().first_worm();
    let mut view = [0; 3 * 3];
    worm.observe_window(1, &mut view).expect("the buffer fits the window");
    let is_blocked =
        |place: usize| view[place] == Sight::Wall as u8 || view[place] == Sight::OwnBody as u8;
    let blocked =
        [1, 3, 5, 7].into_iter().fold(0, |bits, place| 2 * bits + usize::from(is_blocked(place)));

    let (head, food) = (worm.head(), game.board().food().unwrap_or(worm.head()));
    let bearing = 3 * (food.x - head.x).signum() + (food.y - head.y).signum() + 4;
    (blocked * 4 + worm.heading() as usize) * 9 + bearing as usize
}

fn best(values: [f32; 4]) -> usize {
    (0..4).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
}

/// Plays one game, improving `values` after every tick.
fn learn(game: &mut Game, values: &mut [[f32; 4]], exploration: f64, rng: &mut ChaCha8Rng) {
    let (mut now, mut hunger) = (situation(game), 0);
    while hunger < PATIENCE {
        let action =
            if rng.random_bool(exploration) { rng.random_range(0..4) } else { best(values[now]) };
        let Ok(tick) = game.step(Direction::ALL[action]) else { return };
        let next = situation(game);
        let worth = match tick.status() {
            Status::Over => -1.0,
            _ => f32::from(tick.ate()) + DISCOUNT * values[next][best(values[next])],
        };
        values[now][action] += LEARNING_RATE * (worth - values[now][action]);
        (now, hunger) = (next, if tick.ate() { 0 } else { hunger + 1 });
    }
}

fn main() {
    let (mut game, mut rng) = (Game::classic(0), ChaCha8Rng::seed_from_u64(0));
    let mut values = [[0.0; 4]; SITUATIONS];
    println!("games  mean score");
    for batch in 0..BATCHES {
        let exploration = 0.5 * 0.65_f64.powi(batch as i32);
        let mut points = 0;
        for seed in batch * GAMES_A_BATCH..(batch + 1) * GAMES_A_BATCH {
            game.restart(seed);
            learn(&mut game, &mut values, exploration, &mut rng);
            points += game.score();
        }
        let mean = f64::from(points) / GAMES_A_BATCH as f64;
        println!(
            "{:>5}  {mean:>5.1} {}",
            (batch + 1) * GAMES_A_BATCH,
            "#".repeat((2.0 * mean) as usize)
        );
    }
}
