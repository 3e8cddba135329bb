//! One tick: the rules of moving, eating and crashing.

use super::{
    Board,
    grid::{Slot, byte},
    state::Blocker,
};
use crate::{Crash, Direction, Event, Input, Obstacle, Status, StepError, Tick, limits::MAX_WORMS};

type Events = [Option<Event>; MAX_WORMS];

impl Board {
    /// Plays one tick, steering the first worm. Any others carry on.
    ///
    /// After a worm eats there is no food until [`place_food`](Self::place_food) is called, and
    /// the board can be stepped without any.
    ///
    /// # Errors
    ///
    /// If the game has ended.
    #[inline(always)]
    pub fn step(&mut self, input: impl Into<Input>) -> Result<Tick, StepError> {
        self.step_all(&[input.into()])
    }

    /// Plays one tick, with an input for each worm in order. A worm with no input carries on, and
    /// the input of a crashed one is ignored.
    ///
    /// # Errors
    ///
    /// If the game has ended, or there are more inputs than worms.
    #[inline(always)]
    pub fn step_all<I: Into<Input> + Copy>(&mut self, inputs: &[I]) -> Result<Tick, StepError> {
        if self.is_finished() {
            return Err(StepError::Finished);
        }
        // There is always one worm, and saying so spares `step` this test.
        if inputs.len() > self.rules.worms().max(1) {
            return Err(StepError::TooManyInputs);
        }
        let input = |worm: usize| inputs.get(worm).map_or(Input::Nothing, |&input| input.into());
        self.state.pieces.ticks += 1;
        let events = if self.rules.worms() == 1 {
            [Some(self.move_alone(input(0))), None, None, None]
        } else {
            self.move_together(core::array::from_fn(input))
        };
        Ok(Tick { events, new_food: None, status: self.status() })
    }

    /// [`move_together`](Self::move_together) for one worm, which has nobody to wait for. That
    /// saves about a sixth of its time.
    #[inline(always)]
    fn move_alone(&mut self, input: Input) -> Event {
        let (way, to) = self.steer(0, input);
        let (grid, pieces) = (&mut self.state.grid[..], &mut self.state.pieces);
        let (ends, geometry) = (&mut pieces.worms[0], &self.rules.blueprint.geometry);
        let occupant = byte::occupant(grid[to.index()]);
        if to == pieces.food {
            let event = self.eat(0, way, to);
            self.win_if_full();
            event
        } else if occupant == byte::NOBODY || to == ends.tail {
            let vacated = ends.advance_tail(grid, geometry);
            ends.advance_head(grid, 0, way, to);
            Event::Moved { head: to.point(), vacated: vacated.point() }
        } else {
            pieces.status = Status::Over;
            let obstacle = if occupant == byte::WALL { Obstacle::Wall } else { Obstacle::Itself };
            self.crash(0, obstacle, to)
        }
    }

    /// All tails leave, then all heads move at once, so no worm gains from its number.
    fn move_together(&mut self, inputs: [Input; MAX_WORMS]) -> Events {
        let movers = self.state.pieces.present;
        self.state.pieces.reported = movers;
        let before = self.state.pieces.worms;
        let food = self.state.pieces.food;

        let mut targets = [Slot::NOWHERE; MAX_WORMS];
        for worm in movers.iter() {
            targets[worm] = self.steer(worm, inputs[worm]).1;
            if targets[worm] != food {
                let ends = &mut self.state.pieces.worms[worm];
                ends.advance_tail(&mut self.state.grid, &self.rules.blueprint.geometry);
            }
        }

        let mut hits = [None; MAX_WORMS];
        for worm in movers.iter() {
            let meets = movers.iter().any(|other| other != worm && targets[other] == targets[worm]);
            hits[worm] = match self.state.blocker(targets[worm]) {
                Some(Blocker::Wall) => Some(Obstacle::Wall),
                Some(Blocker::Worm(owner)) if owner == worm => Some(Obstacle::Itself),
                Some(Blocker::Worm(_)) => Some(Obstacle::Worm),
                None => meets.then_some(Obstacle::Worm),
            };
        }

        let mut events = [None; MAX_WORMS];
        for worm in movers.iter() {
            let (way, to) = (self.view(worm).heading(), targets[worm]);
            events[worm] = Some(match hits[worm] {
                Some(obstacle) => {
                    self.state.pieces.worms[worm].tail = before[worm].tail;
                    self.state.pieces.present.remove(worm);
                    self.crash(worm, obstacle, to)
                }
                None if to == food => self.eat(worm, way, to),
                None => {
                    self.state.pieces.worms[worm].advance_head(&mut self.state.grid, worm, way, to);
                    let [head, vacated] = [to, before[worm].tail].map(Slot::point);
                    Event::Moved { head, vacated }
                }
            });
        }

        if self.state.pieces.present.len() <= 1 {
            self.state.pieces.status = Status::Over;
        } else if self.state.pieces.food != food {
            self.win_if_full();
        }
        events
    }

    /// Turns the worm as the input asks, and gives its heading and the slot that this leads to.
    #[inline(always)]
    fn steer(&mut self, worm: usize, input: Input) -> (Direction, Slot) {
        let wanted = self.view(worm).wanted(input);
        let (ends, blueprint) = (&mut self.state.pieces.worms[worm], &self.rules.blueprint);
        let wanted = wanted.unwrap_or(ends.course.heading());
        let (course, stride) = blueprint.steering.steer(ends.course, wanted, self.rules.reversal());
        ends.course = course;
        (course.heading(), blueprint.geometry.step_by(ends.head, course.heading(), stride))
    }

    #[inline]
    fn eat(&mut self, worm: usize, way: Direction, to: Slot) -> Event {
        self.state.pieces.worms[worm].advance_head(&mut self.state.grid, worm, way, to);
        self.state.pieces.worms[worm].length += 1;
        self.state.pieces.food = Slot::NOWHERE;
        Event::Ate { head: to.point() }
    }

    #[inline]
    fn crash(&mut self, worm: usize, obstacle: Obstacle, at: Slot) -> Event {
        self.state.pieces.worms[worm].hit = Some(obstacle);
        Event::Crashed(Crash { obstacle, at: at.point() })
    }

    pub(super) fn win_if_full(&mut self) {
        let pieces = &self.state.pieces;
        let covered: u32 = pieces.present.iter().map(|worm| pieces.worms[worm].length).sum();
        // Looking for a place is slow, and there must be one while the worms are this short.
        let may_be_full = covered as usize >= self.rules.blueprint.food_point_count;
        if may_be_full && self.food_places().next().is_none() {
            self.state.pieces.status = Status::Won;
        }
    }
}
