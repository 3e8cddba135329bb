//! Cutting a rectangle into small anticlockwise rings, and where two of them can be joined.
//!
//! A ring is a tile of 2×2 points. An odd side makes the bottom row of tiles 3 high, or the left
//! column 3 wide. If both sides are odd, no set of rings can cover every point. Then a square at the
//! bottom left is tiled from two opposite corners, and where two tiles would overlap on its
//! diagonal they make one ring, which crosses the diagonal twice:
//!
//! ```text
//! 0 a a b b
//! a 1 a b b      Crossing 0 passes through point 0 or 1, crossing 1 through point 1 or 2, and so
//! a a 2 c c      on. Four crossings share five points, which leaves one spare.
//! d d c 3 c
//! d d c c 4
//! ```

use nibbles_core::{Arena, Point};

/// A column and a row, counted from the bottom left.
pub(super) type Spot = (i32, i32);

/// One of the ways to lay the streets on an arena.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    mirror_x: bool,
    mirror_y: bool,
    pub backward: bool,
}

impl Orientation {
    /// Mirroring an even side gives the same streets backward, so only odd sides are mirrored.
    pub fn all(arena: &Arena) -> impl Iterator<Item = Self> + use<> {
        let (odd_x, odd_y) = (arena.width() % 2 == 1, arena.height() % 2 == 1);
        (0..8)
            .map(|n| Self { mirror_x: n & 2 != 0, mirror_y: n & 4 != 0, backward: n & 1 != 0 })
            .filter(move |way| (odd_x || !way.mirror_x) && (odd_y || !way.mirror_y))
    }

    pub fn point(self, arena: &Arena, (x, y): Spot) -> Point {
        let (min, max) = (arena.min(), arena.max());
        Point::new(
            if self.mirror_x { max.x - x } else { min.x + x },
            if self.mirror_y { max.y - y } else { min.y + y },
        )
    }
}

pub(super) struct Rings {
    pub width: i32,
    pub height: i32,
    pub wraps: bool,
}

impl Rings {
    /// The points on the diagonal: none unless both sides are odd.
    pub fn diagonal(&self) -> impl Iterator<Item = Spot> + use<> {
        let side = self.square_side();
        (0..side).map(move |x| (x, side - 1 - x))
    }

    pub fn is_on_diagonal(&self, (x, y): Spot) -> bool {
        x + y == self.square_side() - 1
    }

    fn square_side(&self) -> i32 {
        match (self.width * self.height % 2 == 1, self.wraps) {
            (false, _) => 0,
            (true, false) => self.width.min(self.height),
            // Only tiles that line up with those on the far side can be joined across an edge.
            (true, true) => 3,
        }
    }

    /// The next point round the ring. Point `n` of the diagonal stands for crossing `n`.
    pub fn next(&self, (x, y): Spot) -> Spot {
        let side = self.square_side();
        if self.is_on_diagonal((x, y)) {
            return if x % 2 == 0 { (x, y - 1) } else { (x + 1, y) };
        }
        let ((left, right), (bottom, top)) = if x + y < side {
            (pair(x, 0), pair(y, 0))
        } else if x < side && y < side {
            (pair(x, 1), pair(y, 1))
        } else {
            (tile_span(x, self.width), tile_span(y, self.height))
        };
        let next = if y == bottom && x < right {
            (x + 1, y)
        } else if x == right && y < top {
            (x, y + 1)
        } else if x > left {
            (x - 1, y)
        } else {
            (x, y - 1)
        };
        let crosses_downward = self.is_on_diagonal(next) && next.1 < y;
        if crosses_downward { (x - 1, y) } else { next }
    }

    /// The point of another ring that can follow this one instead. There is one where that ring
    /// runs alongside, the opposite way, so that the two can swap their next points.
    pub fn across(&self, from: Spot) -> Option<Spot> {
        let to = self.next(from);
        let rightward = |(x, y): Spot| self.inside((x + to.1 - from.1, y + from.0 - to.0));
        let (beside_from, beside_to) = (rightward(from)?, rightward(to)?);
        let is_plain =
            [from, to, beside_from, beside_to].iter().all(|&at| !self.is_on_diagonal(at));
        (is_plain && self.next(beside_to) == beside_from).then_some(beside_from)
    }

    fn inside(&self, (x, y): Spot) -> Option<Spot> {
        let wrapped = (x.rem_euclid(self.width), y.rem_euclid(self.height));
        (self.wraps || wrapped == (x, y)).then_some(wrapped)
    }
}

/// The two columns or rows that hold `n`, when they are paired off from `first`.
fn pair(n: i32, first: i32) -> (i32, i32) {
    let low = n - (n - first) % 2;
    (low, low + 1)
}

/// The first and last column or row of the tile that holds `n`, on a side of this length.
fn tile_span(n: i32, side: i32) -> (i32, i32) {
    if side % 2 == 1 && n < 3 { (0, 2) } else { pair(n, side % 2) }
}
