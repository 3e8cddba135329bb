//! The rules written out slowly and obviously, with lists and sets, to hold the engine against.

use std::collections::BTreeSet;

use nibbles_core::{Direction, Input, Obstacle, Point, Pose, Reversal, Rules, Status};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct ModelWorm {
    /// Head first.
    pub body: Vec<Point>,
    pub heading: Direction,
    pub score: u32,
    pub crash: Option<(Obstacle, Point)>,
}

pub struct Model {
    pub worms: Vec<ModelWorm>,
    pub food: Option<Point>,
    pub status: Status,
    pub winners: Vec<usize>,
    rules: Rules,
    free: BTreeSet<Point>,
    food_points: BTreeSet<Point>,
    generator: ChaCha8Rng,
}

impl Model {
    pub fn new(rules: &Rules, starts: &[Pose], seed: u64) -> Self {
        let worm = |pose: &Pose| ModelWorm {
            body: pose.body.clone(),
            heading: pose.heading,
            score: 0,
            crash: None,
        };
        let key = [seed.to_le_bytes(), [0; 8], [0; 8], [0; 8]].concat().try_into().unwrap();
        let walls: Vec<Point> = rules.arena().walls().collect();
        let mut model = Self {
            worms: starts.iter().map(worm).collect(),
            food: None,
            status: Status::Running,
            winners: Vec::new(),
            rules: rules.clone(),
            free: rules.arena().points().filter(|point| !walls.contains(point)).collect(),
            food_points: BTreeSet::new(),
            generator: ChaCha8Rng::from_seed(key),
        };
        model.food_points = model.without_dead_ends(model.reachable());
        model.place_food();
        model
    }

    pub fn step(&mut self, inputs: &[Input]) {
        for worm in self.worms.iter_mut().filter(|worm| worm.crash.is_some()) {
            worm.body.clear();
        }
        let movers = self.alive();
        for &i in &movers {
            self.worms[i].heading = self.heading_after(&self.worms[i], inputs[i]);
        }

        let before = self.worms.clone();
        let food = self.food;
        let target = |i: usize| ahead(&self.rules, before[i].body[0], before[i].heading);
        let without_tail = |i: usize| {
            let body = &before[i].body;
            if Some(target(i)) == food { &body[..] } else { &body[..body.len() - 1] }
        };
        for &i in &movers {
            let to = target(i);
            let mut others = movers.iter().filter(|&&other| other != i);
            if !self.free.contains(&to) {
                self.worms[i].crash = Some((Obstacle::Wall, to));
            } else if without_tail(i).contains(&to) {
                self.worms[i].crash = Some((Obstacle::Itself, to));
            } else if others.any(|&other| without_tail(other).contains(&to) || target(other) == to)
            {
                self.worms[i].crash = Some((Obstacle::Worm, to));
            } else {
                self.worms[i].body = [&[to], without_tail(i)].concat();
                if Some(to) == food {
                    self.worms[i].score += 1;
                    self.food = None;
                }
            }
        }

        let alive = self.alive();
        if alive.is_empty() || (alive.len() == 1 && self.worms.len() > 1) {
            self.status = Status::Over;
            if self.worms.len() > 1 {
                self.winners = self.best_of(if alive.is_empty() { movers } else { alive });
            }
        } else if self.food.is_none() {
            self.place_food();
        }
    }

    fn alive(&self) -> Vec<usize> {
        (0..self.worms.len()).filter(|&i| self.worms[i].crash.is_none()).collect()
    }

    fn best_of(&self, worms: Vec<usize>) -> Vec<usize> {
        let best = worms.iter().map(|&i| self.worms[i].score).max().unwrap();
        worms.into_iter().filter(|&i| self.worms[i].score == best).collect()
    }

    fn heading_after(&self, worm: &ModelWorm, input: Input) -> Direction {
        let (head, arena) = (worm.body[0], self.rules.arena());
        let wanted = match input {
            Input::Steer(way) => way,
            // Generated clicks are multiples of a quarter, which floats hold exactly.
            Input::Click(click) => {
                let (dx, dy) = (click.x() - f64::from(head.x), click.y() - f64::from(head.y));
                let is_outside = click.x() < f64::from(arena.min().x - 1)
                    || click.x() > f64::from(arena.max().x + 1)
                    || click.y() < f64::from(arena.min().y - 1)
                    || click.y() > f64::from(arena.max().y + 1);
                match (dx.abs() > dy.abs(), dx > 0.0, dy > 0.0) {
                    _ if is_outside || (dx, dy) == (0.0, 0.0) => worm.heading,
                    (true, true, _) => Direction::Right,
                    (true, false, _) => Direction::Left,
                    (false, _, true) => Direction::Up,
                    (false, _, false) => Direction::Down,
                }
            }
            _ => worm.heading,
        };
        let is_back =
            wanted == worm.heading.opposite() || ahead(&self.rules, head, wanted) == worm.body[1];
        if is_back && self.rules.reversal() == Reversal::Ignore { worm.heading } else { wanted }
    }

    fn neighbours(&self, point: Point) -> [Point; 4] {
        Direction::ALL.map(|way| ahead(&self.rules, point, way))
    }

    fn reachable(&self) -> BTreeSet<Point> {
        let mut reached: BTreeSet<Point> = self.worms.iter().map(|worm| worm.body[0]).collect();
        loop {
            let around = reached.iter().flat_map(|&point| self.neighbours(point));
            let new: Vec<Point> =
                around.filter(|at| self.free.contains(at) && !reached.contains(at)).collect();
            if new.is_empty() {
                return reached;
            }
            reached.extend(new);
        }
    }

    fn without_dead_ends(&self, mut points: BTreeSet<Point>) -> BTreeSet<Point> {
        while let Some(&dead_end) = points.iter().find(|&&point| {
            self.neighbours(point).iter().filter(|next| points.contains(next)).count() < 2
        }) {
            points.remove(&dead_end);
        }
        points
    }

    fn place_food(&mut self) {
        let is_covered = |at: &Point| self.alive().iter().any(|&i| self.worms[i].body.contains(at));
        let all: Vec<Point> = self.rules.arena().points().collect();
        let places: Vec<Point> = all
            .iter()
            .copied()
            .filter(|at| self.food_points.contains(at) && !is_covered(at))
            .collect();
        if places.is_empty() {
            self.status = Status::Won;
            self.winners = self.best_of(self.alive());
            return;
        }
        let tried = (0..32).map(|_| all[self.below(all.len())]).find(|at| places.contains(at));
        self.food = Some(tried.unwrap_or_else(|| places[self.below(places.len())]));
    }

    fn below(&mut self, bound: usize) -> usize {
        loop {
            let product = u64::from(self.generator.next_u32()) * bound as u64;
            if product % (1 << 32) >= (1 << 32) % bound as u64 {
                return (product >> 32) as usize;
            }
        }
    }
}

/// The point one step on, which may be a wall.
pub fn ahead(rules: &Rules, from: Point, way: Direction) -> Point {
    wrapped(rules, from.step(way))
}

pub fn wrapped(rules: &Rules, point: Point) -> Point {
    let arena = rules.arena();
    if !arena.wraps() {
        return point;
    }
    let wrap = |n: i32, min: i32, side: usize| min + (n - min).rem_euclid(side as i32);
    Point::new(
        wrap(point.x, arena.min().x, arena.width()),
        wrap(point.y, arena.min().y, arena.height()),
    )
}
