//! Writing each step down before it is shown, so that nothing shown can be lost.

use std::io::{self, IsTerminal};

use game_os::{Failure, Result};
use mud_play::{Session, Step};

use super::Ending;
use super::recorder::Recorder;
use crate::kept::{self, KeptFile};
use crate::terminal::warn;
use crate::text::quoted;

/// The record and the kept file of a game. It may have either, both or neither.
pub struct Saver {
    pub recorder: Option<Recorder>,
    pub kept: Option<KeptFile>,
    /// Whether the kept file lacks a step, because saving failed.
    is_behind: bool,
    has_new_steps: bool,
}

impl Saver {
    /// A game is kept if it was already, or if people throw in it at a terminal.
    pub fn new(session: &Session, recorder: Option<Recorder>, kept: Option<KeptFile>) -> Saver {
        let is_kept = !session.options().people.is_empty() && io::stdout().is_terminal();
        let kept = kept.or(is_kept.then(KeptFile::default));
        Saver { recorder, kept, is_behind: false, has_new_steps: false }
    }

    /// Records a step that was read from a file, unless that file is the record.
    pub fn copy(&mut self, step: &Step) -> Result {
        let recorder = self.recorder.as_mut().filter(|recorder| recorder.is_open());
        recorder.map_or(Ok(()), |recorder| recorder.append(&format!("{step}\n")))
    }

    /// Saves new steps. Returns a warning if they are the first that could not be kept.
    pub fn add(&mut self, session: &Session, steps: &[Step]) -> Result<Option<String>> {
        self.has_new_steps = true;
        let was_behind = self.is_behind;
        let error = self.keep(session).err().filter(|_| !was_behind);
        let is_rewritten = matches!(steps.last(), Some(Step::Corrected(it)) if it.round.is_none());
        let lines = || steps.iter().map(|step| format!("{step}\n")).collect::<String>();
        match &mut self.recorder {
            Some(record) if is_rewritten && record.path.is_file() => record.rewrite(session)?,
            Some(record) => record.append(&lines())?,
            None => {}
        }
        if is_rewritten && session.options().table && self.kept.is_some() {
            // So that a new name is offered next time.
            let _ = kept::remember_table(session);
        }
        Ok(error.map(|e| format!("The game cannot be kept: {e}. Each throw will try again.")))
    }

    /// Moves the game to the history, though an undo or a correction may yet bring it back.
    pub fn finish(&mut self, session: &Session) {
        let saved = if self.is_behind { self.keep(session) } else { Ok(()) };
        self.is_behind = false;
        let archive = |file: &mut KeptFile| file.archive().map_err(|error| error.kind());
        if let Err(error) = saved.and_then(|()| self.kept.as_mut().map_or(Ok(()), archive)) {
            warn(format!("The game cannot be added to the history: {error}."));
        }
    }

    /// Tries a failed save once more, and says how to carry on a game that was cut short.
    pub fn close(mut self, session: &Session, ending: Result<Ending>) -> Result<Ending> {
        let has_quit = matches!(ending, Ok(Ending::Quit));
        if self.is_behind
            && let Err(error) = self.keep(session)
        {
            let lost = format!("the last throws could not be kept: {error}");
            if has_quit && self.recorder.is_none() {
                return Err(Failure::Other(lost));
            }
            warn(format!("warning: {lost}"));
        }
        let is_kept = self.kept.is_some_and(|file| file.exists()) && !self.is_behind;
        if is_kept && (has_quit || ending.is_err()) {
            warn("The game is kept. To carry on: mud-cli --resume");
        } else if has_quit && let Some(recorder) = self.recorder {
            warn(format!("To carry on: mud-cli --resume {}", quoted(&recorder.path)));
        } else if has_quit && self.has_new_steps && !session.options().people.is_empty() {
            warn("The game is not kept, because the output is not a terminal.");
        }
        ending
    }

    fn keep(&mut self, session: &Session) -> Result<(), io::ErrorKind> {
        let saved = self.kept.as_mut().map_or(Ok(()), |file| file.save(session));
        self.is_behind = saved.is_err();
        saved.map_err(|error| error.kind())
    }
}
