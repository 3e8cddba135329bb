//! Stuck in the Mud in the terminal. The rules are in `mud-core`, and a game as people play it is in
//! `mud-play`. This program asks, waits, draws and writes files.
//!
//! `args` reads the command line, which asks for `play`, `history`, `odds` or `simulate`. To
//! follow a game, start at `play/game.rs`.

mod args;
mod history;
mod input;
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
use game_os::Result;

use args::{Cli, Command};
use terminal::Look;

fn main() -> ExitCode {
    terminal::prepare();
    match run(&Cli::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(cli: &Cli) -> Result {
    let look = Look::detect(cli.ascii);
    match &cli.command {
        None => play::run(&cli.play, look),
        Some(Command::Table(args)) => play::run_table(args, look),
        Some(Command::History(args)) => history::run(args, look),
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
