//! Keeping the score for throws that are read from a file or typed.

use mud_core::record::{Entry, Header};
use mud_core::{Match, Scorekeeper, ThrowError};

use super::table::Table;
use crate::failure::{Failure, Outcome, warn};
use crate::input::{Prompt, Script};
use crate::text::{self, neutralise};

/// Plays all of `script`, then asks for whatever the game still needs.
pub fn play(
    table: &mut Table,
    header: &Header,
    script: Option<Script>,
    prompt: &mut Prompt,
) -> Outcome {
    let names = header.names().iter().map(|name| neutralise(name)).collect();
    let keeper = Scorekeeper::new(Match::new(header.rules()));
    table.start(keeper.state())?;

    let mut game = RealDice { table, keeper, names };
    if let Some(mut script) = script {
        game.play_script(&mut script)?;
    }
    game.play_typed(prompt)?;
    game.table.end(game.keeper.state())
}

struct RealDice<'a> {
    table: &'a mut Table,
    keeper: Scorekeeper,
    names: Vec<String>,
}

impl RealDice<'_> {
    fn play_script(&mut self, script: &mut Script) -> Outcome {
        loop {
            if script.may_block() {
                self.table.flush()?;
            }
            let Some(entry) = script.next_entry() else { break };
            if let Some(problem) = self.offer(entry)? {
                return Err(script.blame(self.explain(&problem)));
            }
        }
        if self.keeper.state().is_finished() || Prompt::is_attended() {
            return Ok(());
        }
        Err(script.blame(self.explain("the throws end before the game does")))
    }

    fn play_typed(&mut self, prompt: &mut Prompt) -> Outcome {
        let mut hint = " (type the faces, undo or q)";
        while let Some(player) = self.keeper.state().player() {
            self.table.before_prompt(self.keeper.state())?;
            let dice = text::dice(self.keeper.state().free_dice());
            let question = format!("{}, throw {dice}{hint}:", self.names[player]);
            loop {
                let answer = prompt.ask(&question)?.ok_or(Failure::Quit)?;
                let Some(entry) = Entry::parse(&answer).transpose() else { continue };
                match self.offer(entry.map_err(|error| error.to_string()))? {
                    Some(problem) => warn(&format!("Not counted: {problem}; expected {dice}.")),
                    None => break,
                }
            }
            hint = "";
        }
        Ok(())
    }

    /// Plays a line if it can be played. Otherwise nothing changes, and the reason is returned.
    fn offer(&mut self, entry: Result<Entry, String>) -> Outcome<Option<String>> {
        let problem = match entry {
            Ok(Entry::Throw(faces)) => match self.keeper.throw(&faces) {
                Ok(throw) => return self.table.throw(&throw, self.keeper.state()).map(|()| None),
                Err(ThrowError::Count { given, .. }) => format!("that is {}", text::dice(given)),
                Err(ThrowError::Finished) => "that throw is one too many".into(),
                Err(error) => error.to_string(),
            },
            Ok(Entry::Undo) => match self.keeper.undo() {
                Some(throw) => return self.table.undo(&throw, self.keeper.state()).map(|()| None),
                None => format!("no throw to undo (the last {} are kept)", Scorekeeper::MAX_UNDO),
            },
            Ok(other) => format!("this program cannot play \"{other}\""),
            Err(problem) => problem,
        };
        Ok(Some(problem))
    }

    /// Adds what the game was waiting for.
    fn explain(&self, problem: &str) -> String {
        let game = self.keeper.state();
        let dice = text::dice(game.free_dice());
        match game.player().map(|player| &self.names[player]) {
            Some(name) => {
                format!("{problem}; expected {dice} from {name} in round {}", game.round())
            }
            None => format!("{problem}; expected {dice}, as the game is over"),
        }
    }
}
