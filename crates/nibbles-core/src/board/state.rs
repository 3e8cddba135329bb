//! The part of a board that changes, and the few ways in which it can.

use alloc::vec::Vec;

use super::{
    grid::{self, Geometry, Slot, byte},
    steering::Course,
};
use crate::{
    Direction, Obstacle, Point, Position, Status,
    limits::{MAX_WORMS, START_LENGTH},
};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) grid: Vec<u8>,
    pub(crate) pieces: Pieces,
}

/// Everything but the grid.
#[derive(Clone, Copy)]
pub(crate) struct Pieces {
    pub(crate) worms: [Ends; MAX_WORMS],
    pub(crate) ticks: u64,
    /// [`Slot::NOWHERE`] when there is none.
    pub(crate) food: Slot,
    pub(crate) status: Status,
    /// The worms that are in the way. The bytes of one that has left are not erased, which would
    /// take time in proportion to its length: they just stop counting.
    pub(crate) present: WormSet,
    /// The worms that were present before the last tick, and so still report a body.
    pub(crate) reported: WormSet,
}

/// What the grid does not say about a worm.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) head: Slot,
    pub(crate) tail: Slot,
    pub(crate) length: u32,
    pub(crate) course: Course,
    pub(crate) hit: Option<Obstacle>,
}

impl Ends {
    /// Frees the tail's slot and returns it.
    #[inline(always)]
    pub(crate) fn advance_tail(&mut self, grid: &mut [u8], geometry: &Geometry) -> Slot {
        let left = self.tail;
        let link = core::mem::replace(&mut grid[left.index()], byte::holding(byte::NOBODY));
        self.tail = geometry.step(left, byte::to_head(link));
        left
    }

    #[inline(always)]
    pub(crate) fn advance_head(&mut self, grid: &mut [u8], worm: usize, way: Direction, to: Slot) {
        let from = core::mem::replace(&mut self.head, to);
        grid[from.index()] = byte::gone_on(grid[from.index()], way);
        grid[to.index()] = byte::head(worm, way);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WormSet(u8);

impl WormSet {
    #[inline]
    pub(crate) fn contains(self, worm: usize) -> bool {
        self.0 >> worm & 1 == 1
    }

    pub(crate) fn remove(&mut self, worm: usize) {
        self.0 &= !(1 << worm);
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_WORMS).filter(move |&worm| self.contains(worm))
    }
}

/// What is in the way on a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blocker {
    Wall,
    Worm(usize),
}

impl State {
    /// Lays out a position that has been checked.
    pub(crate) fn new(geometry: &Geometry, position: &Position) -> Self {
        let origin = geometry.slot(Point::default());
        let absent = |heading| Ends {
            head: origin,
            tail: origin,
            length: START_LENGTH as u32,
            course: Course::toward(heading),
            hit: None,
        };
        let everyone = WormSet((1 << position.worms.len()) - 1);
        let pieces = Pieces {
            worms: [absent(Direction::Right); MAX_WORMS],
            ticks: 0,
            food: position.food.map_or(Slot::NOWHERE, |food| geometry.slot(food)),
            status: Status::Running,
            present: everyone,
            reported: everyone,
        };
        let mut state = Self { grid: grid::walls(geometry), pieces };
        for (worm, pose) in position.worms.iter().enumerate() {
            let Some(&tail) = pose.body.last() else {
                state.pieces.worms[worm] = absent(pose.heading);
                state.pieces.present.remove(worm);
                state.pieces.reported.remove(worm);
                continue;
            };
            // Each worm crawls in from its tail, which links its bytes as play would.
            let (tail, length) = (geometry.slot(tail), pose.body.len() as u32);
            let mut ends = Ends { head: tail, tail, length, ..absent(pose.heading) };
            let mut arrived = pose.heading;
            state.grid[tail.index()] = byte::head(worm, arrived);
            for pair in pose.body.windows(2).rev() {
                arrived =
                    geometry.arena.direction(pair[1], pair[0]).expect("the body is connected");
                ends.advance_head(&mut state.grid, worm, arrived, geometry.slot(pair[0]));
            }
            state.pieces.worms[worm] = Ends { course: Course::bent(pose.heading, arrived), ..ends };
        }
        state
    }

    /// Like `clone_from`: it allocates only if the source's grid is larger than any held before.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.grid.clone_from(&source.grid);
        self.pieces = source.pieces;
    }

    /// Whether there is no [`blocker`](Self::blocker), without a branch.
    #[inline]
    pub(crate) fn is_vacant(&self, slot: Slot) -> bool {
        let blockers = 1 << byte::WALL | u32::from(self.pieces.present.0) << byte::FIRST_WORM;
        blockers >> byte::occupant(self.grid[slot.index()]) & 1 == 0
    }

    #[inline]
    pub(crate) fn blocker(&self, slot: Slot) -> Option<Blocker> {
        match byte::occupant(self.grid[slot.index()]) {
            byte::NOBODY => None,
            byte::WALL => Some(Blocker::Wall),
            occupant => {
                let worm = usize::from(occupant - byte::FIRST_WORM);
                self.pieces.present.contains(worm).then_some(Blocker::Worm(worm))
            }
        }
    }
}
