//! What the command line can ask for.

mod histogram;
mod pipe;
mod replay;
mod scores;
mod screen;
mod simulate;
mod state;

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    args::{Cli, Task},
    environment,
    failure::{Failure, Result},
};

pub fn run(Cli { task, play, look, ascii }: Cli) -> Result {
    let ascii = ascii || environment::needs_ascii();
    match task {
        None => screen::play(play, &look, ascii),
        Some(_) if play.names_a_game() || play.resume.is_some() => {
            Err(Failure::Usage("a command comes before its flags, and takes no T".into()))
        }
        Some(Task::Replay(args)) if args.verify => replay::verify(&args.file),
        Some(Task::Replay(args)) if args.json => replay::print_states(&args.file),
        Some(Task::Replay(args)) => screen::watch(&args.file, &args.look.or(&look), ascii),
        Some(Task::Pipe(args)) => pipe::run(args),
        Some(Task::Simulate(args)) => simulate::run(&args, ascii),
        Some(Task::Scores { json }) => scores::run(json),
        Some(Task::Completions { shell }) => {
            // Through a buffer, because the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::definition(), "nibbles-tui", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
