//! Letting pilots play seeds.

use alloc::vec::Vec;

use nibbles_core::{Recorder, Replay, Rules};

use crate::{Outcome, Pilot, Stats, play_tick};

/// Rules and limits under which pilots play.
///
/// Each method takes a function from a worm's index to its pilot, and calls it afresh for every
/// game, so that a game depends on its seed alone. A game times out when no worm has eaten for
/// four times as many ticks as the arena has free points.
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_pilot::{PilotKind, Trial};
///
/// let seats = [PilotKind::Greedy, PilotKind::Rival];
/// let trial = Trial::new(&Rules::new(Arena::classic(), 2)?);
/// let stats = trial.play_all(0..10, |worm| seats[worm].pilot());
/// assert!(stats.wins()[1] > stats.wins()[0]);
/// # Ok::<(), nibbles_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    rules: Rules,
    max_ticks: u64,
    max_hunger: u64,
}

impl Trial {
    /// Games under these rules, from the standard start.
    pub fn new(rules: &Rules) -> Self {
        let arena = rules.arena();
        let free_points = arena.width() * arena.height() - arena.walls().count();
        Self { rules: rules.clone(), max_ticks: u64::MAX, max_hunger: 4 * free_points as u64 }
    }

    /// The same trial, in which a game that is still running after this many ticks times out.
    #[must_use]
    pub fn with_max_ticks(self, max_ticks: u64) -> Self {
        Self { max_ticks, ..self }
    }

    /// Plays one seed.
    pub fn play<P: Pilot>(&self, seed: u64, pilot_for: impl FnMut(usize) -> P) -> Outcome {
        self.run(&mut Recorder::new(&self.rules, seed).with_max_ticks(0), pilot_for)
    }

    /// Plays one seed, and records it. The replay of a game too long for
    /// [`Replay::MAX_BYTES`] has fewer ticks than the outcome.
    pub fn record<P: Pilot>(
        &self,
        seed: u64,
        pilot_for: impl FnMut(usize) -> P,
    ) -> (Outcome, Replay) {
        let mut recorder = Recorder::new(&self.rules, seed);
        (self.run(&mut recorder, pilot_for), recorder.into_replay())
    }

    /// Plays each of these seeds in turn, and adds up the outcomes.
    pub fn play_all<P: Pilot>(
        &self,
        seeds: impl IntoIterator<Item = u64>,
        mut pilot_for: impl FnMut(usize) -> P,
    ) -> Stats {
        seeds.into_iter().map(|seed| self.play(seed, &mut pilot_for)).collect()
    }

    fn run<P: Pilot>(&self, recorder: &mut Recorder, pilot_for: impl FnMut(usize) -> P) -> Outcome {
        let mut pilots: Vec<P> = (0..self.rules.worms()).map(pilot_for).collect();
        let mut hunger = 0;
        loop {
            let board = recorder.game().board();
            if board.is_finished() || board.ticks() >= self.max_ticks || hunger >= self.max_hunger {
                return Outcome::of(recorder.game());
            }
            let tick = play_tick(recorder, &mut pilots).expect("the game is running");
            hunger = if tick.ate() { 0 } else { hunger + 1 };
        }
    }
}
