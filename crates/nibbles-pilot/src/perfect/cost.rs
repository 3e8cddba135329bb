//! What a route costs: its own ticks, and an estimate of what it does to later pieces.
//!
//! The weights were tuned by playing. Any others would be as certain, only slower.

use super::{flood::Outlook, trail::Trail};

/// One tick.
const TICK: i64 = 1000;
/// One tick of the mean distance to the next piece. It lengthens the pieces after that too.
const NEXT_TICK: i64 = 1800;
/// The worth of a fork in the vacant space.
const FORK: i64 = 400;
/// The worth of passing a junction again at once. The tail will clear its lanes as close together
/// as the head laid them, so a worm that folds up now leaves compact space later.
const FOLD: i64 = 400;
/// The ticks after which a second pass is worth nothing.
const FOLD_TICKS: i64 = 60;

/// The cost of the moves of a trail that has eaten, given its outlook.
pub(super) fn cost(trail: &Trail<'_>, outlook: &Outlook) -> i64 {
    let vacant = trail.vacant_lanes().max(1) as i64;
    TICK * trail.moves().len() as i64 + NEXT_TICK * outlook.ticks / vacant
        - FORK * outlook.forks
        - FOLD * folds(trail) / FOLD_TICKS
}

/// The sum, over the moves that pass a junction for the second time, of how soon they do.
fn folds(trail: &Trail<'_>) -> i64 {
    let closeness = |&lane| {
        let [round, across] = trail.streets().exits(trail.streets().entries(lane)[0]);
        let ticks_apart = i64::from(trail.wait(lane) - trail.wait(round ^ across ^ lane));
        if round != across && ticks_apart > 0 { (FOLD_TICKS - ticks_apart).max(0) } else { 0 }
    };
    trail.moves().iter().map(closeness).sum()
}
