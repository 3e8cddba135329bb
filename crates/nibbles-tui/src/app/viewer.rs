//! Watching a replay.

use std::time::Instant;

use nibbles_core::{Click, Direction, Playback};
use ratatui::layout::Size;

use super::{Context, Screen, metronome::Metronome, story};
use crate::{
    draw::{Canvas, Scene, needed_size},
    keys::Command,
    setup::Setup,
    storage::Save,
    text::grouped,
};

pub struct Viewer {
    setup: Setup,
    playback: Playback,
    metronome: Metronome,
    is_playing: bool,
}

impl Viewer {
    pub fn new(Save { setup, replay, .. }: Save, context: &Context) -> Self {
        let metronome = Metronome::new(setup.speed, context.now);
        Self { setup, is_playing: replay.ticks() > 0, playback: Playback::new(replay), metronome }
    }

    fn tick(&self) -> u64 {
        self.playback.game().board().ticks()
    }

    fn last_tick(&self) -> u64 {
        self.playback.replay().ticks()
    }

    fn seek(&mut self, tick: u64, context: &Context) {
        self.playback.seek(tick);
        self.metronome.start(context.now);
        self.is_playing &= self.tick() < self.last_tick();
    }

    fn play_from(&mut self, tick: u64, context: &Context) {
        self.is_playing = true;
        self.seek(if tick < self.last_tick() { tick } else { 0 }, context);
    }

    fn step_to(&mut self, tick: u64, context: &Context) {
        self.is_playing = false;
        self.seek(tick, context);
    }
}

impl Screen for Viewer {
    fn needed_size(&self) -> Size {
        needed_size(self.setup.rules.arena())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (board, seed) = (self.playback.game().board(), self.playback.game().seed());
        let mut facts = story::score_facts(board);
        facts.push(("Tick", format!("{} of {}", grouped(self.tick()), grouped(self.last_tick()))));
        facts.push(("Speed", self.metronome.label()));
        facts.push(("Seed", seed.to_string()));
        let (banner, message) = match board.is_finished().then(|| story::ending(board, &self.setup))
        {
            Some((banner, message)) => (Some(banner), message),
            None if self.tick() == self.last_tick() => {
                (Some("End of the recording".into()), Vec::new())
            }
            None => ((!self.is_playing).then(|| "Paused".into()), Vec::new()),
        };
        let buttons = vec![
            (Command::Pause, if self.is_playing { "Pause" } else { "Play" }),
            (Command::Back, "Back"),
            (Command::Quit, "Quit"),
            (Command::Help, "Help"),
            (Command::Steer(0, Direction::Left), "Step"),
            (Command::Steer(0, Direction::Right), "Step"),
            (Command::Rewind, "Rewind"),
            (Command::Forward, "Forward"),
            (Command::Slower, "Slower"),
            (Command::Faster, "Faster"),
        ];
        let scene = Scene {
            board,
            marks: Vec::new(),
            title: format!("Replay: {}", self.setup.arena_name()),
            worms: story::worm_rows(&self.setup, None),
            facts,
            banner,
            message,
            notice: context.notice(),
            buttons,
            timeline: Some(self.last_tick()),
            is_steered: false,
        };
        scene.draw(canvas);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Box<dyn Screen>> {
        let (tick, leap) = (self.tick(), self.last_tick().div_ceil(10));
        match command {
            Command::Pause | Command::Select if self.is_playing => self.is_playing = false,
            Command::Pause | Command::Select => self.play_from(tick, context),
            Command::Restart => self.play_from(0, context),
            Command::Steer(_, Direction::Left) => self.step_to(tick.saturating_sub(1), context),
            Command::Steer(_, Direction::Right) => self.step_to(tick + 1, context),
            Command::Steer(_, Direction::Up) | Command::Faster => {
                self.metronome.faster(context.now)
            }
            Command::Steer(_, Direction::Down) | Command::Slower => self.metronome.slower(),
            Command::Rewind => self.seek(tick.saturating_sub(leap), context),
            Command::Forward => self.seek(tick + leap, context),
            Command::Start => self.seek(0, context),
            Command::End => self.seek(u64::MAX, context),
            Command::Seek(tick) => self.seek(tick, context),
            _ => {}
        }
        None
    }

    fn click_in_plot(&mut self, _: Click, context: &mut Context) {
        self.command(Command::Pause, context);
    }

    fn deadline(&self) -> Option<Instant> {
        self.is_playing.then(|| self.metronome.next())
    }

    fn advance(&mut self, context: &mut Context) {
        self.metronome.beat(context.now);
        let tick = self.playback.step().filter(|_| self.metronome.is_audible());
        if let Some(cue) =
            tick.and_then(|tick| story::cue(&tick, self.playback.game().board(), &self.setup))
        {
            context.sound(cue);
        }
        self.is_playing = self.tick() < self.last_tick();
    }

    fn pause(&mut self, _: &mut Context) {
        self.is_playing = false;
    }

    fn close(&mut self, context: &mut Context) {
        let end = self.playback.replay().end();
        context.farewell.get_or_insert_with(|| (story::farewell(end.board(), end.seed()), false));
    }
}
