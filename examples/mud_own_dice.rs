//! Throws dice from `rand` instead of a seed, and follows the odds as they move:
//! `cargo run --example mud_own_dice`. It needs the feature `rand`.

use std::error::Error;

use mud_core::{Match, Rules, odds};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Match::new(&Rules::classic(2)?);
    while let Some(throw) = game.roll(&mut rand::rng()) {
        let faces: Vec<u8> = throw.faces().collect();
        let chance = odds::chances(&game)?.win()[throw.player()];
        println!(
            "player {} throws {faces:?} for {}, and has a {:.0}% chance",
            throw.player(),
            throw.points(),
            chance * 100.0
        );
    }
    println!("totals {:?}", game.totals());
    Ok(())
}
