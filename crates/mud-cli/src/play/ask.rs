//! What people are asked on their turn, and after the game. Each question returns the steps that
//! the answer played, which are none if it changed nothing.

use std::io::{self, IsTerminal};
use std::mem;

use game_os::{Failure, Result, printable};
use mud_play::words::{self, listed};
use mud_play::{Command, CommandError, PlayError, Step};

use super::Ending;
use super::correct::refuse;
use super::game::Game;
use crate::input::prompt::{Reply, understand};
use crate::terminal::{Ink, warn};
use crate::text::short_name;

const TYPING: &str = "\
Throw the dice that are not stuck, and type their faces: 1 3 5 4 4, or 13544.
  =17             scores a whole turn from a paper sheet";
const EDITING: &str = "  edit 1 Ann      retypes Ann's turn in round 1";
const DURING_A_GAME: &str =
    "  join Cy         seats Cy, or brings Cy back; join Cy, 30 starts with 30
  leave Bo        skips Bo's turns from now on
  finish          makes this round the last";
const BEFORE_A_REMATCH: &str = "  join Cy         seats Cy in the next game
  leave Bo        leaves Bo out of the next game";
const COMMANDS: &str = "  sheet           shows the scores
  rename Bo, Bob  changes a name
  u or undo       takes back the last throw or change, and can be repeated
  q               stops for now";

/// Whether keys that were pressed at a call to throw are the start of a word.
pub fn is_command(typed: &str) -> bool {
    typed.starts_with(|key: char| "adefhjlrs".contains(key.to_ascii_lowercase()))
}

