//! The screen of a replay.

use std::time::Duration;

use nibbles_core::{Click, Direction};
use nibbles_play::{Event, Save, Viewer};
use ratatui::layout::Size;

use super::{Context, Screen, story};
use crate::{
    draw::{Canvas, Scene, needed_size},
    keys::Action,
    text::grouped,
};

pub struct Watch(Viewer);

impl Watch {
    pub fn new(save: Save, context: &Context) -> Self {
        Self(Viewer::new(save, context.now))
    }

    /// The tick on show, and the last.
    fn ticks(&self) -> (u64, u64) {
        (self.0.game().board().ticks(), self.0.end().board().ticks())
    }

    fn is_playing(&self) -> bool {
        self.0.deadline().is_some()
    }
}

impl Screen for Watch {
    fn needed_size(&self) -> Size {
        needed_size(self.0.setup().rules().arena())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (board, setup, (tick, last)) = (self.0.game().board(), self.0.setup(), self.ticks());
        let mut facts = story::score_facts(board);
        facts.push(("Tick", format!("{} of {}", grouped(tick), grouped(last))));
        facts.push(("Speed", story::speed(setup.pace(), self.0.doublings())));
        facts.push(("Seed", self.0.game().seed().to_string()));
        let (banner, message) = match board.is_finished().then(|| story::ending(board, setup)) {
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
            marks: Vec::new(),
            title: format!("Replay: {}", setup.rules_name()),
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
        let (viewer, leap) = (&mut self.0, last.div_ceil(10));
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
        self.0.deadline()
    }

    fn advance(&mut self, context: &mut Context) {
        self.0.advance(context.now);
        for event in self.0.take_events() {
            if let Event::Cue(cue) = event {
                context.sound(cue);
            }
        }
    }

    fn pause(&mut self, _: &mut Context) {
        self.0.pause();
    }

    fn close(&mut self, context: &mut Context) {
        let end = self.0.end();
        context.farewell.get_or_insert_with(|| (story::farewell(end.board(), end.seed()), false));
    }
}
