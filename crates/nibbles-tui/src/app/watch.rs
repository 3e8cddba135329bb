//! The screen of a replay.

use std::time::Duration;

use nibbles_core::{Click, Direction};
use nibbles_play::{Save, Viewer};
use ratatui::layout::Size;

use super::{Context, Screen, moments::Moments, story};
use crate::{
    draw::{Canvas, Scene, needed_size},
    keys::Action,
    text::grouped,
};

pub struct Watch {
    viewer: Viewer,
    /// The banner and the lines for its last tick, if the game has ended.
    ending: Option<(String, Vec<String>)>,
    moments: Moments,
}

impl Watch {
    pub fn new(save: Save, context: &Context) -> Self {
        let ending = save.outcome().map(|_| story::ending(&save));
        Self { ending, viewer: Viewer::new(save, context.now), moments: Moments::default() }
    }

    /// The tick on show, and the last.
    fn ticks(&self) -> (u64, u64) {
        (self.viewer.game().board().ticks(), self.viewer.end().board().ticks())
    }

    fn is_playing(&self) -> bool {
        self.viewer.deadline().is_some()
    }
}

impl Screen for Watch {
    fn needed_size(&self, context: &Context) -> Size {
        needed_size(self.viewer.setup().rules().arena(), context.theme)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (board, setup, (tick, last)) =
            (self.viewer.game().board(), self.viewer.setup(), self.ticks());
        let mut facts = story::score_facts(board, context.theme);
        facts.push(("Tick", format!("{} of {}", grouped(tick), grouped(last))));
        facts.push(("Speed", story::speed(setup.pace_on(board), self.viewer.doublings())));
        facts.push(("Seed", self.viewer.game().seed().to_string()));
        let (banner, message) = match self.ending.clone().filter(|_| tick == last) {
            Some((banner, message)) => (Some(banner), message),
            None if tick == last => (Some("End of the recording".into()), Vec::new()),
            None => ((!self.is_playing()).then(|| "Paused".into()), Vec::new()),
        };
        let buttons = vec![
            (Action::Pause, if self.is_playing() { "Pause" } else { "Play" }),
            (Action::Back, "Back"),
            (Action::Quit, "Quit"),
            (Action::Help, "Help"),
            (Action::Steer(0, Direction::Left), "Step"),
            (Action::Steer(0, Direction::Right), "Step"),
            (Action::Rewind, "Rewind"),
            (Action::Forward, "Forward"),
            (Action::Slower, "Slower"),
            (Action::Faster, "Faster"),
        ];
        let scene = Scene {
            board,
            marks: self.moments.marks().collect(),
            tags: Vec::new(),
            title: format!("Replay: {}", story::title(setup)),
            worms: story::worm_rows(setup, None),
            facts,
            banner,
            message,
            notice: context.notice(),
            buttons,
            timeline: Some(last),
            is_steered: false,
        };
        scene.draw(canvas);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        let ((tick, last), is_playing, now) = (self.ticks(), self.is_playing(), context.now);
        self.moments.clear();
        let (viewer, leap) = (&mut self.viewer, last.div_ceil(10));
        match action {
            Action::Pause | Action::Select if is_playing => viewer.pause(),
            Action::Pause | Action::Select => viewer.play(now),
            Action::Restart => {
                viewer.seek(0, now);
                viewer.play(now);
            }
            Action::Steer(_, Direction::Up) | Action::Faster => viewer.faster(now),
            Action::Steer(_, Direction::Down) | Action::Slower => viewer.slower(),
            Action::Steer(_, way) => {
                viewer.pause();
                viewer.seek(tick.saturating_add_signed(way.offset().0.into()), now);
            }
            Action::Rewind => viewer.seek(tick.saturating_sub(leap), now),
            Action::Forward => viewer.seek(tick + leap, now),
            Action::Start => viewer.seek(0, now),
            Action::End => viewer.seek(last, now),
            Action::Seek(tick) => viewer.seek(tick, now),
            _ => {}
        }
        None
    }

    fn click_in_plot(&mut self, _: Click, context: &mut Context) {
        self.act(Action::Pause, context);
    }

    fn deadline(&self) -> Option<Duration> {
        self.viewer.deadline().into_iter().chain(self.moments.deadline()).min()
    }

    fn advance(&mut self, context: &mut Context) {
        self.viewer.advance(context.now);
        self.moments.advance(context.now);
        for event in self.viewer.take_events() {
            self.moments.react(&event, context);
        }
    }

    fn pause(&mut self, _: &mut Context) {
        self.viewer.pause();
        self.moments.clear();
    }

    fn close(&mut self, context: &mut Context) {
        let end = self.viewer.end();
        context.farewell.get_or_insert_with(|| (story::farewell(end.board(), end.seed()), false));
    }
}
