//! The `--bot` flags.

use game_os::{Failure, Result};
use nibbles_bots::{Bot, Error};
use nibbles_play::{Seat, text::counted};

pub fn count(seats: &[Seat]) -> usize {
    seats.iter().filter(|&&seat| seat == Seat::Bot).count()
}

/// A bot for each command, of which there must be one for each seat of a bot.
pub fn for_seats(seats: &[Seat], commands: &[String]) -> Result<Vec<Bot>> {
    if count(seats) == commands.len() {
        return Bot::numbered(commands).map_err(failure);
    }
    let needed = counted(count(seats) as u64, "bot");
    let given = counted(commands.len() as u64, "command");
    Err(Failure::Usage(format!("each bot needs one --bot COMMAND: found {needed} and {given}")))
}

pub fn failure(error: Error) -> Failure {
    match error {
        Error::Command(_) | Error::Name(_) | Error::Tournament(_) => Failure::usage(error),
        Error::EarlierRun(folder) => Failure::in_file(
            &folder,
            "it holds an earlier run, so carry on with --resume or choose another folder",
        ),
        error => Failure::Other(error.to_string()),
    }
}
