//! The pilot to learn from.

use alloc::{collections::VecDeque, vec, vec::Vec};

use nibbles_core::{Cell, Direction, Point, Worm};

use crate::Pilot;

/// Takes a shortest way to the food, and never asks how it will get out again.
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
    plan: Vec<Point>,
}

impl Greedy {
    /// A new pilot.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pilot for Greedy {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let arena = worm.board().rules().arena();
        let steps: Vec<Point> =
            worm.safe_moves().filter_map(|way| arena.neighbour(worm.head(), way)).collect();
        self.plan = way_to_food(worm, &steps)
            .unwrap_or_else(|| steps.first().into_iter().copied().collect());
        let next = self.plan.first();
        next.and_then(|&next| arena.direction(worm.head(), next)).unwrap_or(worm.heading())
    }

    fn plan(&self) -> &[Point] {
        &self.plan
    }
}

/// Searches breadth first from the food until it meets one of `steps`, so that following
/// `toward_food` from there gives the points in order.
fn way_to_food(worm: Worm<'_>, steps: &[Point]) -> Option<Vec<Point>> {
    let (board, arena) = (worm.board(), worm.board().rules().arena());
    let mut toward_food = vec![None; arena.width() * arena.height()];
    let mut queue = VecDeque::from([board.food()?]);
    while let Some(at) = queue.pop_front() {
        if steps.contains(&at) {
            let onward = |&at: &Point| toward_food[arena.index(at)?];
            return Some(core::iter::successors(Some(at), onward).collect());
        }
        for next in Direction::ALL.into_iter().filter_map(|way| arena.neighbour(at, way)) {
            let way_back = &mut toward_food[arena.index(next)?];
            if way_back.is_none() && board.cell(next) == Cell::Free {
                *way_back = Some(at);
                queue.push_back(next);
            }
        }
    }
    None
}
