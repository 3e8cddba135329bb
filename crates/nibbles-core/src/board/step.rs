//! One tick: its parts, and two quick ways through it. `together` has every rule.

use super::{Board, grid::Slot, state::Blocker, steering::Course};
use crate::{Crash, Direction, Event, Input, Status, StepError, Tick, tick::Fallen};

impl Board {
    /// Plays one tick, steering the first worm. Any others carry on.
    ///
    /// A piece that is eaten is not replaced until [`place_food`](Self::place_food) is called, and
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
        self.step_fed(inputs, |_| Fallen::default())
    }

    /// Plays one tick, which ends with `feed` if a worm ate.
    #[inline(always)]
    pub(crate) fn step_fed<I: Into<Input> + Copy>(
        &mut self,
        inputs: &[I],
        feed: impl FnOnce(&mut Self) -> Fallen,
    ) -> Result<Tick, StepError> {
        if self.is_finished() {
            return Err(StepError::Finished);
        }
        // `max(1)` changes nothing, but lets the compiler drop this test for a single input.
        if inputs.len() > self.rules.worms().max(1) {
            return Err(StepError::TooManyInputs);
        }
        self.state.progress.ticks += 1;
        let wanted = |worm: usize| self.view(worm).wanted((*inputs.get(worm)?).into());
        if self.rules.blueprint.is_simple {
            let event = self.move_alone(wanted(0));
            let fallen = if let Event::Ate { .. } = event { feed(self) } else { Fallen::default() };
            let events = [Some(event), None, None, None];
            return Ok(Tick { events, fallen, bonus_gone: None, status: self.status() });
        }
        let wanted = core::array::from_fn(wanted);
        if let Some([first, second]) = self.glide_pair([wanted[0], wanted[1]]) {
            return Ok(Tick { events: [Some(first), Some(second), None, None], ..Tick::EMPTY });
        }
        let mut tick = self.move_together(wanted);
        // If a piece has already replaced the bonus, it took the last place, so nothing can fall.
        if tick.ate() && tick.new_food().is_none() {
            tick.fallen = feed(self);
        }
        Ok(tick)
    }

    /// [`move_together`](Self::move_together) for one worm, which has nobody to wait for and owes
    /// no length. That saves about a sixth of its time.
    #[inline(always)]
    fn move_alone(&mut self, wanted: Option<Direction>) -> Event {
        let (course, to) = self.steered(0, wanted);
        self.state.worms[0].course = course;
        if self.state.is_bare(to) || to == self.state.worms[0].tail {
            self.glide(0, course, to)
        } else if let Some(blocker) = self.state.blocker(to) {
            self.state.progress.status = Status::Over;
            self.crash(0, blocker, to)
        } else {
            let event = self.grow(0, to);
            self.settle();
            event
        }
    }

    /// Plays the commonest tick of a duel, in which both worms just move, in half the time. It
    /// leaves any other tick alone.
    #[inline(always)]
    fn glide_pair(&mut self, wanted: [Option<Direction>; 2]) -> Option<[Event; 2]> {
        let owed = self.state.worms[0].growing | self.state.worms[1].growing;
        if self.rules.worms() != 2 || self.rules.has_bonus() || owed > 0 {
            return None;
        }
        let (first, second) = (self.steered(0, wanted[0]), self.steered(1, wanted[1]));
        if !self.state.is_bare(first.1) || !self.state.is_bare(second.1) || first.1 == second.1 {
            return None;
        }
        Some([self.glide(0, first.0, first.1), self.glide(1, second.0, second.1)])
    }

    /// The course that a worm takes if it wants this, and the slot that it leads to.
    #[inline(always)]
    pub(super) fn steered(&self, worm: usize, wanted: Option<Direction>) -> (Course, Slot) {
        let (ends, blueprint) = (&self.state.worms[worm], &self.rules.blueprint);
        let wanted = wanted.unwrap_or(ends.course.heading());
        let (course, stride) = blueprint.steering.steer(ends.course, wanted, self.rules.reversal());
        (course, blueprint.geometry.step_by(ends.head, course.heading(), stride))
    }

    /// Moves both ends of a worm.
    #[inline(always)]
    fn glide(&mut self, worm: usize, course: Course, to: Slot) -> Event {
        let (grid, ends) = (&mut self.state.grid[..], &mut self.state.worms[worm]);
        ends.course = course;
        let vacated = ends.advance_tail(grid, &self.rules.blueprint.geometry);
        ends.advance_head(grid, worm, course.heading(), to);
        Event::Moved { head: to.point(), vacated: vacated.point() }
    }

    /// Moves the head of a worm whose tail stays put, because it eats or owes some length.
    #[inline(always)]
    pub(super) fn grow(&mut self, worm: usize, to: Slot) -> Event {
        let (eats, head) = (self.state.has_food(to), to.point());
        let ends = &mut self.state.worms[worm];
        if eats {
            ends.growing += self.rules.growth();
            self.state.foods.remove(to);
        }
        ends.advance_head(&mut self.state.grid, worm, ends.course.heading(), to);
        ends.growing -= 1;
        ends.length += 1;
        if eats { Event::Ate { head } } else { Event::Grew { head } }
    }

    #[inline]
    pub(super) fn crash(&mut self, worm: usize, blocker: Blocker, at: Slot) -> Event {
        self.state.worms[worm].hit = Some(blocker);
        Event::Crashed(Crash { obstacle: blocker.to(worm), at: at.point() })
    }
}
