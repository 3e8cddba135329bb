//! `pipe`: a line in and a state out, for programs in any language.

use std::{
    io::{self, BufWriter, Write},
    mem,
    path::Path,
    sync::{Arc, Mutex},
};

use nibbles_bots::StateLine;
use nibbles_core::Input;
use nibbles_play::{
    Round, Seat, fresh_seed,
    text::{RECORDING_STOPPED, counted},
};

use game_os::{Failure, Lines, Result, locked, warn, write_json};

use crate::{
    args::PipeArgs,
    files::{self, WRITER},
    terminal,
};

/// The game being played, and the one before it.
struct Rounds {
    current: Round,
    previous: Option<Round>,
}

pub fn run(PipeArgs { games, record, game }: PipeArgs) -> Result {
    let (setup, seed) =
        (game.setup(&[Seat::You])?, game.rules.seed.unwrap_or(fresh_seed(rand::random())));
    if setup.seats().contains(&Seat::Bot) {
        return Err(Failure::Usage(
            "--worms bot: in `pipe`, your program steers the `you` worms".into(),
        ));
    }
    let is_recording = record.is_some();
    let start = |game: u64| {
        let round = Round::new(setup.clone(), seed.wrapping_add(game));
        if is_recording { round } else { round.unrecorded() }
    };
    // They are shared with the signal handler, so they are never locked while waiting on a pipe.
    let rounds = Arc::new(Mutex::new(Rounds { current: start(0), previous: None }));
    let Some(path) = record else { return converse(&rounds, (1..games).map(start)) };

    files::check_vacant(&path)?;
    let (shared, copy) = (Arc::clone(&rounds), path.clone());
    terminal::on_stop(move || write_replay(&shared, &copy).unwrap_or_else(warn))?;
    let conversation = converse(&rounds, (1..games).map(start));
    write_replay(&rounds, &path).and(conversation)
}

/// A game is shown as soon as the last one ends, but takes its place only once it has begun.
fn write_replay(rounds: &Mutex<Rounds>, path: &Path) -> Result {
    let Rounds { current, previous } = &*locked(rounds);
    let round = previous.as_ref().filter(|_| current.board().ticks() == 0).unwrap_or(current);
    WRITER.replace(path, round.replay()).map_err(|error| Failure::in_file(path, error))
}

fn converse(rounds: &Mutex<Rounds>, mut later: impl Iterator<Item = Round>) -> Result {
    let state = |round: &Round| StateLine::of(round.board(), round.seed());
    let (mut lines, mut out) =
        (Lines::new(io::stdin().lock()), BufWriter::new(io::stdout().lock()));
    let people: Vec<usize> = locked(rounds).current.setup().people().collect();
    let mut answer = Ok(state(&locked(rounds).current));
    loop {
        match answer {
            Ok(state) => write_json(&mut out, &state)?,
            Err(error) => write_json(&mut out, &serde_json::json!({ "error": error }))?,
        }
        out.flush()?;
        if locked(rounds).current.board().is_finished() {
            let Some(next) = later.next() else { return Ok(()) };
            answer = Ok(state(&next));
            let Rounds { current, previous } = &mut *locked(rounds);
            *previous = Some(mem::replace(current, next));
            continue;
        }
        let unreadable = |error| Failure::Other(format!("cannot read the input: {error}"));
        let Some(line) = lines.next().transpose().map_err(unreadable)? else { return Ok(()) };
        let line = line.checked().map_err(|bad| bad.to_string());
        answer = line.and_then(|line| commands(&line, people.len())).map(|inputs| {
            let round = &mut locked(rounds).current;
            for (&worm, input) in people.iter().zip(inputs) {
                round.steer(worm, input);
            }
            round.tick().expect("the game is running");
            if round.recording_just_stopped() {
                warn(RECORDING_STOPPED);
            }
            state(round)
        });
    }
}

fn commands(line: &str, people: usize) -> Result<Vec<Input>, String> {
    let inputs = line.split(';').map(|command| command.parse::<Input>());
    let inputs = inputs.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    match inputs.iter().rposition(|&input| input != Input::Nothing) {
        Some(last) if last >= people => {
            let (given, people) =
                (counted(last as u64 + 1, "command"), counted(people as u64, "`you` worm"));
            Err(format!("the line has {given}, but the game has {people}"))
        }
        _ => Ok(inputs),
    }
}
