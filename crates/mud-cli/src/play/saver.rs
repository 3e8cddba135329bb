//! Writing each step down before it is shown, so that nothing shown can be lost.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use game_os::{Failure, Result};
use mud_play::{FileError, Folder, Identity, RecordFile, Session, Step};

use super::Ending;
use crate::terminal::warn;
use crate::text::quoted;

/// The record and the kept file of a game. It may have either, both or neither.
#[derive(Default)]
pub struct Saver {
    pub record: Option<RecordFile>,
    /// The file that `--throws` is playing, and whether it is to be the record too.
    pub played: Option<(PathBuf, bool)>,
    /// Whether the folder has the game.
    is_kept: bool,
    /// Whether the folder lacks a step that it should have.
    is_behind: bool,
    has_new_steps: bool,
}

impl Saver {
    pub fn new(session: &Session, record: Option<RecordFile>) -> Saver {
        let folder = Folder::of_user();
        let is_kept = session.has_people() && folder.has(session);
        Saver {
            record,
            is_kept,
            is_behind: is_kept && folder.is_behind(session),
            ..Saver::default()
        }
    }

    /// A game is kept if it was already, or if people throw in it at a terminal.
    pub fn keeps(&self, session: &Session) -> bool {
        self.is_kept || session.has_people() && io::stdout().is_terminal()
    }

    /// Adds steps to any record. With none, it checks that the record could take one.
    pub fn record(&mut self, session: &Session, steps: &[Step]) -> Result {
        let added = self.record.as_mut().map_or(Ok(()), |record| record.add(session, steps));
        added.map_err(Failure::other)
    }

    /// The file that was played has ended, so it is known which game it holds.
    pub fn take_over(&mut self, session: &mut Session, is_record: bool) -> Result {
        let Some((path, goes_on_in_it)) = self.played.take() else { return Ok(()) };
        if is_record && (self.record.is_some() || goes_on_in_it || self.keeps(session)) {
            Folder::of_user().identify(session, &path);
        }
        session.set_identity(session.identity().unwrap_or_else(Identity::fresh));
        self.record(session, &[])?;
        if goes_on_in_it {
            self.record = Some(RecordFile::carry_on(&path, session).map_err(Failure::other)?);
        }
        Ok(())
    }

    /// Saves new steps. Returns a warning if they are the first that could not be kept.
    pub fn add(&mut self, session: &mut Session, steps: &[Step]) -> Result<Option<String>> {
        let (is_first, had_failed) = (!self.has_new_steps, self.is_behind && self.has_new_steps);
        (self.has_new_steps, self.is_behind) = (true, self.keeps(session));
        let error = self.keep(session).err().filter(|_| !had_failed);
        self.record(session, steps)?;
        let is_throw = matches!(steps.last(), Some(Step::Played(event)) if event.throw().is_some());
        if (!is_throw || is_first) && session.options().table && self.is_kept {
            // So that a new name or line-up is offered next time.
            let _ = Folder::of_user().remember_table(session);
        }
        Ok(error.map(|e| format!("The game cannot be kept: {e}. Each throw will try again.")))
    }

    /// Brings the folder up to the game, if it is behind.
    pub fn keep(&mut self, session: &mut Session) -> Result<(), FileError> {
        if self.is_behind {
            Folder::of_user().keep(session)?;
            (self.is_behind, self.is_kept) = (false, true);
        }
        Ok(())
    }

    /// Tries a failed save once more, and says how to carry on a game that was cut short.
    pub fn close(mut self, session: &mut Session, ending: Result<Ending>) -> Result<Ending> {
        let has_quit = matches!(ending, Ok(Ending::Quit));
        let is_cut_short = !session.state().is_finished() && (has_quit || ending.is_err());
        if let Err(error) = self.keep(session) {
            let lost = format!("the last throws could not be kept: {error}");
            if self.record.is_none() && (has_quit || matches!(ending, Ok(Ending::Done))) {
                return Err(Failure::Other(lost));
            }
            warn(format!("warning: {lost}"));
        }
        if self.is_kept && !self.is_behind && is_cut_short {
            warn("The game is kept. To carry on: mud-cli --resume");
        } else if has_quit && let Some(record) = self.record {
            warn(format!("To carry on: mud-cli --resume {}", quoted(record.path())));
        } else if has_quit && self.has_new_steps && !self.is_kept && session.has_people() {
            warn("The game is not kept, because the output is not a terminal.");
        }
        ending
    }
}
