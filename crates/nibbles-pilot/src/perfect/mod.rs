//! The pilot that always fills the board.

mod cost;
mod fit;
mod flood;
mod planner;
mod rings;
mod search;
mod streets;
#[cfg(test)]
mod tests;
mod tour;
mod trail;

use alloc::vec::Vec;
use core::fmt;

use nibbles_core::{Board, Cell, Direction, Point, Rules, Worm};

use crate::{Caveat, Pilot, Rival};
use planner::Planner;

/// Always fills the board, and in few ticks.
///
/// From the standard start on any open rectangle, alone, it eats each piece within twice as many
/// ticks as the board has points, wherever the food falls. A bonus or a goal changes nothing, and
/// nor do several foods if a side is even. Elsewhere it gives a [`caveat`](Pilot::caveat), and
/// plays like [`Rival`] if it cannot keep to its streets.
///
/// # Why it cannot fail
///
/// It keeps to a connected net of one-way streets in which every junction has as many lanes in as
/// out. The body leaves a junction as often as it enters, so the head always finds a way out that
/// is vacant or that the tail is leaving: it is never trapped. Such a net also has a tour of every
/// lane that the worm can start from wherever it lies, so the food is always in reach. A search
/// only looks for a better route than that tour.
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
}

impl Perfect {
    /// A new pilot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a new journey, if one can be certain.
    fn set_out(&mut self, worm: Worm<'_>) -> Result<Direction, Caveat> {
        self.journey = None;
        let (rules, arena) = (worm.board().rules(), worm.board().rules().arena());
        if rules.worms() > 1 {
            return Err(Caveat::OtherWorms);
        }
        if rules.growth() > 1 {
            return Err(Caveat::Growth);
        }
        let planner = match &mut self.planner {
            Some(planner) if planner.arena() == arena => planner,
            _ if arena.walls().next().is_some() => return Err(Caveat::Maze),
            _ if arena.portals().len() > 0 => return Err(Caveat::Portals),
            planner => planner.insert(Planner::new(arena)),
        };
        let mut route = planner.route(worm).ok_or(Caveat::HandedOver)?;
        // Eating holds the tail back, so a route is good only as far as its first piece.
        if let Some(first) = route.iter().position(|&at| worm.board().cell(at) == Cell::Food) {
            route.truncate(first + 1);
        }
        let mut journey = Journey { route, taken: 0, expected: worm.board().clone() };
        let way = journey.advance(worm).ok_or(Caveat::HandedOver)?;
        self.journey = Some(journey);
        Ok(way)
    }
}

impl Pilot for Perfect {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        if worm.board().is_finished() {
            self.journey = None;
            return self.stand_in.steer(worm);
        }
        let onward = self.journey.as_mut().and_then(|journey| journey.advance(worm));
        let certain = onward.map_or_else(|| self.set_out(worm), Ok);
        self.caveat = certain.err().or(doubt(worm.board().rules()));
        match (certain, &self.planner) {
            (Ok(way), _) => way,
            (Err(Caveat::HandedOver), Some(planner)) => {
                self.stand_in.steer_preferring(worm, planner.way_back(worm))
            }
            (Err(_), _) => self.stand_in.steer(worm),
        }
    }

    fn plan(&self) -> &[Point] {
        match &self.journey {
            Some(journey) => &journey.route[journey.taken - 1..],
            None => self.stand_in.plan(),
        }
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

/// The proof for two odd sides moves the spare point on the understanding that nothing is eaten on
/// the way. The streets are still the best way to play.
fn doubt(rules: &Rules) -> Option<Caveat> {
    let is_odd = rules.arena().width() * rules.arena().height() % 2 == 1;
    (is_odd && rules.foods() > 1).then_some(Caveat::SeveralFoods)
}

/// A route that is being followed.
#[derive(Clone)]
struct Journey {
    route: Vec<Point>,
    /// The number of its points that have been given as answers.
    taken: usize,
    /// The board that those answers lead to.
    expected: Board,
}

impl Journey {
    /// The next move, unless the route is finished or something else has happened to the board.
    fn advance(&mut self, worm: Worm<'_>) -> Option<Direction> {
        let next = *self.route.get(self.taken).filter(|_| self.is_expected(worm))?;
        let way = worm.board().rules().arena().direction(worm.head(), next)?;
        self.expected.step(way).ok().filter(|_| worm.safe_moves().contains(way))?;
        self.taken += 1;
        Some(way)
    }

    /// Comparing whole bodies would make a tick slower the longer the worm. So only the part next
    /// to the head is compared, and the rest is checked when the next journey starts.
    fn is_expected(&self, worm: Worm<'_>) -> bool {
        const COMPARED: usize = 16;
        let summary = |worm: Worm<'_>| (worm.board().ticks(), worm.length(), worm.tail());
        let expected = self.expected.first_worm();
        summary(worm) == summary(expected)
            && worm.board().foods().eq(self.expected.foods())
            && worm.board().rules() == self.expected.rules()
            && worm.body().take(COMPARED).eq(expected.body().take(COMPARED))
    }
}
