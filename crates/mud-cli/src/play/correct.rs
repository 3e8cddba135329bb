//! The commands `sheet` and `edit`.

use std::fmt::Display;

use game_os::Result;
use mud_core::{Match, Scorekeeper, Throw};
use mud_play::{Command, PlayError, Step};

use super::Ending;
use super::game::Game;
use crate::input::prompt::Reply;
use crate::terminal::warn;
use crate::text::{self, spaced};
use crate::view::{result, sheet};

const HELP: &str = "Type each throw again, or press Enter to keep the one in brackets. \
    undo goes back a throw, and cancel leaves the turn as it was.";

impl Game<'_> {
    pub fn show_sheet(&mut self) -> Result {
        self.prompt.tell(&format!("\n{}\n", sheet::draw(&self.view.names, self.session).join("\n")))
    }

    pub fn edit(&mut self, round: u32, player: usize) -> Result<Vec<Step>> {
        let old = match self.session.turn(round, player) {
            Ok(old) => old,
            Err(error) => return Ok(refuse(error)),
        };
        let was = old.iter().map(|throw| spaced(throw.faces())).collect::<Vec<_>>().join(", ");
        let name = &self.view.names.all[player];
        self.prompt.tell(&format!("{name} in round {round}: {was}.\n{HELP}"))?;

        let mut corrected = self.session.clone();
        let steps = match corrected.edit(round, player, &self.retype(&old)?) {
            Ok(steps) => steps,
            Err(PlayError::NotATurn) => return Ok(refuse("the turn is as it was")),
            Err(error) => return Ok(refuse(error)),
        };
        let (before, after) = (self.session.state(), corrected.state());
        if after.is_finished() && (after.round() < before.round() || !before.is_finished()) {
            let (round, verdict) = (after.round(), result::verdict(&self.view.names.all, after));
            self.prompt
                .tell(&format!("Then the race ended earlier, in round {round}. {verdict}"))?;
            match self.prompt.confirm("End it there, and drop any later throws?", false)? {
                Some(true) => {}
                Some(false) => return Ok(refuse("the turn is as it was")),
                None => return Ok(self.leave(Ending::Quit)),
            }
        }
        *self.session = corrected;
        Ok(steps)
    }

    /// Asks for the throws of a turn, until it ends or people give up.
    fn retype(&mut self, old: &[Throw]) -> Result<Vec<Vec<u8>>> {
        let mut turn = Scorekeeper::new(Match::new(self.session.header().rules()));
        while turn.state().position().turns == 0 && self.ending.is_none() {
            let (count, free) = (turn.undoable().count(), turn.state().free_dice());
            let kept = old.get(count).filter(|throw| throw.faces().count() == free);
            let kept = kept.map(|throw| spaced(throw.faces())).unwrap_or_default();
            let offer = if kept.is_empty() { String::new() } else { format!(" [{kept}]") };
            let dice = text::dice(free);
            let reply = match self.prompt.ask(&format!("  Throw {}, {dice}{offer}:", count + 1))? {
                Reply::Text(text) if text.is_empty() => Reply::Text(kept),
                Reply::Text(text) if text.eq_ignore_ascii_case("cancel") => break,
                reply => reply,
            };
            let slip = |why: &dyn Display| warn(format!("Not counted: {why}; expected {dice}."));
            match self.command(&reply) {
                Some(Ok(Command::Throw(faces))) => {
                    drop(turn.throw(&faces).map_err(|e| slip(&PlayError::from(e))))
                }
                Some(Ok(Command::Undo)) if count == 0 => break,
                Some(Ok(Command::Undo)) => drop(turn.undo()),
                Some(Ok(Command::Sheet)) => self.show_sheet()?,
                Some(Err(error)) => slip(&error),
                None if !matches!(reply, Reply::Help) => self.ending = Some(Ending::Quit),
                _ => self.prompt.tell(HELP)?,
            }
        }
        let mut throws: Vec<_> = turn.undoable().map(|throw| throw.faces().collect()).collect();
        throws.reverse();
        Ok(throws)
    }
}

/// Says why a correction played no steps.
pub fn refuse(reason: impl Display) -> Vec<Step> {
    warn(format!("Nothing has changed: {reason}."));
    Vec::new()
}
