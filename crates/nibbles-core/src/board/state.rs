//! The part of a board that changes during a game.

use alloc::vec::Vec;

use super::{
    grid::{self, Geometry, Slot, byte},
    steering::Course,
};
use crate::{
    Direction, Obstacle, Point, Pose, Position, Status, Wreck,
    limits::{MAX_FOODS, MAX_WORMS, START_LENGTH},
};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) grid: Vec<u8>,
    pub(crate) worms: [WormState; MAX_WORMS],
    pub(crate) progress: Progress,
    pub(crate) foods: Foods,
}

/// Everything but the grid, the worms and the food.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) ticks: u64,
    pub(crate) bonus: BonusState,
    pub(crate) status: Status,
    /// The worms that can be hit. Erasing a crashed worm would be slow, so its bytes stay in the
    /// grid and count as free.
    pub(crate) on_board: WormSet,
    /// Those on the board, and those that crashed in the last tick. `Worm::body` shows only these.
    pub(crate) with_body: WormSet,
}

#[derive(Clone, Copy)]
pub(crate) struct BonusState {
    /// [`Slot::NOWHERE`] when none is lying.
    pub(crate) at: Slot,
    pub(crate) ticks_left: u16,
    /// Whether the last tick earned one that has not been placed.
    pub(crate) is_earned: bool,
}

impl BonusState {
    pub(crate) const NONE: Self = Self { at: Slot::NOWHERE, ticks_left: 0, is_earned: false };

    pub(crate) fn lying(at: Slot, ticks_left: u32) -> Self {
        Self { at, ticks_left: ticks_left as u16, is_earned: false }
    }
}

/// The pieces that are lying, oldest first. The grid marks them too.
#[derive(Clone, Copy)]
pub(crate) struct Foods {
    count: u32,
    slots: [Slot; MAX_FOODS],
}

impl Foods {
    #[inline]
    pub(crate) fn slots(&self) -> &[Slot] {
        &self.slots[..self.count as usize]
    }

    #[inline]
    pub(crate) fn remove(&mut self, eaten: Slot) {
        let place = self.slots().iter().take_while(|&&slot| slot != eaten).count();
        self.slots.copy_within(place + 1..self.count as usize, place);
        self.count -= 1;
    }
}

/// What the grid does not say about a worm.
#[derive(Clone, Copy)]
pub(crate) struct WormState {
    pub(crate) head: Slot,
    pub(crate) tail: Slot,
    pub(crate) course: Course,
    pub(crate) growing: u32,
    pub(crate) bonus_points: u32,
    pub(crate) length: u16,
    pub(crate) hit: Option<Blocker>,
}

impl WormState {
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
        grid[from.index()] = byte::with_exit(grid[from.index()], way);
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

    pub(crate) fn insert(&mut self, worm: usize) {
        self.0 |= 1 << worm;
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
    /// A wall, or a portal that a head hits as it comes out of another portal.
    Wall,
    Worm(u8),
}

impl Blocker {
    /// The obstacle, as the worm with this index sees it.
    #[inline]
    pub(crate) fn to(self, worm: usize) -> Obstacle {
        match self {
            Self::Wall => Obstacle::Wall,
            Self::Worm(owner) if usize::from(owner) == worm => Obstacle::Itself,
            Self::Worm(_) => Obstacle::Worm,
        }
    }
}

impl State {
    /// Lays out a position that has been checked.
    pub(crate) fn new(geometry: &Geometry, position: &Position) -> Self {
        let origin = geometry.slot(Point::default());
        let absent = WormState {
            head: origin,
            tail: origin,
            length: START_LENGTH as u16,
            growing: 0,
            bonus_points: 0,
            course: Course::toward(Direction::Right),
            hit: None,
        };
        let bonus = match position.bonus {
            Some((at, ticks_left)) => BonusState::lying(geometry.slot(at), ticks_left),
            None => BonusState { is_earned: position.is_bonus_due, ..BonusState::NONE },
        };
        let (status, on_board, with_body) = (Status::Running, WormSet(0), WormSet(0));
        let mut state = Self {
            grid: grid::walls(geometry),
            worms: [absent; MAX_WORMS],
            progress: Progress { ticks: position.ticks, bonus, status, on_board, with_body },
            foods: Foods { count: 0, slots: [Slot::NOWHERE; MAX_FOODS] },
        };
        // The crashed go first, since a living worm or food may lie on their points.
        let mut poses: Vec<_> = position.worms.iter().enumerate().collect();
        poses.sort_by_key(|(_, pose)| pose.wreck.is_none());
        for (worm, pose) in poses {
            state.lay(geometry, worm, pose);
            if !pose.body.is_empty() && (pose.wreck.is_none() || position.worms.len() == 1) {
                state.progress.on_board.insert(worm);
            }
        }
        position.foods.iter().for_each(|&at| state.add_food(geometry.slot(at)));
        state
    }

