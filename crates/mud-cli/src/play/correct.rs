//! The commands `sheet` and `edit`.

use std::fmt::Display;
use std::ops::ControlFlow::{self, Break, Continue};

use game_os::Result;
use mud_core::record::Entry;
use mud_core::{Event, Match, Scorekeeper};
use mud_play::words::{self, typed};
use mud_play::{Command, PlayError, Step};

use super::Ending;
use super::game::Game;
use crate::input::prompt::Reply;
use crate::terminal::warn;
use crate::view::sheet;

const HELP: &str = "Type each throw again, or press Enter to keep the one in brackets. \
    =17 gives the whole turn's score, undo goes back a throw, \
    and cancel leaves the turn as it was.";

impl Game<'_> {
    pub fn show_sheet(&mut self) -> Result {
        self.prompt.tell(&format!("\n{}\n", sheet::draw(&self.view.names, self.session).join("\n")))
    }

    pub fn edit(&mut self, round: u32, player: usize) -> Result<Vec<Step>> {
        let old = match self.session.turn(round, player) {
            Ok(old) => old,
            Err(error) => return Ok(refuse(error)),
        };
        let was = old.iter().map(typed).collect::<Vec<_>>().join(", ");
        let name = &self.view.names.all[player];
        self.prompt.tell(&format!("{name} in round {round}: {was}.\n{HELP}"))?;

        let turn = match self.retype(&old)? {
            Continue(turn) => turn,
            Break(command) => {
                warn("The turn is left as it was.");
                return Ok(self.obey_command(&command)?.unwrap_or_default());
            }
        };
        let mut corrected = self.session.clone();
        let steps = match corrected.edit(round, player, &turn) {
            Ok(steps) => steps,
            Err(PlayError::NotATurn) => return Ok(refuse("the turn is as it was")),
            Err(error) => return Ok(refuse(error)),
        };
        if corrected.ends_sooner_than(self.session) {
            self.prompt.tell(&words::earlier_end(&self.view.names.all, corrected.state()))?;
            match self.prompt.confirm("End it there, and drop any later throws?", false)? {
                Some(true) => {}
                Some(false) => return Ok(refuse("the turn is as it was")),
                None => return Ok(self.leave(Ending::Quit)),
            }
        }
        *self.session = corrected;
        Ok(steps)
    }

    /// Asks for the throws of a turn, until it ends or people give up. It breaks with a reply that
    /// is meant for the game itself.
    fn retype(&mut self, old: &[Event]) -> Result<ControlFlow<Reply, Vec<Entry>>> {
        let mut turn = Scorekeeper::new(Match::new(self.session.header().rules()));
        while turn.state().position().turns == 0 {
            let (count, free) = (turn.undoable().count(), turn.state().free_dice());
            let fits = |old: &&Event| old.throw().is_none_or(|throw| throw.faces().count() == free);
            let kept = old.get(count).filter(fits).map(typed).unwrap_or_default();
            let offer = if kept.is_empty() { String::new() } else { format!(" [{kept}]") };
            let dice = words::dice(free);
            let reply = match self.prompt.ask(&format!("  Throw {}, {dice}{offer}:", count + 1))? {
                Reply::Text(text) if text.is_empty() => Reply::Text(kept),
                Reply::Text(text) if text.eq_ignore_ascii_case("cancel") => break,
                reply => reply,
            };
            let slip = |why: &dyn Display| warn(format!("Not counted: {why}; expected {dice}."));
            match reply.command(self.session.names(), turn.state()) {
                Some(Ok(Command::Throw(faces))) => {
                    drop(turn.throw(&faces).map_err(|e| slip(&PlayError::from(e))))
                }
                Some(Ok(Command::Turn(points))) => {
                    drop(turn.play_turn(points).map_err(|e| slip(&e)))
                }
                Some(Ok(Command::Undo)) if count == 0 => break,
                Some(Ok(Command::Undo)) => drop(turn.undo()),
                Some(Ok(Command::Sheet)) => self.show_sheet()?,
                Some(Err(error)) => slip(&error),
                None if matches!(reply, Reply::Help) => self.prompt.tell(HELP)?,
                None | Some(Ok(_)) => return Ok(Break(reply)),
            }
        }
        let mut entries: Vec<Entry> = turn.undoable().map(Event::entry).collect();
        entries.reverse();
        Ok(Continue(entries))
    }
}

/// Says why a correction played no steps.
pub fn refuse(reason: impl Display) -> Vec<Step> {
    warn(format!("Nothing has changed: {reason}."));
    Vec::new()
}
