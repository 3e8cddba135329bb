//! What a route costs: its own ticks, and an estimate of what it does to later pieces.
//!
//! The terms were picked by regressing later ticks on the position, and their weights tuned by
//! playing. Any others would be as certain, only slower. A pair holds one for an empty board and
//! one for a full board, and the worm's length mixes them.

use super::{flood::Outlook, trail::Trail};

/// One tick.
const TICK: i64 = 1000;
/// One tick of the mean distance to the next piece. It lengthens the pieces after that too.
const NEXT_TICK: [i64; 2] = [550, 2750];
/// A fork with one exit vacant and one covered is part of a thin strip, where the head has no
/// choice. This is the cost of a side's length of ticks between the tail leaving its two exits.
const SEAM: [i64; 2] = [197, 152];
/// The same, if one exit is vacant already. The head may yet close that seam.
const OPEN_SEAM: [i64; 2] = [82, 137];
/// The extra cost of a seam that is not shut within six sides' length of ticks, which rewards a
/// worm that folds up.
const UNFOLDED: i64 = 380;
/// The worth of a fork that the tail will not clear for a while, so that the rest is compact.
const SETTLED: i64 = 380;
/// The cost of laying the body in the middle of the board, where it is most in the way.
const CENTRE: [i64; 2] = [800, 280];
/// One point of the radius of the space that is vacant, or soon will be.
const RADIUS: [i64; 2] = [2600, 1400];

/// The cost of the moves of a trail that has eaten, given its outlook.
pub(super) fn cost(trail: &Trail<'_>, outlook: &Outlook) -> i64 {
    let (lanes, vacant) = (trail.streets().lane_count() as i64, trail.vacant_lanes().max(1) as i64);
    let mix = |[empty, full]: [i64; 2]| (empty * vacant + full * (lanes - vacant)) / lanes;
    // A piece takes about as many ticks as a side is long, so this is the scale of every wait.
    let side = lanes.isqrt();
    let (soon, a_while, fold) = (9 * side / 5, 7 * side / 2, 6 * side);

    let (mut seams, mut open_seams, mut unfolded, mut settled, mut centre) = (0, 0, 0, 0, 0);
    let mut space = Spread::default();
    for fork in trail.streets().forks() {
        let [round, across] = fork.exits.map(|lane| i64::from(trail.wait(lane) + 1).max(0));
        let (first, last) = (round.min(across), round.max(across));
        seams += (last - first) * i64::from(first > 0);
        open_seams += last * i64::from(first == 0);
        unfolded += fold.min(last - first);
        settled += a_while.min(last);
        centre += fork.centrality * (first + last);
        space.add(fork.doubled, i64::from(first <= soon) + i64::from(last <= soon));
    }
    TICK * trail.moves().len() as i64
        + mix(NEXT_TICK) * outlook.ticks / vacant
        + (mix(SEAM) * seams + mix(OPEN_SEAM) * open_seams) / side
        + UNFOLDED * unfolded / fold
        - SETTLED * settled / a_while
        + mix(CENTRE) * centre / (100 * (lanes - vacant))
        + mix(RADIUS) * space.radius_in_hundredths() / 200
}

/// The sums that give the spread of some points.
#[derive(Default)]
struct Spread {
    count: i64,
    x: i64,
    y: i64,
    squares: i64,
}

impl Spread {
    fn add(&mut self, (x, y): (i64, i64), times: i64) {
        self.count += times;
        self.x += times * x;
        self.y += times * y;
        self.squares += times * (x * x + y * y);
    }

    /// The root of their mean squared distance from their centre.
    fn radius_in_hundredths(&self) -> i64 {
        let Self { count, x, y, squares } = *self;
        ((squares * count - x * x - y * y) / count.max(1) * 10_000 / count.max(1)).isqrt()
    }
}
