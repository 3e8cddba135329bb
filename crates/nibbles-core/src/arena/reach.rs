//! The points of a maze that a worm can enter and leave again. Tables are in reading order.

use alloc::{vec, vec::Vec};

use super::Arena;
use crate::{Direction, Point};

fn neighbours(arena: &Arena, from: Point) -> impl Iterator<Item = Point> {
    Direction::ALL.into_iter().filter_map(move |way| arena.neighbour(from, way))
}

/// Which points can be reached from at least one of the heads.
pub(crate) fn reachable(arena: &Arena, heads: impl IntoIterator<Item = Point>) -> Vec<bool> {
    let mut reached = vec![false; arena.walls.len()];
    let mut pending: Vec<Point> = heads.into_iter().collect();
    while let Some(point) = pending.pop() {
        if let Some(index) = arena.index(point).filter(|&index| !reached[index]) {
            reached[index] = true;
            pending.extend(neighbours(arena, point));
        }
    }
    reached
}

/// Which points can hold food: the reachable ones, less the dead ends.
pub(crate) fn food_points(arena: &Arena, heads: impl IntoIterator<Item = Point>) -> Vec<bool> {
    if !arena.walls.contains(&true) {
        return vec![true; arena.walls.len()];
    }
    let mut kept = reachable(arena, heads);
    let mut pending: Vec<Point> = arena.points().collect();
    while let Some(point) = pending.pop() {
        let kept_index = |point| arena.index(point).filter(|&index| kept[index]);
        if let Some(index) = kept_index(point)
            && neighbours(arena, point).filter_map(kept_index).count() < 2
        {
            kept[index] = false;
            pending.extend(neighbours(arena, point));
        }
    }
    kept
}
