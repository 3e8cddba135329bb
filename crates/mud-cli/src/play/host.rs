//! Playing one game after another.

use std::io::{self, IsTerminal};

use mud_core::Rules;

use super::journal::Journal;
use super::recorder::Recorder;
use super::sitting::Sitting;
use crate::failure::Outcome;
use crate::input::{Prompt, Script};
use crate::kept::{Manner, Saved, Slot};
use crate::terminal::Look;
use crate::{setup, view};

/// A game is kept if people throw in it, at a terminal.
pub fn slot_for(game: &Saved) -> Option<Slot> {
    (!game.manner.people.is_empty() && io::stdout().is_terminal()).then(Slot::default)
}

/// What lasts from one game to the next.
pub struct Host {
    pub prompt: Prompt,
    pub look: Look,
    pub json: bool,
}

impl Host {
    pub fn greet(&self, rules: &Rules) -> Outcome {
        if self.json { Ok(()) } else { view::greet(rules, self.look) }
    }

    /// Plays `game`, and as many more as its table wants.
    pub fn play(
        &mut self,
        mut game: Saved,
        mut journal: Journal,
        mut script: Option<Script>,
    ) -> Outcome {
        loop {
            let view = view::choose(&game.header, self.look, game.manner.pace(), self.json);
            let sitting = Sitting::new(&mut game, &mut journal, view, &mut self.prompt);
            // The sitting gives the terminal back, and flushes, before anything else is said.
            let wants_another = sitting.play(script.take());
            if !journal.close(&game, wants_another)? {
                return Ok(());
            }
            let next_seed = game.header.seed().map(|seed| seed.wrapping_add(1));
            let header = setup::header(game.header.rules(), game.header.names(), next_seed)?;
            game = Saved::new(header, Manner { record: None, ..game.manner });
            journal = Journal::new(Recorder::Off, slot_for(&game));
        }
    }
}
