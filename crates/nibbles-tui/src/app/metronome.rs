//! When the next tick is due.

use std::time::{Duration, Instant};

use crate::{speed::Speed, text::grouped};

/// A tick that is later than this was stalled, and the time is written off rather than made up.
const FORGIVEN: Duration = Duration::from_millis(25);
/// Shorter steps than this would make a buzz of the sounds.
const SHORTEST_AUDIBLE: Duration = Duration::from_millis(10);
const SHORTEST: Duration = Duration::from_micros(2);

/// Keeps absolute deadlines, so that small delays do not add up.
pub struct Metronome {
    speed: Speed,
    /// How many times the speed has been doubled for watching. It is negative in slow motion.
    doublings: i32,
    next: Instant,
}

impl Metronome {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, doublings: 0, next: now + speed.step() }
    }

    fn step(&self) -> Duration {
        self.speed.step().div_f64(2_f64.powi(self.doublings))
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    /// Makes the next tick due one step from now.
    pub fn start(&mut self, now: Instant) {
        self.next = now + self.step();
    }

    /// Notes that the tick that was due has been played.
    pub fn beat(&mut self, now: Instant) {
        self.next = if now > self.next + FORGIVEN { now } else { self.next } + self.step();
    }

    pub fn faster(&mut self, now: Instant) {
        self.doublings += i32::from(self.step() >= 2 * SHORTEST);
        self.next = self.next.min(now + self.step());
    }

    pub fn slower(&mut self) {
        self.doublings -= i32::from(self.step() <= Duration::from_millis(500));
    }

    pub fn reset_speed(&mut self) {
        self.doublings = 0;
    }

    pub fn is_audible(&self) -> bool {
        self.step() >= SHORTEST_AUDIBLE
    }

    /// Such as `0.25 s` or `0.25 s, x16`.
    pub fn label(&self) -> String {
        match self.doublings {
            0 => format!("{} s", self.speed),
            faster @ 1.. => format!("{} s, x{}", self.speed, grouped(1 << faster)),
            slower => format!("{} s, x1/{}", self.speed, 1 << -slower),
        }
    }
}
