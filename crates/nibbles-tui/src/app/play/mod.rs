//! A game in real time: the countdown, pausing, steering, saving and rematches.

mod view;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use nibbles_core::{Aim, Click, Input, Recorder, Worm};
use ratatui::layout::Size;

use super::{Context, Screen, Viewer, metronome::Metronome, story};
use crate::{
    draw::{Canvas, Mark, needed_size},
    keys::Command,
    round::{RECORDING_STOPPED, Round},
    setup::Setup,
    sound::{Cue, WARNING_DISTANCE},
    storage::{Filed, Job, Keep, Save},
};

const COUNTDOWN_BEAT: Duration = Duration::from_millis(800);
const MARK_TIME: Duration = Duration::from_millis(400);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// For this long after the end, a click is taken to be a late attempt to steer.
const LATE_CLICK_TIME: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The number on show, and when it changes. The first steer cuts it short.
    Countdown(u8, Instant),
    /// A moment's warning before the game moves again.
    Ready(Instant),
    Running,
    Paused,
    Ended(Instant),
}

pub struct Play {
    round: Round,
    /// The seed of every rematch, if the player chose one.
    chosen_seed: Option<u64>,
    tally: Vec<u32>,
    phase: Phase,
    metronome: Metronome,
    /// The last click, and when it fades.
    click: Option<(Mark, Instant)>,
    shows_path: bool,
    file_name: String,
    resumed_from: Option<PathBuf>,
    next_save: Instant,
}

impl Play {
    pub fn new(setup: Setup, chosen_seed: Option<u64>, context: &Context) -> Self {
        let recorder =
            Recorder::new(&setup.rules, chosen_seed.unwrap_or_else(context.preferences.fresh_seed));
        Self { chosen_seed, ..Self::of(Round::new(setup, recorder, false), context) }
    }

    pub fn resume(Filed { path, save }: Filed, context: &Context) -> Self {
        let mut round = Round::new(save.setup, Recorder::resume(save.replay), save.was_assisted);
        if let Some(worm) = first_person(&round).filter(|_| save.is_handed_over) {
            round.toggle_pilot(worm);
        }
        Self {
            phase: Phase::Paused,
            tally: save.tally,
            resumed_from: Some(path),
            ..Self::of(round, context)
        }
    }

    fn of(round: Round, context: &Context) -> Self {
        Self {
            chosen_seed: None,
            tally: vec![0; round.setup().seats.len()],
            phase: Phase::Countdown(3, context.now + COUNTDOWN_BEAT),
            metronome: Metronome::new(round.setup().speed, context.now),
            click: None,
            shows_path: false,
            file_name: format!("{}-{:08x}", round.seed(), rand::random::<u32>()),
            resumed_from: None,
            next_save: context.now + SAVE_INTERVAL,
            round,
        }
    }

    /// The worm that can be handed to a pilot: the first person's, while it lives.
    fn own_worm(&self) -> Option<usize> {
        let is_alive = |&worm: &usize| self.round.board().worm(worm).is_some_and(Worm::is_alive);
        first_person(&self.round).filter(is_alive)
    }

    fn is_handed_over(&self) -> bool {
        self.own_worm().is_some_and(|worm| self.round.pilot(worm).is_some())
    }

    /// Whether nobody is steering, so that the speed may change.
    fn is_being_watched(&self) -> bool {
        self.round.steered().next().is_none()
    }

    /// Each worm that a person is steering toward a near wall, with the steps to it.
    fn in_danger(&self) -> impl Iterator<Item = (Worm<'_>, usize)> {
        let near = |worm: Worm<'_>| worm.wall_distance().filter(|&steps| steps <= WARNING_DISTANCE);
        self.round.steered().filter_map(move |worm| Some((worm, near(worm)?)))
    }

    fn nearest_wall(&self) -> Option<usize> {
        self.in_danger().map(|(_, steps)| steps).min()
    }

    fn as_save(&self) -> Save {
        Save {
            time: Duration::ZERO,
            setup: self.round.setup().clone(),
            was_assisted: self.round.was_assisted(),
            is_handed_over: self.is_handed_over(),
            tally: self.tally.clone(),
            replay: self.round.replay().clone(),
        }
    }

    fn save(&mut self, context: &mut Context) {
        let keep = Keep {
            name: self.file_name.clone(),
            save: self.as_save(),
            resumed_from: self.resumed_from.clone(),
        };
        context.store(Job::Keep(Box::new(keep)));
        self.next_save = context.now + SAVE_INTERVAL;
    }

    fn tick(&mut self, context: &mut Context) {
        let Some(tick) = self.round.tick() else { return };
        let warning = || self.nearest_wall().map(Cue::Wall);
        let is_finished = self.round.board().is_finished();
        if let Some(cue) =
            story::cue(&tick, self.round.board(), self.round.setup()).or_else(warning)
            && (self.metronome.is_audible() || is_finished)
        {
            context.sound(cue);
        }
        if self.round.recording_just_stopped() {
            context.notify(RECORDING_STOPPED);
        }
        if is_finished {
            self.finish(context);
        } else if context.now >= self.next_save {
            self.save(context);
        }
    }

    fn finish(&mut self, context: &mut Context) {
        if let [winner] = self.round.board().winners().collect::<Vec<_>>()[..] {
            self.tally[winner] = self.tally[winner].saturating_add(1);
        }
        (self.phase, self.click) = (Phase::Ended(context.now), None);
        self.save(context);
        context.store(Job::ReadLibrary);
    }

