//! A closed path on which the worm lies in order. The guarantee off the streets rests on this file.
//!
//! Going round from the head, a circuit meets the tail first and the rest of the body in turn, with
//! any vacant points between. So the head always comes to the tail before any other part of the
//! body, and may follow the circuit for ever, however often it eats.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use super::scene::{NONE, Scene, Spot};

pub(super) struct Circuit {
    /// From the head round to the head again.
    spots: Vec<Spot>,
    /// For each point of the arena, where it first stands in `spots`.
    ranks: Vec<u16>,
}

/// Moves toward the food.
pub(super) struct Meal {
    pub route: Vec<Spot>,
    /// The points of a circuit that the worm lies on after them.
    pub ring: Vec<Spot>,
}

impl Circuit {
    pub fn new(scene: &Scene<'_>, spots: Vec<Spot>) -> Self {
        let mut ranks = vec![NONE; scene.map.size()];
        for (rank, &at) in (0..).zip(&spots[..spots.len() - 1]) {
            ranks[usize::from(at)] = rank;
        }
        Self { spots, ranks }
    }

    /// The body, and a shortest way from its head to its tail.
    pub fn shortest(scene: &Scene<'_>) -> Option<Self> {
        let way = scene.way_to(&[scene.tail()])?;
        Some(Self::new(scene, [&[scene.head()], &way[..], &scene.body[1..]].concat()))
    }

    /// The circuit round a ring of points, if the worm lies on it in order.
    pub fn round(scene: &Scene<'_>, ring: &[Spot]) -> Option<Self> {
        let head = ring.iter().position(|&at| at == scene.head())?;
        let spots = [&ring[head..], &ring[..=head]].concat();
        let covered = spots[1..].iter().filter(|&&at| scene.wait(at) > 0);
        covered.eq(&scene.body).then(|| Self::new(scene, spots))
    }

    /// The same, but for another path between the points of two ranks.
    pub fn with(&self, scene: &Scene<'_>, ranks: RangeInclusive<usize>, path: &[Spot]) -> Self {
        let (before, after) = (&self.spots[..*ranks.start()], &self.spots[ranks.end() + 1..]);
        Self::new(scene, [before, path, after].concat())
    }

    pub fn len(&self) -> usize {
        self.spots.len() - 1
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// Each of its points once.
    pub fn ring(&self) -> Vec<Spot> {
        self.spots[1..].to_vec()
    }

    /// The moves along it from the head to a point.
    pub fn rank(&self, at: Spot) -> Option<usize> {
        Some(self.ranks[usize::from(at)]).filter(|&rank| rank != NONE).map(usize::from)
    }

    /// Whether food can be eaten wherever it falls, now and after every later piece: the circuit
    /// leaves out no place, or just one that it can take in.
    pub fn is_full(&self, scene: &Scene<'_>) -> bool {
        self.len() + 1 >= scene.map.places.len()
            && scene.vacant.iter().all(|&at| self.ticks_to(scene, at).is_some())
    }

    /// The soonest tick on which a worm that follows the circuit can eat at a vacant point.
    ///
    /// One that is left out can be taken in place of the opposite corner of a bend, which can later
    /// be taken back in the same way. The tail must have left that corner, as it has by the second
    /// lap. The last piece needs no bend, since it fills the board.
    pub fn ticks_to(&self, scene: &Scene<'_>, at: Spot) -> Option<usize> {
        let from_beside = |beside| {
            let tick = self.rank(beside)? + 1;
            if scene.vacant.len() == 1 {
                return Some(tick);
            }
            let (corner, beyond) = (self.spots[tick], self.spots[tick % self.len() + 1]);
            let laps = usize::from(scene.wait(corner) >= tick);
            let can_swap = scene.map.are_next(at, beyond) && scene.body.len() < self.len();
            can_swap.then_some(tick + laps * self.len())
        };
        self.rank(at).or_else(|| scene.map.neighbours(at).into_iter().filter_map(from_beside).min())
    }

    /// The ticks to the first piece that it reaches, and where that piece is.
    pub fn first_food(&self, scene: &Scene<'_>) -> Option<(usize, Spot)> {
        scene.foods.iter().filter_map(|&food| Some((self.ticks_to(scene, food)?, food))).min()
    }

    /// The way along it to the first piece. A `hasty` worm skips ahead where it can, but never past
    /// its tail, so it still lies in order.
    pub fn meal(&self, scene: &Scene<'_>, hasty: bool) -> Option<Meal> {
        let (ticks, food) = self.first_food(scene)?;
        let mut ring = self.ring();
        // Food that was left out takes the place of a corner.
        ring[(ticks - 1) % self.len()] = food;
        let may_skip = hasty && self.rank(food).is_some();

        let (mut route, mut rank) = (Vec::new(), 0);
        while rank < ticks {
            let tail = scene.body.get(route.len()).and_then(|&at| self.rank(at));
            let limit = if may_skip { tail.unwrap_or(ticks).min(ticks) } else { 0 };
            let around = scene.map.neighbours(self.spots[rank % self.len()]);
            let skips = around.into_iter().filter_map(|to| self.rank(to)).filter(|&to| to <= limit);
            rank = skips.fold(rank + 1, usize::max);
            route.push(if rank == ticks { food } else { self.spots[rank % self.len()] });
        }
        Some(Meal { route, ring })
    }
}
