//! The board as bytes, for programs that learn.

use super::{
    Worm,
    grid::{LANES, Slot, byte},
    sight::Sight,
};
use crate::Point;

/// The buffer is not the size of the observation. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the observation needs a buffer of exactly {needed} bytes, not {given}")]
pub struct BufferError {
    /// The bytes in the observation.
    pub needed: usize,
    /// The bytes in the buffer.
    pub given: usize,
}

/// A square of points, which may reach beyond the arena.
#[derive(Clone, Copy)]
struct Window {
    top_left: Point,
    side: usize,
}

/// Masks for a row of lanes: any `LANES` bytes of this keep a run at one end and clear the rest.
const MASKS: [[u8; LANES]; 3] = [[0; LANES], [0xFF; LANES], [0; LANES]];

impl Worm<'_> {
    /// Writes a [`Sight`] for every point within `radius` rows and columns of the head, in reading
    /// order, with up at the top. The view carries on round edges that wrap.
    ///
    /// ```
    /// use nibbles_core::{Game, Sight};
    ///
    /// let mut view = [0; 3 * 3];
    /// Game::classic(7).board().first_worm().observe_window(1, &mut view)?;
    /// assert_eq!(view[3..6], [Sight::OwnBody, Sight::OwnHead, Sight::Free].map(|s| s as u8));
    /// # Ok::<(), nibbles_core::BufferError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the buffer does not hold exactly `(2 * radius + 1)²` bytes.
    #[inline]
    pub fn observe_window(self, radius: usize, buffer: &mut [u8]) -> Result<(), BufferError> {
        let side = radius.saturating_mul(2).saturating_add(1);
        if buffer.len() != side.saturating_mul(side) {
            return Err(BufferError { needed: side.saturating_mul(side), given: buffer.len() });
        }
        let top_left = Point::new(self.head().x - radius as i32, self.head().y + radius as i32);
        let window = Window { top_left, side };
        if side <= LANES && !self.board.geometry().arena.wraps() {
            self.copy_by_rows(window, buffer);
        } else {
            self.copy_by_points(window, buffer);
        }
        self.label(window, buffer);
        Ok(())
    }

    fn copy_by_points(self, window: Window, buffer: &mut [u8]) {
        let (geometry, Point { x: left, y: top }) = (self.board.geometry(), window.top_left);
        // Beyond the edge lies the other side of the arena, or else more of the ring of wall.
        let fold = |n: i32, side: usize| match n {
            _ if (1..=side as i32).contains(&n) => n as usize,
            _ if geometry.arena.wraps() => (n - 1).rem_euclid(side as i32) as usize + 1,
            _ => 0,
        };
        for (out, row) in buffer.chunks_exact_mut(window.side).zip(geometry.corner.y - top..) {
            let held = &self.board.state.grid
                [fold(row, geometry.arena.height()) * geometry.row_length()..];
            for (out, column) in out.iter_mut().zip(left - geometry.corner.x..) {
                *out = byte::occupant(held[fold(column, geometry.arena.width())]);
            }
        }
    }

    /// [`copy_by_points`](Self::copy_by_points) for a narrow window and no wrapping. It takes a
    /// fixed number of bytes from each row, which compiles to a few vector instructions, and lets
    /// the next row overwrite the surplus.
    #[inline]
    fn copy_by_rows(self, window: Window, buffer: &mut [u8]) {
        let (grid, geometry) = (&self.board.state.grid[..], self.board.geometry());
        let left = (window.top_left.x - geometry.corner.x) as isize;
        let top = (geometry.corner.y - window.top_left.y) as isize;

        // Lanes left or right of the arena hold bytes of other rows, and must read as wall.
        let mask = |from: isize| {
            &MASKS.as_flattened()[from.clamp(0, 2 * LANES as isize) as usize..][..LANES]
        };
        let after_left_edge = mask(LANES as isize + left.min(1) - 1);
        let before_right_edge = mask(
            (2 * LANES as isize + left - 1 - geometry.arena.width() as isize).max(LANES as isize),
        );
        let inside: [u8; LANES] =
            core::array::from_fn(|lane| after_left_edge[lane] & before_right_edge[lane]);

        // The grid ends in a run of wall, which stands in for the rows above and below it.
        let Some(only_wall) = grid.len().checked_sub(LANES) else { return };
        for line in 0..window.side {
            let start = ((top + line as isize) * geometry.row_length() as isize + left) as usize;
            let held = &grid[start.min(only_wall)..][..LANES];
            let seen: [u8; LANES] = core::array::from_fn(|lane| {
                byte::occupant(held[lane]) & inside[lane] | byte::WALL & !inside[lane]
            });
            let out = &mut buffer[line * window.side..];
            match out.first_chunk_mut() {
                Some(out) => *out = seen,
                None => out[..window.side].copy_from_slice(&seen[..window.side]),
            }
        }
    }

    /// Turns the copied occupants into sights: whose each worm is, its head, and the bonus.
    #[inline]
    fn label(self, window: Window, buffer: &mut [u8]) {
        let progress = &self.board.state.progress;
        if self.board.rules.worms() == 1 {
            self.mark(window, self.state().head, Sight::OwnHead, buffer);
        } else {
            self.label_worms(window, buffer);
        }
        if progress.bonus.at != Slot::NOWHERE {
            self.mark(window, progress.bonus.at, Sight::Bonus, buffer);
        }
    }

    fn label_worms(self, window: Window, buffer: &mut [u8]) {
        let progress = &self.board.state.progress;
        let mut sights = [Sight::Free; 16];
        for same in [Sight::Wall, Sight::Food, Sight::Portal] {
            sights[same as usize] = same;
        }
        for worm in progress.on_board.iter() {
            let body = if worm == self.index { Sight::OwnBody } else { Sight::OtherBody };
            sights[usize::from(byte::FIRST_WORM) + worm] = body;
        }
        buffer.iter_mut().for_each(|out| *out = sights[usize::from(*out) % sights.len()] as u8);
        for worm in progress.on_board.iter() {
            let head = if worm == self.index { Sight::OwnHead } else { Sight::OtherHead };
            self.mark(window, self.board.state.worms[worm].head, head, buffer);
        }
    }

    /// Writes `sight` where `slot` shows, if it does.
    #[inline(always)]
    fn mark(self, window: Window, slot: Slot, sight: Sight, buffer: &mut [u8]) {
        let (column, line) =
            (slot.point().x - window.top_left.x, window.top_left.y - slot.point().y);
        if self.board.geometry().arena.wraps() {
            self.mark_repeats(window, (column, line), sight, buffer);
        } else if (column as usize) < window.side && (line as usize) < window.side {
            buffer[line as usize * window.side + column as usize] = sight as u8;
        }
    }

    /// When the edges wrap, a point shows again after every width and height of the arena.
    fn mark_repeats(
        self,
        window: Window,
        (column, line): (i32, i32),
        sight: Sight,
        buffer: &mut [u8],
    ) {
        let geometry = self.board.geometry();
        let repeats = |at: i32, period: usize, end| {
            (at.rem_euclid(period as i32) as usize..end).step_by(period)
        };
        for line in repeats(line, geometry.arena.height(), window.side) {
            for column in repeats(column, geometry.arena.width(), window.side) {
                buffer[line * window.side + column] = sight as u8;
            }
        }
    }
}