    fn lay(&mut self, geometry: &Geometry, worm: usize, pose: &Pose) {
        let (ends, mut arrived) = (&mut self.worms[worm], pose.heading);
        (ends.growing, ends.bonus_points) = (pose.growing, pose.bonus_points);
        if let Some(Wreck { hit, head, tail, length }) = pose.wreck {
            (ends.head, ends.tail) = (geometry.slot(head), geometry.slot(tail));
            ends.length = length as u16;
            ends.hit = Some(hit.map_or(Blocker::Wall, |worm| Blocker::Worm(worm as u8)));
        }
        if let Some((&tail, rest)) = pose.body.split_last() {
            // Moving the head along the body, from the tail, links the bytes as play would.
            (ends.head, ends.tail) = (geometry.slot(tail), geometry.slot(tail));
            self.grid[ends.tail.index()] = byte::head(worm, arrived);
            for (&to, back) in rest.iter().zip(pose.steps(&geometry.arena)).rev() {
                arrived = back.expect("the body is connected").opposite();
                ends.advance_head(&mut self.grid, worm, arrived, geometry.slot(to));
            }
            ends.length = pose.body.len() as u16;
            self.progress.with_body.insert(worm);
        }
        ends.course = Course::bent(pose.heading, arrived);
    }

    /// Like `clone_from`: it allocates only if the source's grid is larger than any held before.
    /// A source that `is_simple` has one worm and one piece, so the room for more is not copied.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self, is_simple: bool) {
        self.grid.clone_from(&source.grid);
        self.progress = source.progress;
        if is_simple {
            self.worms[0] = source.worms[0];
            (self.foods.count, self.foods.slots[0]) = (source.foods.count, source.foods.slots[0]);
        } else {
            (self.worms, self.foods) = (source.worms, source.foods);
        }
    }

    #[inline]
    pub(crate) fn add_food(&mut self, at: Slot) {
        self.foods.slots[self.foods.count as usize] = at;
        self.foods.count += 1;
        self.grid[at.index()] = byte::with_food(self.grid[at.index()]);
    }

    /// Whether the grid has nothing on a slot, not even the leftover byte of a crashed worm.
    #[inline]
    pub(crate) fn is_empty(&self, slot: Slot) -> bool {
        byte::occupant(self.grid[slot.index()]) == byte::NOBODY
    }

    #[inline]
    pub(crate) fn has_food(&self, slot: Slot) -> bool {
        byte::occupant(self.grid[slot.index()]) == byte::FOOD
    }

    /// Whether a slot has no wall, living worm, piece or bonus.
    #[inline]
    pub(crate) fn is_vacant(&self, slot: Slot) -> bool {
        !self.is_blocked(slot) & !self.has_food(slot) & (slot != self.progress.bonus.at)
    }

    /// Whether there is a [`blocker`](Self::blocker), without a branch.
    #[inline]
    pub(crate) fn is_blocked(&self, slot: Slot) -> bool {
        let worms = u32::from(self.progress.on_board.0) << byte::FIRST_WORM;
        let blockers = 1 << byte::WALL | 1 << byte::PORTAL | worms;
        blockers >> byte::occupant(self.grid[slot.index()]) & 1 == 1
    }

    #[inline]
    pub(crate) fn blocker(&self, slot: Slot) -> Option<Blocker> {
        self.is_blocked(slot).then(|| match byte::occupant(self.grid[slot.index()]) {
            byte::WALL | byte::PORTAL => Blocker::Wall,
            worm => Blocker::Worm(worm - byte::FIRST_WORM),
        })
    }
}
