//! Plays three classic rounds from a seed: `cargo run --example mud_game`.

use mud_core::{DieState, Game, Rules, RulesError};

fn main() -> Result<(), RulesError> {
    let mut game = Game::new(&Rules::classic(3)?, 7);
    while let Some(throw) = game.throw() {
        print!("round {}, player {}: ", throw.round(), throw.player());
        for die in throw.dice() {
            match die.state {
                DieState::Thrown => print!(" {} ", die.face),
                DieState::JustStuck => print!("*{}*", die.face),
                DieState::AlreadyStuck => print!("({})", die.face),
            }
        }
        println!("  +{:<2} = {}", throw.points(), throw.total());
    }
    let winners: Vec<usize> = game.state().winners().collect();
    println!("totals {:?}, won by {winners:?}", game.state().totals());
    Ok(())
}
