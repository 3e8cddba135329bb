//! Searches over a board on which every tail retreats.

use alloc::{vec, vec::Vec};

use nibbles_core::{Arena, Direction, Point, Worm};

/// The arena's index of a point.
pub(super) type Index = usize;

const UNREACHED: u32 = u32::MAX;

/// The room that a worm has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Room {
    /// It is shut in with this many points.
    Only(usize),
    /// It can follow its own tail, or has far more points than it needs.
    Enough,
}

/// When each point can be entered, and by whom.
#[derive(Clone)]
pub(super) struct Survey {
    arena: Arena,
    points: Vec<Point>,
    /// A wall is replaced by the point itself, which a search has always reached already.
    neighbours: Vec<[u16; 4]>,
    /// The surveyed worm, head first.
    body: Vec<Index>,
    /// The first tick on which each point is clear of that worm.
    own: Vec<u32>,
    /// The first tick on which each point is clear of the other worms.
    others: Vec<u32>,
    /// The first tick on which another worm's head can be on each point.
    threats: Vec<u32>,
    food: Option<Index>,
    /// The tick on which the last search reached each point.
    ticks: Vec<u32>,
    /// The points that it reached, in order.
    queue: Vec<Index>,
}

impl Survey {
    pub fn new(arena: &Arena) -> Self {
        let around = |at| {
            let index = |to| arena.index(to).unwrap_or_default() as u16;
            Direction::ALL.map(|way| index(arena.neighbour(at, way).unwrap_or(at)))
        };
        let size = arena.width() * arena.height();
        Self {
            arena: arena.clone(),
            points: arena.points().collect(),
            neighbours: arena.points().map(around).collect(),
            body: Vec::new(),
            own: vec![0; size],
            others: vec![0; size],
            threats: vec![UNREACHED; size],
            food: None,
            ticks: vec![UNREACHED; size],
            queue: Vec::new(),
        }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn point(&self, index: Index) -> Point {
        self.points[index]
    }

    /// Takes in the position of a worm in this arena.
    pub fn look(&mut self, worm: Worm<'_>) {
        let arena = worm.board().rules().arena();
        let indices = |worm: Worm<'_>| worm.body().filter_map(|at| arena.index(at)).collect();
        self.food = worm.board().food().and_then(|food| arena.index(food));
        self.body.iter().for_each(|&at| self.own[at] = 0);
        self.body = indices(worm);
        lay(&mut self.own, &self.body, 0);

        self.others.fill(0);
        let mut heads = Vec::new();
        for other in worm.board().worms() {
            if other.is_alive() && other.index() != worm.index() {
                let body: Vec<Index> = indices(other);
                // It may eat, and then its tail is a tick late.
                lay(&mut self.others, &body, 1);
                heads.push(body[0]);
            }
        }
        self.search(&heads, 0, |_, _, _| true, |_, _| false);
        self.threats.copy_from_slice(&self.ticks);
    }

    /// The ticks from `first`, entered on tick 1, to the food, and the points on the way.
    pub fn way_to_food(&mut self, first: Index) -> Option<Vec<Index>> {
        let food = self.food?;
        self.search(&[first], 1, |_, _, _| true, |_, at| at == food)?;
        let back = |&at: &Index| {
            let before = self.neighbours[at].into_iter().map(Index::from);
            // Of equally short ways, the one with the fewest open sides leaves the fewest gaps.
            before
                .filter(|&before| self.ticks[before] == self.ticks[at] - 1)
                .max_by_key(|&before| self.closed_sides(before))
        };
        let mut way: Vec<Index> = core::iter::successors(Some(food), back).collect();
        way.reverse();
        Some(way)
    }

    /// Whether another worm's head can be on this point on the next tick.
    pub fn is_contested(&self, at: Index) -> bool {
        self.threats[at] <= 1
    }

    /// The walls and bodies next to a point.
    pub fn closed_sides(&self, at: Index) -> usize {
        let is_closed = |&side: &Index| side == at || self.own[side].max(self.others[side]) > 0;
        self.neighbours[at].into_iter().map(Index::from).filter(is_closed).count()
    }

    /// The room that the worm has after taking `way`, and the ticks from there to where its tail
    /// has been. A `wary` worm does not count on points that another could get to first.
    pub fn room_after(&mut self, way: &[Index], wary: bool) -> (Room, u32) {
        let length = self.body.len() + usize::from(way.last().copied() == self.food);
        let moved: Vec<Index> = way.iter().rev().chain(&self.body).copied().take(length).collect();
        let now = way.len() as u32;
        self.body.iter().for_each(|&at| self.own[at] = 0);
        lay(&mut self.own, &moved, now);

        let plenty = 3 * length + 20;
        let escape = self.search(
            &moved[..1],
            now,
            |survey, at, tick| !wary || tick < survey.threats[at],
            |survey, at| at != moved[0] && survey.own[at] > 0 || survey.queue.len() > plenty,
        );

        moved.iter().for_each(|&at| self.own[at] = 0);
        lay(&mut self.own, &self.body, 0);
        match escape {
            Some(at) => (Room::Enough, self.ticks[at] - now),
            None => (Room::Only(self.queue.len()), 0),
        }
    }

    /// Searches breadth first from `starts` on tick `now`, over the points that are clear in time
    /// and `allowed`, until it comes to a goal.
    fn search(
        &mut self,
        starts: &[Index],
        now: u32,
        allowed: impl Fn(&Self, Index, u32) -> bool,
        is_goal: impl Fn(&Self, Index) -> bool,
    ) -> Option<Index> {
        self.queue.drain(..).for_each(|at| self.ticks[at] = UNREACHED);
        self.queue.extend(starts);
        starts.iter().for_each(|&at| self.ticks[at] = now);
        let mut front = 0;
        while let Some(&at) = self.queue.get(front) {
            if is_goal(self, at) {
                return Some(at);
            }
            front += 1;
            let tick = self.ticks[at] + 1;
            for next in self.neighbours[at].map(Index::from) {
                let is_clear = self.own[next].max(self.others[next]) <= tick;
                if self.ticks[next] == UNREACHED && is_clear && allowed(self, next, tick) {
                    self.ticks[next] = tick;
                    self.queue.push(next);
                }
            }
        }
        None
    }
}

/// Notes when each point of a body (head first) is clear, if it starts to move after `delay`.
fn lay(clear: &mut [u32], body: &[Index], delay: u32) {
    for (tick, &at) in (delay + 1..).zip(body.iter().rev()) {
        clear[at] = tick;
    }
}
