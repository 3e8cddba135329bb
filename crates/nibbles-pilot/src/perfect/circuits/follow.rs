//! Keeping to a circuit, and bending it toward the food.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::{
    circuit::{Circuit, Meal},
    endgame,
    mend::{Mender, Scope},
    scene::{Scene, Spot},
};

/// The work on a new circuit, on lengthening a known one, and on bending either toward the food.
const LAYING: usize = 700_000;
const LENGTHENING: usize = 30_000;
const BENDING: usize = 150_000;
/// The moves after which it looks again for a way to food that its circuit misses.
const LEG: usize = 12;
/// It looks for a way off its circuit if at most this many places are vacant, and this far ahead.
const FEW: usize = 128;
const HORIZON: usize = 150;

/// How one worm follows its circuits.
pub(super) struct Follower<'a> {
    pub scene: &'a Scene<'a>,
    pub mender: Mender,
    /// The ticks since it last ate.
    pub hunger: usize,
    /// A piece adds several points. Then the circuit may have no gaps within the body, since the
    /// tail might not move on when the head comes to it.
    pub grows_fast: bool,
}

impl Follower<'_> {
    /// The next moves, and whether they are certain. They start from the `known` circuit if the
    /// worm still lies on it. There are none if the head has no way to the tail.
    pub fn follow(&mut self, known: &[Spot]) -> Option<(Meal, bool)> {
        let scene = self.scene;
        let scopes = &[Scope::Ahead, Scope::Anywhere][..2 - usize::from(self.grows_fast)];
        let (circuit, work) = match Circuit::round(scene, known) {
            Some(circuit) => (circuit, LENGTHENING),
            None => (Circuit::shortest(scene)?, LAYING),
        };
        let circuit = self.mender.lengthen(scene, circuit, scopes, work, |it| it.is_full(scene));

        // A full circuit stays full. Any other may get shorter by the price, for the sake of food.
        let price = self.price(&circuit);
        let merit = |circuit: &Circuit| {
            let food = circuit.first_food(scene);
            let worth = match food {
                Some(_) => 4 * (circuit.len() + price) as isize,
                None => 4 * circuit.len() as isize - bypassed(scene, circuit) as isize,
            };
            Some((
                circuit.is_full(scene),
                worth,
                Reverse(scatter(scene, circuit)),
                food.map(Reverse),
            ))
        };
        let circuit = self.mender.improve(scene, circuit, scopes[scopes.len() - 1], BENDING, merit);

        // Skipping ahead walls off space, which only pays while there is plenty.
        let hasty = !self.grows_fast && 2 * scene.body.len() < circuit.len();
        let meal = circuit.meal(scene, hasty).or_else(|| self.reach_out(&circuit, price));
        let meal =
            meal.unwrap_or_else(|| Meal { route: self.bide(&circuit), ring: circuit.ring() });
        Some((meal, circuit.is_full(scene) && !self.grows_fast))
    }

    /// The hunger at which it eats whatever follows. That takes at most another lap and a short way
    /// to the food, so it stays within twice this, the limit of a [`Trial`](crate::Trial).
    fn patience(&self) -> usize {
        2 * self.scene.map.size()
    }

    /// The longer it waits, the more of a circuit's spare length it will give up for a piece.
    fn price(&self, circuit: &Circuit) -> usize {
        let slack = circuit.len() - self.scene.body.len();
        slack / 16 + slack * (16 * self.hunger.min(self.patience()) / self.patience()) / 16
    }

    /// Leaves a circuit for food that it misses, if another will hold the worm afterwards.
    fn reach_out(&self, circuit: &Circuit, price: usize) -> Option<Meal> {
        let scene = self.scene;
        if self.grows_fast || 5 * self.hunger < self.patience().min(5 * circuit.len()) {
            None
        } else if scene.vacant.len() <= FEW {
            endgame::meal(scene, HORIZON, |_, other| other.len() + price >= circuit.len())
        } else if 4 * scene.body.len() < scene.map.places.len() {
            let route = scene.way_to(&scene.foods)?;
            Some(Meal { ring: Circuit::shortest(&scene.after(&route))?.ring(), route })
        } else {
            None
        }
    }

    /// Goes a little way round the circuit, until its patience is at an end.
    fn bide(&self, circuit: &Circuit) -> Vec<Spot> {
        let starves = self.hunger > self.patience();
        let moves = if starves || self.scene.foods.is_empty() { 1 } else { LEG.min(circuit.len()) };
        let last_resort = starves.then(|| self.scene.way_to(&self.scene.foods)).flatten();
        last_resort.unwrap_or_else(|| circuit.spots()[1..=moves].to_vec())
    }
}

/// How far apart the points are that a circuit leaves out, if they are few. It can take in two at
/// a time, of opposite chessboard colours, once they have come together.
fn scatter(scene: &Scene<'_>, circuit: &Circuit) -> u32 {
    let left_out = scene.vacant.iter().copied().filter(|&at| circuit.rank(at).is_none());
    let left_out: Vec<Spot> = left_out.take(32).collect();
    let to_nearest = |&from: &Spot| {
        left_out.iter().map(|&to| scene.map.distance(from, to)).filter(|moves| moves % 2 == 1).min()
    };
    left_out.iter().filter_map(to_nearest).sum()
}

/// About how many moves of a circuit would have to give way to a detour through the food: the
/// fewest between two of its points that border on the space in which the food lies.
fn bypassed(scene: &Scene<'_>, circuit: &Circuit) -> usize {
    let (mut space, mut ranks, mut front) = (scene.foods.clone(), vec![], 0);
    while let Some(&from) = space.get(front).filter(|_| front < 40) {
        front += 1;
        for to in scene.map.neighbours(from) {
            match circuit.rank(to) {
                Some(rank) => ranks.push(rank),
                None if !space.contains(&to) => space.push(to),
                None => {}
            }
        }
    }
    ranks.sort_unstable();
    ranks.dedup();
    ranks.extend(ranks.first().map(|first| first + circuit.len()));
    ranks.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(circuit.len())
}
