//! Taking a click as its maker meant it, though the game has moved on since they saw it.

use alloc::collections::VecDeque;
use core::array;

use nibbles_core::{Board, Click, Input, Point, Rules};

use crate::Round;

/// How many ticks back a click may have been aimed.
const HEADS_KEPT: usize = 128;

#[derive(Default)]
pub(super) struct Lag {
    /// The worms' heads at the last few ticks, newest first.
    heads: VecDeque<[Point; Rules::MAX_WORMS]>,
    /// For each worm, the tick that its player saw when they made the oldest turn that is waiting.
    waiting_since: [u64; Rules::MAX_WORMS],
}

impl Lag {
    /// Call it for each tick of a game, from its start.
    pub fn note(&mut self, board: &Board) {
        self.heads.truncate(HEADS_KEPT.min(board.ticks() as usize + 1) - 1);
        let head = |worm| board.worm(worm).map(|worm| worm.head()).unwrap_or_default();
        self.heads.push_front(array::from_fn(head));
    }

    /// The input that does now what this one would have done while tick `seen` was on show.
    pub fn correct(
        &mut self,
        round: &Round,
        worm: usize,
        input: Input,
        seen: Option<u64>,
    ) -> Input {
        let (board, ticks) = (round.board(), round.board().ticks());
        let tick = seen.unwrap_or(ticks).clamp(ticks + 1 - self.heads.len() as u64, ticks);
        if !round.has_turns(worm) {
            self.waiting_since[worm] = tick;
        }
        let (Input::Click(click), Some(_)) = (input, seen) else { return input };
        match click.direction(self.heads[(ticks - tick) as usize][worm], board.rules().arena()) {
            // A click replaces the turns that its maker still saw waiting. One from an earlier
            // tick is waiting only because the network was slow, so the click goes behind it.
            Some(way) if self.waiting_since[worm] == tick => {
                Click::from(self.heads[0][worm].step(way)).into()
            }
            way => way.into(),
        }
    }
}
