//! When the next tick is due.

use core::time::Duration;

use crate::Pace;

/// A tick that is later than this restarts the beat from now, instead of catching up.
const FORGIVEN: Duration = Duration::from_millis(25);
/// Shorter steps than this would make a buzz of the sounds.
const SHORTEST_AUDIBLE: Duration = Duration::from_millis(10);
const SHORTEST: Duration = Duration::from_micros(2);
const LONGEST: Duration = Duration::from_secs(1);

/// Keeps absolute deadlines, so that small delays do not add up.
#[derive(Clone, Debug)]
pub(crate) struct Metronome {
    pace: Pace,
    /// How many times the speed has been doubled for watching. It is negative in slow motion.
    doublings: i32,
    next: Duration,
}

impl Metronome {
    pub fn new(pace: Pace, now: Duration) -> Self {
        Self { pace, doublings: 0, next: now.saturating_add(pace.step()) }
    }

    pub fn step(&self) -> Duration {
        let factor = 1 << self.doublings.unsigned_abs();
        if self.doublings < 0 { self.pace.step() * factor } else { self.pace.step() / factor }
    }

    pub fn next(&self) -> Duration {
        self.next
    }

    pub fn doublings(&self) -> i32 {
        self.doublings
    }

    /// Moves the next tick to one new step after the last deadline.
    pub fn set_pace(&mut self, pace: Pace) {
        let last = self.next.saturating_sub(self.step());
        self.pace = pace;
        self.start(last);
    }

    /// Makes the next tick due one step from now.
    pub fn start(&mut self, now: Duration) {
        self.next = now.saturating_add(self.step());
    }

    /// Notes that the tick that was due has been played.
    pub fn beat(&mut self, now: Duration) {
        self.start(if now.saturating_sub(self.next) > FORGIVEN { now } else { self.next });
    }

    pub fn faster(&mut self, now: Duration) {
        self.doublings += i32::from(self.step() / 2 >= SHORTEST);
        self.next = self.next.min(now.saturating_add(self.step()));
    }

    pub fn slower(&mut self) {
        self.doublings -= i32::from(self.step() * 2 <= LONGEST);
    }

    pub fn reset_speed(&mut self) {
        self.doublings = 0;
    }

    pub fn is_audible(&self) -> bool {
        self.step() >= SHORTEST_AUDIBLE
    }
}
