//! The part of a board that changes, and the few ways in which it can.

use super::grid::{Geometry, Grid, Spot, byte};
use crate::{Arena, Direction, Obstacle, Position, Status, rules::MAX_WORMS};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) grid: Grid,
    pub(crate) pieces: Pieces,
}

/// Everything but the grid.
#[derive(Clone, Copy)]
pub(crate) struct Pieces {
    pub(crate) worms: [Ends; MAX_WORMS],
    pub(crate) ticks: u64,
    /// [`Spot::NOWHERE`] when there is none.
    pub(crate) food: Spot,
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
    pub(crate) head: Spot,
    pub(crate) tail: Spot,
    pub(crate) length: u32,
    pub(crate) heading: Direction,
    pub(crate) to_neck: Direction,
    pub(crate) hit: Option<Obstacle>,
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

/// What is in the way on a spot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blocker {
    Wall,
    Worm(usize),
}

impl State {
    /// Lays out a position that has been checked.
    pub(crate) fn new(arena: &Arena, geometry: &Geometry, position: &Position) -> Self {
        let unused = Ends {
            head: Spot::NOWHERE,
            tail: Spot::NOWHERE,
            length: 0,
            heading: Direction::Right,
            to_neck: Direction::Left,
            hit: None,
        };
        let everyone = WormSet((1 << position.worms.len()) - 1);
        let pieces = Pieces {
            worms: [unused; MAX_WORMS],
            ticks: 0,
            food: position.food.map_or(Spot::NOWHERE, |food| geometry.spot(food)),
            status: Status::Running,
            present: everyone,
            reported: everyone,
        };
        let mut state = Self { grid: Grid::of_walls(arena, geometry), pieces };
        for (worm, pose) in position.worms.iter().enumerate() {
            // Each worm crawls in from its tail, which links its bytes as play would.
            let tail = geometry.spot(pose.body[pose.body.len() - 1]);
            state.pieces.worms[worm] = Ends { head: tail, tail, ..unused };
            for pair in pose.body.windows(2).rev() {
                let way = arena.direction(pair[1], pair[0]).expect("the body is connected");
                state.advance_head(worm, way, geometry.spot(pair[0]));
            }
            state.pieces.worms[worm].heading = pose.heading;
            state.pieces.worms[worm].length = pose.body.len() as u32;
        }
        state
    }

    /// Like `clone_from`: it allocates only if the source's grid is larger than any held before.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.grid.0.clone_from(&source.grid.0);
        self.pieces = source.pieces;
    }

    #[inline]
    pub(crate) fn blocker(&self, spot: Spot) -> Option<Blocker> {
        match byte::occupant(self.grid[spot]) {
            byte::NOBODY => None,
            byte::WALL => Some(Blocker::Wall),
            occupant => {
                let worm = usize::from(occupant - byte::FIRST_WORM);
                self.pieces.present.contains(worm).then_some(Blocker::Worm(worm))
            }
        }
    }

    /// Frees the tail's spot and returns it.
    #[inline]
    pub(crate) fn advance_tail(&mut self, worm: usize, geometry: &Geometry) -> Spot {
        let left = self.pieces.worms[worm].tail;
        let link = core::mem::replace(&mut self.grid[left], byte::holding(byte::NOBODY));
        self.pieces.worms[worm].tail = geometry.step(left, byte::to_head(link));
        left
    }

    #[inline]
    pub(crate) fn advance_head(&mut self, worm: usize, way: Direction, to: Spot) {
        let ends = &mut self.pieces.worms[worm];
        let (from, to_neck) = (ends.head, ends.to_neck);
        (ends.head, ends.to_neck) = (to, way.opposite());
        self.grid[from] = byte::worm(worm, to_neck, way);
        self.grid[to] = byte::worm(worm, way.opposite(), way);
    }
}
