//! A bot in one game.

use std::{iter, sync::atomic::AtomicBool, time::Duration};

use game_os::locked;
use nibbles_core::{Board, Input, Replay};

use super::{Pool, fault::Fault, log::Moment, process::Process};
use crate::{StateLine, state_line::needs_answer};

/// Added to the time for a game's first answer, for a process to load or to finish its last game.
const START_UP_TIME: Duration = Duration::from_secs(10);

/// Its process goes back to the pool afterwards, unless it failed.
pub struct Player<'a> {
    pool: &'a Pool,
    /// The game's, if it is known here.
    seed: Option<u64>,
    /// How long it may be silent before it forfeits.
    patience: Duration,
    /// Ends any wait for an answer, with no fault.
    stop: &'a AtomicBool,
    process: Option<Process>,
    /// Whether the process has played before.
    is_reused: bool,
    /// The tick of the last state that it was sent, and the time that it was told it had for it.
    last_sent: Option<(u64, Duration)>,
    pub fault: Option<Fault>,
}

impl<'a> Player<'a> {
    pub fn new(
        pool: &'a Pool,
        seed: Option<u64>,
        patience: Duration,
        stop: &'a AtomicBool,
    ) -> Self {
        let process = locked(&pool.idle).pop();
        let is_reused = process.as_ref().is_some_and(|process| process.has_answered);
        Self { pool, seed, patience, stop, process, is_reused, last_sent: None, fault: None }
    }

    /// Sends a state, which has this much `time` for its answer, and waits for that if it needs one.
    pub fn send(&mut self, board: &Board, worm: usize, time: Duration) -> Option<Input> {
        let time_told = self.last_sent.replace((board.ticks(), time)).map(|(_, time)| time);
        let (is_first, is_new_time) = (time_told.is_none(), time_told != Some(time));
        let state =
            || StateLine::for_bot(board, is_first.then_some(worm), is_new_time.then_some(time));
        if !needs_answer(board, worm) {
            self.process.as_ref()?.handle.write(iter::once(state()));
            return None;
        }
        let patience = self.patience.saturating_add(START_UP_TIME * u32::from(is_first));
        let mut answer = self.ask(state(), board.ticks(), patience);
        let may_be_stray = match answer {
            Err(Fault::StrayLine) => true,
            // What looked like its first answer may have been left over from its last game.
            Err(Fault::Nonsense(_) | Fault::LongLine) => self.is_reused && is_first,
            Err(Fault::Exited(_)) => self.is_reused && board.ticks() == 1,
            Ok(_) | Err(Fault::NotStarted(_) | Fault::Late(_)) => false,
        };
        if may_be_stray {
            self.pool.catch();
        }
        // It may have ended with its last game, which is no fault in this one.
        if self.is_reused && is_first && matches!(answer, Err(Fault::Exited(_) | Fault::StrayLine))
        {
            self.is_reused = false;
            answer = self.ask(state(), board.ticks(), patience);
        }
        answer.map_err(|fault| self.fault = Some(fault)).ok()?
    }

    fn ask(
        &mut self,
        state: StateLine,
        tick: u64,
        patience: Duration,
    ) -> Result<Option<Input>, Fault> {
        let process = self.process.take().map_or_else(|| self.pool.fresh_process(), Ok);
        let mut process = process.map_err(|error| Fault::NotStarted(error.to_string()))?;
        // An isolated bot plays on, or the tick of its forfeit would depend on a race.
        if !self.pool.is_isolated && process.has_spoken_unasked() {
            return Err(Fault::StrayLine);
        }
        process.errors.move_on(Moment { seed: self.seed, tick });
        let input = process.ask(state, patience, self.stop)?;
        self.process = Some(process);
        Ok(input)
    }

    /// Sends the states that followed its last answer, up to the end of the game. An isolated bot
    /// is then checked, and may turn out to have forfeited.
    pub fn finish(&mut self, replay: &Replay) {
        let (Some(process), Some((tick, _))) = (&self.process, self.last_sent) else { return };
        process.handle.write(StateLine::closing(replay, tick));
        self.fault =
            self.process.take_if(|_| self.pool.is_isolated).and_then(|it| it.close().err());
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        locked(&self.pool.idle).extend(self.process.take());
    }
}
