//! What the command line can ask for.

mod histogram;
mod listings;
mod pipe;
mod replay;
mod scores;
mod screen;
mod series;
mod simulate;
mod tournament;

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    args::{Cli, Task},
    clock, environment,
    failure::{Failure, Result},
    stages,
};

pub fn run(Cli { task, play, look, ascii }: Cli) -> Result {
    let ascii = ascii || environment::needs_ascii();
    match task {
        None => screen::play(play, &look, ascii),
        Some(_) if play.names_a_game() || play.resume.is_some() || !play.bots.is_empty() => {
            Err(Failure::Usage("a command comes before its flags, and takes no T".into()))
        }
        Some(Task::Replay(args)) if args.verify => replay::verify(&args.file),
        Some(Task::Replay(args)) if args.json => replay::print_states(&args.file),
        Some(Task::Replay(args)) => screen::watch(&args.file, &args.look.or(&look), ascii),
        Some(Task::Pipe(args)) => pipe::run(args),
        Some(Task::Simulate(args)) => simulate::run(&args, ascii),
        Some(Task::Tournament(args)) => tournament::run(&args, ascii),
        Some(Task::Campaign(args)) => {
            let campaign = args.folder.as_deref().map_or_else(|| stages::load(""), stages::read);
            let campaign = campaign.map_err(Failure::Other)?;
            match args.list {
                true => listings::campaign(&campaign, args.folder.as_deref(), args.json),
                false => screen::campaign(campaign, &args, &args.look.or(&look), ascii),
            }
        }
        Some(Task::Daily(args)) if args.json => {
            listings::daily(args.date.unwrap_or_else(clock::today))
        }
        Some(Task::Daily(args)) => {
            screen::daily(args.date.unwrap_or_else(clock::today), &args.look.or(&look), ascii)
        }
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
