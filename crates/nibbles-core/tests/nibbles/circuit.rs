//! A fixed loop that fills any open arena, for the tests and benchmarks that need long worms.

use nibbles_core::{Arena, Board, Direction, Direction::*, Point};

/// The way on from each point of a loop through the whole arena.
///
/// The loop sweeps the rows from the top and comes home up the first column. If the rows are odd
/// in number it zigzags through the last two. If the columns are odd too, it leaves out the bottom
/// right corner, and visits that in place of its diagonal neighbour when the food is there.
pub struct Circuit {
    /// By the `key` of each point.
    ways: Box<[Direction; 1 << 16]>,
    corner: Point,
}

#[inline]
fn key(point: Point) -> usize {
    usize::from(u16::from_le_bytes([(point.x + 128) as u8, (point.y + 128) as u8]))
}

impl Circuit {
    pub fn new(arena: &Arena) -> Self {
        let (width, height) = (arena.width() as i32, arena.height() as i32);
        let (left, top) = (arena.min().x, arena.max().y);
        let swept = if height % 2 == 0 { height } else { height - 2 };
        let way = |column: i32, row: i32| match (column, row) {
            (0, 0) => Right,
            (0, _) => Up,
            _ if row == swept && (column % 2 == 1) => Down,
            _ if row == swept + 1 && column % 2 == 0 && column < width - 1 => Up,
            _ if row >= swept => Left,
            _ if row % 2 == 0 && column < width - 1 => Right,
            _ if row % 2 == 1 && (column > 1 || row == height - 1) => Left,
            _ => Down,
        };
        let mut ways = Box::new([Up; 1 << 16]);
        for point in arena.points() {
            ways[key(point)] = way(point.x - left, top - point.y);
        }
        let is_odd = width % 2 == 1 && height % 2 == 1;
        // Outside the arena when the loop needs no detour.
        let corner = Point::new(arena.max().x + i32::from(!is_odd), arena.min().y);
        Self { ways, corner }
    }

    #[inline]
    pub fn way_from(&self, head: Point) -> Direction {
        self.ways[key(head)]
    }

    #[inline]
    pub fn steer(&self, board: &Board, head: Point) -> Direction {
        if head == self.corner.step(Up) && board.food() == Some(self.corner) {
            Down
        } else {
            self.way_from(head)
        }
    }
}
