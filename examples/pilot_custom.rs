//! Implements a pilot, and scores it against the built-in ones: alone, and in duels.
//!
//!     cargo run --release --example pilot_custom

use nibbles_core::{Arena, Direction, Rules, Worm};
use nibbles_pilot::{Pilot, PilotKind, Stats, Trial};

const GAMES: u64 = 20;

/// Takes the safe move that ends nearest to the food.
struct Homing;

impl Pilot for Homing {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let food = worm.board().food().unwrap_or_default();
        let distance = |&way: &Direction| {
            let to = worm.head().step(way);
            to.x.abs_diff(food.x) + to.y.abs_diff(food.y)
        };
        worm.safe_moves().min_by_key(distance).unwrap_or(worm.heading())
    }
}

fn print_row(name: &str, stats: &Stats) {
    let (score, ticks) = (stats.scores()[0] / GAMES, stats.ticks() / GAMES);
    println!("{name:8} {score:10} {ticks:10} {:6}", stats.filled());
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Alone, {GAMES} games each:\npilot    mean score mean ticks filled");
    let alone = Trial::new(&Rules::classic());
    print_row("homing", &alone.play_all(0..GAMES, |_| Homing));
    for kind in PilotKind::ALL {
        print_row(kind.name(), &alone.play_all(0..GAMES, |_| kind.pilot()));
    }

    println!("\nIn {GAMES} duels each:");
    let duel = Trial::new(&Rules::new(Arena::classic(), 2)?);
    for kind in [PilotKind::Greedy, PilotKind::Rival] {
        let stats = duel.play_all(0..GAMES, |worm| match worm {
            0 => Box::new(Homing),
            _ => kind.pilot(),
        });
        let (wins, draws) = (stats.wins(), stats.draws());
        println!("homing won {}, {kind} won {}, and {draws} were drawn", wins[0], wins[1]);
    }
    Ok(())
}
