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
        trail.rewind(0);
        let visit = |lane| {
            trail.push(lane);
            streets.point(trail.head_place())
        };
        Some(lanes.into_iter().map(visit).collect())
    }

    /// Whether this step helps to bring a worm onto the streets.
    pub fn is_street(&self, from: Point, to: Point) -> bool {
        self.streets().next().is_some_and(|streets| {
            let [from, to] = [from, to].map(|point| streets.place(&self.arena, point));
            streets.leads(from, to, streets.last_spare())
        })
    }
}
