//! Drives a `Board`, which has no generator, with food from `rand` and random safe moves.
//!
//!     cargo run --example nibbles_own_food

use std::error::Error;

use nibbles_core::{Arena, Board, Rules};
use rand::seq::IteratorRandom;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = rand::rng();
    let mut board = Board::new(&Rules::new(Arena::open(12, 6)?, 1)?);
    while !board.is_finished() {
        board.draw_food(&mut rng);
        board.step(board.first_worm().safe_moves().choose(&mut rng))?;
    }
    println!("{board}Score {} after {} ticks.", board.first_worm().score(), board.ticks());
    Ok(())
}
