//! The reversal rule, and a table of its answers.

use super::grid::{Geometry, Stride};
use crate::{Aim, Direction};

/// What steering straight back does. It displays as `ignore` or `crash`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Reversal {
    /// Nothing: the worm carries on.
    #[default]
    Ignore,
    /// The worm runs into its own body.
    Crash,
}

/// A worm's heading, and the direction in which it arrived. They differ only if it starts bent.
///
/// It is a `u32` because reading back a byte that was just stored can stall the processor.
#[derive(Clone, Copy)]
pub(crate) struct Course(u32);

const COURSES: usize = 16;
/// Added to a course whose two directions differ, so that one comparison finds it.
const BENT: u32 = COURSES as u32;

impl Course {
    pub(crate) const fn toward(heading: Direction) -> Self {
        Self::bent(heading, heading)
    }

    pub(crate) const fn bent(heading: Direction, arrived: Direction) -> Self {
        let (heading, arrived) = (heading as u32, arrived as u32);
        Self(heading + 4 * arrived + if heading == arrived { 0 } else { BENT })
    }

    #[inline(always)]
    pub(crate) const fn heading(self) -> Direction {
        Direction::from_bits(self.0 as u8)
    }

    #[inline(always)]
    pub(crate) const fn is_bent(self) -> bool {
        self.0 >= BENT
    }

    /// The reversal rule: the opposites of both directions are straight back.
    #[inline]
    pub(crate) fn aim(self, way: Direction, reversal: Reversal) -> Aim {
        let arrived = Direction::from_bits(self.0 as u8 / 4);
        let is_back = [self.heading(), arrived].contains(&way.opposite());
        if is_back && reversal == Reversal::Ignore { Aim::StraightBack } else { Aim::Toward(way) }
    }
}

/// A table of the next course and stride, by reversal rule, course and wanted direction.
///
/// A lookup is quicker than a branch here, because a random bot steers straight back at
/// unpredictable times.
#[derive(Clone)]
pub(crate) struct Steering([[Outcomes; COURSES]; 2]);

/// The outcomes for one course. They are fetched before the input is known.
#[derive(Clone)]
struct Outcomes {
    course: ByDirection,
    stride_halves: [ByDirection; 2],
}

/// A `[u16; 4]` packed into one word, so that picking an item is a shift and not a load. With plain
/// arrays, the fixed-loop benchmark takes about a seventh longer.
#[derive(Clone, Copy)]
struct ByDirection(u64);

impl ByDirection {
    fn new(value: impl Fn(Direction) -> u16) -> Self {
        Self(Direction::ALL.into_iter().map(|way| u64::from(value(way)) << (16 * way as u32)).sum())
    }

    #[inline(always)]
    fn get(self, way: Direction) -> u16 {
        (self.0 >> (16 * way as u32)) as u16
    }
}

impl Steering {
    pub(crate) fn of(geometry: &Geometry) -> Self {
        let outcomes = |course: Course, reversal| {
            let taken = |wanted| match course.aim(wanted, reversal) {
                Aim::Toward(way) => way,
                Aim::Nowhere | Aim::StraightBack => course.heading(),
            };
            let half =
                |half| ByDirection::new(|wanted| geometry.stride(taken(wanted)).halves()[half]);
            Outcomes {
                course: ByDirection::new(|wanted| Course::toward(taken(wanted)).0 as u16),
                stride_halves: [0, 1].map(half),
            }
        };
        Self([Reversal::Ignore, Reversal::Crash].map(|reversal| {
            core::array::from_fn(|course| outcomes(Course(course as u32), reversal))
        }))
    }

    #[inline(always)]
    pub(crate) fn steer(
        &self,
        course: Course,
        wanted: Direction,
        reversal: Reversal,
    ) -> (Course, Stride) {
        let Outcomes { course, stride_halves: [low, high] } =
            self.0[reversal as usize][course.0 as usize % COURSES];
        (
            Course(course.get(wanted).into()),
            Stride::from_halves([low.get(wanted), high.get(wanted)]),
        )
    }
}
