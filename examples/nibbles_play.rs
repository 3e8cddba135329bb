//! Plays Nibbles by clicking on the food, and prints how that ends.
//!
//!     cargo run --example nibbles_play

use nibbles_core::{Aim, Click, Game, Input, StepError};

fn main() -> Result<(), StepError> {
    let mut game = Game::classic(7);
    while let Some(food) = game.board().food().filter(|_| !game.is_finished()) {
        let worm = game.board().first_worm();
        let input = match worm.aim(Click::from(food)) {
            Aim::Toward(way) if worm.safe_moves().contains(way) => Click::from(food).into(),
            _ => Input::from(worm.safe_moves().next()),
        };
        game.step(input)?;
    }

    print!("{}", game.board());
    println!("Score {} after {} ticks.", game.score(), game.board().ticks());
    if let Some(crash) = game.board().first_worm().crash() {
        println!("It hit: {} at {}.", crash.obstacle, crash.at);
    }
    Ok(())
}
