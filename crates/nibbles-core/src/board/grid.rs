//! How a board is held in memory: one byte a point, inside a ring of wall.
//!
//! A worm has no list of points. Each of its bytes links to its neighbours in the body, so a tick
//! touches only the two ends, and copying a board is copying one small array.

use alloc::{vec, vec::Vec};
use core::ops::{Index, IndexMut};

use crate::{Arena, Direction, Point};

/// A place in the grid, with its row, column and index packed into one word so that a single
/// addition moves all three. Row 0 and column 0 are in the ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot(u32);

impl Spot {
    /// A corner of the ring, which no step leads to.
    pub(crate) const NOWHERE: Self = Self(0);

    #[inline]
    pub(crate) fn row(self) -> usize {
        (self.0 >> 24) as usize
    }

    #[inline]
    pub(crate) fn column(self) -> usize {
        usize::from((self.0 >> 16) as u8)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0 as u16)
    }
}

// Rows and columns must fit a byte, ring included.
const _: () = assert!(Arena::MAX_SIDE + 2 <= 256);

/// Converts between points and spots, and steps from spot to spot.
pub(crate) struct Geometry {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) wrap: bool,
    /// The point at row 0, column 0.
    corner: Point,
    /// What a step in each direction adds to a spot.
    steps: [u32; 4],
}

impl Geometry {
    pub(crate) fn of(arena: &Arena) -> Self {
        let (width, height, wrap) = (arena.width(), arena.height(), arena.wraps());
        let corner = Point::new(arena.min().x - 1, arena.max().y + 1);
        let mut geometry = Self { width, height, wrap, corner, steps: [0; 4] };
        let (right, down) = (geometry.spot_at(1, 0).0, geometry.spot_at(0, 1).0);
        geometry.steps = [down.wrapping_neg(), right, down, right.wrapping_neg()];
        geometry
    }

    /// The bytes in a row, ring included.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width + 2
    }

    #[inline]
    pub(crate) fn spot_at(&self, column: usize, row: usize) -> Spot {
        Spot(((row << 24) + (column << 16) + row * self.stride() + column) as u32)
    }

    /// The spot of a point that is known to be in the arena.
    #[inline]
    pub(crate) fn spot(&self, point: Point) -> Spot {
        self.spot_at((point.x - self.corner.x) as usize, (self.corner.y - point.y) as usize)
    }

    #[inline]
    pub(crate) fn point(&self, spot: Spot) -> Point {
        Point::new(self.corner.x + spot.column() as i32, self.corner.y - spot.row() as i32)
    }

    /// One step on from a spot in the arena. Unless the edges wrap, it may be in the ring.
    #[inline]
    pub(crate) fn step(&self, from: Spot, direction: Direction) -> Spot {
        let to = Spot(from.0.wrapping_add(self.steps[direction as usize]));
        if self.wrap { self.wrapped(to) } else { to }
    }

    fn wrapped(&self, spot: Spot) -> Spot {
        let wrap = |n, side| {
            if n == 0 {
                side
            } else if n > side {
                1
            } else {
                n
            }
        };
        self.spot_at(wrap(spot.column(), self.width), wrap(spot.row(), self.height))
    }
}

/// The byte for one point: its occupant in the high four bits, then two bits for the way toward
/// the tail and two for the way toward the head.
pub(crate) mod byte {
    use crate::Direction;

    /// The occupants, numbered so that a lone worm's observation is the grid as it stands.
    pub(crate) const NOBODY: u8 = crate::Sight::Free as u8;
    pub(crate) const WALL: u8 = crate::Sight::Wall as u8;
    pub(crate) const FIRST_WORM: u8 = crate::Sight::OwnBody as u8;

    #[inline]
    pub(crate) const fn holding(occupant: u8) -> u8 {
        occupant << 4
    }

    #[inline]
    pub(crate) const fn occupant(byte: u8) -> u8 {
        byte >> 4
    }

    #[inline]
    pub(crate) fn worm(index: usize, to_tail: Direction, to_head: Direction) -> u8 {
        holding(FIRST_WORM + index as u8) + ((to_tail as u8) << 2) + to_head as u8
    }

    #[inline]
    pub(crate) fn to_tail(byte: u8) -> Direction {
        Direction::from_bits(byte >> 2)
    }

    #[inline]
    pub(crate) fn to_head(byte: u8) -> Direction {
        Direction::from_bits(byte)
    }
}

/// The bytes of a board, row by row from the top.
#[derive(Clone)]
pub(crate) struct Grid(pub(crate) Vec<u8>);

impl Grid {
    /// The bytes that an observation reads at once, wherever in the arena it starts.
    pub(crate) const LANES: usize = 16;

    pub(crate) fn of_walls(arena: &Arena, geometry: &Geometry) -> Self {
        let stride = geometry.stride();
        let size = (geometry.height + 1) * stride + stride.max(Self::LANES);
        let mut grid = Self(vec![byte::holding(byte::WALL); size]);
        for point in arena.points().filter(|&point| arena.is_free(point)) {
            grid[geometry.spot(point)] = byte::holding(byte::NOBODY);
        }
        grid
    }
}

impl Index<Spot> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, spot: Spot) -> &u8 {
        &self.0[spot.index()]
    }
}

impl IndexMut<Spot> for Grid {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut u8 {
        &mut self.0[spot.index()]
    }
}
