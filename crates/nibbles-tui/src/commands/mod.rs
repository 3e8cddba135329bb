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
    args::{Cli, Command, LookArgs},
    failure::Result,
};

pub fn run(Cli { command, play, look }: Cli) -> Result {
    match command {
        None => screen::play(play, &look),
        Some(Command::Replay(args)) if args.verify => replay::verify(&args.file),
        Some(Command::Replay(args)) if args.json => replay::print_states(&args.file),
        Some(Command::Replay(args)) => {
            screen::watch(&args.file, &LookArgs { sound: args.sound, theme: args.theme, ..look })
        }
        Some(Command::Pipe(args)) => pipe::run(args),
        Some(Command::Simulate(args)) => simulate::run(&args, look.ascii),
        Some(Command::Scores { json }) => scores::run(json),
        Some(Command::Completions { shell }) => {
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
