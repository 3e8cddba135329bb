//! Stuck in the Mud in the terminal. Every rule is in `mud-core`; this program asks, waits and draws.
//!
//! `args` reads the command line, and `play`, `odds` and `simulate` are the three things it can ask
//! for. A game takes its throws from a seed or from `input`, and shows them through a `view`.
//! One in which people throw is `kept` as it goes.

mod args;
mod failure;
mod input;
mod kept;
mod odds;
mod play;
mod setup;
mod simulate;
mod terminal;
mod text;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use failure::Outcome;
use terminal::Look;

fn main() -> ExitCode {
    terminal::prepare();
    match run(&Cli::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(cli: &Cli) -> Outcome {
    let look = Look::detect(cli.ascii);
    match &cli.command {
        None => play::run(&cli.play, look),
        Some(Command::Table(args)) => play::run_table(args, look),
        Some(Command::Odds(args)) => odds::run(args, look),
        Some(Command::Simulate(args)) => simulate::run(args, look),
        Some(Command::Completions { shell }) => {
            // Through a buffer, because the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "mud-cli", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
