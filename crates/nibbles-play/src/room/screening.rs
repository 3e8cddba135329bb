//! A stored game, shown to everyone in a room.

use core::time::Duration;

use nibbles_core::{Board, Tick};

use super::{
    PlayerView, RoomPhase, RoomView,
    messages::{Before, Step},
};
use crate::{Event, Save, Viewer};

pub(super) struct Screening {
    pub viewer: Viewer,
    view: RoomView,
}

impl Screening {
    /// It waits at the first tick until someone says `ready`.
    pub fn new(save: Save, now: Duration) -> Self {
        let player = |name| PlayerView { name, ..PlayerView::default() };
        let view = RoomView {
            line_up: save.player_names().into_iter().map(player).collect(),
            games: 1,
            title: save.setup().heading(),
            speed: save.setup().pace().seconds(),
            speed_up: save.setup().speeds_up(),
            result: save.verdict(),
            replay_ticks: Some(save.replay().ticks()),
            ..RoomView::default()
        };
        let mut viewer = Viewer::new(save, now);
        viewer.pause();
        Self { viewer, view }
    }

    pub fn board(&self) -> &Board {
        self.viewer.game().board()
    }

    pub fn advance(&mut self, now: Duration) -> Option<(Tick, Step)> {
        let before = Before::of(self.board());
        self.viewer.advance(now);
        let Event::Ticked(tick) = *self.viewer.take_events().first()? else { return None };
        Some((tick, before.step_to(self.board(), &tick)))
    }

    pub fn describe(&self) -> RoomView {
        let phase = match self.viewer.deadline() {
            Some(_) => RoomPhase::Playing,
            None if Some(self.board().ticks()) == self.view.replay_ticks => RoomPhase::Ended,
            None => RoomPhase::Paused,
        };
        let result = self.view.result.clone().filter(|_| phase == RoomPhase::Ended);
        RoomView { phase, result, ..self.view.clone() }
    }
}
