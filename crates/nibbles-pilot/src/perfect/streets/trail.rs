//! A worm on the streets, whose moves can be taken back.

use alloc::{vec, vec::Vec};

use nibbles_core::Point;

use super::{
    fit::Fit,
    net::{Lane, Place, Streets, lane_on, place_of},
};

/// Long enough ago that the tail has passed.
const NEVER: i32 = i32::MIN / 2;

/// The lanes that the head has entered, from where the tail was at the start. Time is counted in
/// those lanes, so the tail needs no moving: a lane is vacant `length` ticks after it was entered.
pub(super) struct Trail<'a> {
    streets: &'a Streets,
    length: usize,
    food: Option<Place>,
    spare: Place,
    lanes: Vec<Lane>,
    /// When each lane was last entered.
    entered: Vec<i32>,
    /// When a lane beside each block was last entered.
    touched: Vec<i32>,
    /// One for each move.
    undo: Vec<Undo>,
}

struct Undo {
    entered: i32,
    touched: [i32; 2],
    spare: Place,
}

impl<'a> Trail<'a> {
    pub fn new(streets: &'a Streets, Fit { body, spare, food }: Fit) -> Self {
        let mut trail = Self {
            streets,
            length: body.len(),
            food,
            spare,
            lanes: Vec::with_capacity(2 * body.len()),
            entered: vec![NEVER; streets.lane_count()],
            touched: vec![NEVER; streets.block_count()],
            undo: Vec::new(),
        };
        body.into_iter().for_each(|lane| trail.enter(lane));
        trail
    }

    pub fn streets(&self) -> &'a Streets {
        self.streets
    }

    /// The lanes of the worm as it started, tail first.
    pub fn body(&self) -> &[Lane] {
        &self.lanes[..self.length]
    }

    /// The lanes moved to since the start.
    pub fn moves(&self) -> &[Lane] {
        &self.lanes[self.length..]
    }

    pub fn head(&self) -> Lane {
        self.lanes[self.lanes.len() - 1]
    }

    fn head_place(&self) -> Place {
        place_of(self.head(), self.spare)
    }

    pub fn has_eaten(&self) -> bool {
        Some(self.head_place()) == self.food
    }

    /// The lanes that the worm covers now, tail first. It has grown if its head is on the food.
    pub fn covered(&self) -> &[Lane] {
        &self.lanes[self.lanes.len() - self.length - usize::from(self.has_eaten())..]
    }

    pub fn vacant_lanes(&self) -> usize {
        self.streets.lane_count().saturating_sub(self.covered().len())
    }

    /// The ticks until the head can enter a lane, if the worm does not grow: 1 for the tail's own
    /// lane, and less for a vacant one.
    pub fn wait(&self, lane: Lane) -> i32 {
        self.ticks_until_passed(self.entered[usize::from(lane)])
    }

    fn ticks_until_passed(&self, time: i32) -> i32 {
        time + self.length as i32 + 1 - self.lanes.len() as i32
    }

    /// The exits that the head can take. They are the same unless it has a choice.
    ///
    /// There is always one: every earlier visit to this junction that is still part of the worm
    /// took one lane in and one out, and the junction has as many of each.
    #[inline]
    pub fn open_exits(&self) -> [Lane; 2] {
        let [round, across] = self.streets.exits(self.head());
        if self.wait(across) > 1 {
            [round, round]
        } else if self.wait(round) > 1 {
            [across, across]
        } else {
            [round, across]
        }
    }

    /// For how many ticks each of two open exits would wall off the lanes behind the other.
    ///
    /// An exit does that if it brings the head to a block that the body already touches.
    #[inline]
    pub fn walls_off(&self, [round, across]: [Lane; 2]) -> [i32; 2] {
        [self.streets.blocks(round)[1], self.streets.blocks(across)[0]]
            .map(|block| self.ticks_until_passed(self.touched[block]))
    }

    /// The lanes that lead onto the food. Either crossing beside the spare place can take that.
    pub fn food_lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        let lanes = match self.food {
            Some(food) if food == self.spare => {
                [food.checked_sub(1), Some(food).filter(|&lane| lane < self.streets.crossings())]
            }
            food => [food.map(|food| lane_on(food, self.spare)), None],
        };
        lanes.into_iter().flatten()
    }

    /// Moves to one of the [`open_exits`](Self::open_exits).
    #[inline]
    pub fn push(&mut self, lane: Lane) {
        debug_assert!(self.open_exits().contains(&lane) && !self.has_eaten());
        self.undo.push(Undo {
            entered: self.entered[usize::from(lane)],
            touched: self.streets.blocks(lane).map(|block| self.touched[block]),
            spare: self.spare,
        });
        if lane < self.streets.crossings() {
            self.spare = self.spare_after(lane);
        }
        self.enter(lane);
    }

    #[inline]
    fn enter(&mut self, lane: Lane) {
        let now = self.lanes.len() as i32;
        self.entered[usize::from(lane)] = now;
        for block in self.streets.blocks(lane) {
            self.touched[block] = now;
        }
        self.lanes.push(lane);
    }

    /// Takes back all but the first `moves` moves.
    pub fn rewind(&mut self, moves: usize) {
        let moved = &self.lanes[self.length + moves..];
        for (&lane, undo) in moved.iter().zip(&self.undo[moves..]).rev() {
            self.entered[usize::from(lane)] = undo.entered;
            for (block, time) in self.streets.blocks(lane).into_iter().zip(undo.touched) {
                self.touched[block] = time;
            }
            self.spare = undo.spare;
        }
        self.lanes.truncate(self.length + moves);
        self.undo.truncate(moves);
    }

    /// Goes back to the start and makes these moves, giving the point of each.
    pub fn points_along(&mut self, lanes: &[Lane]) -> Vec<Point> {
        self.rewind(0);
        let visit = |&lane| {
            self.push(lane);
            self.streets.point(self.head_place())
        };
        lanes.iter().map(visit).collect()
    }

    /// Chooses which of its two places a crossing takes, by saying where that leaves the spare.
    /// The spare can only move past crossings that are vacant.
    #[cold]
    fn spare_after(&self, crossing: Lane) -> Place {
        let (below, above) = (crossing, crossing + 1);
        let is_vacant = |lane| self.wait(lane) < 1;
        if let Some(food) = self.food.filter(|&food| food <= self.streets.crossings()) {
            // Food on the diagonal holds the spare still, so that it stays on the same lanes.
            // Eating beside the tail puts both ends on one crossing, so only the last piece may.
            let may_eat = is_vacant(crossing) || self.length == self.streets.lane_count();
            let eats = may_eat && food == self.spare && (food == below || food == above);
            return if eats { below + above - food } else { self.spare };
        }
        if !(self.spare.min(below)..self.spare.max(above)).all(is_vacant) {
            return self.spare;
        }
        if crossing < self.streets.best_spare() { above } else { below }
    }
}
