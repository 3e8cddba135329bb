//! The three ways to start a game: from flags, from what was kept, and from the table's questions.

mod animator;
mod ask;
mod correct;
mod game;
mod keyboard;
mod resume;
mod saver;

use std::ops::ControlFlow::Break;
use std::path::Path;

use game_os::{Failure, Result};
use mud_core::{Rules, RulesBuilder};
use mud_play::{Folder, Identity, Options, RecordFile, Session, Table};

use crate::args::{PlayArgs, TableArgs, fresh_seed};
use crate::input::guide;
use crate::input::prompt::Prompt;
use crate::input::rounds::ask_rounds;
use crate::input::script;
use crate::terminal::{Look, warn};
use crate::text::quoted;
use crate::{setup, view};
use saver::Saver;

/// How people left a game.
enum Ending {
    /// Before its end.
    Quit,
    Done,
    Rematch(Box<Session>),
}

pub fn run(args: &PlayArgs, look: Look) -> Result {
    let mut prompt = Prompt::new(args.json);
    let greet = |rules: &Rules| if args.json { Ok(()) } else { view::greet(rules, look) };
    if let Some(file) = &args.resume {
        let (mut session, saver) =
            file.as_deref().map_or_else(resume::newest, resume::from_file)?;
        session.set_pace(args.pace.or(session.options().pace));
        greet(session.header().rules())?;
        return game::play(session, saver, None, &mut prompt, look, args.json);
    }
    let is_typed = |path: &Path| path == Path::new("-") && Prompt::is_attended();
    let script =
        args.throws.as_deref().filter(|path| !is_typed(path)).map(script::open).transpose()?;

    // Refuse whatever can be refused before asking anything.
    let mut header = setup::chosen_header(args, script.as_ref())?;
    let both = args.record.as_ref().zip(args.throws.as_ref());
    let goes_on_in_script = both.is_some_and(|(record, played)| is_same_file(record, played));
    let new_record = args.record.as_deref().filter(|_| !goes_on_in_script);
    new_record.map_or(Ok(()), check_new)?;
    let options = match args.throws {
        Some(_) => Options::real_dice(0..header.names().len()),
        None => Options::drawn_dice(args.manual.then_some(0)),
    };
    let recorded = script.as_ref().filter(|script| script.header().is_some());
    if recorded.is_none() {
        Session::new(header.clone(), options.clone()).map_err(Failure::usage)?;
    }
    greet(header.rules())?;
    if !args.goal.is_given() && script.is_none() {
        let Some(rounds) = ask_rounds(&mut prompt)? else { return Ok(()) };
        let rules = RulesBuilder::from(header.rules()).rounds(rounds);
        header = setup::header(rules, header.names(), header.seed())?;
    }

    let mut session = match recorded {
        Some(recorded) => recorded.start().map_err(Failure::other)?,
        None => {
            let mut session = Session::new(header, options).map_err(Failure::usage)?;
            session.set_identity(Identity::fresh());
            session
        }
    };
    session.set_pace(args.pace);
    session.set_record(None);
    let record = new_record.map(|path| RecordFile::create(path, &mut session));
    let mut saver = Saver::new(&session, record.transpose().map_err(Failure::other)?);
    saver.played = script.as_ref().and(args.throws.clone()).map(|path| (path, goes_on_in_script));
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
    let offered = Table::offered(rules, Folder::of_user().last_table().as_ref());
    let Some(table) = guide::ask(offered, &mut prompt)? else { return Ok(()) };
    let mut session = table.start(args.seed.unwrap_or_else(fresh_seed)).map_err(Failure::usage)?;
    session.set_pace(args.pace);

    let saver = Saver::default();
    if saver.keeps(&session)
        && let Err(error) = Folder::of_user().remember_table(&session)
    {
        warn(format!("The names cannot be kept for next time: {error}."));
    }
    game::play(session, saver, None, &mut prompt, look, false)
}

/// Refuses a record that already holds something.
fn check_new(path: &Path) -> Result {
    if path == Path::new("-") {
        return Err(Failure::usage("--record takes a file, not '-'"));
    }
    if is_used(path) {
        let advice =
            format!("choose a new file, or carry its game on with --resume {}", quoted(path));
        return Err(Failure::in_file(path, format!("it already exists; {advice}")));
    }
    Ok(())
}

fn is_used(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Whether both name one file that has something in it.
fn is_same_file(one: &Path, other: &Path) -> bool {
    is_used(one) && is_used(other) && same_file::is_same_file(one, other).unwrap_or(false)
}
