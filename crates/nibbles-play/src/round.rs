//! One game with its seats, played and recorded with no clock.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use nibbles_core::{
    Aim, Board, Direction, Input, Recorder, Replay, StepError, Tick, TurnQueue, Worm,
};
use nibbles_pilot::{Outcome, Pilot};

use crate::{Seat, Setup};

/// Makes a seed that is short enough to retype out of a random number.
pub fn fresh_seed(random: u64) -> u64 {
    random % 1_000_000_000
}

enum Driver {
    Person(TurnQueue),
    Pilot(Box<dyn Pilot + Send>),
    /// With its answer for the coming tick, if it has given one.
    Bot(Option<Input>),
    Resigned,
}

impl Pilot for Driver {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let input = match self {
            Self::Pilot(pilot) => return pilot.steer(worm),
            Self::Person(queue) => queue.pop(),
            Self::Bot(answer) => answer.take().unwrap_or_default(),
            Self::Resigned => Input::Nothing,
        };
        if let Aim::Toward(way) = worm.aim(input) { way } else { worm.heading() }
    }

    fn has_resigned(&self) -> bool {
        matches!(self, Self::Resigned)
    }
}

/// One game with someone in each seat, which moves only when it is told to. For a game in real
/// time, use a [`Session`](crate::Session).
///
/// ```
/// use nibbles_core::{Direction, Point};
/// use nibbles_play::{Round, Setup};
///
/// let mut round = Round::new(Setup::default(), 7);
/// round.steer(0, Direction::Up);
/// round.tick()?;
/// assert_eq!(round.board().first_worm().head(), Point::new(0, 1));
/// assert_eq!(round.replay().ticks(), 1);
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
pub struct Round {
    setup: Setup,
    recorder: Recorder,
    drivers: Vec<Driver>,
    was_assisted: bool,
}

impl Round {
    /// A game from the standard start.
    pub fn new(setup: Setup, seed: u64) -> Self {
        let recorder = Recorder::new(setup.rules(), seed);
        Self::on(setup, recorder, false)
    }

    pub(crate) fn on(setup: Setup, recorder: Recorder, was_assisted: bool) -> Self {
        let driver = |(worm, seat): (usize, &Seat)| match seat {
            _ if recorder.replay().forfeited_at(worm).is_some() => Driver::Resigned,
            Seat::You => Driver::Person(TurnQueue::new()),
            Seat::Bot => Driver::Bot(None),
            Seat::Pilot(kind) => Driver::Pilot(kind.pilot()),
        };
        let drivers = setup.seats().iter().enumerate().map(driver).collect();
        Self { drivers, setup, recorder, was_assisted }
    }

    /// The same game, which records no more ticks, and so stays the same size however long it runs.
    #[must_use]
    pub fn unrecorded(self) -> Self {
        Self { recorder: self.recorder.keeping_at_most(0), ..self }
    }

    /// What was chosen.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game as it stands.
    pub fn board(&self) -> &Board {
        self.recorder.game().board()
    }

    /// The seed that it began from.
    pub fn seed(&self) -> u64 {
        self.recorder.game().seed()
    }

    /// The recording so far.
    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }

    /// Whether the last tick was the first that did not fit the recording, if there is one.
    pub fn recording_just_stopped(&self) -> bool {
        self.replay().ticks() > 0 && self.board().ticks() == self.replay().ticks() + 1
    }

    /// Whether a pilot has ever steered a person's worm. Such a game earns no high score.
    pub fn was_assisted(&self) -> bool {
        self.was_assisted
    }

    /// The pilot that is steering this worm now, if one is.
    pub fn pilot(&self, worm: usize) -> Option<&dyn Pilot> {
        match self.drivers.get(worm)? {
            Driver::Pilot(pilot) => Some(pilot.as_ref()),
            _ => None,
        }
    }

    /// The living worms that people are steering now.
    pub fn steered(&self) -> impl Iterator<Item = Worm<'_>> {
        let is_person = |worm: &Worm<'_>| matches!(self.drivers[worm.index()], Driver::Person(_));
        self.board().worms().filter(|worm| worm.is_alive()).filter(is_person)
    }

    /// Queues a person's input, as a [`TurnQueue`] does. It comes to nothing unless the worm is
    /// one that a person is steering.
    pub fn steer(&mut self, worm: usize, input: impl Into<Input>) -> Aim {
        match (self.drivers.get_mut(worm), self.recorder.game().board().worm(worm)) {
            (Some(Driver::Person(queue)), Some(worm)) if worm.is_alive() => queue.push(worm, input),
            _ => Aim::Nowhere,
        }
    }

    /// Takes a bot's answer for the coming tick. Without one, its worm goes straight on.
    pub(crate) fn answer(&mut self, worm: usize, input: impl Into<Input>) {
        if let Some(Driver::Bot(answer)) = self.drivers.get_mut(worm) {
            *answer = Some(input.into());
        }
    }

    /// Makes a bot that has failed lose the game, as when a pilot [resigns](Pilot::has_resigned).
    pub(crate) fn resign(&mut self, worm: usize) {
        if let Some(driver @ Driver::Bot(_)) = self.drivers.get_mut(worm) {
            *driver = Driver::Resigned;
            self.recorder.forfeit(worm);
        }
    }

    /// How the game ended, if it has, by its rules or by bots that resigned.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::decided(self.recorder.game(), |worm| self.replay().forfeited_at(worm).is_some())
    }

    /// The living worms whose bots have not answered for the coming tick.
    pub(crate) fn unanswered(&self) -> impl Iterator<Item = usize> {
        let living = self.board().worms().filter(|worm| worm.is_alive()).map(Worm::index);
        living.filter(|&worm| matches!(self.drivers[worm], Driver::Bot(None)))
    }

    /// Hands a person's worm to the stand-in, or takes it back.
    pub(crate) fn set_handed_over(&mut self, worm: usize, is_handed_over: bool) {
        match (&self.drivers[worm], is_handed_over) {
            (Driver::Pilot(_), false) => self.drivers[worm] = Driver::Person(TurnQueue::new()),
            (Driver::Person(_), true) => {
                self.drivers[worm] = Driver::Pilot(self.setup.stand_in().pilot())
            }
            _ => {}
        }
    }

    /// Whether a person's turns are waiting to be played.
    #[cfg(feature = "json")]
    pub(crate) fn has_turns(&self, worm: usize) -> bool {
        matches!(&self.drivers[worm], Driver::Person(queue) if *queue != TurnQueue::new())
    }

    /// Plays one tick.
    ///
    /// # Errors
    ///
    /// If the game has ended.
    pub fn tick(&mut self) -> Result<Tick, StepError> {
        let is_assisted = self.setup.people().any(|worm| self.pilot(worm).is_some());
        let tick = nibbles_pilot::play_tick(&mut self.recorder, &mut self.drivers)?;
        self.was_assisted |= is_assisted;
        Ok(tick)
    }
}

impl fmt::Debug for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Round")
            .field("setup", &self.setup)
            .field("board", self.board())
            .finish_non_exhaustive()
    }
}
