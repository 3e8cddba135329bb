//! The brief effects that are running, and the frame that each has reached.

use std::time::Duration;

use nibbles_core::{BonusEvent, Event, Tick};
use nibbles_play::Cue;

use super::Context;
use crate::draw::{Mark, Moment};

const FRAME: Duration = Duration::from_millis(80);

/// Each with its frame, and when that ends.
#[derive(Default)]
pub struct Moments(Vec<(Moment, u32, Duration)>);

impl Moments {
    pub fn begin(&mut self, moment: Moment, now: Duration) {
        // At high speed only the last meal is shown.
        let is_meal = |moment: &Moment| matches!(moment, Moment::Meal(_));
        self.0.retain(|(earlier, ..)| !(is_meal(earlier) && is_meal(&moment)));
        self.0.push((moment, 0, now + FRAME));
    }

    /// Gives an event its sound and its effect.
    pub fn react(&mut self, event: &nibbles_play::Event, context: &mut Context) {
        match *event {
            nibbles_play::Event::Ticked(tick) => self.note(&tick, context.now),
            nibbles_play::Event::Cue(cue) => {
                context.sound(cue);
                if cue == Cue::Win {
                    self.begin(Moment::Win, context.now);
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, tick: &Tick, now: Duration) {
        for (_, event) in tick.events() {
            match event {
                Event::Ate { head, .. } => self.begin(Moment::Meal(head), now),
                Event::Crashed(crash) => self.begin(Moment::Crash(crash.at), now),
                _ => {}
            }
        }
        for event in tick.bonus_events() {
            if let BonusEvent::Taken { at, .. } = event {
                self.begin(Moment::Meal(at), now);
            }
        }
    }

    pub fn advance(&mut self, now: Duration) {
        for (_, frame, until) in self.0.iter_mut().filter(|(.., until)| *until <= now) {
            (*frame, *until) = (*frame + 1, now + FRAME);
        }
        self.0.retain(|&(moment, frame, _)| frame < moment.frames());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.0.iter().map(|&(moment, frame, _)| Mark::Effect(moment, frame))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.0.iter().map(|&(.., until)| until).min()
    }
}
