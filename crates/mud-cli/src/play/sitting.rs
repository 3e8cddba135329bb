//! One game, from whatever was thrown before to its result.

use std::mem;

use mud_core::Scorekeeper;

use super::asking::{self, Move};
use super::journal::Journal;
use super::wish::{self, Wish};
use crate::failure::{Failure, Outcome};
use crate::input::{Prompt, Script, Step, explain};
use crate::kept::Saved;
use crate::view::{History, View};

pub struct Sitting<'a> {
    game: &'a mut Saved,
    journal: &'a mut Journal,
    view: Box<dyn View>,
    prompt: &'a mut Prompt,
    keeper: Scorekeeper,
    history: History,
    /// Whether people have had a hand in the game, and are not just watching it.
    has_people: bool,
    /// Whether anyone has been asked for a throw yet.
    has_asked: bool,
}

impl<'a> Sitting<'a> {
    pub fn new(
        game: &'a mut Saved,
        journal: &'a mut Journal,
        view: Box<dyn View>,
        prompt: &'a mut Prompt,
    ) -> Sitting<'a> {
        let (keeper, history) = (game.start(), History::default());
        Sitting {
            game,
            journal,
            view,
            prompt,
            keeper,
            history,
            has_people: false,
            has_asked: false,
        }
    }

    /// Plays the saved throws, or those of `script`, and then the rest of the game. Returns whether
    /// another game is wanted.
    pub fn play(mut self, script: Option<Script>) -> Outcome<bool> {
        self.has_people = script.is_none() && !self.game.manner.people.is_empty();
        self.view.start(self.keeper.state(), self.has_people)?;
        match script {
            Some(mut script) => self.play_script(&mut script)?,
            None => self.play_saved()?,
        }
        loop {
            while let Some(player) = self.keeper.state().player() {
                self.play_next(player)?;
            }
            self.journal.finish();
            self.view.result(self.keeper.state(), &self.history, self.has_people)?;
            self.view.flush()?;

            let can_undo = self.has_people && self.throws_to_undo().is_some();
            match wish::ask(self.prompt, &self.game.manner, can_undo)? {
                Wish::Undo => self.undo()?,
                Wish::Another(is_wanted) => {
                    self.view.end(self.keeper.state())?;
                    return self.view.flush().map(|()| is_wanted);
                }
            }
        }
    }

    fn play_saved(&mut self) -> Outcome {
        self.view.hurry(true);
        for line in mem::take(&mut self.game.throws).lines() {
            let Some(step) = self.game.repeat(&mut self.keeper, line) else { break };
            self.copy(&step)?;
        }
        self.view.hurry(false);
        Ok(())
    }

    fn play_script(&mut self, script: &mut Script) -> Outcome {
        // People who are carrying a game on have seen its throws already.
        self.view.hurry(self.journal.recorder.carries_on() && self.game.manner.pace.is_none());
        loop {
            if script.may_block() {
                self.view.flush()?;
            }
            let Some(step) = script.next_step(&mut self.keeper, &self.game.header)? else { break };
            self.copy(&step)?;
        }
        let game = self.keeper.state();
        if game.is_finished() || Prompt::is_attended() {
            self.has_people = !game.is_finished();
            return Ok(());
        }
        let problem = "the throws end before the game does";
        Err(script.blame(explain(problem, game, self.game.header.names())))
    }

    /// One throw by `player`, or an undo.
    fn play_next(&mut self, player: usize) -> Outcome {
        let mut next = Move::Draw;
        if self.game.manner.people.contains(&player) {
            // A record that cannot take the throw should say so before the dice are thrown.
            self.journal.recorder.catch_up()?;
            self.journal.recorder.sync();
            let asker = asking::Asker {
                game: self.game,
                can_undo: self.throws_to_undo().is_some(),
                is_first: !mem::replace(&mut self.has_asked, true),
                view: &mut *self.view,
                prompt: self.prompt,
            };
            next = asker.next_move(&mut self.keeper, player)?;
        }
        let no_seed = || Failure::File("this game has no seed to throw from".into());
        match next {
            Move::Draw => {
                let throw = self.keeper.draw().ok_or_else(no_seed)?;
                self.add(&Step::Thrown(throw))
            }
            Move::Typed(step) => self.add(&step),
            Move::Undo => self.undo(),
        }
    }

    /// How many throws an undo takes back: a person's last one, and any by computers since.
    fn throws_to_undo(&self) -> Option<usize> {
        let people = &self.game.manner.people;
        self.keeper.undoable().position(|throw| people.contains(&throw.player())).map(|at| at + 1)
    }

    fn undo(&mut self) -> Outcome {
        for _ in 0..self.throws_to_undo().unwrap_or(0) {
            let Some(throw) = self.keeper.undo() else { break };
            self.add(&Step::Undone(throw))?;
        }
        Ok(())
    }

    fn copy(&mut self, step: &Step) -> Outcome {
        self.journal.copy(self.game, step)?;
        self.show(step)
    }

    fn add(&mut self, step: &Step) -> Outcome {
        if let Some(warning) = self.journal.add(self.game, step)? {
            self.view.warn(&warning)?;
        }
        self.show(step)
    }

    fn show(&mut self, step: &Step) -> Outcome {
        let game = self.keeper.state();
        match step {
            Step::Thrown(throw) => {
                self.history.note(throw, game);
                self.view.throw(throw, game)
            }
            Step::Undone(throw) => {
                self.history.forget(throw);
                self.view.undo(throw, game)
            }
        }
    }
}
