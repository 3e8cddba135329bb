//! What is worked out once for a set of rules, and shared by every board that plays them.

use alloc::vec::Vec;

use super::{
    grid::{Geometry, Slot},
    state::State,
    steering::Steering,
};
use crate::{Arena, Point, Pose, Position, twists::Twists};

#[derive(Clone)]
pub(super) struct Blueprint {
    pub(super) geometry: Geometry,
    pub(super) steering: Steering,
    pub(super) worms: usize,
    pub(super) twists: Twists,
    /// Whether there is one worm and `twists` are off, which allows a quicker tick and copy.
    pub(super) is_simple: bool,
    /// The slot of each point in reading order, or `NOWHERE` if it cannot hold food.
    pub(super) food_slots: Vec<Slot>,
    pub(super) food_point_count: usize,
    /// The standard start, so that a new game is a plain copy.
    pub(super) start: State,
}

impl Blueprint {
    /// `food_points` tells, in reading order, which points can hold food.
    pub(super) fn new(arena: Arena, poses: Vec<Pose>, food_points: &[bool]) -> Self {
        let geometry = Geometry::of(arena);
        let slot = |(point, &allowed): (Point, &bool)| {
            if allowed { geometry.slot(point) } else { Slot::NOWHERE }
        };
        Self {
            steering: Steering::of(&geometry),
            worms: poses.len(),
            twists: Twists::NONE,
            is_simple: poses.len() == 1,
            food_slots: geometry.arena.points().zip(food_points).map(slot).collect(),
            food_point_count: food_points.iter().filter(|&&allowed| allowed).count(),
            start: State::new(&geometry, &Position::new(poses, None)),
            geometry,
        }
    }
}
