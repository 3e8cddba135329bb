//! What a room's game shows, and the words and buttons that it shares with the lobby.

use nibbles_play::{Mirror, Phase, RoomPhase, text::joined};

use super::{Connection, Online};
use crate::{
    draw::Scene,
    keys::{Action, Keys},
    screens::live::{Live, ONE_TURN},
};

const LOST: &str = "The connection is lost. Trying again...";

pub fn live(mirror: &Mirror, steers: bool) -> Option<Live<'_>> {
    let (view, board) = (mirror.view(), mirror.board()?);
    let own = mirror.you().filter(|_| steers).and_then(|worm| board.worm(worm));
    Some(Live {
        board,
        phase: match view.phase {
            RoomPhase::Countdown => Phase::Countdown(view.countdown.unwrap_or(1)),
            RoomPhase::Playing => Phase::Running,
            RoomPhase::Paused => Phase::Paused,
            RoomPhase::Lobby | RoomPhase::Ended => Phase::Ended,
        },
        title: view.title.clone(),
        names: view.names(),
        tally: Some(view.seats.iter().map(|seat| seat.wins).collect()),
        wins_needed: view.wins_needed,
        verdict: view.result.clone(),
        mouse_worm: own.map(|worm| worm.index()),
        steered: own.into_iter().filter(|worm| worm.is_alive()).collect(),
    })
}

impl Online {
    /// Adds what only a room has to the view that every game has.
    pub(super) fn add_to(&self, scene: &mut Scene<'_>, keys: &Keys) {
        let (view, names) = (self.mirror.view(), self.mirror.view().names());
        let is_tagged = view.phase == RoomPhase::Countdown && names.len() > 1;
        scene.tags.extend(self.mirror.you().filter(|_| is_tagged).map(|worm| (worm, "You".into())));
        scene.buttons = self.buttons();
        scene.message.truncate(3);
        if self.connection == Connection::Lost {
            (scene.banner, scene.message) = (Some("No connection".into()), vec![LOST.into()]);
        } else if view.phase == RoomPhase::Playing {
            let away = names.iter().zip(&view.seats).filter(|(_, seat)| seat.away);
            scene.message.extend(away.map(|(name, _)| format!("A pilot steers for {name}.")));
        } else if view.phase != RoomPhase::Paused {
            scene.message.extend(self.advice(keys));
        } else if self.seat().is_none() {
            scene.message = vec!["It goes on when a player does.".into()];
        }
    }

    /// What the room is waiting for, and whatever else a newcomer should know.
    pub(super) fn advice(&self, keys: &Keys) -> Vec<String> {
        let (view, key) = (self.mirror.view(), |action| keys.label(action));
        let late =
            view.seats.iter().filter(|seat| !seat.ready).filter_map(|seat| seat.name.as_ref());
        let waiting = match (view.phase, self.seat()) {
            _ if self.connection == Connection::Lost => LOST.into(),
            (RoomPhase::Countdown, _) if self.own_worm().is_some() => ONE_TURN.into(),
            (RoomPhase::Countdown, _) => "You are watching.".into(),
            (_, Some(seat)) if !seat.ready => {
                format!("Press {} when you are ready.", key(Action::Select))
            }
            _ if view.seats.iter().any(|seat| seat.name.is_none()) => {
                "Waiting for more players.".into()
            }
            _ => format!("Waiting for {}.", joined(late, ", ")),
        };
        let lines = [
            Some(waiting),
            self.can_start_early().then(|| {
                format!(
                    "{} starts now, with pilots for those who are not here.",
                    key(Action::Pilot)
                )
            }),
            view.seed_chosen.then(|| "The seed was chosen, so the food could be known.".into()),
            (view.watchers > 0).then(|| format!("{} watching.", view.watchers)),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(super) fn buttons(&self) -> Vec<(Action, &'static str)> {
        let is_between_games = self.is_between_games();
        let pause = if self.phase() == RoomPhase::Paused { "Resume" } else { "Pause" };
        let offers = [
            (
                is_between_games && self.seat().is_some_and(|seat| !seat.ready),
                Action::Select,
                "Ready",
            ),
            (self.may_find_a_seat(), Action::Select, "Play"),
            (self.can_start_early(), Action::Pilot, "Start"),
            (!is_between_games && self.is_solo(), Action::Pause, pause),
            (
                self.phase() == RoomPhase::Ended,
                Action::Watch,
                if self.shows_lobby { "Board" } else { "Lobby" },
            ),
            // First in mid-game, where a click that was meant for the wall may land on it.
            (true, Action::Mute, self.mute_label),
            (true, Action::Back, "Leave"),
            (true, Action::Quit, "Quit"),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.0)
            .map(|(_, action, label)| (action, label))
            .collect()
    }
}
