//! Writing observations: the walls are copied, and the few other things are drawn one by one.

use nibbles_core::{Arena, Board, Point, Rules, Worm};

use crate::{BatchError, Observation, Plane, frame::Frame};

pub(crate) struct Painter {
    planes: Vec<Plane>,
    /// Where each kind of plane begins in an observation that has it.
    starts: [usize; Plane::COUNT],
    /// For a window, this is where it lies when the head is on the arena's top left point.
    frame: Frame,
    follows_head: bool,
    /// The walls in strips as wide as the frame, one for each column that the frame can start at.
    /// Every view of them is then one run of bytes.
    walls: Vec<u8>,
    strip_length: usize,
}

impl Painter {
    pub(crate) fn new(rules: &Rules, observation: Observation) -> Result<Self, BatchError> {
        let arena = rules.arena();
        let (width, height) = (arena.width() as i32, arena.height() as i32);
        let corner = Point::new(arena.min().x, arena.max().y);
        let (frame, strips, rows) = match observation {
            Observation::Planes => {
                (Frame { top_left: corner, width, height, period: None }, 1, height)
            }
            Observation::Window(radius @ 1..=Observation::MAX_RADIUS) => {
                let (radius, side) = (radius as i32, 2 * radius as i32 + 1);
                let top_left = Point::new(corner.x - radius, corner.y + radius);
                let period = arena.wraps().then_some((width, height));
                (Frame { top_left, width: side, height: side, period }, width, height + 2 * radius)
            }
            Observation::Window(radius) => return Err(BatchError::Radius(radius)),
        };
        let (planes, mut starts) = (Plane::for_rules(rules), [0; Plane::COUNT]);
        for (place, &plane) in planes.iter().enumerate() {
            starts[plane as usize] = place * (frame.width * frame.height) as usize;
        }
        Ok(Self {
            planes,
            starts,
            frame,
            follows_head: observation != Observation::Planes,
            walls: (0..strips).flat_map(|column| strip(arena, frame, column, rows)).collect(),
            strip_length: (rows * frame.width) as usize,
        })
    }

    pub(crate) fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.planes.len(), self.frame.height as usize, self.frame.width as usize]
    }

    /// Writes what the first worm sees.
    #[inline]
    pub(crate) fn paint(&self, board: &Board, out: &mut [u8]) {
        let (learner, arena) = (board.first_worm(), board.rules().arena());
        let (column, row) = match learner.head() {
            head if self.follows_head => (head.x - arena.min().x, arena.max().y - head.y),
            _ => (0, 0),
        };
        let Frame { top_left, width, height, .. } = self.frame;
        let top_left = Point::new(top_left.x + column, top_left.y - row);
        let frame = Frame { top_left, ..self.frame };

        let (walls, rest) = out.split_at_mut((width * height) as usize);
        let first_wall = column as usize * self.strip_length + (row * width) as usize;
        walls.copy_from_slice(&self.walls[first_wall..][..walls.len()]);
        rest.fill(0);

        self.paint_worm(learner, Plane::Body, frame, out);
        for food in board.foods() {
            frame.put_or_hint(self.plane(Plane::Food, out), food, 255);
        }
        if self.planes.last() != Some(&Plane::Food) {
            self.paint_extras(board, frame, out);
        }
    }

    #[inline(always)]
    fn plane<'a>(&self, plane: Plane, out: &'a mut [u8]) -> &'a mut [u8] {
        &mut out[self.starts[plane as usize]..]
    }

    #[inline(always)]
    fn paint_worm(&self, worm: Worm<'_>, plane: Plane, frame: Frame, out: &mut [u8]) {
        let (plane, length) = (self.plane(plane, out), worm.length() as u32);
        for (at, from_head) in worm.body().zip(0..) {
            frame.put(plane, at, 255 - (255 * from_head / length) as u8);
        }
        frame.put(self.plane(Plane::Heading, out), worm.head(), 63 + 64 * worm.heading() as u8);
    }

    /// The planes that the classic game does not have.
    fn paint_extras(&self, board: &Board, frame: Frame, out: &mut [u8]) {
        let rules = board.rules();
        for worm in board.worms().filter(|worm| worm.index() == 0 || worm.is_alive()) {
            if worm.index() > 0 {
                self.paint_worm(worm, Plane::Opponents, frame, out);
            }
            if rules.growth() > 1 {
                let owed = worm.growing().min(255) as u8;
                frame.put(self.plane(Plane::Growing, out), worm.head(), owed);
            }
            if let Some(goal) = rules.goal() {
                let share = (255 * worm.eaten()).div_ceil(goal) as u8;
                frame.put(self.plane(Plane::Goal, out), worm.head(), share);
            }
        }
        if let Some(bonus) = board.bonus() {
            let value = 127 + (128 * bonus.ticks_left).div_ceil(bonus.lifetime) as u8;
            frame.put_or_hint(self.plane(Plane::Bonus, out), bonus.at, value);
        }
        for (pair, number) in rules.arena().portals().zip(0..) {
            for at in pair {
                frame.put(self.plane(Plane::Portals, out), at, 255 - 28 * number);
            }
        }
    }
}

/// The walls that a frame passes over if it is moved right to this column, and then down.
fn strip(arena: &Arena, frame: Frame, column: i32, rows: i32) -> Vec<u8> {
    let top_left = Point::new(frame.top_left.x + column, frame.top_left.y);
    let frame = Frame { top_left, height: rows, ..frame };
    let mut strip = vec![255; (rows * frame.width) as usize];
    for at in arena.points().filter(|&at| arena.is_free(at)).chain(arena.portals().flatten()) {
        frame.put(&mut strip, at, 0);
    }
    strip
}
