//! Playing one game.

mod real_dice;
mod recorder;
mod setup;
mod table;

use std::path::Path;
use std::time::Duration;

use mud_core::Game;
use mud_core::record::Header;

use crate::args::{PlayArgs, fresh_seed};
use crate::failure::{Failure, Outcome, warn};
use crate::input::{Prompt, Script, ask_rounds};
use crate::terminal::Look;
use crate::view;
use recorder::Destination;
use table::Table;

pub fn run(args: &PlayArgs, look: Look) -> Outcome {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let script = match args.throws.as_deref() {
        Some(path) if path != Path::new("-") || !Prompt::is_attended() => Some(Script::open(path)?),
        _ => None,
    };

    // Refuse whatever can be refused before asking anything.
    let mut header = setup::header(args, script.as_ref(), seed)?;
    let destination = Destination::check(args, script.as_ref())?;

    let mut prompt = Prompt::new(args.json);
    if !args.json {
        view::greet(header.rules(), look)?;
    }
    if !args.goal.is_given() && script.is_none() {
        header = setup::with_rounds(&header, ask_rounds(&mut prompt)?)?;
    }

    let recorder = destination.open(&header)?;
    // People who are carrying a game on have seen its throws already.
    let pace = args.pace.or(recorder.carries_on().then_some(Duration::ZERO));
    let mut table = Table::new(view::choose(&header, look, pace, args.json), recorder);
    let played = match args.throws {
        None => play_seeded(&mut table, &header, seed),
        Some(_) => real_dice::play(&mut table, &header, script, &mut prompt),
    };

    // The view gives the terminal back, and flushes, before anything else is said.
    drop(table);
    if let (Err(Failure::Quit), Some(path)) = (&played, &args.record) {
        warn(&format!("To carry on: mud-cli --throws {0} --record {0}", path.display()));
    }
    played
}

fn play_seeded(table: &mut Table, header: &Header, seed: u64) -> Outcome {
    let mut game = Game::new(header.rules(), seed);
    table.start(game.state())?;
    while let Some(throw) = game.throw() {
        table.throw(&throw, game.state())?;
    }
    table.end(game.state())
}
