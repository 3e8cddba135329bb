//! `pipe`: a line in and a state out, for programs in any language.

use std::{
    io::{self, BufRead, BufWriter, Read, Write},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use nibbles_core::Input;
use nibbles_play::{Round, Seat, fresh_seed};

use super::{state::State, write_json};
use crate::{
    args::PipeArgs,
    failure::{Failure, Result, warn},
    files, terminal,
    text::{RECORDING_STOPPED, counted},
};

const MAX_LINE: usize = 64 << 10;

pub fn run(PipeArgs { record, game }: PipeArgs) -> Result {
    let round = Round::new(game.setup(Seat::You)?, game.seed.unwrap_or(fresh_seed(rand::random())));
    let Some(path) = record else { return converse(&Mutex::new(round.unrecorded()), false) };

    files::check_recordable(&path)?;
    let round = Arc::new(Mutex::new(round));
    let (shared, copy) = (Arc::clone(&round), path.clone());
    terminal::on_stop_signal(move || write_replay(&shared, &copy).unwrap_or_else(warn))?;
    let conversation = converse(&round, true);
    write_replay(&round, &path).and(conversation)
}

/// The round is shared with the signal handler, so it is never locked while waiting on a pipe.
fn locked(round: &Mutex<Round>) -> MutexGuard<'_, Round> {
    round.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_replay(round: &Mutex<Round>, path: &Path) -> Result {
    files::replace(path, locked(round).replay()).map_err(|error| Failure::in_file(path, error))
}

fn converse(round: &Mutex<Round>, is_recording: bool) -> Result {
    let state = |round: &Round| State::of(round.board(), round.seed());
    let (mut lines, mut out) =
        (Lines::new(io::stdin().lock()), BufWriter::new(io::stdout().lock()));
    let people: Vec<usize> = locked(round).setup().people().collect();
    let mut answer = Ok(state(&locked(round)));
    loop {
        match answer {
            Ok(state) => write_json(&mut out, &state)?,
            Err(error) => write_json(&mut out, &serde_json::json!({ "error": error }))?,
        }
        out.flush()?;
        if locked(round).board().is_finished() {
            return Ok(());
        }
        let unreadable = |error| Failure::Other(format!("cannot read the input: {error}"));
        let Some(line) = lines.next().map_err(unreadable)? else { return Ok(()) };
        answer = line.and_then(|line| commands(&line, people.len())).map(|inputs| {
            let mut round = locked(round);
            for (&worm, input) in people.iter().zip(inputs) {
                round.steer(worm, input);
            }
            round.tick().expect("the game is running");
            if is_recording && round.recording_just_stopped() {
                warn(RECORDING_STOPPED);
            }
            state(&round)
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

/// Lines of bounded length. One that is too long is refused before the rest of it has arrived.
struct Lines<R> {
    input: R,
    is_mid_line: bool,
}

impl<R: BufRead> Lines<R> {
    fn new(input: R) -> Self {
        Self { input, is_mid_line: false }
    }

    fn next(&mut self) -> io::Result<Option<Result<String, String>>> {
        if self.is_mid_line {
            self.input.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let read = self.input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        self.is_mid_line = read > MAX_LINE && !line.ends_with(b"\n");
        Ok((read > 0).then(|| match str::from_utf8(&line) {
            _ if self.is_mid_line => Err("the line is too long: the limit is 64 KiB".into()),
            Ok(text) => Ok(text.trim_start_matches('\u{FEFF}').into()),
            Err(_) => Err("the line is not valid UTF-8".into()),
        }))
    }
}
