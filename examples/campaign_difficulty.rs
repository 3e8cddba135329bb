//! How hard each stage of the campaign is, for `rival` and for a player who reacts late and slips.
//!
//!     cargo run --release --example campaign_difficulty

use nibbles_core::{Direction, Worm};
use nibbles_pilot::{Pilot, Rival, Trial};
use nibbles_play::{Campaign, Seat, Setup};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const GAMES: u64 = 100;
/// The mean of the seconds by which it is late for a turn. They fall off exponentially.
const MEAN_DELAY: f64 = 0.07;
/// The chance, for each turn, that it turns the other way.
const SLIP: f64 = 0.004;

/// It decides as `rival` does, but its hands do not always follow.
struct Clumsy {
    judgement: Rival,
    chance_of_being_late: f64,
    luck: ChaCha8Rng,
}

impl Pilot for Clumsy {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let way = self.judgement.steer(worm);
        if way == worm.heading() || self.luck.random_bool(self.chance_of_being_late) {
            worm.heading()
        } else if self.luck.random_bool(SLIP) {
            way.opposite()
        } else {
            way
        }
    }
}

/// The games that a pilot wins in the player's seat.
fn wins<P: Pilot + Send + 'static>(setup: &Setup, player: impl Fn(u64) -> P) -> usize {
    let trial = Trial::new(setup.rules());
    let is_won = |&seed: &u64| {
        let pilot_for = |worm: usize| match setup.seats()[worm] {
            Seat::Pilot(kind) => kind.pilot(),
            _ => Box::new(player(seed)),
        };
        trial.play(seed, pilot_for).winners() == [0]
    };
    (0..GAMES).filter(is_won).count()
}

fn main() {
    println!(
        "| Stage | Name | Step | `rival` wins | The clumsy player wins |\n|---|---|---|---|---|"
    );
    for (number, stage) in (1..).zip(Campaign::built_in().stages()) {
        let (setup, pace) = (stage.setup(), stage.setup().pace());
        let clumsy = |seed| Clumsy {
            judgement: Rival::new(),
            chance_of_being_late: (-pace.seconds() / MEAN_DELAY).exp(),
            luck: ChaCha8Rng::seed_from_u64(seed),
        };
        let (name, careful) = (setup.level_name().unwrap_or(""), wins(setup, |_| Rival::new()));
        println!("| {number} | {name} | {pace} s | {careful} | {} |", wins(setup, clumsy));
    }
}
