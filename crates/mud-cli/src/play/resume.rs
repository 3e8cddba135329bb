//! Finding the game to carry on.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use game_os::{Failure, Result};
use mud_play::words::{listed, round_title};
use mud_play::{FileError, Folder, RecordFile, Session};

use super::saver::Saver;
use crate::args::whole;
use crate::input::prompt::{Prompt, Reply};
use crate::terminal::{skip, warn};
use crate::text::{quoted, short_name};

/// How many unfinished games are listed before people ask for all.
const FIRST_SHOWN: usize = 6;

/// The game in a file. A record is then added to.
pub fn from_file(path: &Path) -> Result<(Session, Saver)> {
    let folder = Folder::of_user();
    let mut session = folder.open(path).map_err(|error| match error {
        FileError::NoHeader(_) => Failure::Other(format!(
            "{error}; play a bare list with --throws {} and --rounds or --target",
            quoted(path)
        )),
        error => Failure::other(error),
    })?;
    if folder.holds(path) {
        return Ok(from_kept(session));
    }
    if folder.catch_up(&mut session) {
        warn(format!("This game has gone on since, and {} is brought up to date.", path.display()));
    }
    let record = RecordFile::carry_on(path, &mut session).map_err(Failure::other)?;
    let saver = Saver::new(&session, Some(record));
    Ok((session, saver))
}

pub fn newest() -> Result<(Session, Saver)> {
    let none = "there is no unfinished game; start one with: mud-cli table";
    let folder = Folder::of_user();
    let newest = folder.unfinished(skip).map_err(Failure::other)?.next();
    newest.map(|(session, _)| from_kept(session)).ok_or(Failure::other(none))
}

/// Offers the unfinished games. It breaks with the one chosen, or with none if people leave.
pub fn offer(prompt: &mut Prompt) -> Result<ControlFlow<Option<(Session, Saver)>>> {
    let mut games: Vec<_> = Folder::of_user().unfinished(skip).into_iter().flatten().collect();
    let mut shown = FIRST_SHOWN;
    while !games.is_empty() {
        prompt.tell("Unfinished games:")?;
        for (number, (session, date)) in (1..).zip(&games).take(shown) {
            let names = listed(session.line_up().iter().map(|name| short_name(name)), "and");
            let round = round_title(session.header().rules(), session.state().round());
            let date = date.strftime("%a %-d %b %Y, %H:%M");
            prompt.tell(&format!("  {number}. {names}. {round}, {date}"))?;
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
            (_, Ok(number)) => return Ok(Break(Some(from_kept(games.remove(number - 1).0)))),
        }
    }
    Ok(Continue(()))
}

/// A kept game with its record, as far as either has gone by now.
fn from_kept(mut session: Session) -> (Session, Saver) {
    let folder = Folder::of_user();
    folder.catch_up(&mut session);
    let path = session.options().record.clone().filter(|path| !folder.holds(path.as_ref()));
    session.set_record(None);
    let record = path.and_then(|path| {
        let record = RecordFile::carry_on(path.as_ref(), &mut session);
        record.inspect_err(|e| warn(format!("The game goes on without its record: {e}."))).ok()
    });
    let saver = Saver::new(&session, record);
    (session, saver)
}
