//! The model's arena: where a step leads, and where food can fall.

use std::collections::BTreeSet;

use nibbles_core::{Direction, Point, Rules};

/// The point one step on, which may be a wall or a second portal.
pub fn ahead(rules: &Rules, from: Point, way: Direction) -> Point {
    let to = wrapped(rules, from.step(way));
    let mut both_ways = rules.arena().portals().flat_map(|[a, b]| [(a, b), (b, a)]);
    match both_ways.find(|&(entrance, _)| entrance == to) {
        Some((_, twin)) => wrapped(rules, twin.step(way)),
        None => to,
    }
}

pub fn wrapped(rules: &Rules, point: Point) -> Point {
    let arena = rules.arena();
    if !arena.wraps() {
        return point;
    }
    let wrap = |n: i32, min: i32, side: usize| min + (n - min).rem_euclid(side as i32);
    Point::new(
        wrap(point.x, arena.min().x, arena.width()),
        wrap(point.y, arena.min().y, arena.height()),
    )
}

pub fn free_points(rules: &Rules) -> BTreeSet<Point> {
    let arena = rules.arena();
    let taken: BTreeSet<Point> = arena.walls().chain(arena.portals().flatten()).collect();
    arena.points().filter(|point| !taken.contains(point)).collect()
}

/// The points that can be reached from the heads, less the dead ends.
pub fn food_points(rules: &Rules, heads: impl Iterator<Item = Point>) -> BTreeSet<Point> {
    let neighbours = |from: Point, among: &BTreeSet<Point>| -> BTreeSet<Point> {
        let around = Direction::ALL.map(|way| ahead(rules, from, way));
        around.into_iter().filter(|to| *to != from && among.contains(to)).collect()
    };
    let (free, mut points) = (free_points(rules), BTreeSet::new());
    let mut new: BTreeSet<Point> = heads.collect();
    while !new.is_empty() {
        points.extend(&new);
        new = &new.iter().flat_map(|&at| neighbours(at, &free)).collect::<BTreeSet<_>>() - &points;
    }
    while let Some(&dead_end) = points.iter().find(|&&at| neighbours(at, &points).len() < 2) {
        points.remove(&dead_end);
    }
    points
}
