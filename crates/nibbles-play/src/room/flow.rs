//! Seating people, and when a room's games begin, pause and end.

use core::time::Duration;

use rand_chacha::rand_core::Rng;

use super::{Room, RoomPhase, RoomView, members::Member, messages::FromServer, request};
use crate::{State, session::stand_in_name};

/// How long a game that nobody is steering may keep someone from a seat.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

impl Room {
    /// With pilots at the people's worms that `is_absent` picks.
    fn load_without(&self, is_absent: impl Fn(usize) -> bool) -> f64 {
        let setup = self.games.setup();
        request::pilot_load(setup, setup.people().filter(|&worm| is_absent(worm)).count())
    }

    /// With pilots for whoever is not steering now.
    pub(super) fn load_now(&self) -> f64 {
        self.load_without(|worm| !self.members.steers(worm))
    }

    pub(super) fn has_a_seat_to_give(&self, now: Duration) -> bool {
        self.games.is_between_games() && self.members.open_seat(self.games.setup(), now).is_some()
    }

    pub(super) fn seat_those_who_wait(&mut self, now: Duration) {
        if self.games.is_between_games() {
            self.members.fill_seats(self.games.setup(), now);
        }
    }

    pub(super) fn finish(&mut self) {
        self.games.finish();
        self.members.credit(self.games.session.tally());
    }

    /// Tells the session who is there. A game that its people have left makes way for a newcomer.
    fn attend(&mut self, now: Duration) {
        let is_held_up = self.is_held_in_a_pause();
        self.games.session.attend(|worm| self.members.steers(worm) && !is_held_up, now);
        let is_attended = self.games.setup().people().any(|worm| self.members.steers(worm));
        self.unattended_since = (!is_attended).then(|| self.unattended_since.unwrap_or(now));
        if self.unattended_since.is_some_and(|since| now.saturating_sub(since) >= ABANDONED_AFTER)
            && self.members.all.iter().any(Member::is_waiting)
            && self.members.open_seat(self.games.setup(), now).is_some()
        {
            self.games.session.stop(now);
            self.finish();
        }
    }

    /// A paused game uses none of the pilots' budget, so it needs its share again to go on.
    fn is_held_in_a_pause(&self) -> bool {
        self.view.phase == RoomPhase::Paused
            && !self.games.is_between_games()
            && self.games.setup().people().any(|worm| self.members.steers(worm))
            && self.load_now() > self.spare_load.max(0.0)
    }

    /// Whether a game is due, and if so whether it must wait for the server.
    fn is_held_up(&mut self, now: Duration) -> Option<bool> {
        let can_start = |worm| self.members.in_seat(worm).is_some_and(Member::can_start);
        self.start.take_if(|_| !self.members.all.iter().any(Member::can_start));
        let is_asked_for = self.start.as_ref().is_some_and(|start| start.at <= now);
        let is_due = is_asked_for || self.games.setup().people().all(can_start);
        (is_due && self.games.is_between_games() && self.games.screening.is_none())
            .then(|| self.load_without(|worm| !can_start(worm)) > self.spare_load.max(0.0))
    }

    fn begin(&mut self, now: Duration) {
        let is_newcomer = |member: &Member| member.seat().is_some() && member.worm.is_none();
        if self.games.setup().is_solo()
            && !self.games.is_private
            && self.members.all.iter().any(is_newcomer)
        {
            self.games.start_afresh(now);
        }
        self.members.line_up(self.games.session.carries_its_tally());
        let person = |worm| match self.members.in_seat(worm) {
            Some(member) => (member.name.clone(), member.wins),
            None => (stand_in_name(worm), 0),
        };
        let people = self.games.setup().people().map(person).collect();
        self.games.begin([self.random.next_u64(), self.game_ids.next_u64()], people, now);
        (self.start, self.unattended_since) = (None, None);
        self.attend(now);
    }

    /// Seats people, and starts, pauses or resumes the game as they now call for. Then it tells
    /// everyone what has changed.
    pub(super) fn settle(&mut self, now: Duration) {
        self.members.note_absences(now);
        if !self.games.is_between_games() {
            self.attend(now);
        }
        self.seat_those_who_wait(now);
        let is_held_up = self.is_held_up(now);
        if is_held_up == Some(false) {
            self.begin(now);
        }
        self.empty_since = self.members.clients.is_empty().then(|| self.empty_since.unwrap_or(now));
        self.tell_standings();
        let busy = is_held_up == Some(true) || self.is_held_in_a_pause();
        let view = RoomView { busy, ..self.describe(now) };
        self.next_change = self.next_change(&view, now);
        // Before the result, so that a client knows what it has kept when it shows that.
        if view.phase != self.view.phase
            && matches!(view.phase, RoomPhase::Paused | RoomPhase::Ended)
        {
            self.hand_over_records(now);
        }
        if view != self.view {
            self.send_to_all(&FromServer::Room(view.clone().into()));
            self.view = view;
        }
        if is_held_up == Some(false) {
            self.send_to_all(&FromServer::State(State::exact(self.games.session.round().board())));
        }
    }
}
