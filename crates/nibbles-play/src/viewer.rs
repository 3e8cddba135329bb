//! Watching a stored game in real time.

use alloc::vec::Vec;
use core::time::Duration;

use nibbles_core::{Game, Playback};

use crate::{Cue, Event, Save, Setup, metronome::Metronome};

/// Plays a stored game at the pace at which it was played. It takes the time as a
/// [`Session`](crate::Session) does.
///
/// ```
/// use std::time::Duration;
/// use nibbles_core::{Direction, Recorder, Rules};
/// use nibbles_play::{Pace, Save, Viewer};
///
/// let mut recorder = Recorder::new(&Rules::classic(), 7);
/// while recorder.step(Direction::Up).is_ok() {}
///
/// let save = Save::of_replay(recorder.into_replay(), Pace::default());
/// let mut viewer = Viewer::new(save, Duration::ZERO);
/// while let Some(deadline) = viewer.deadline() {
///     viewer.advance(deadline);
/// }
/// assert!(viewer.game().is_finished());
/// ```
#[derive(Clone, Debug)]
pub struct Viewer {
    setup: Setup,
    playback: Playback,
    metronome: Metronome,
    is_playing: bool,
    events: Vec<Event>,
}

impl Viewer {
    /// Starts to play from the first tick.
    pub fn new(Save { setup, replay, .. }: Save, now: Duration) -> Self {
        let (metronome, is_playing) = (Metronome::new(setup.pace(), now), replay.ticks() > 0);
        Self { setup, playback: Playback::new(replay), metronome, is_playing, events: Vec::new() }
    }

    /// What was chosen for the game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game at the tick on show.
    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    /// The game at its last tick.
    pub fn end(&self) -> &Game {
        self.playback.replay().end()
    }

    /// When the next tick is due. It is `None` in a pause and at the end.
    pub fn deadline(&self) -> Option<Duration> {
        self.is_playing.then(|| self.metronome.next())
    }

    /// Shows the next tick, if it is due.
    pub fn advance(&mut self, now: Duration) {
        if self.deadline().is_some_and(|deadline| deadline <= now)
            && let Some(tick) = self.playback.step()
        {
            self.metronome.beat(now);
            self.metronome.set_pace(self.setup.pace_on(self.playback.game().board()));
            self.is_playing = !self.is_at_end();
            let cue = Cue::of(&tick, self.game().board(), self.setup.people());
            self.events.push(Event::Ticked(tick));
            self.events.extend(
                cue.filter(|_| self.metronome.is_audible() || !self.is_playing).map(Event::Cue),
            );
        }
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        core::mem::take(&mut self.events)
    }

    /// Plays on, or from the start if it is at the end.
    pub fn play(&mut self, now: Duration) {
        self.is_playing = true;
        self.seek(if self.is_at_end() { 0 } else { self.game().board().ticks() }, now);
    }

    /// Stays on this tick.
    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Jumps to this tick, or to the end if there are fewer.
    pub fn seek(&mut self, tick: u64, now: Duration) {
        self.playback.seek(tick);
        self.metronome.start(now);
        self.is_playing &= !self.is_at_end();
    }

    /// Doubles the speed.
    pub fn faster(&mut self, now: Duration) {
        self.metronome.faster(now);
    }

    /// Halves the speed, down to a step a second.
    pub fn slower(&mut self) {
        self.metronome.slower();
    }

    /// How many times the speed has been doubled. It is negative in slow motion.
    pub fn doublings(&self) -> i32 {
        self.metronome.doublings()
    }

    fn is_at_end(&self) -> bool {
        self.game().board().ticks() == self.playback.replay().ticks()
    }
}
