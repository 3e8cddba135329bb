//! A game whose people are elsewhere, and come and go.

use alloc::{string::String, vec, vec::Vec};
use core::time::Duration;

use super::{Attendance, Phase, Session};

impl Session {
    /// Moves on to the next game, on this seed. Someone alone goes on to the game that they have
    /// been given to keep, if there is one.
    pub(crate) fn host_next(&mut self, seed: u64, random: u64, now: Duration) {
        let moves_on =
            self.phase == Phase::Ended && self.round.setup().is_solo() && self.has_sequel();
        *self = if moves_on { self.sequel(now) } else { self.rematch(Some(seed), random, now) };
    }

    /// A room tells the seed of a game that has ended, so even a run keeps only one that was chosen.
    pub(crate) fn host(&mut self, chosen_seed: Option<u64>) {
        let person = Attendance { has_played: self.was_resumed, ..Attendance::default() };
        (self.attendance, self.chosen_seed) = (vec![person; self.tally.len()], chosen_seed);
    }

    /// Gives the people's worms to people with these names and these wins so far.
    pub(crate) fn line_up(&mut self, people: Vec<(String, u32)>) {
        let (names, wins): (Vec<String>, Vec<u32>) = people.into_iter().unzip();
        self.round.setup().people().zip(wins).for_each(|(worm, wins)| self.tally[worm] = wins);
        self.set_names(&names);
    }

    /// Notes whose people are here. Pilots steer for the others. With nobody here the game pauses,
    /// until someone is back.
    pub(crate) fn attend(&mut self, is_here: impl Fn(usize) -> bool, now: Duration) {
        if self.phase == Phase::Ended {
            return;
        }
        let people: Vec<usize> = self.round.setup().people().collect();
        for &worm in &people {
            let since = &mut self.attendance[worm].away_since;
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
