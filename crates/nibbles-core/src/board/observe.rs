//! The board as bytes, for programs that learn.

use super::{
    Worm,
    grid::{Grid, Spot, byte},
};

/// The meaning of a byte in an observation. The numbers are stable: compare with `as u8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Sight {
    /// Nothing.
    Free = 0,
    /// A wall, or anywhere beyond an edge that does not wrap.
    Wall = 1,
    /// The food.
    Food = 2,
    /// The head of the worm that is looking.
    OwnHead = 3,
    /// The rest of the worm that is looking.
    OwnBody = 4,
    /// The head of another worm.
    OtherHead = 5,
    /// The rest of another worm.
    OtherBody = 6,
}

/// The buffer is not the size of the observation. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the observation needs a buffer of exactly {needed} bytes, not {given}")]
#[non_exhaustive]
pub struct BufferError {
    /// The bytes in the observation.
    pub needed: usize,
    /// The bytes in the buffer.
    pub given: usize,
}

#[inline]
fn check_size(buffer: &[u8], needed: usize) -> Result<(), BufferError> {
    if buffer.len() == needed { Ok(()) } else { Err(BufferError { needed, given: buffer.len() }) }
}

/// A rectangle of the grid's rows and columns, which may reach beyond it.
#[derive(Clone, Copy)]
struct Window {
    left: isize,
    top: isize,
    width: usize,
    height: usize,
}

impl Worm<'_> {
    /// Writes a [`Sight`] for every point inside the edge, in reading order.
    ///
    /// # Errors
    ///
    /// If the buffer does not hold exactly `width * height` bytes.
    pub fn observe_board(self, buffer: &mut [u8]) -> Result<(), BufferError> {
        let geometry = self.board.geometry();
        let (width, height) = (geometry.width, geometry.height);
        check_size(buffer, width * height)?;
        let rows = self.board.state.grid.0.chunks_exact(geometry.stride()).skip(1);
        for (out, row) in buffer.chunks_exact_mut(width).zip(rows) {
            out.iter_mut().zip(&row[1..]).for_each(|(out, &held)| *out = byte::occupant(held));
        }
        self.label(Window { left: 1, top: 1, width, height }, buffer);
        Ok(())
    }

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
        check_size(buffer, side.saturating_mul(side))?;
        let head = self.ends().head;
        let before = |centre: usize| centre as isize - radius as isize;
        let window = Window {
            left: before(head.column()),
            top: before(head.row()),
            width: side,
            height: side,
        };
        if side <= Grid::LANES && !self.board.geometry().wrap {
            self.copy_by_rows(window, buffer);
        } else {
            self.copy_by_points(window, buffer);
        }
        self.label(window, buffer);
        Ok(())
    }

    fn copy_by_points(self, window: Window, buffer: &mut [u8]) {
        let geometry = self.board.geometry();
        // Beyond the edge lies the other side of the arena, or else more of the ring of wall.
        let fold = |n: isize, side: usize| match n {
            n if (1..=side as isize).contains(&n) => n as usize,
            n if geometry.wrap => (n - 1).rem_euclid(side as isize) as usize + 1,
            _ => 0,
        };
        for (out, row) in buffer.chunks_exact_mut(window.width).zip(window.top..) {
            let row = fold(row, geometry.height);
            for (out, column) in out.iter_mut().zip(window.left..) {
                let spot = geometry.spot_at(fold(column, geometry.width), row);
                *out = byte::occupant(self.board.state.grid[spot]);
            }
        }
    }

    /// [`copy_by_points`](Self::copy_by_points) for a narrow window and no wrapping. It takes a
    /// fixed number of bytes from each row, which compiles to a few vector instructions, and lets
    /// the next row overwrite the surplus.
    #[inline]
    fn copy_by_rows(self, window: Window, buffer: &mut [u8]) {
        const LANES: usize = Grid::LANES;
        const WALLS: [u8; LANES] = [byte::holding(byte::WALL); LANES];
        let (grid, geometry) = (&self.board.state.grid.0, self.board.geometry());
        // Lanes left or right of the arena hold bytes of other rows, and must read as wall.
        let first = (1 - window.left).max(0) as u8;
        let last = (geometry.width as isize - window.left).min(LANES as isize) as u8;
        let is_inside: [bool; LANES] =
            core::array::from_fn(|lane| (first <= lane as u8) & (lane as u8 <= last));

        for line in 0..window.height {
            let row = window.top + line as isize;
            let start = (row * geometry.stride() as isize + window.left) as usize;
            let held = grid.get(start..).and_then(<[u8]>::first_chunk).unwrap_or(&WALLS);
            let seen: [u8; LANES] = core::array::from_fn(|lane| {
                if is_inside[lane] { byte::occupant(held[lane]) } else { byte::WALL }
            });
            let out = &mut buffer[line * window.width..];
            match out.first_chunk_mut() {
                Some(out) => *out = seen,
                None => out[..window.width].copy_from_slice(&seen[..window.width]),
            }
        }
    }

    /// Turns the copied occupants into sights: whose each worm is, its head, and the food.
    #[inline]
    fn label(self, window: Window, buffer: &mut [u8]) {
        let pieces = &self.board.state.pieces;
        if self.board.rules.worms() == 1 {
            self.mark(window, pieces.worms[0].head, Sight::OwnHead, buffer);
        } else {
            self.label_worms(window, buffer);
        }
        if pieces.food != Spot::NOWHERE {
            self.mark(window, pieces.food, Sight::Food, buffer);
        }
    }

    fn label_worms(self, window: Window, buffer: &mut [u8]) {
        let pieces = &self.board.state.pieces;
        let mut sights = [Sight::Free; 16];
        sights[usize::from(byte::WALL)] = Sight::Wall;
        for worm in pieces.present.iter() {
            let body = if worm == self.index { Sight::OwnBody } else { Sight::OtherBody };
            sights[usize::from(byte::FIRST_WORM) + worm] = body;
        }
        buffer.iter_mut().for_each(|out| *out = sights[usize::from(*out) % sights.len()] as u8);
        for worm in pieces.present.iter() {
            let head = if worm == self.index { Sight::OwnHead } else { Sight::OtherHead };
            self.mark(window, pieces.worms[worm].head, head, buffer);
        }
    }

    /// Writes `sight` wherever `spot` shows, which is more than once if the view wraps right round.
    #[inline]
    fn mark(self, window: Window, spot: Spot, sight: Sight, buffer: &mut [u8]) {
        let geometry = self.board.geometry();
        let (column, line) =
            (spot.column() as isize - window.left, spot.row() as isize - window.top);
        if geometry.wrap {
            let repeats = |at: isize, period: usize, end| {
                (at.rem_euclid(period as isize) as usize..end).step_by(period)
            };
            for line in repeats(line, geometry.height, window.height) {
                for column in repeats(column, geometry.width, window.width) {
                    buffer[line * window.width + column] = sight as u8;
                }
            }
        } else if (column as usize) < window.width && (line as usize) < window.height {
            buffer[line as usize * window.width + column as usize] = sight as u8;
        }
    }
}
