//! Noticing that a game has stalled.

use nibbles_core::{Board, Worm};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hunger {
    /// The tick and the pieces that all had eaten, at the last look.
    last_seen: Option<(u64, u32)>,
    ticks: usize,
}

impl Hunger {
    /// Looks at a board, and gives the ticks in a row for which it has watched nobody eat.
    pub fn watch(&mut self, board: &Board) -> usize {
        let eaten = board.worms().map(Worm::eaten).sum();
        let is_same_wait = self.last_seen == Some((board.ticks().wrapping_sub(1), eaten));
        self.ticks = if is_same_wait { self.ticks.saturating_add(1) } else { 0 };
        self.last_seen = Some((board.ticks(), eaten));
        self.ticks
    }
}
