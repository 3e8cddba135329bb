//! The three ways to start a game: from flags, from what was kept, and from the table's questions.

mod animator;
mod ask;
mod correct;
mod game;
mod keyboard;
mod recorder;
mod resume;
mod saver;

use std::ops::ControlFlow::Break;
use std::path::{self, Path};

use game_os::{Failure, Result};
use mud_core::{Rules, RulesBuilder};
use mud_play::{Options, Session};

use crate::args::{PlayArgs, TableArgs, fresh_seed};
use crate::input::guide::Answers;
use crate::input::prompt::Prompt;
use crate::input::rounds::ask_rounds;
use crate::input::script;
use crate::terminal::{Look, warn};
use crate::{kept, setup, view};
use recorder::Recorder;
use saver::Saver;

/// How people left a game.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// Before its end.
    Quit,
    Done,
    Rematch,
}

pub fn run(args: &PlayArgs, look: Look) -> Result {
    let mut prompt = Prompt::new(args.json);
    let greet = |rules: &Rules| if args.json { Ok(()) } else { view::greet(rules, look) };
    if let Some(file) = &args.resume {
        let (mut session, saver) =
            file.as_deref().map_or_else(resume::newest, resume::from_record)?;
        session.set_pace(args.pace.or(session.options().pace));
        greet(session.header().rules())?;
        return game::play(session, saver, None, &mut prompt, look, args.json);
    }
    let is_typed = |path: &Path| path == Path::new("-") && Prompt::is_attended();
    let script =
        args.throws.as_deref().filter(|path| !is_typed(path)).map(script::open).transpose()?;

    // Refuse whatever can be refused before asking anything.
    let mut header = setup::chosen_header(args, script.as_ref())?;
    let mut recorder = None;
    match (&args.record, &args.throws) {
        (Some(path), Some(played)) if is_same_file(path, played) => {
            recorder = Some(Recorder::carrying_on(path)?);
        }
        (Some(path), _) => Recorder::check_new(path)?,
        (None, _) => {}
    }
    greet(header.rules())?;
    if !args.goal.is_given() && script.is_none() {
        let Some(rounds) = ask_rounds(&mut prompt)? else { return Ok(()) };
        let rules = RulesBuilder::from(header.rules()).rounds(rounds);
        header = setup::header(rules, header.names(), header.seed())?;
    }

    let mut options = match args.throws {
        Some(_) => Options::real_dice(0..header.names().len()),
        None => Options::drawn_dice(args.manual.then_some(0)),
    };
    (options.pace, options.record) = (args.pace, args.record.as_deref().and_then(full_path));
    let session = Session::new(header, options);
    if let (Some(path), None) = (&args.record, &recorder) {
        // A copy of a seeded record must still be carried on with its seed.
        let copied = script.as_ref().map(|_| format!("{}\n", session.header()));
        recorder = Some(Recorder::new(path, &copied.unwrap_or(session.record_header()))?);
    }
    let saver = Saver::new(&session, recorder, None);
    game::play(session, saver, script, &mut prompt, look, args.json)
}

pub fn run_table(args: &TableArgs, look: Look) -> Result {
    let mut prompt = Prompt::new(false);
    let rules = args.rules.apply(Rules::builder().rounds(5)).build().map_err(Failure::usage)?;
    view::greet(&rules, look)?;
    if Prompt::is_attended()
        && let Break(chosen) = resume::offer(&mut prompt)?
    {
        let Some((mut session, saver)) = chosen else { return Ok(()) };
        session.set_pace(args.pace.or(session.options().pace));
        return game::play(session, saver, None, &mut prompt, look, false);
    }
    let offered = Answers::offered(rules, kept::last_table());
    let Some(answers) = offered.ask(&mut prompt)? else { return Ok(()) };

    let needs_seed = !answers.real_dice || answers.computers > 0;
    let seed = needs_seed.then(|| args.seed.unwrap_or_else(fresh_seed));
    let mut options = Options::drawn_dice(0..answers.people.len());
    (options.real_dice, options.table, options.pace) = (answers.real_dice, true, args.pace);
    let header = setup::header((&answers.rules).into(), &answers.names(), seed)?;
    let session = Session::new(header, options);

    let saver = Saver::new(&session, None, None);
    if let Some(Err(error)) = saver.kept.as_ref().map(|_| kept::remember_table(&session)) {
        warn(format!("The names cannot be kept for next time: {}.", error.kind()));
    }
    game::play(session, saver, None, &mut prompt, look, false)
}

/// Whether both name one file that has something in it.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let is_used = |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    is_used(one) && is_used(other) && same_file::is_same_file(one, other).unwrap_or(false)
}

/// A path that is not Unicode cannot be noted in a kept game, which is kept all the same.
fn full_path(path: &Path) -> Option<String> {
    path::absolute(path).ok()?.into_os_string().into_string().ok()
}
