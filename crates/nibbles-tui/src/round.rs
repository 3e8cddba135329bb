//! One game being played and recorded, with no clock: the screen and `pipe` both drive this.

use nibbles_core::{Aim, Board, Input, Recorder, Replay, Tick, TurnQueue, Worm};
use nibbles_pilot::{Pilot, PilotKind};

use crate::setup::{Seat, Setup};

pub const RECORDING_STOPPED: &str = "The recording has reached its limit of 256 MiB and stopped.";

enum Driver {
    Person(TurnQueue),
    Pilot(Box<dyn Pilot + Send>),
}

pub struct Round {
    setup: Setup,
    recorder: Recorder,
    drivers: Vec<Driver>,
    /// Whether a pilot has ever steered a person's worm.
    was_assisted: bool,
}

impl Round {
    pub fn new(setup: Setup, recorder: Recorder, was_assisted: bool) -> Self {
        let driver = |seat: &Seat| match seat {
            Seat::You => Driver::Person(TurnQueue::new()),
            Seat::Pilot(kind) => Driver::Pilot(kind.pilot()),
        };
        Self { drivers: setup.seats.iter().map(driver).collect(), setup, recorder, was_assisted }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> &Board {
        self.recorder.game().board()
    }

    pub fn seed(&self) -> u64 {
        self.recorder.game().seed()
    }

    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }

    pub fn was_assisted(&self) -> bool {
        self.was_assisted
    }

    /// Whether the last tick was the first that did not fit the recording.
    pub fn recording_just_stopped(&self) -> bool {
        self.board().ticks() == self.replay().ticks() + 1
    }

    /// The pilot that is steering this worm now, if one is.
    pub fn pilot(&self, worm: usize) -> Option<&dyn Pilot> {
        match &self.drivers[worm] {
            Driver::Pilot(pilot) => Some(pilot.as_ref()),
            Driver::Person(_) => None,
        }
    }

    /// The living worms that people are steering now.
    pub fn steered(&self) -> impl Iterator<Item = Worm<'_>> {
        self.board().worms().filter(|worm| worm.is_alive() && self.pilot(worm.index()).is_none())
    }

    /// Queues a person's input. It comes to nothing if a pilot has the worm, or it has crashed.
    pub fn steer(&mut self, worm: usize, input: Input) -> Aim {
        match (&mut self.drivers[worm], self.recorder.game().board().worm(worm)) {
            (Driver::Person(queue), Some(worm)) if worm.is_alive() => queue.push(worm, input),
            _ => Aim::Nowhere,
        }
    }

    /// The pilot that suits this game, for a person's worm.
    pub fn stand_in(&self) -> PilotKind {
        let rules = &self.setup.rules;
        let is_alone_in_the_open = rules.worms() == 1 && rules.arena().walls().next().is_none();
        if is_alone_in_the_open { PilotKind::Perfect } else { PilotKind::Rival }
    }

    /// Hands a person's worm to the stand-in, or takes it back.
    pub fn toggle_pilot(&mut self, worm: usize) {
        self.drivers[worm] = match self.drivers[worm] {
            Driver::Pilot(_) => Driver::Person(TurnQueue::new()),
            Driver::Person(_) => Driver::Pilot(self.stand_in().pilot()),
        };
    }

    /// Plays one tick, unless the game has ended.
    pub fn tick(&mut self) -> Option<Tick> {
        let mut inputs = Vec::with_capacity(self.drivers.len());
        for (worm, driver) in self.recorder.game().board().worms().zip(&mut self.drivers) {
            inputs.push(match driver {
                Driver::Person(queue) => queue.pop(),
                Driver::Pilot(pilot) if worm.is_alive() => {
                    self.was_assisted |= self.setup.seats[worm.index()] == Seat::You;
                    pilot.steer(worm).into()
                }
                Driver::Pilot(_) => Input::Nothing,
            });
        }
        self.recorder.step_all(&inputs).ok()
    }
}
