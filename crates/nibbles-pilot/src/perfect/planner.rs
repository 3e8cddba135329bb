//! From a position to a route: the streets of one arena, in each orientation.

use alloc::vec::Vec;
use core::cell::OnceCell;

use nibbles_core::{Arena, Point, Worm};

use super::{
    fit::fit,
    search,
    streets::{Orientation, Streets},
    trail::Trail,
};

#[derive(Clone)]
pub(super) struct Planner {
    arena: Arena,
    /// Laid when they are first needed.
    streets: Vec<(Orientation, OnceCell<Streets>)>,
}

impl Planner {
    /// For an arena without walls.
    pub fn new(arena: &Arena) -> Self {
        let streets = Orientation::all(arena).map(|way| (way, OnceCell::new())).collect();
        Self { arena: arena.clone(), streets }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn streets(&self) -> impl Iterator<Item = &Streets> {
        self.streets.iter().map(|(way, cell)| cell.get_or_init(|| Streets::new(&self.arena, *way)))
    }

    /// The points to the food, or just the next one if there is no food. There are none unless
    /// the worm lies on the streets. The answer depends on the position alone.
    pub fn route(&self, worm: Worm<'_>) -> Option<Vec<Point>> {
        let (streets, fit) =
            self.streets().find_map(|streets| Some((streets, fit(streets, worm)?)))?;
        let mut trail = Trail::new(streets, fit);
        let lanes = match worm.board().food() {
            Some(_) => search::route(&mut trail),
            None => trail.open_exits()[..1].to_vec(),
        };
        Some(trail.points_along(&lanes))
    }

    /// Tells the points that a street leads to from the head, in the orientation that most of the
    /// body follows already. A worm that takes only those soon lies on the streets.
    pub fn way_back(&self, worm: Worm<'_>) -> impl Fn(Point) -> bool {
        let leads = |streets: &Streets, from, to| {
            let [from, to] = [from, to].map(|point| streets.place(&self.arena, point));
            streets.leads(from, to, streets.best_spare())
        };
        let strays = |streets: &&Streets| {
            let steps = worm.body().skip(1).zip(worm.body());
            steps.filter(|&(from, to)| !leads(streets, from, to)).count()
        };
        let (nearest, head) = (self.streets().min_by_key(strays), worm.head());
        move |to| nearest.is_some_and(|streets| leads(streets, head, to))
    }
}
