//! The points of a maze that a worm can enter and leave again. Tables are in reading order.

use alloc::{vec, vec::Vec};

use super::{Arena, Tile};
use crate::{Direction, Point};

/// Each other point that is one step away, once: through portals, two steps may end on one point.
fn neighbours(arena: &Arena, from: Point) -> impl Iterator<Item = Point> {
    let around = Direction::ALL.map(|way| arena.neighbour(from, way).filter(|&to| to != from));
    (0..around.len()).filter_map(move |n| around[n].filter(|_| !around[..n].contains(&around[n])))
}

/// Which points can be reached from at least one of the heads.
pub(crate) fn reachable(arena: &Arena, heads: impl IntoIterator<Item = Point>) -> Vec<bool> {
    let mut reached = vec![false; arena.tiles.len()];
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
    if arena.tiles.iter().all(|&tile| tile == Tile::Free) {
        return vec![true; arena.tiles.len()];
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
