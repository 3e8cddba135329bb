//! An arena as text.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::Arena;
use crate::Point;

impl Arena {
    /// Writes one character for each point, the edge included, row by row. A portal is its digit.
    pub(crate) fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        mark: impl Fn(Point) -> char,
    ) -> fmt::Result {
        let (min, max) = (self.min(), self.max());
        for y in (min.y - 1..=max.y + 1).rev() {
            for x in min.x - 1..=max.x + 1 {
                let at = Point::new(x, y);
                f.write_char(
                    self.portal_at(at).map_or_else(|| mark(at), |pair| (b'1' + pair as u8).into()),
                )?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena")
            .field("size", &(self.width, self.height))
            .field("wrap", &self.wrap)
            .field("walls", &self.walls().map(|wall| (wall.x, wall.y)).collect::<Vec<_>>())
            .field("portals", &self.portals)
            .field("starts", &self.starts().collect::<Vec<_>>())
            .finish()
    }
}
