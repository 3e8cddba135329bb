//! The pilot that always fills the board.
//!
//! It has two ways to be certain: [`streets`] and [`circuits`]. The [`planner`] chooses between
//! them. docs/pilots.md in the repository has the proofs, and names the file of each step.

mod circuits;
mod journey;
mod planner;
mod random;
mod streets;

use core::fmt;

use nibbles_core::{Direction, Point, Worm};

use crate::{Caveat, Pilot, Rival};
use journey::Journey;
use planner::Planner;

/// Always fills the board, and in few ticks.
///
/// From the standard start on any open rectangle, alone, it eats each piece within twice as many
/// ticks as the board has points, wherever the food falls. A bonus or a goal changes nothing, and
/// nor do several foods if a side is even. The same promise holds, in a maze too, whenever it gives
/// no [`caveat`](Pilot::caveat). With one it covers as much as it can, and against other worms it
/// plays like [`Rival`].
///
/// # Why it cannot fail
///
/// It keeps to a connected net of one-way streets in which every junction has as many lanes in as
/// out. The body leaves a junction as often as it enters, so the head always finds a way out that
/// is vacant or that the tail is leaving: it is never trapped. Such a net also has a tour of every
/// lane that the worm can start from wherever it lies, so the food is always in reach. A search
/// only looks for a better route than that tour.
///
/// Off the streets, as for the last pieces, it is certain only while it knows a closed path round
/// the whole board on which its body lies in order.
///
/// ```
/// use nibbles_core::Game;
/// use nibbles_pilot::{Perfect, Pilot};
///
/// let (mut game, mut pilot) = (Game::classic(7), Perfect::new());
/// while !game.is_finished() {
///     game.step(pilot.steer(game.board().first_worm()))?;
///     assert_eq!(pilot.caveat(), None);
/// }
/// assert_eq!(game.board().first_worm().length(), 19 * 19);
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Clone, Default)]
pub struct Perfect {
    planner: Option<Planner>,
    journey: Option<Journey>,
    stand_in: Rival,
    caveat: Option<Caveat>,
    /// The tick and the pieces eaten at the last answer.
    last_seen: Option<(u64, u32)>,
    /// The ticks for which it has watched the worm not eat.
    hunger: usize,
}

impl Perfect {
    /// A new pilot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts the hunger, and starts afresh if this is not the tick after the last answer.
    fn watch(&mut self, worm: Worm<'_>) {
        let ticks = worm.board().ticks();
        let last_seen = self.last_seen.replace((ticks, worm.eaten()));
        let eaten = last_seen.filter(|seen| seen.0.wrapping_add(1) == ticks).map(|seen| seen.1);
        self.hunger = if eaten == Some(worm.eaten()) { self.hunger.saturating_add(1) } else { 0 };
        if let (None, Some(planner)) = (eaten, &mut self.planner) {
            planner.forget();
        }
    }

    /// Starts a new journey, or else lets the stand-in make one move.
    fn set_out(&mut self, worm: Worm<'_>) -> Direction {
        self.journey = None;
        let rules = worm.board().rules();
        if worm.board().is_finished() {
            return self.stand_in.steer(worm);
        }
        if rules.worms() > 1 {
            self.caveat = Some(Caveat::OtherWorms);
            return self.stand_in.steer(worm);
        }
        let planner = match &mut self.planner {
            Some(planner) if planner.rules() == rules => planner,
            planner => planner.insert(Planner::new(rules)),
        };
        let (route, caveat) = planner.route(worm, self.hunger);
        let mut journey = Journey::new(worm.board(), route);
        if let Some(way) = journey.advance(worm) {
            (self.journey, self.caveat) = (Some(journey), caveat);
            return way;
        }
        self.caveat = Some(planner.doubt());
        self.stand_in.steer_preferring(worm, planner.way_back(worm))
    }
}

impl Pilot for Perfect {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        self.watch(worm);
        let onward = self.journey.as_mut().and_then(|journey| journey.advance(worm));
        onward.unwrap_or_else(|| self.set_out(worm))
    }

    fn plan(&self) -> &[Point] {
        self.journey.as_ref().map_or_else(|| self.stand_in.plan(), Journey::ahead)
    }

    fn caveat(&self) -> Option<Caveat> {
        self.caveat
    }
}

impl fmt::Debug for Perfect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perfect")
            .field("plan", &self.plan())
            .field("caveat", &self.caveat)
            .finish_non_exhaustive()
    }
}
