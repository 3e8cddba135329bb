//! The rules written out slowly and obviously, with lists and sets, to hold the engine against.

use std::collections::BTreeSet;

use nibbles_core::{Direction, Input, Obstacle, Point, Pose, Reversal, Rules, Status};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::geography::{ahead, food_points, free_points};

#[derive(Clone, Debug, PartialEq)]
pub struct ModelWorm {
    /// Head first.
    pub body: Vec<Point>,
    pub heading: Direction,
    pub score: u32,
    pub eaten: u32,
    pub growing: u32,
    pub crash: Option<(Obstacle, Point)>,
}

pub struct Model {
    pub worms: Vec<ModelWorm>,
    /// Oldest first.
    pub foods: Vec<Point>,
    /// Its point, and the ticks that it has left.
    pub bonus: Option<(Point, u32)>,
    pub status: Status,
    pub winners: Vec<usize>,
    /// The direction from each worm's head to its neck.
    necks: Vec<Direction>,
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
            eaten: 0,
            growing: 0,
            crash: None,
        };
        let key = [seed.to_le_bytes(), [0; 8], [0; 8], [0; 8]].concat().try_into().unwrap();
        let neck = |pose: &Pose| {
            Direction::ALL.into_iter().find(|&way| pose.body[0].step(way) == pose.body[1]).unwrap()
        };
        let mut model = Self {
            worms: starts.iter().map(worm).collect(),
            foods: Vec::new(),
            bonus: None,
            necks: starts.iter().map(neck).collect(),
            status: Status::Running,
            winners: Vec::new(),
            rules: rules.clone(),
            free: free_points(rules),
            food_points: food_points(rules, starts.iter().map(|pose| pose.body[0])),
            generator: ChaCha8Rng::from_seed(key),
        };
        model.place_food();
        model
    }

    pub fn step(&mut self, inputs: &[Input]) {
        for worm in self.worms.iter_mut().filter(|worm| worm.crash.is_some()) {
            worm.body.clear();
        }
        let movers = self.alive();
        for &i in &movers {
            self.worms[i].heading = self.heading_after(i, inputs[i]);
            self.necks[i] = self.worms[i].heading.opposite();
        }

        let before = self.worms.clone();
        let foods = self.foods.clone();
        let lifetime = self.bonus_lifetime();
        let target = |i: usize| ahead(&self.rules, before[i].body[0], before[i].heading);
        let without_tail = |i: usize| {
            let body = &before[i].body;
            let stays = foods.contains(&target(i)) || before[i].growing > 0;
            if stays { &body[..] } else { &body[..body.len() - 1] }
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
                let worm = &mut self.worms[i];
                worm.body = [&[to], without_tail(i)].concat();
                if foods.contains(&to) {
                    (worm.score, worm.eaten) = (worm.score + 1, worm.eaten + 1);
                    worm.growing += self.rules.growth();
                    self.foods.retain(|&food| food != to);
                }
                worm.growing = worm.growing.saturating_sub(1);
                if let Some((_, left)) = self.bonus.take_if(|bonus| bonus.0 == to) {
                    worm.score += (5.0 * f64::from(left) / f64::from(lifetime)).ceil() as u32;
                }
            }
        }
        self.bonus = self.bonus.filter(|&(_, left)| left > 1).map(|(at, left)| (at, left - 1));

        let total = |worms: &[ModelWorm]| worms.iter().map(|worm| worm.eaten).sum::<u32>();
        let (eaten_before, eaten) = (total(&before), total(&self.worms));
        let (alive, mut at_goal) = (self.alive(), self.alive());
        at_goal.retain(|&i| Some(self.worms[i].eaten) == self.rules.goal());
        if !at_goal.is_empty() {
            (self.status, self.winners) = (Status::Won, self.best_of(at_goal));
        } else if alive.is_empty() || (alive.len() == 1 && self.worms.len() > 1) {
            self.status = Status::Over;
            if self.worms.len() > 1 {
                self.winners = self.best_of(if alive.is_empty() { movers } else { alive });
            }
        } else if eaten > eaten_before {
            self.place_food();
            if self.rules.has_bonus() && eaten / 5 > eaten_before / 5 && self.bonus.is_none() {
                self.bonus = self.choose_place().map(|at| (at, lifetime));
            }
        }
    }

    fn bonus_lifetime(&self) -> u32 {
        (self.rules.arena().width() + self.rules.arena().height()) as u32
    }

    fn alive(&self) -> Vec<usize> {
        (0..self.worms.len()).filter(|&i| self.worms[i].crash.is_none()).collect()
    }

    fn best_of(&self, worms: Vec<usize>) -> Vec<usize> {
        let best = worms.iter().map(|&i| self.worms[i].score).max().unwrap();
        worms.into_iter().filter(|&i| self.worms[i].score == best).collect()
    }

    fn heading_after(&self, i: usize, input: Input) -> Direction {
        let worm = &self.worms[i];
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
        let is_back = wanted == worm.heading.opposite() || wanted == self.necks[i];
        if is_back && self.rules.reversal() == Reversal::Ignore { worm.heading } else { wanted }
    }

    fn place_food(&mut self) {
        while self.foods.len() < self.rules.foods()
            && let Some(at) = self.choose_place()
        {
            self.foods.push(at);
        }
        if self.foods.is_empty() {
            match self.bonus.take() {
                Some((at, _)) => self.foods.push(at),
                None => (self.status, self.winners) = (Status::Won, self.best_of(self.alive())),
            }
        }
    }

    fn choose_place(&mut self) -> Option<Point> {
        let bodies = self.alive().into_iter().flat_map(|i| self.worms[i].body.clone());
        let taken: BTreeSet<Point> =
            bodies.chain(self.foods.clone()).chain(self.bonus.map(|bonus| bonus.0)).collect();
        let all: Vec<Point> = self.rules.arena().points().collect();
        let mut places = all.clone();
        places.retain(|at| self.food_points.contains(at) && !taken.contains(at));
        if places.is_empty() {
            return None;
        }
        let tried = (0..32).map(|_| all[self.below(all.len())]).find(|at| places.contains(at));
        Some(tried.unwrap_or_else(|| places[self.below(places.len())]))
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
