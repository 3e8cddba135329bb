//! Which moments of a game deserve a sound.

use nibbles_core::{Board, Event, Status, Tick};

use crate::{Seat, Setup};

/// The one thing in a tick that most deserves a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cue {
    /// A worm ate.
    Eat,
    /// A worm crashed.
    Crash,
    /// The game was won outright, or a person beat the others.
    Win,
    /// A person's worm is this many steps from a wall: 1 to [`WARNING_STEPS`](Self::WARNING_STEPS).
    Wall(usize),
}

impl Cue {
    /// A wall that is this many steps ahead, or fewer, is warned of.
    pub const WARNING_STEPS: usize = 4;

    pub(crate) fn of(tick: &Tick, board: &Board, setup: &Setup) -> Option<Self> {
        let is_person = |worm: usize| setup.seats()[worm] == Seat::You;
        let person_won = || board.winners().count() == 1 && board.winners().all(is_person);
        if tick.status() == Status::Won || person_won() {
            Some(Self::Win)
        } else if tick.events().any(|(_, event)| matches!(event, Event::Crashed(_))) {
            Some(Self::Crash)
        } else {
            tick.ate().then_some(Self::Eat)
        }
    }
}
