//! The screen of a replay.

use std::time::Duration;

use nibbles_core::{Click, Direction};
use nibbles_play::{Save, Verdict, Viewer, text::grouped};
use ratatui::layout::Size;

use super::{Farewell, Outbox, Request, Screen, moments::Moments, panel};
use crate::{
    draw::{Canvas, Scene, Theme, needed_size},
    keys::Action,
};

pub struct Watch {
    viewer: Viewer,
    names: Vec<String>,
    /// It is `None` if the recording stops before the game's end.
    verdict: Option<Verdict>,
    moments: Moments,
}

impl Watch {
    pub fn new(save: Save, paused_at: Option<u64>, now: Duration) -> Self {
        let (names, verdict) = (save.player_names(), save.verdict());
        let mut viewer = Viewer::new(save, now);
        if let Some(tick) = paused_at {
            viewer.pause();
            viewer.seek(tick, now);
        }
        Self { viewer, names, verdict, moments: Moments::default() }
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
    fn needed_size(&self, theme: Theme) -> Size {
        needed_size(self.viewer.setup().rules().arena(), theme)
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (board, setup, (tick, last)) =
            (self.viewer.game().board(), self.viewer.setup(), self.ticks());
        let mut facts = panel::score_facts(board, canvas.theme);
        facts.push(("Step", format!("{} of {}", grouped(tick), grouped(last))));
        facts.push(("Speed", panel::speed(setup.pace_on(board), self.viewer.doublings())));
        facts.push(("Seed", self.viewer.game().seed().to_string()));
        let (banner, message) = match self.verdict.clone() {
            Some(verdict) if tick == last => (Some(verdict.headline), verdict.reasons),
            None if tick == last => (Some("End of the recording".into()), Vec::new()),
            _ => ((!self.is_playing()).then(|| "Paused".into()), Vec::new()),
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
            marks: self.moments.marks(),
            tags: Vec::new(),
            title: format!("Replay: {}", setup.title()),
            worms: panel::worm_rows(&self.names, None),
            facts,
            banner,
            message,
            buttons,
            timeline: Some(last),
            is_steered: false,
        };
        scene.draw(canvas);
    }

    fn act(&mut self, action: Action, now: Duration, _: &mut Outbox<'_>) {
        let ((tick, last), is_playing) = (self.ticks(), self.is_playing());
        self.moments.clear();
        let (viewer, tenth) = (&mut self.viewer, last.div_ceil(10));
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
            Action::Rewind => viewer.seek(tick.saturating_sub(tenth), now),
            Action::Forward => viewer.seek(tick + tenth, now),
            Action::Start => viewer.seek(0, now),
            Action::End => viewer.seek(last, now),
            Action::Seek(tick) => viewer.seek(tick, now),
            _ => {}
        }
    }

    fn click_in_plot(&mut self, _: Click, now: Duration, out: &mut Outbox<'_>) {
        self.act(Action::Pause, now, out);
    }

    fn deadline(&self) -> Option<Duration> {
        self.moments.deadline_or(self.viewer.deadline())
    }

    fn advance(&mut self, now: Duration, out: &mut Outbox<'_>) {
        self.viewer.advance(now);
        self.moments.advance(now);
        self.viewer.take_events().iter().for_each(|event| self.moments.react(event, now, out));
    }

    fn pause(&mut self, _: Duration, _: &mut Outbox<'_>) {
        self.viewer.pause();
        self.moments.clear();
    }

    fn close(&mut self, _: Duration, out: &mut Outbox<'_>) {
        let line =
            panel::farewell(self.viewer.end().board(), &self.names, self.viewer.end().seed());
        out.request(Request::Farewell(Farewell { line, can_resume: false, was_played: false }));
    }
}
