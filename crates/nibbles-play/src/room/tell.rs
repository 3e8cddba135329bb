//! Working out what a room's clients should be told, and queueing it.

use alloc::{string::ToString, sync::Arc};
use core::time::Duration;

use super::{
    Outgoing, PlayerView, Room, RoomPhase, RoomView, SECOND, SeatView,
    members::{Member, Place},
    messages::FromServer,
    to_json, whole_seconds,
};
use crate::Seat;

impl Room {
    /// When a count in this view next goes down, or what it waits for should be looked at again.
    pub(super) fn next_change(&self, view: &RoomView, now: Duration) -> Option<Duration> {
        let seated = self.members.all.iter().filter(|member| member.seat().is_some());
        let holds = seated.filter_map(|it| it.hold(now)).filter(|_| self.games.is_between_games());
        let start = self.start.as_ref().map(|start| start.at.saturating_sub(now));
        let is_waiting = view.busy || view.phase == RoomPhase::Paused && !view.waiting.is_empty();
        let counts = holds.chain(start).chain(is_waiting.then_some(SECOND));
        let to_next = |left: Duration| left - SECOND * (whole_seconds(left) - 1);
        Some(now.saturating_add(counts.filter(|left| !left.is_zero()).map(to_next).min()?))
    }

    pub(super) fn tell_standings(&mut self) {
        for place in 0..self.members.clients.len() {
            let client = &self.members.clients[place];
            let (id, (you, standing, token)) = (client.id, self.members.standing(client));
            if client.told != Some((you, standing)) {
                self.send(id, &FromServer::Seated { you, token: token.map(Into::into), standing });
                self.members.clients[place].told = Some((you, standing));
            }
        }
    }

    pub(super) fn describe(&self, now: Duration) -> RoomView {
        if let Some(screening) = &self.games.screening {
            return RoomView { watchers: self.members.watchers(), ..screening.describe() };
        }
        let (session, is_between_games) = (&self.games.session, self.games.is_between_games());
        let (kinds, names, tally) = (self.games.setup().seats(), session.names(), session.tally());
        let seat = |worm: usize| match kinds[worm] {
            Seat::You | Seat::Bot => self.members.describe(worm, is_between_games.then_some(now)),
            Seat::Pilot(kind) => SeatView {
                name: Some(names[worm].clone()),
                pilot: Some(kind.to_string()),
                ready: true,
                wins: tally[worm],
                ..SeatView::default()
            },
        };
        let player = |worm: usize| PlayerView {
            name: names[worm].clone(),
            wins: tally[worm],
            piloted: session.round().pilot(worm).is_some() && !is_between_games,
        };
        let has_gone = |member: &Member| {
            matches!(member.place, Place::Left { is_news: true, .. }) && member.client.is_none()
        };
        RoomView {
            seats: (0..kinds.len()).map(seat).collect(),
            line_up: (0..kinds.len()).filter(|_| self.board().is_some()).map(player).collect(),
            watchers: self.members.watchers(),
            waiting: self.members.names(Member::is_waiting),
            gone: self.members.names(has_gone),
            leader: self.members.leader().and_then(Member::seat),
            starts_in: self.start.as_ref().map(|it| whole_seconds(it.at.saturating_sub(now))),
            ..self.games.describe()
        }
    }

    pub(super) fn send(&mut self, client: u64, message: &FromServer) {
        self.outgoing.push(Outgoing::Send(client, to_json(message).into()));
    }

    pub(super) fn send_to_all(&mut self, message: &FromServer) {
        let text: Arc<str> = to_json(message).into();
        self.outgoing
            .extend(self.members.clients.iter().map(|it| Outgoing::Send(it.id, Arc::clone(&text))));
    }
}
