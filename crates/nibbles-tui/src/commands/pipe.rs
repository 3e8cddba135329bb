//! `pipe`: a line in and a state out, for programs in any language.

use std::{
    io::{self, BufWriter, Write},
    sync::{Arc, Mutex},
};

use game_os::{Failure, Lines, Result, locked, warn, write_json};
use nibbles_bots::Pipe;
use nibbles_play::{Seat, fresh_seed, text::RECORDING_STOPPED};

use crate::{
    args::PipeArgs,
    files::{self, WRITER},
    terminal,
};

pub fn run(PipeArgs { games, record, game }: PipeArgs) -> Result {
    let (setup, seed) =
        (game.setup(&[Seat::You])?, game.rules.seed.unwrap_or(fresh_seed(rand::random())));
    if setup.seats().contains(&Seat::Bot) {
        return Err(Failure::usage("--worms bot: in `pipe`, your program steers the `you` worms"));
    }
    // It is shared with the signal handler, so it is never locked while waiting on a pipe.
    let pipe = Arc::new(Mutex::new(Pipe::new(setup, seed, games, record.is_some())));
    let Some(path) = record else { return converse(&pipe) };

    files::check_vacant(&path)?;
    let shared = Arc::clone(&pipe);
    let write_replay = move || {
        WRITER.replace(&path, locked(&shared).replay()).map_err(|it| Failure::in_file(&path, it))
    };
    let on_signal = write_replay.clone();
    terminal::on_stop(move || on_signal().unwrap_or_else(warn))?;
    let conversation = converse(&pipe);
    write_replay().and(conversation)
}

fn converse(pipe: &Mutex<Pipe>) -> Result {
    let (mut lines, mut out) =
        (Lines::new(io::stdin().lock()), BufWriter::new(io::stdout().lock()));
    let mut refusal = None;
    loop {
        let state = locked(pipe).state();
        match refusal.take() {
            Some(error) => write_json(&mut out, &serde_json::json!({ "error": error }))?,
            None => write_json(&mut out, &state)?,
        }
        out.flush()?;
        if locked(pipe).round().board().is_finished() {
            if locked(pipe).next_game() { continue } else { return Ok(()) }
        }
        let unreadable = |error| Failure::Other(format!("cannot read the input: {error}"));
        let Some(line) = lines.next().transpose().map_err(unreadable)? else { return Ok(()) };
        let mut pipe = locked(pipe);
        refusal = line.checked().map_err(|bad| bad.to_string()).and_then(|it| pipe.obey(&it)).err();
        if refusal.is_none() && pipe.round().recording_just_stopped() {
            warn(RECORDING_STOPPED);
        }
    }
}
