//! Letting pilots play seeds.

use alloc::vec::Vec;

use nibbles_core::{Position, PositionError, Recorder, Replay, Rules};

use crate::{Outcome, Pilot, Stats, play_tick};

/// Rules and limits under which pilots play.
///
/// Each method takes a function from a worm's index to its pilot, and calls it afresh for every
/// game, so that a game depends on its seed alone. By default, a game times out when no worm has
/// eaten for four times as many ticks as the arena has points, walls included.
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
    start: Option<Position>,
    swaps_seats: bool,
    max_ticks: u64,
    max_hunger: u64,
}

impl Trial {
    /// Games under these rules, from the standard start.
    pub fn new(rules: &Rules) -> Self {
        let arena = rules.arena();
        Self {
            rules: rules.clone(),
            start: None,
            swaps_seats: false,
            max_ticks: u64::MAX,
            max_hunger: 4 * (arena.width() * arena.height()) as u64,
        }
    }

    /// The same trial, in which a game that is still running after this many ticks times out.
    #[must_use]
    pub fn with_max_ticks(self, max_ticks: u64) -> Self {
        Self { max_ticks, ..self }
    }

    /// The same trial, in which a game times out when no worm has eaten for this many ticks.
    #[must_use]
    pub fn with_max_hunger(self, max_hunger: u64) -> Self {
        Self { max_hunger, ..self }
    }

    /// The same trial, in which every game starts from this position, as in
    /// [`Recorder::from_position`].
    ///
    /// # Errors
    ///
    /// If the position is not possible under the trial's rules.
    pub fn with_start(self, position: &Position) -> Result<Self, PositionError> {
        Recorder::from_position(&self.rules, position, 0)?;
        Ok(Self { start: Some(position.clone()), ..self })
    }

    /// The same trial, in which the pilots sit in the opposite order if `swapped`: pilot 0 steers
    /// the last worm. An [`Outcome`] still lists pilot 0 first, so that results from both seats add
    /// up. A replay has the worms in their own order.
    #[must_use]
    pub fn with_swapped_seats(self, swapped: bool) -> Self {
        Self { swaps_seats: swapped, ..self }
    }

    /// The rules of its games.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Plays one seed.
    pub fn play<P: Pilot>(&self, seed: u64, pilot_for: impl FnMut(usize) -> P) -> Outcome {
        self.run(&mut self.recorder(seed).keeping_at_most(0), pilot_for)
    }

    /// Plays one seed, and records it. The replay of a game too long for
    /// [`Replay::MAX_BYTES`] has fewer ticks than the outcome.
    pub fn record<P: Pilot>(
        &self,
        seed: u64,
        pilot_for: impl FnMut(usize) -> P,
    ) -> (Outcome, Replay) {
        let mut recorder = self.recorder(seed);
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

    fn recorder(&self, seed: u64) -> Recorder {
        match &self.start {
            Some(start) => {
                Recorder::from_position(&self.rules, start, seed).expect("it was checked")
            }
            None => Recorder::new(&self.rules, seed),
        }
    }

    fn run<P: Pilot>(&self, recorder: &mut Recorder, pilot_for: impl FnMut(usize) -> P) -> Outcome {
        let mut pilots: Vec<P> = (0..self.rules.worms()).map(pilot_for).collect();
        if self.swaps_seats {
            pilots.reverse();
        }
        let mut hunger = 0;
        while recorder.game().board().ticks() < self.max_ticks && hunger < self.max_hunger {
            let Ok(tick) = play_tick(recorder, &mut pilots) else { break };
            hunger = if tick.ate() { 0 } else { hunger + 1 };
        }
        let outcome = Outcome::stopped(recorder.game(), |worm| pilots[worm].has_resigned());
        if self.swaps_seats { outcome.reversed() } else { outcome }
    }
}