impl Game<'_> {
    /// Asks `player` to throw.
    pub fn ask_for_throw(&mut self, player: usize) -> Result<Vec<Step>> {
        self.animator.hand_over(&mut self.view, self.session.state())?;
        let (look, name) = (self.view.look, short_name(&self.session.names()[player]));
        let dice = words::dice(self.session.state().free_dice());
        let is_drawn = !self.session.has_real_dice();

        let call = format!("  {name}, press Space to throw {dice}.");
        let keys = look.paint(Ink::Quiet, "   ?: help   u: undo   q: quit");
        let call = look.paint(Ink::Player(player), call) + &keys;
        if is_drawn && let Some(typed) = self.animator.wait_for_key(&mut self.view, &call)? {
            return self.obey_key(&typed);
        }
        self.animator.release_keys();
        let question = match (is_drawn, mem::replace(&mut self.has_asked, true)) {
            (true, _) => format!("{name}, press Enter to throw {dice}:"),
            (false, false) => format!("{name}, throw {dice} (type the faces, help, undo or q):"),
            (false, true) => format!("{name}, throw {dice}:"),
        };
        self.view.before_prompt()?;
        loop {
            let reply = self.prompt.ask(&question)?;
            if matches!(reply, Reply::End) && !io::stdin().is_terminal() {
                return Err(Failure::Other("the input ends before the game does".into()));
            }
            let problem = match (self.obey_command(&reply)?, self.command(&reply)) {
                (Some(steps), _) if steps.is_empty() && self.ending.is_none() => continue,
                (Some(steps), _) => return Ok(steps),
                (_, Some(Ok(Command::Undo))) => PlayError::NothingToUndo.to_string(),
                (_, Some(Err(CommandError::Blank))) if is_drawn => return Ok(self.draw()),
                (_, Some(Ok(Command::Throw(faces)))) if !is_drawn => {
                    match self.session.throw(&faces) {
                        Ok(step) => return Ok(vec![step]),
                        Err(error) => error.to_string(),
                    }
                }
                (_, Some(Err(error))) if !is_drawn => error.to_string(),
                _ => {
                    self.prompt.tell(&self.help(if is_drawn {
                        "Enter throws."
                    } else {
                        TYPING
                    }))?;
                    continue;
                }
            };
            warn(format!("Not counted: {problem}; expected {dice}."));
        }
    }

    /// A key throws, unless it is the first letter of a command. The rest is then read as a line.
    fn obey_key(&mut self, typed: &str) -> Result<Vec<Step>> {
        let reply = match typed.chars().next().unwrap_or(' ').to_ascii_lowercase() {
            _ if self.animator.has_quit => Reply::Quit,
            'u' => Reply::Undo,
            '?' => Reply::Help,
            _ if is_command(typed) => {
                self.animator.release_keys();
                self.view.flush()?;
                match typed.split_once(['\n', '\r']) {
                    Some((line, _)) => understand(line),
                    None => self.prompt.ask_with("Type a command, or help:", typed)?,
                }
            }
            _ => return Ok(self.draw()),
        };
        let steps = self.obey_command(&reply)?;
        self.view.say(&match (&steps, reply) {
            (Some(_), _) => return Ok(steps.unwrap_or_default()),
            (_, Reply::Undo) => "There is no throw to undo.".into(),
            _ => self.help("Space throws the dice that are not stuck. Or type:"),
        });
        Ok(Vec::new())
    }

    /// A table is offered another game. The last typed throw may have been a slip, like any other.
    pub fn ask_after_result(&mut self) -> Result<Vec<Step>> {
        let is_table = self.session.options().table && self.view.has_people;
        // With drawn dice, only a change of line-up can be a slip.
        let is_typed = self.session.has_real_dice() || !self.session.sheet().changes().is_empty();
        if !(is_table || is_typed && self.view.has_people) {
            return Ok(self.leave(Ending::Done));
        }
        self.prompt.tell("")?;
        // The next game, after each change to its line-up.
        let mut next = vec![self.session.rematch()];
        while self.ending.is_none() {
            let rematch = next[next.len() - 1].clone();
            let players = match rematch.names() == self.session.names() {
                true => "the same players".into(),
                false => listed(rematch.names().iter().map(|name| short_name(name)), "and"),
            };
            let reply = self.prompt.ask(&match (is_table, is_typed) {
                (true, true) => format!("Another game with {players}? (yes, no or undo) [yes]"),
                (true, false) => format!("Another game with {players}? [yes]"),
                (false, _) => "Press Enter to finish, or type undo:".into(),
            })?;
            match (self.command(&reply), reply.yes_or_no(true)) {
                (_, Some(true)) if is_table => {
                    return Ok(self.leave(Ending::Rematch(rematch.into())));
                }
                (_, Some(_)) | (Some(Ok(Command::Finish)), _) => break,
                (Some(Ok(Command::Undo)), _) if next.len() > 1 => drop(next.pop()),
                (Some(Ok(Command::Join(name, None))), _) if is_table => {
                    next.extend(rematch.with_player(&printable(&name)).map_err(refuse));
                }
                (Some(Ok(Command::Leave(name))), _) if is_table => {
                    next.extend(rematch.without_player(&name).map_err(refuse));
                }
                _ => match self.obey_command(&reply)? {
                    Some(steps) if steps.is_empty() => {}
                    Some(steps) => return Ok(steps),
                    None => self.prompt.tell(&self.help("Answer yes or no. Or type:"))?,
                },
            }
        }
        Ok(self.leave(Ending::Done))
    }

    /// Does what any prompt in a game can do. Returns `None` if the reply asks for something else.
    pub fn obey_command(&mut self, reply: &Reply) -> Result<Option<Vec<Step>>> {
        let one = |step| vec![step];
        let played = match self.command(reply) {
            None if matches!(reply, Reply::Quit | Reply::End) => Ok(self.leave(Ending::Quit)),
            Some(Ok(Command::Undo)) => self.session.undo(),
            Some(Ok(Command::Sheet)) => Ok(self.show_sheet().map(|()| Vec::new())?),
            Some(Ok(Command::Edit(round, player))) => Ok(self.edit(round, player)?),
            Some(Ok(Command::Rename(player, name))) => {
                self.session.rename(player, &printable(&name))
            }
            Some(Ok(Command::Turn(points))) => self.session.play_turn(points).map(one),
            Some(Ok(Command::Join(name, points))) => {
                self.session.join(&printable(&name), points).map(one)
            }
            Some(Ok(Command::Leave(name))) => self.session.leave(&name).map(one),
            Some(Ok(Command::Finish)) => self.session.call_last_round().map(one),
            Some(Err(form @ CommandError::Form(_))) => {
                Ok(refuse(format!("{form}, for {}", listed(self.session.names(), "or"))))
            }
            Some(Err(meant @ CommandError::Meant(_))) => Ok(refuse(meant)),
            None | Some(Ok(Command::Throw(_)) | Err(_)) => return Ok(None),
        };
        Ok((played != Err(PlayError::NothingToUndo)).then(|| played.unwrap_or_else(refuse)))
    }

    fn command(&self, reply: &Reply) -> Option<Result<Command, CommandError>> {
        reply.command(self.session.names(), self.session.state())
    }

    fn help(&self, first_lines: &str) -> String {
        let line_up = match self.session.state().is_finished() {
            true => self.session.options().table.then_some(BEFORE_A_REMATCH),
            false => Some(DURING_A_GAME),
        };
        let parts = [
            Some(first_lines),
            self.session.has_real_dice().then_some(EDITING),
            line_up,
            Some(COMMANDS),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