    /// Steers for the person with these keys. With fewer people, the spare keys are the first's.
    fn steer(&mut self, player: usize, input: Input, context: &mut Context) -> Aim {
        let worm = self.round.setup().people().nth(player).or(first_person(&self.round));
        let Some(worm) = worm.filter(|_| !matches!(self.phase, Phase::Ended(_))) else {
            return Aim::Nowhere;
        };
        if self.round.pilot(worm).is_some() {
            let key = context.preferences.keys.label(Command::Pilot);
            context.notify(&format!("The pilot is steering. {key} takes the worm back."));
        }
        let aim = self.round.steer(worm, input);
        match self.phase {
            Phase::Countdown(..) if aim != Aim::Nowhere => {
                self.phase = Phase::Running;
                self.metronome.start(context.now);
            }
            Phase::Paused if aim != Aim::Nowhere => self.get_ready(context),
            _ => {}
        }
        aim
    }

    fn get_ready(&mut self, context: &Context) {
        self.phase = Phase::Ready(context.now + COUNTDOWN_BEAT);
    }

    fn restart(&mut self, context: &mut Context) {
        self.close(context);
        let fresh = Self::new(self.round.setup().clone(), self.chosen_seed, context);
        *self =
            Self { tally: std::mem::take(&mut self.tally), shows_path: self.shows_path, ..fresh };
    }

    fn toggle_pilot(&mut self, context: &mut Context) {
        let Some(worm) = self.own_worm() else {
            return context.notify("You have no worm to hand over.");
        };
        self.round.toggle_pilot(worm);
        context.clear_notice();
        if !self.is_being_watched() {
            self.metronome.reset_speed();
            if self.phase == Phase::Running {
                self.get_ready(context);
            }
        }
    }
}

fn first_person(round: &Round) -> Option<usize> {
    round.setup().people().next()
}

impl Screen for Play {
    fn needed_size(&self) -> Size {
        needed_size(self.round.setup().rules.arena())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        self.scene(context).draw(canvas);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Box<dyn Screen>> {
        match (command, self.phase) {
            (Command::Restart, _) | (Command::Select, Phase::Ended(_)) => self.restart(context),
            (Command::Watch, Phase::Ended(_)) => {
                return Some(Box::new(Viewer::new(self.as_save(), context)));
            }
            (_, Phase::Ended(_)) => {}
            (Command::Steer(player, way), _) => _ = self.steer(player, way.into(), context),
            (Command::Pause | Command::Select, Phase::Paused) => self.get_ready(context),
            (Command::Pause, _) => self.pause(context),
            (Command::Pilot, _) => self.toggle_pilot(context),
            (Command::Path, _) => self.shows_path ^= true,
            (Command::Faster | Command::Slower, _) if !self.is_being_watched() => {
                context.notify("The speed can change only while pilots do all the steering.");
            }
            (Command::Faster, _) => self.metronome.faster(context.now),
            (Command::Slower, _) => self.metronome.slower(),
            _ => {}
        }
        None
    }

    fn click_in_plot(&mut self, click: Click, context: &mut Context) {
        // The click that brings the window back was not aimed.
        if self.phase == Phase::Paused {
            return self.get_ready(context);
        }
        let mark = match self.steer(0, click.into(), context) {
            Aim::Toward(way) => Mark::Click(click, way),
            Aim::StraightBack => Mark::IgnoredClick(click),
            _ => return,
        };
        self.click = Some((mark, context.now + MARK_TIME));
    }

    fn takes_clicks(&self, context: &Context) -> bool {
        !matches!(self.phase, Phase::Ended(at) if context.now < at + LATE_CLICK_TIME)
    }

    fn deadline(&self) -> Option<Instant> {
        let next = match self.phase {
            Phase::Countdown(_, until) | Phase::Ready(until) => until,
            Phase::Running => self.metronome.next(),
            Phase::Paused | Phase::Ended(_) => return None,
        };
        Some(self.click.map_or(next, |(_, fades)| next.min(fades)))
    }

    fn advance(&mut self, context: &mut Context) {
        let now = context.now;
        self.click.take_if(|(_, fades)| *fades <= now);
        match self.phase {
            Phase::Countdown(count @ 2.., until) if until <= now => {
                self.phase = Phase::Countdown(count - 1, now + COUNTDOWN_BEAT);
            }
            Phase::Countdown(_, until) | Phase::Ready(until) if until <= now => {
                self.phase = Phase::Running;
                self.metronome.start(now);
                self.tick(context);
            }
            Phase::Running if self.metronome.next() <= now => {
                self.metronome.beat(now);
                self.tick(context);
            }
            _ => {}
        }
    }

    fn pause(&mut self, context: &mut Context) {
        if !matches!(self.phase, Phase::Paused | Phase::Ended(_)) {
            (self.phase, self.click) = (Phase::Paused, None);
            self.save(context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        let is_unfinished = !self.round.board().is_finished();
        if is_unfinished {
            self.save(context);
        }
        // A rematch that never began is not the game that the player remembers.
        let has_begun = self.round.board().ticks() > 0;
        if has_begun || context.farewell.is_none() {
            let line = story::farewell(self.round.board(), self.round.seed());
            context.farewell = Some((line, is_unfinished && has_begun));
        }
    }
}
