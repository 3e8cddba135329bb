//! The simplest pilot.

use alloc::vec::Vec;
use core::iter::once;

use nibbles_core::{Cell, Direction, Point, Worm};

use crate::{Pilot, bonus::wanted_bonus, flood::Flood};

/// Takes a shortest way to the nearest food, or to a bonus that it can reach in time, and never
/// asks how it will get out again.
///
/// ```
/// use nibbles_core::Rules;
/// use nibbles_pilot::{Ending, Greedy, Trial};
///
/// let outcome = Trial::new(&Rules::classic()).play(7, |_| Greedy::new());
/// assert_eq!(outcome.ending(), Ending::Crashed);
/// assert!(outcome.scores()[0] > 10);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Greedy {
    flood: Option<Flood>,
    plan: Vec<Point>,
}

impl Greedy {
    /// A new pilot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Mostly nothing is in the way, and walking back from the food finds what a search would.
    fn plan_directly(
        &mut self,
        worm: Worm<'_>,
        mut steps: impl Iterator<Item = Point>,
    ) -> Option<()> {
        let (board, arena, head) = (worm.board(), worm.board().rules().arena(), worm.head());
        if arena.wraps() || arena.portals().len() > 0 || board.bonus().is_some() {
            return None;
        }
        let distance = |at: Point| (at.x - head.x).abs() + (at.y - head.y).abs();
        let mut at = board.foods().min_by_key(|&food| distance(food))?;
        self.plan.clear();
        self.plan.push(at);
        for left in (1..distance(at)).rev() {
            let is_next = |&to: &Point| distance(to) == left && board.cell(to) == Cell::Free;
            at = Direction::ALL.map(|way| at.step(way)).into_iter().find(is_next)?;
            self.plan.push(at);
        }
        self.plan.reverse();
        steps.any(|first| first == at).then_some(())
    }
}

impl Pilot for Greedy {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let (board, rules) = (worm.board(), worm.board().rules());
        let (safe, step) = (worm.safe_moves(), |way| rules.arena().neighbour(worm.head(), way));
        let steps = || safe.filter_map(step);
        if self.plan_directly(worm, steps()).is_none() {
            let flood = match &mut self.flood {
                Some(flood) if flood.rules == *rules => flood,
                flood => flood.insert(Flood::new(rules)),
            };
            let to_bonus = wanted_bonus(worm).and_then(|bonus| {
                let way = flood.shortest_way(board, steps(), once(bonus.at));
                way.filter(|way| way.len() <= bonus.ticks_left as usize)
            });
            self.plan = to_bonus
                .or_else(|| flood.shortest_way(board, steps(), board.foods()))
                .unwrap_or_else(|| steps().take(1).collect());
        }
        let next = self.plan.first().copied();
        safe.into_iter().find(|&way| step(way) == next).unwrap_or(worm.heading())
    }

    fn plan(&self) -> &[Point] {
        &self.plan
    }
}
