//! Which moments of a game deserve a sound.

use nibbles_core::{Board, BonusEvent, Event, Status, Tick, Worm};

/// The one thing in a tick that most deserves a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    /// A worm ate.
    Eat,
    /// A bonus fell.
    BonusFell,
    /// A worm took the bonus.
    BonusTaken,
    /// A worm went through a portal.
    Portal,
    /// A worm crashed.
    Crash,
    /// A person won. With no people, a pilot filled the board or reached the goal.
    Win,
    /// The board was filled or the goal reached, and no person won it alone.
    Defeat,
    /// A person's worm is this many steps from a wall: 1 to [`WARNING_STEPS`](Self::WARNING_STEPS).
    Wall(usize),
}

impl Cue {
    /// A wall that is this many steps ahead, or fewer, is warned of.
    pub const WARNING_STEPS: usize = 4;

    /// The steps to the wall ahead of a living worm, if it is near enough to be warned of.
    pub fn steps_to_wall(worm: Worm<'_>) -> Option<usize> {
        worm.wall_distance().filter(|&steps| steps <= Self::WARNING_STEPS && worm.is_alive())
    }

    /// The warning for whichever of these worms is nearest to a wall.
    pub(crate) fn warning<'a>(worms: impl Iterator<Item = Worm<'a>>) -> Option<Self> {
        worms.filter_map(Self::steps_to_wall).min().map(Self::Wall)
    }

    /// What the player of one worm hears, or else a watcher.
    #[cfg(feature = "json")]
    pub(crate) fn for_worm(tick: &Tick, board: &Board, worm: Option<usize>) -> Option<Self> {
        let own = worm.and_then(|worm| board.worm(worm));
        Self::of(tick, board, worm.into_iter()).or_else(|| Self::warning(own.into_iter()))
    }

    /// What the people with these worms hear, warnings aside.
    pub(crate) fn of(
        tick: &Tick,
        board: &Board,
        people: impl Iterator<Item = usize> + Clone,
    ) -> Option<Self> {
        let is_won = tick.status() == Status::Won;
        let person_won = || people.clone().any(|person| board.winners().eq([person]));
        let was_taken = tick.bonus_events().any(|event| matches!(event, BonusEvent::Taken { .. }));
        let has_fallen = board.bonus().is_some_and(|bonus| bonus.ticks_left == bonus.lifetime);
        let cues = [
            (person_won() || is_won && people.clone().count() == 0).then_some(Self::Win),
            is_won.then_some(Self::Defeat),
            tick.events()
                .any(|(_, event)| matches!(event, Event::Crashed(_)))
                .then_some(Self::Crash),
            was_taken.then_some(Self::BonusTaken),
            has_fallen.then_some(Self::BonusFell),
            tick.ate().then_some(Self::Eat),
            board.worms().any(has_just_warped).then_some(Self::Portal),
        ];
        cues.into_iter().flatten().next()
    }
}

/// Whether the worm has just come out of a portal, so that its head is not next to its neck.
fn has_just_warped(worm: Worm<'_>) -> bool {
    let is_apart = |neck| worm.board().rules().arena().distance(worm.head(), neck) > 1;
    worm.is_alive() && worm.body().nth(1).is_some_and(is_apart)
}
