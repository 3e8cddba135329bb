//! Playing off the streets, along closed paths on which the worm lies in order.
//!
//! [`circuit`] holds the guarantee. [`mend`] and [`stretch`] look for circuits. [`endgame`] and
//! [`beam`] play the last pieces, [`follow`] plays mazes and crowded boards that were handed over,
//! and [`escape`] is for a worm that has no circuit at all.

mod beam;
mod circuit;
mod endgame;
mod escape;
mod follow;
mod mend;
mod scene;
mod stretch;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use nibbles_core::{Point, Rules, Worm};

use circuit::Meal;
use follow::Follower;
use mend::Mender;
use scene::{Map, Scene, Spot};

/// Whether the tail may stay put on a tick in which nothing is eaten, which no guarantee allows for.
pub(super) fn grows_fast(worm: Worm<'_>) -> bool {
    worm.board().rules().growth() > 1 || worm.growing() > 0
}

#[derive(Clone)]
pub(super) struct Circuits {
    map: Map,
    /// A circuit that the worm lies on at the end of the last route.
    ring: Vec<Spot>,
}

impl Circuits {
    pub fn new(rules: &Rules) -> Self {
        Self { map: Map::new(rules), ring: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.ring.clear();
    }

    /// Whether the worm covers less than half of the places, and the endgame is yet to come.
    pub fn is_roomy(&self, worm: Worm<'_>) -> bool {
        2 * worm.length() < self.map.places.len() && !self.is_endgame(worm)
    }

    /// The last 10 pieces, or more on a small board, where a point left behind is soon reached again.
    fn is_endgame(&self, worm: Worm<'_>) -> bool {
        let places = self.map.places.len();
        let vacant = places.saturating_sub(worm.length());
        self.map.size() <= endgame::MAX_POINTS && vacant <= (900 / places).max(10)
    }

    /// A certain route to a piece, if it is one of the last and the search finds one. The answer
    /// depends on the position alone.
    pub fn endgame(&mut self, worm: Worm<'_>) -> Option<Vec<Point>> {
        let scene = self.is_endgame(worm).then(|| Scene::of(&self.map, worm))?;
        let meal = endgame::meal(&scene, self.map.places.len(), |after, it| it.is_full(after))?;
        Some(self.set_out(meal))
    }

    /// A route along a circuit, if there is one, and whether it is certain.
    pub fn follow(&mut self, worm: Worm<'_>, hunger: usize) -> Option<(Vec<Point>, bool)> {
        let mut follower = Follower {
            scene: &Scene::of(&self.map, worm),
            mender: Mender::new(worm.board().ticks()),
            hunger,
            grows_fast: grows_fast(worm),
        };
        let (meal, is_certain) = follower.follow(&self.ring)?;
        Some((self.set_out(meal), is_certain))
    }

    /// A way out for a worm that is shut in, or else no points.
    pub fn escape(&self, worm: Worm<'_>) -> Vec<Point> {
        let scene = Scene::of(&self.map, worm);
        let is_shut_in = scene.way_to(&[scene.tail()]).is_none();
        let growth = worm.board().rules().growth() as usize;
        let route = is_shut_in.then(|| escape::way_out(&scene, growth)).flatten();
        self.map.points(&route.unwrap_or_default())
    }

    fn set_out(&mut self, meal: Meal) -> Vec<Point> {
        self.ring = meal.ring;
        self.map.points(&meal.route)
    }
}
