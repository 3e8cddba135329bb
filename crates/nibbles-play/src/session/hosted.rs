//! A game whose people are elsewhere, and come and go.

use alloc::{string::String, vec, vec::Vec};
use core::time::Duration;

use super::{Guest, Phase, Session};

impl Session {
    /// The game after this one, for these people with these wins so far.
    pub(crate) fn host_next(
        &self,
        seed: u64,
        people: &[String],
        tally: Vec<u32>,
        now: Duration,
    ) -> Self {
        let next = self.rematch(Some(seed), seed, now);
        let players = next.round.setup().given_names(people);
        Self { guests: vec![Guest::default(); tally.len()], players, tally, ..next }
    }

    /// Notes whose people are here. Pilots steer for the others. With nobody here the game pauses,
    /// until someone is back.
    pub(crate) fn attend(&mut self, is_here: impl Fn(usize) -> bool, now: Duration) {
        if self.phase == Phase::Ended {
            return;
        }
        let people: Vec<usize> = self.round.setup().people().collect();
        for &worm in &people {
            let since = &mut self.guests[worm].away_since;
            *since = (!is_here(worm)).then(|| since.unwrap_or(now));
            self.round.set_handed_over(worm, since.is_some());
        }
        if !people.into_iter().any(is_here) {
            self.phase = Phase::Paused;
        } else if self.phase == Phase::Paused && !self.is_paused_by_choice {
            self.wait(Phase::Countdown(3), now);
        }
    }
}
