//! Finding the game to carry on.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use game_os::{Failure, Result};
use mud_play::{FileError, Session};

use super::full_path;
use super::recorder::{Recorder, lines};
use super::saver::Saver;
use crate::args::whole;
use crate::input::prompt::{Prompt, Reply};
use crate::input::script;
use crate::kept::KeptFile;
use crate::terminal::warn;
use crate::text::{listed, quoted, short_name};
use crate::view::round_title;

/// How many unfinished games are listed before people ask for all.
const FIRST_SHOWN: usize = 6;

/// The game in a record, which is then added to.
pub fn from_record(path: &Path) -> Result<(Session, Saver)> {
    let mut session = Session::open(path).map_err(|error| match error {
        FileError::NoHeader(_) => Failure::Other(format!(
            "{error}; play a bare list with --throws {} and --rounds or --target",
            quoted(path)
        )),
        error => Failure::other(error),
    })?;
    session.set_record(full_path(path));
    let saver =
        Saver::new(&session, Some(Recorder::carrying_on(path)?), KeptFile::behind(&session));
    Ok((session, saver))
}

pub fn newest() -> Result<(Session, Saver)> {
    let none = "there is no unfinished game; start one with: mud-cli table";
    KeptFile::all()?.find_map(from_kept).ok_or(Failure::Other(none.into()))
}

/// Offers the unfinished games. It breaks with the one chosen, or with none if people leave.
pub fn offer(prompt: &mut Prompt) -> Result<ControlFlow<Option<(Session, Saver)>>> {
    let mut games: Vec<_> = KeptFile::all().into_iter().flatten().collect();
    let mut shown = FIRST_SHOWN;
    while !games.is_empty() {
        prompt.tell("Unfinished games:")?;
        for (number, (file, session)) in (1..).zip(&games).take(shown) {
            let names = listed(session.header().names().iter().map(|name| short_name(name)), "and");
            let round = round_title(session.header().rules(), session.state().round());
            let date = file.date().map(|date| date.strftime(", %a %-d %b %Y, %H:%M").to_string());
            prompt.tell(&format!("  {number}. {names}. {round}{}", date.unwrap_or_default()))?;
        }
        if games.len() > shown {
            prompt.tell(&format!("  Type all to see all {}.", games.len()))?;
        }
        let text = match prompt.ask("Type a number to carry one on, or Enter for a new game:")? {
            Reply::Text(text) => text.to_ascii_lowercase(),
            Reply::Quit | Reply::End => return Ok(Break(None)),
            Reply::Help | Reply::Undo => continue,
        };
        match (text.as_str(), whole(1, games.len())(&text)) {
            ("" | "n" | "no" | "new", _) => return prompt.tell("").map(Continue),
            ("all", _) => shown = games.len(),
            (_, Err(reason)) => warn(format!("That will not do: {reason}.")),
            (_, Ok(number)) => match from_kept(games.remove(number - 1)) {
                None => warn("That game has since been finished from its record."),
                game => return Ok(Break(game)),
            },
        }
    }
    Ok(Continue(()))
}

/// A kept game, unless it has since been played to its end from its record.
fn from_kept((mut file, session): (KeptFile, Session)) -> Option<(Session, Saver)> {
    let mut session = file.take_over().unwrap_or(session);
    let (kept_length, record) = (session.steps().count(), session.options().record.clone());
    let recorder = record.and_then(|path| {
        let recorder = agree_with_record(&mut session, path.as_ref());
        recorder.inspect_err(|e| warn(format!("The game goes on without its record: {e}."))).ok()
    });
    if recorder.is_none() {
        session.set_record(None);
    }
    if session.steps().count() > kept_length && session.state().is_finished() {
        file.remove();
        return None;
    }
    let saver = Saver::new(&session, recorder, Some(file));
    Some((session, saver))
}

/// Brings the kept game up to its record, or the record up to the kept game.
fn agree_with_record(kept: &mut Session, path: &Path) -> Result<Recorder> {
    let (mut recorder, script) = (Recorder::carrying_on(path)?, script::open(path)?);
    let another = || Failure::Other(format!("{} now holds another game", path.display()));
    let has_header = script.header().is_some();
    if script.header().is_some_and(|header| header != kept.header()) {
        return Err(another());
    }
    let start = Session::new(kept.header().clone(), kept.options().clone());
    let recorded = script.play_all(start).map_err(Failure::other)?;
    let count = recorded.steps().count();
    if kept.carries_on(&recorded) {
        // A file that has been emptied needs its header again.
        let header = if count == 0 && !has_header { kept.record_header() } else { String::new() };
        recorder.append(&(header + &lines(kept.steps().skip(count))))?;
    } else if recorded.carries_on(kept) {
        *kept = recorded;
    } else {
        return Err(another());
    }
    Ok(recorder)
}
