//! What a room's game shows, and the words and buttons that it shares with the lobby.

use nibbles_play::{Mirror, Phase, RoomPhase, Standing, text::joined};

use super::{Connection, Online};
use crate::{
    draw::Scene,
    keys::{Action, Keys},
    screens::live::{Live, ONE_TURN},
};

pub const LOST: &str = "The connection is lost. Trying again...";
pub const REPLACED: &str = "You have joined from somewhere else, and steer from there.";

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
        tally: Some(view.players().iter().map(|player| player.wins).collect()),
        wins_needed: view.wins_needed,
        verdict: view.result.clone(),
        mouse_worm: own.map(|worm| worm.index()),
        steered: own.into_iter().filter(|worm| worm.is_alive()).collect(),
    })
}

impl Online {
    /// Adds what only a room has to the view that every game has.
    pub(super) fn add_to(&self, scene: &mut Scene<'_>, keys: &Keys) {
        let (view, players) = (self.mirror.view(), self.mirror.view().players());
        let is_tagged = view.phase == RoomPhase::Countdown && players.len() > 1;
        scene.tags.extend(self.mirror.you().filter(|_| is_tagged).map(|worm| (worm, "You".into())));
        scene.buttons = self.buttons();
        scene.message.truncate(if self.is_between_games() { 2 } else { 3 });
        if self.connection == Connection::Lost {
            (scene.banner, scene.message) = (Some("No connection".into()), vec![LOST.into()]);
            return;
        } else if self.is_between_games() {
            return scene.message.extend(self.advice(keys).into_iter().take(2));
        } else if view.phase == RoomPhase::Paused && self.seat().is_none() {
            scene.message = vec!["It goes on when a player does.".into()];
        } else if view.phase == RoomPhase::Countdown && self.own_worm().is_some() {
            scene.message.push(ONE_TURN.into());
        }
        for (worm, (player, seat)) in players.iter().zip(&view.seats).enumerate() {
            scene.message.extend(match (player.piloted && seat.pilot.is_none(), &seat.name) {
                _ if view.gone.contains(&player.name) => Some(format!("{} has left.", player.name)),
                (true, _) if Some(worm) == self.mirror.you() => {
                    Some("Steer to take your worm.".into())
                }
                (true, Some(name)) => Some(format!("A pilot steers for {name}.")),
                _ => None,
            });
        }
        scene.message.extend(self.why_unseated().map(Into::into));
    }

    fn why_unseated(&self) -> Option<&'static str> {
        match self.mirror.standing() {
            Standing::Seated => None,
            Standing::Waiting if self.mirror.view().seats.iter().any(|it| it.name.is_none()) => {
                Some("You play in the next game.")
            }
            Standing::Waiting => Some("You get the next free seat."),
            Standing::Replaced => Some(REPLACED),
            Standing::Watching => Some("You are watching."),
        }
    }

    /// What the room is waiting for between games, and whatever else a newcomer should know.
    pub(super) fn advice(&self, keys: &Keys) -> Vec<String> {
        let (view, key) = (self.mirror.view(), |action| keys.label(action));
        if let Some(prompt) = &self.prompt {
            return prompt.lines();
        }
        let late =
            view.seats.iter().filter(|seat| !seat.ready || seat.away).filter_map(|seat| {
                Some(seat.name.clone()? + if seat.away { " (away)" } else { "" })
            });
        let waiting = match (self.seat(), view.starts_in) {
            _ if self.connection == Connection::Lost => LOST.into(),
            _ if view.busy => "The server's pilots are busy. It starts when they are free.".into(),
            (_, Some(seconds)) => format!("Starting in {seconds} s, with whoever is ready."),
            (Some(seat), _) if !seat.ready => {
                format!("Press {} when you are ready.", key(Action::Select))
            }
            _ if view.seats.iter().any(|seat| seat.name.is_none()) => {
                "Waiting for more players.".into()
            }
            _ => format!("Waiting for {}.", joined(late, ", ")),
        };
        let list = |names: &[String], news| {
            (!names.is_empty()).then(|| format!("{news}: {}.", names.join(", ")))
        };
        let starts = self.can_start_early() && !self.can_call_off_the_start();
        let lines = [
            self.why_unseated().map(Into::into),
            Some(waiting),
            list(&view.gone, "Gone"),
            starts.then(|| format!("{} starts, with pilots for the rest.", key(Action::Pilot))),
            list(&view.waiting, "Next for a seat"),
            view.seed_chosen.then(|| "The seed was chosen, so the food could be known.".into()),
            (view.watchers > 0).then(|| format!("{} watching.", view.watchers)),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(super) fn buttons(&self) -> Vec<(Action, &'static str)> {
        if self.prompt.is_some() {
            return vec![(Action::Select, "Done")];
        }
        let (is_between_games, is_ready) =
            (self.is_between_games(), self.seat().is_some_and(|it| it.ready));
        let waits = is_between_games && self.seat().is_some();
        let either = |is_first, first, second| if is_first { first } else { second };
        let offers = [
            (waits, Action::Select, either(is_ready, "Wait", "Ready")),
            (self.can_ask_for_a_seat(), Action::Select, "Play"),
            (
                self.can_start_early() || self.can_call_off_the_start(),
                Action::Pilot,
                either(self.can_call_off_the_start(), "Stop", "Start"),
            ),
            (
                !is_between_games && self.is_solo(),
                Action::Pause,
                either(self.phase() == RoomPhase::Paused, "Resume", "Pause"),
            ),
            (
                self.phase() == RoomPhase::Ended,
                Action::Watch,
                either(self.shows_lobby, "Board", "Lobby"),
            ),
            // First in mid-game, where a click that was meant for the wall may land on it.
            (self.board().is_some(), Action::Mute, self.mute_label),
            (true, Action::Back, "Leave"),
            (waits, Action::Name, "Name"),
            (
                waits,
                Action::Remove,
                either(self.picked_seat() == self.mirror.you(), "Watch", "Remove"),
            ),
            (true, Action::Quit, "Quit"),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.0)
            .map(|(_, action, label)| (action, label))
            .collect()
    }
}
