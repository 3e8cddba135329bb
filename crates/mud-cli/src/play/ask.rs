//! What people are asked on their turn, and after the game. Each question returns the steps that
//! the answer played, which are none if it changed nothing.

use std::io::{self, IsTerminal};
use std::mem;

use game_os::{Failure, Result, printable};
use mud_play::{Command, CommandError, PlayError, Step};

use super::Ending;
use super::correct::refuse;
use super::game::Game;
use crate::input::prompt::{Reply, understand};
use crate::terminal::{Ink, warn};
use crate::text::{self, listed, short_name};

const TYPING: &str =
    "Throw the dice that are not stuck, and type their faces: 1 3 5 4 4, or 13544.";
const EDITING: &str = "edit 1 Ann retypes Ann's turn in round 1.";
const COMMANDS: &str = "\
sheet shows the scores. rename Ann, Annie changes a name. q leaves.
u or undo takes back the last throw or correction, and can be repeated.";

impl Game<'_> {
    /// Asks `player` to throw.
    pub fn ask_for_throw(&mut self, player: usize) -> Result<Vec<Step>> {
        self.animator.hand_over(&mut self.view, self.session.state())?;
        let (look, name) = (self.view.look, short_name(&self.view.names.all[player]));
        let dice = text::dice(self.session.state().free_dice());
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
                (_, None) => None,
                (_, Some(Ok(Command::Undo))) => Some("there is no throw to undo".into()),
                (_, Some(Err(CommandError::Blank))) if is_drawn => return Ok(self.draw()),
                _ if is_drawn => None,
                (_, Some(Ok(Command::Throw(faces)))) => match self.session.throw(&faces) {
                    Ok(step) => return Ok(vec![step]),
                    Err(error) => Some(error.to_string()),
                },
                (_, Some(other)) => other.err().map(|error| error.to_string()),
            };
            match problem {
                Some(problem) => warn(format!("Not counted: {problem}; expected {dice}.")),
                None if is_drawn => self.prompt.tell(&format!("Enter throws.\n{COMMANDS}"))?,
                None => self.prompt.tell(&format!("{TYPING}\n{EDITING}\n{COMMANDS}"))?,
            }
        }
    }

    /// A key throws, unless it is the first letter of a command. The rest is then read as a line.
    fn obey_key(&mut self, typed: &str) -> Result<Vec<Step>> {
        let reply = match typed.chars().next().unwrap_or(' ').to_ascii_lowercase() {
            _ if self.animator.has_quit => Reply::Quit,
            'u' => Reply::Undo,
            '?' => Reply::Help,
            's' | 'e' | 'r' | 'h' => {
                self.animator.release_keys();
                self.view.flush()?;
                match typed.split_once(['\n', '\r']) {
                    Some((line, _)) => understand(line),
                    None => self.prompt.ask_with("Type sheet, rename or help:", typed)?,
                }
            }
            _ => return Ok(self.draw()),
        };
        let steps = self.obey_command(&reply)?;
        self.view.say(&match (&steps, reply) {
            (Some(_), _) => return Ok(steps.unwrap_or_default()),
            (_, Reply::Undo) => "There is no throw to undo.".into(),
            _ => format!("Space throws the dice that are not stuck. Or type a word:\n{COMMANDS}"),
        });
        Ok(Vec::new())
    }

    /// A table is offered another game. The last typed throw may have been a slip, like any other.
    pub fn ask_after_result(&mut self) -> Result<Vec<Step>> {
        let is_table = self.session.options().table && self.view.has_people;
        let is_typed = self.session.has_real_dice();
        let question = match (is_table, is_typed && self.view.has_people) {
            (true, true) => "Another game with the same players? (yes, no or undo) [yes]",
            (true, false) => "Another game with the same players? [yes]",
            (false, true) => "Press Enter to finish, or type undo:",
            (false, false) => return Ok(self.leave(Ending::Done)),
        };
        self.prompt.tell("")?;
        while self.ending.is_none() {
            let reply = self.prompt.ask(question)?;
            match (self.obey_command(&reply)?, reply.yes_or_no(true)) {
                (Some(steps), _) if steps.is_empty() => {}
                (Some(steps), _) => return Ok(steps),
                (_, Some(true)) if is_table => return Ok(self.leave(Ending::Rematch)),
                (_, Some(_)) => break,
                (_, None) if is_typed => self.prompt.tell(&format!("{EDITING}\n{COMMANDS}"))?,
                (_, None) => self.prompt.tell(COMMANDS)?,
            }
        }
        Ok(self.leave(Ending::Done))
    }

    /// Does what any prompt in a game can do. Returns `None` if the reply asks for something else.
    fn obey_command(&mut self, reply: &Reply) -> Result<Option<Vec<Step>>> {
        Ok(Some(match self.command(reply) {
            None if matches!(reply, Reply::Quit | Reply::End) => self.leave(Ending::Quit),
            Some(Ok(Command::Undo)) => match self.session.undo() {
                Err(PlayError::NothingToUndo) => return Ok(None),
                undone => undone.unwrap_or_else(refuse),
            },
            Some(Ok(Command::Sheet)) => self.show_sheet().map(|()| Vec::new())?,
            Some(Ok(Command::Edit(round, player))) => self.edit(round, player)?,
            Some(Ok(Command::Rename(player, name))) => {
                self.session.rename(player, &printable(&name)).map_or_else(refuse, |it| vec![it])
            }
            Some(Err(form @ CommandError::Form(_))) => {
                refuse(format!("{form}, for {}", listed(&self.view.names.all, "or")))
            }
            _ => return Ok(None),
        }))
    }

    pub fn command(&self, reply: &Reply) -> Option<Result<Command, CommandError>> {
        match reply {
            Reply::Text(text) => Some(Command::parse(text, &self.view.names.all)),
            Reply::Undo => Some(Ok(Command::Undo)),
            Reply::Help | Reply::Quit | Reply::End => None,
        }
    }
}
