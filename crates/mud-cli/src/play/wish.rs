//! What people are asked after a game.

use crate::failure::{Failure, Outcome};
use crate::input::{Prompt, Reply};
use crate::kept::Manner;

/// What people want once they have seen the result.
pub enum Wish {
    Undo,
    Another(bool),
}

/// A table is offered another game. A typed throw may have been a slip, even the last one.
pub fn ask(prompt: &mut Prompt, manner: &Manner, can_undo: bool) -> Outcome<Wish> {
    let (question, help) = match (manner.table, manner.real_dice && can_undo) {
        (true, true) => {
            ("Another game with the same players? (yes, no or undo) [yes]", "yes, no, or undo")
        }
        (true, false) => ("Another game with the same players? [yes]", "yes, no, or undo"),
        (false, true) => ("Press Enter to finish, or type undo:", "nothing to finish, or undo"),
        (false, false) => return Ok(Wish::Another(false)),
    };
    prompt.tell("")?;
    loop {
        match prompt.ask(question) {
            Ok(Reply::Undo) if can_undo => return Ok(Wish::Undo),
            Ok(Reply::End) | Err(Failure::Quit) => return Ok(Wish::Another(false)),
            Ok(Reply::Text(text)) => match text.to_ascii_lowercase().as_str() {
                "" | "y" | "yes" => return Ok(Wish::Another(manner.table)),
                "n" | "no" => return Ok(Wish::Another(false)),
                _ => {}
            },
            Ok(Reply::Help | Reply::Undo) => {}
            Err(failure) => return Err(failure),
        }
        prompt.tell(&format!("Type {help} to take back the last throw."))?;
    }
}
