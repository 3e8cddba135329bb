//! The route that always exists: a tour of every lane.

use alloc::{vec, vec::Vec};

use super::{
    net::{Lane, Streets},
    trail::Trail,
};

/// Moves a trail from its start to the food, in at most two laps of the tour. The second is only
/// for food on the spare place, when the first lap came to it right behind the tail.
pub(super) fn follow(trail: &mut Trail<'_>) {
    let lap = tour(trail.streets(), trail.body());
    for &lane in lap.iter().chain(&lap) {
        if trail.has_eaten() {
            break;
        }
        trail.push(lane);
    }
}

/// Every lane once, in an order that a worm on `body` (tail first) can take, ending at its head.
///
/// Giving each lane its own exit, in agreement with the body, splits the streets into loops. The
/// worm follows the loop that it lies on, and goes round each other loop when it first meets it.
/// That only delays its return to the lanes of its body, so the tail has left them in time.
fn tour(streets: &Streets, body: &[Lane]) -> Vec<Lane> {
    let lanes = 0..streets.lane_count() as Lane;
    let mut next: Vec<Lane> = lanes.clone().map(|lane| streets.exits(lane)[0]).collect();
    let switch = |next: &mut [Lane], lane: Lane| {
        next.swap(usize::from(lane), usize::from(streets.partner(lane)));
    };
    for step in body.windows(2) {
        if next[usize::from(step[0])] != step[1] {
            switch(&mut next, step[0]);
        }
    }

    let mut joined = vec![false; next.len()];
    let mut at = body[body.len() - 1];
    join_loop(&mut joined, &next, at);
    let step = |_| {
        if join_loop(&mut joined, &next, streets.partner(at)) {
            switch(&mut next, at);
        }
        at = next[usize::from(at)];
        at
    };
    lanes.map(step).collect()
}

/// Marks the loop through `lane`, and says whether it was not marked before.
fn join_loop(joined: &mut [bool], next: &[Lane], lane: Lane) -> bool {
    let mut lane = usize::from(lane);
    let is_new = !joined[lane];
    while !joined[lane] {
        joined[lane] = true;
        lane = usize::from(next[lane]);
    }
    is_new
}
