//! Carries on a game that `mud-cli` kept or recorded, with the dice that `mud-cli` would throw:
//! `cargo run --example mud_resume -- FILE`.

use std::env;
use std::error::Error;

use mud_play::Session;

fn main() -> Result<(), Box<dyn Error>> {
    let path =
        env::args_os().nth(1).ok_or("give a file from mud-cli's data folder, or a record")?;
    let mut session = Session::open(path)?;

    // This stops at the end of the game, or at a person who has real dice.
    while let Some(step) = session.draw() {
        println!("{step}");
    }
    for (name, total) in session.header().names().iter().zip(session.state().totals()) {
        println!("# {name:?} has {total}");
    }
    Ok(())
}
