//! The reversal rule, and a table of its answers.

use super::grid::{Geometry, Stride};
use crate::{Aim, Direction, Reversal};

/// A worm's heading, and the direction in which it arrived. They differ only if it starts bent.
///
/// It fills a word, because reading back a byte that was stored a tick ago can stall the processor.
#[derive(Clone, Copy)]
pub(crate) struct Course(u32);

const COURSES: usize = 16;

impl Course {
    pub(crate) const fn toward(heading: Direction) -> Self {
        Self::bent(heading, heading)
    }

    pub(crate) const fn bent(heading: Direction, arrived: Direction) -> Self {
        Self(heading as u32 + 4 * arrived as u32)
    }

    #[inline(always)]
    pub(crate) const fn heading(self) -> Direction {
        Direction::from_bits(self.0 as u8)
    }

    /// The reversal rule: the opposites of both directions are straight back.
    #[inline]
    pub(crate) fn aim(self, way: Direction, reversal: Reversal) -> Aim {
        let arrived = Direction::from_bits(self.0 as u8 / 4);
        let is_back = [self.heading(), arrived].contains(&way.opposite());
        if is_back && reversal == Reversal::Ignore { Aim::StraightBack } else { Aim::Toward(way) }
    }
}

/// What comes of wanting each direction on each course, under each reversal rule.
///
/// A bot that explores steers straight back too irregularly for a branch to be predicted, so a
/// tick looks the answer up.
pub(crate) struct Steering([[[(Course, Stride); 4]; COURSES]; 2]);

impl Steering {
    pub(crate) fn of(geometry: &Geometry) -> Self {
        let outcome = |course: Course, wanted, reversal| {
            let way = match course.aim(wanted, reversal) {
                Aim::Toward(way) => way,
                Aim::Nowhere | Aim::StraightBack => course.heading(),
            };
            (Course::toward(way), geometry.stride(way))
        };
        Self([Reversal::Ignore, Reversal::Crash].map(|reversal| {
            core::array::from_fn(|course| {
                Direction::ALL.map(|wanted| outcome(Course(course as u32), wanted, reversal))
            })
        }))
    }

    #[inline(always)]
    pub(crate) fn steer(
        &self,
        course: Course,
        wanted: Direction,
        reversal: Reversal,
    ) -> (Course, Stride) {
        self.0[reversal as usize][course.0 as usize % COURSES][wanted as usize]
    }
}
