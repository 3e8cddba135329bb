//! Where each accepted throw goes: to the record first, so that nothing shown can be lost.

use mud_core::record::Entry;
use mud_core::{Match, Throw};

use super::recorder::Recorder;
use crate::failure::Outcome;
use crate::view::{History, View};

pub struct Table {
    view: Box<dyn View>,
    recorder: Recorder,
    history: History,
}

impl Table {
    pub fn new(view: Box<dyn View>, recorder: Recorder) -> Table {
        Table { view, recorder, history: History::default() }
    }

    pub fn start(&mut self, game: &Match) -> Outcome {
        self.view.start(game)
    }

    pub fn throw(&mut self, throw: &Throw, after: &Match) -> Outcome {
        self.recorder.write(|| Entry::Throw(throw.faces().collect()))?;
        self.history.note(throw, after);
        self.view.throw(throw, after)
    }

    pub fn undo(&mut self, throw: &Throw, after: &Match) -> Outcome {
        self.recorder.write(|| Entry::Undo)?;
        self.history.forget(throw);
        self.view.undo(throw, after)
    }

    /// Brings the output up to date before waiting for a pipe.
    pub fn flush(&mut self) -> Outcome {
        self.view.flush()
    }

    /// Gets ready for a person to type the next throw.
    pub fn before_prompt(&mut self, game: &Match) -> Outcome {
        self.recorder.before_prompt()?;
        self.view.before_prompt(game)?;
        self.view.flush()
    }

    pub fn end(&mut self, game: &Match) -> Outcome {
        self.view.end(game, &self.history)?;
        self.view.flush()
    }
}
