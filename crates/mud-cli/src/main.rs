//! Stuck in the Mud in the terminal. The rules are in `mud-core`, and a game as people play it is in
//! `mud-play`. This program asks, waits, draws and writes files.
//!
//! `args` reads the command line, which asks for `play`, `history`, `odds` or `simulate`. To
//! follow a game, start at `play/game.rs`.

mod args;
mod history;
mod input;
mod json;
mod odds;
mod play;
mod setup;
mod simulate;
mod terminal;
mod text;
mod view;

use std::process::ExitCode;

use clap::CommandFactory;
use game_os::{Failure, Result, command_line};

use args::{Cli, Command};
use terminal::Look;

fn main() -> ExitCode {
    terminal::prepare();
    run(&command_line::read(Cli::from_arguments))
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: &Cli) -> Result {
    let look = Look::detect(cli.ascii);
    match &cli.command {
        None => play::run(&cli.play, look),
        Some(Command::Table(args)) => play::run_table(args, look),
        Some(Command::History(args)) => history::run(args, look),
        Some(Command::Odds(args)) => odds::run(args, look),
        Some(Command::Simulate(args)) => simulate::run(args, look),
        Some(Command::Completions { shell }) => command_line::complete(*shell, Cli::command()),
    }
}
