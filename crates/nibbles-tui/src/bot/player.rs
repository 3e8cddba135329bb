//! A bot in one game.

use std::{iter, sync::atomic::Ordering::Relaxed, time::Duration};

use nibbles_core::{Aim, Board, Direction, Input, Replay, Worm};
use nibbles_pilot::Outcome;
use nibbles_play::series::{Fault, closing_lines, needs_answer, state_line};

use super::{Bot, process::Process};
use crate::sync::locked;

/// Added to the time for a game's first answer, for a process to load or to finish its last game.
const START_UP_TIME: Duration = Duration::from_secs(10);

/// Its process goes back to the bot afterwards, unless it failed.
pub struct Player<'a> {
    bot: &'a Bot,
    process: Option<Process>,
    /// Whether the process has played before.
    is_reused: bool,
    /// The tick of the last state that it was sent, and the index of its worm.
    last_sent: Option<(u64, usize)>,
    /// The time for an answer that it was last told of.
    time_told: Option<Duration>,
    pub fault: Option<Fault>,
}

impl<'a> Player<'a> {
    pub fn new(bot: &'a Bot) -> Self {
        let process = locked(&bot.idle).pop();
        let is_reused = process.as_ref().is_some_and(|process| process.has_answered);
        Self { bot, process, is_reused, last_sent: None, time_told: None, fault: None }
    }

    pub fn steer(&mut self, worm: Worm<'_>) -> Direction {
        match self.send(worm.board(), worm.index(), self.bot.time).map(|input| worm.aim(input)) {
            Some(Aim::Toward(way)) => way,
            _ => worm.heading(),
        }
    }

    /// Sends a state, and waits for the answer if it needs one.
    pub(super) fn send(&mut self, board: &Board, worm: usize, time: Duration) -> Option<Input> {
        let is_first = self.last_sent.replace((board.ticks(), worm)).is_none();
        let is_new_time = self.time_told.replace(time) != Some(time);
        let state = state_line(board, is_first.then_some(worm), is_new_time.then_some(time));
        if !needs_answer(board, worm) {
            self.process.as_ref()?.handle.write(iter::once(state));
            return None;
        }
        let time = self.bot.time.saturating_add(START_UP_TIME * u32::from(is_first));
        let mut answer = self.ask(state.clone(), time);
        let may_be_stray = match answer {
            Err(Fault::StrayLine) => true,
            // What looked like its first answer may have been left over from its last game.
            Err(Fault::Nonsense(_) | Fault::LongLine) => self.is_reused && is_first,
            Err(Fault::Exited(_)) => self.is_reused && board.ticks() == 1,
            _ => false,
        };
        self.bot.is_caught.fetch_or(may_be_stray, Relaxed);
        // It may have ended with its last game, which is no fault in this one.
        if self.is_reused && is_first && matches!(answer, Err(Fault::Exited(_) | Fault::StrayLine))
        {
            self.is_reused = false;
            answer = self.ask(state, time);
        }
        answer.map_err(|fault| self.fault = Some(fault)).ok()?
    }

    fn ask(&mut self, state: String, time: Duration) -> Result<Option<Input>, Fault> {
        let fresh = || Process::start(&self.bot.words, &self.bot.log);
        let process = self.process.take().map_or_else(fresh, Ok);
        let mut process = process.map_err(|error| Fault::NotStarted(error.to_string()))?;
        // An isolated bot plays on, or the tick of its forfeit would depend on a race.
        if !self.bot.is_isolated && process.has_spoken_unasked() {
            return Err(Fault::StrayLine);
        }
        let input = process.ask(state, time)?;
        self.process = Some(process);
        Ok(input)
    }

    /// Sends the states that followed its last answer, up to the end of the game. An isolated bot
    /// is then checked, and may turn out to have forfeited.
    pub fn finish(&mut self, replay: &Replay, outcome: &Outcome) {
        let (Some(process), Some((tick, worm))) = (&self.process, self.last_sent) else { return };
        process.handle.write(closing_lines(replay.clone(), outcome.clone(), tick, worm));
        self.fault = self.process.take_if(|_| self.bot.is_isolated).and_then(|it| it.close().err());
    }

    /// A sentence that says which bot lost, and why.
    pub fn complaint(&self) -> Option<String> {
        let Bot { name, command, .. } = self.bot;
        Some(format!("{name} ({command}) {}", self.fault.as_ref()?))
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        locked(&self.bot.idle).extend(self.process.take());
    }
}
