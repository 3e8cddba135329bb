//! "How many rounds?"

use game_os::{Failure, Result};
use mud_core::Rules;
use mud_play::words::grouped;

use super::prompt::{Prompt, Reply};
use crate::terminal::warn;
use crate::text::fit;

/// Asks until the answer is a number of rounds. Returns `None` if the player leaves.
pub fn ask_rounds(prompt: &mut Prompt) -> Result<Option<u32>> {
    let no_game = |reason| Err(Failure::Usage(format!("{reason}, so no game is played")));
    loop {
        let reason = match prompt.ask("How many rounds shall we play?")? {
            Reply::Quit => return Ok(None),
            Reply::End => return no_game("the input ended without a number of rounds"),
            Reply::Help => "In a round, each player has one turn.".into(),
            Reply::Undo => "There is nothing to undo yet.".into(),
            Reply::Text(text) if text.is_empty() => "Nothing was typed.".into(),
            Reply::Text(text) => {
                // Not `inf` or `1e3`, which a float would accept.
                let is_plain = text.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c));
                let fault = match (text.parse::<f64>().ok().filter(|_| is_plain), text.parse()) {
                    (Some(0.0), _) => return no_game("that is zero rounds"),
                    (Some(..0.0), _) => return no_game("that is a negative number of rounds"),
                    (_, Ok(rounds @ ..=Rules::MAX_ROUNDS)) => return Ok(Some(rounds)),
                    (None, _) => "is not a number in plain digits",
                    _ if text.contains('.') => "is not a whole number",
                    _ => "is too many rounds",
                };
                format!("\"{}\" {fault}.", fit(&text, 20).trim_end())
            }
        };
        warn(format!("{reason} Type 1 to {}, or q to leave.", grouped(Rules::MAX_ROUNDS)));
    }
}
