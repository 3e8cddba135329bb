//! What the keys and buttons of a room do.

use nibbles_core::Direction;
use nibbles_play::{RoomCommand, RoomPhase, Standing};

use super::{Connection, NamePrompt, Online, Outbox, Request};
use crate::{Key, Role, choices::Choice, keys::Action};

impl Online {
    pub(super) fn obey(&mut self, action: Action, out: &mut Outbox<'_>) {
        // Only a click gets here while a name is asked for, and it accepts the name.
        if self.type_name(Key::Enter, out) {
            return;
        }
        self.warned_of.take_if(|warned| *warned != action);
        let (is_between_games, seats) = (self.is_between_games(), self.mirror.view().seats.len());
        let command = match (action, self.seat()) {
            (Action::Watch, _) if is_between_games => return self.shows_lobby ^= true,
            (Action::Row(seat), _) => return self.picked = Some(seat),
            (Action::Steer(_, way @ (Direction::Up | Direction::Down)), _)
                if self.board().is_none() =>
            {
                let step = if way == Direction::Up { seats.saturating_sub(1) } else { 1 };
                return self.picked = self.picked_seat().map(|seat| (seat + step) % seats.max(1));
            }
            (Action::Steer(_, way), _) if self.own_worm().is_some() => {
                self.viewport.uses_keys = true;
                RoomCommand::Steer(way.into())
            }
            (Action::Name, Some(seat)) if is_between_games => {
                self.prompt = Some(NamePrompt::offering(seat.name.as_deref().unwrap_or_default()));
                return self.shows_lobby = true;
            }
            (Action::Remove, Some(_)) if is_between_games => return self.free_a_seat(out),
            (Action::Select, Some(seat)) if seat.ready => RoomCommand::Unready,
            (Action::Select | Action::Restart | Action::Pause, Some(_))
                if is_between_games || self.phase() == RoomPhase::Paused =>
            {
                RoomCommand::Ready
            }
            (Action::Select, None) if self.can_ask_for_a_seat() => {
                self.mirror.set_watching(false);
                RoomCommand::Join
            }
            (Action::Pilot, _) if self.can_call_off_the_start() => RoomCommand::Unready,
            (Action::Pilot, _) if self.can_start_early() => RoomCommand::Start,
            (Action::Pause, Some(_)) => RoomCommand::Pause,
            _ => return,
        };
        self.send(command, out);
    }

    /// Gives a key to the prompt for a name, and says whether there is one.
    pub(super) fn type_name(&mut self, key: Key, out: &mut Outbox<'_>) -> bool {
        let is_open = self.prompt.is_some();
        if let Some(name) = NamePrompt::take(&mut self.prompt, key) {
            let message = self.mirror.rename(&name);
            self.send_text(message, out);
            out.requests
                .extend((self.role == Role::Player).then_some(Request::Set(Choice::Name, name)));
        }
        is_open
    }

    pub(super) fn leads(&self) -> bool {
        self.seat().is_some() && self.mirror.view().leader == self.mirror.you()
    }

    /// The leader can pick any seat in the lobby. Others have only their own.
    pub(super) fn picked_seat(&self) -> Option<usize> {
        self.picked.filter(|_| self.leads() && self.board().is_none()).or(self.mirror.you())
    }

    pub(super) fn can_ask_for_a_seat(&self) -> bool {
        self.seat().is_none() && self.mirror.standing() != Standing::Waiting
    }

    pub(super) fn can_start_early(&self) -> bool {
        let view = self.mirror.view();
        let is_late = |(seat, it): (usize, &nibbles_play::SeatView)| {
            Some(seat) != self.mirror.you() && (!it.ready || it.away)
        };
        let may_ask =
            self.leads() || self.seat().is_some_and(|it| it.ready) && view.starts_in.is_none();
        self.is_between_games() && may_ask && view.seats.iter().enumerate().any(is_late)
    }

    pub(super) fn can_call_off_the_start(&self) -> bool {
        self.leads() && self.mirror.view().starts_in.is_some()
    }

    /// Gives up this player's seat, or removes whoever has the one that is picked.
    fn free_a_seat(&mut self, out: &mut Outbox<'_>) {
        let Some(seat) = self.picked_seat() else { return };
        let person = self.mirror.view().seats.get(seat).filter(|seat| seat.pilot.is_none());
        let Some(name) = person.and_then(|seat| seat.name.clone()) else {
            return out.notify("Nobody has that seat.");
        };
        if Some(seat) != self.mirror.you() {
            if !self.warns(Action::Remove, &format!("remove {name} from the room"), out) {
                self.send(RoomCommand::Remove(seat), out);
            }
        } else if !self.warns(Action::Remove, "give up your seat and watch", out) {
            self.mirror.set_watching(true);
            self.send(RoomCommand::Leave, out);
        }
    }

    pub(super) fn loss_on_leaving(&self) -> Option<&'static str> {
        let view = self.mirror.view();
        let present =
            view.seats.iter().filter(|it| it.name.is_some() && it.pilot.is_none() && !it.away);
        let losses = [
            (self.is_host && present.count() + view.watchers > 1, "close the room for everyone"),
            (self.own_worm().is_some(), "leave your worm to a pilot"),
            (self.seat().is_some() && !view.waiting.is_empty(), "give your seat to someone else"),
        ];
        losses
            .into_iter()
            .find(|loss| loss.0 && self.connection == Connection::Open)
            .map(|loss| loss.1)
    }

    /// Says what an action would do, unless that was said last time. It is false if it may go ahead.
    pub(super) fn warns(&mut self, action: Action, deed: &str, out: &mut Outbox<'_>) -> bool {
        let is_first = self.warned_of.take() != Some(action);
        if is_first {
            self.warned_of = Some(action);
            out.notify(format!("Press {} again to {deed}.", out.keys.label(action)));
        }
        is_first
    }
}
