//! Who is in a room: the seats, and the clients that hold them or watch.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use super::{RoomView, SeatView};
use crate::{Error, Save, Seat, text::tidy_name};

/// How long a seat is kept between games, when there is no other for a newcomer.
const SEAT_KEPT: Duration = Duration::from_secs(120);

pub(super) struct People {
    seats: Vec<Place>,
    /// Those who have joined and are connected, in the order in which they came.
    clients: Vec<Client>,
}

pub(super) struct Client {
    pub id: u64,
    pub seat: Option<usize>,
    pub wants_cues: bool,
}

#[derive(Default)]
struct Place {
    /// What everyone is told, but for whether its owner is away.
    view: SeatView,
    token: Option<String>,
    /// Since when its owner has been away.
    left: Option<Duration>,
}

/// What a client says as it joins.
pub(super) struct Arrival {
    pub name: Option<String>,
    pub token: Option<String>,
    pub watches: bool,
}

/// A client's seat and token, if it has one, and the client that had that seat until now.
type Seating = (Option<(usize, String)>, Option<u64>);

impl People {
    pub fn new(seats: &[Seat]) -> Self {
        let mut people = Self { seats: Vec::new(), clients: Vec::new() };
        people.seat_pilots(seats);
        people
    }

    /// Each stage of a campaign has pilots of its own.
    pub fn seat_pilots(&mut self, seats: &[Seat]) {
        self.seats.resize_with(seats.len(), Place::default);
        for (worm, seat) in seats.iter().enumerate() {
            if let Some((name, _)) = seat.character() {
                self.seats[worm] = Place::default();
                let (name, pilot) = (Some(self.unused(name.into())), Some(seat.to_string()));
                self.seats[worm].view =
                    SeatView { ready: true, name, pilot, ..SeatView::default() };
            }
        }
    }

    pub fn join(
        &mut self,
        id: u64,
        arrival: Arrival,
        wants_cues: bool,
        fresh_token: String,
    ) -> Result<Seating, Error> {
        if self.seat_of(id).is_ok() {
            return Err(Error::new("you have a seat already"));
        }
        let is_theirs = |place: &Place| place.token.is_some() && place.token == arrival.token;
        let is_free = |place: &Place| place.view.name.is_none();
        let seat = self.seats.iter().position(is_theirs).or(self.seats.iter().position(is_free));
        let seat = seat.filter(|_| !arrival.watches);
        if seat.is_none() && self.clients.iter().any(|client| client.id == id) {
            return Err(Error::new("you are watching already, and no seat is free"));
        }
        if let Some(seat) = seat.filter(|&seat| is_free(&self.seats[seat])) {
            self.seats[seat].token = Some(fresh_token);
            self.rename(seat, arrival.name);
        }
        self.disconnect(id);
        let displaced =
            self.clients.iter_mut().find(|client| seat.is_some() && client.seat == seat);
        let displaced = displaced.map(|client| (client.seat = None, client.id).1);
        self.clients.push(Client { id, seat, wants_cues });
        Ok((seat.and_then(|seat| Some((seat, self.seats[seat].token.clone()?))), displaced))
    }

    /// Frees a seat that was left long ago, if this newcomer would otherwise have none. Its owner may
    /// have lost the token, and the room would be a player short for ever.
    pub fn make_room_for(&mut self, arrival: &Arrival, now: Duration) {
        let would_do = |place: &Place| {
            place.view.name.is_none() || place.token.is_some() && place.token == arrival.token
        };
        let is_abandoned =
            |place: &Place| place.left.is_some_and(|left| now.saturating_sub(left) >= SEAT_KEPT);
        if !arrival.watches && !self.seats.iter().any(would_do) {
            self.seats
                .iter()
                .position(is_abandoned)
                .into_iter()
                .for_each(|seat| self.give_up(seat));
        }
    }

    pub fn note_absences(&mut self, now: Duration) {
        for seat in 0..self.seats.len() {
            let is_away = self.seats[seat].token.is_some() && !self.is_present(seat);
            self.seats[seat].left = is_away.then(|| self.seats[seat].left.unwrap_or(now));
        }
    }

    /// Among several, nobody may be `You`, which everyone would take to mean themselves.
    pub fn rename(&mut self, seat: usize, asked: Option<String>) {
        self.seats[seat].view.name = None;
        let asked = asked.and_then(|name| tidy_name(&name, Save::MAX_NAME));
        let is_unseen =
            |letter| matches!(letter, ' ' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
        let name = match asked.filter(|name| !name.chars().all(is_unseen)) {
            None if self.is_solo() => "You".into(),
            Some(name) if self.is_solo() || !name.eq_ignore_ascii_case("you") => name,
            _ => format!("Player {}", seat + 1),
        };
        self.seats[seat].view.name = Some(self.unused(name));
    }

    /// The name, with a number after it if someone has it already.
    fn unused(&self, name: String) -> String {
        let is_unused =
            |name: &String| self.seats.iter().all(|it| it.view.name.as_ref() != Some(name));
        let numbered = (2..).map(|number| format!("{name} {number}"));
        [name.clone()].into_iter().chain(numbered).find(is_unused).unwrap_or_default()
    }

    pub fn disconnect(&mut self, id: u64) {
        if let Ok(seat) = self.seat_of(id) {
            (self.seats[seat].view.ready, self.seats[seat].view.ping) = (false, None);
        }
        self.clients.retain(|client| client.id != id);
    }

    /// Frees a seat. Whoever had it goes on watching.
    pub fn give_up(&mut self, seat: usize) {
        self.seats[seat] = Place::default();
        self.clients.iter_mut().for_each(|client| _ = client.seat.take_if(|it| *it == seat));
    }

    pub fn seat_of(&self, id: u64) -> Result<usize, Error> {
        let client = self.clients.iter().find(|client| client.id == id);
        let client = client.ok_or_else(|| Error::new("send `join` first"))?;
        client.seat.ok_or_else(|| Error::new("you are only watching"))
    }

    pub fn clients(&self) -> impl Iterator<Item = &Client> {
        self.clients.iter()
    }

    pub fn wants_cues(&self, id: u64) -> bool {
        self.clients.iter().any(|client| client.id == id && client.wants_cues)
    }

    pub fn watchers(&self) -> usize {
        self.clients.iter().filter(|client| client.seat.is_none()).count()
    }

    /// Whether this seat's owner is connected.
    pub fn is_present(&self, seat: usize) -> bool {
        self.clients.iter().any(|client| client.seat == Some(seat))
    }

    /// The first seat whose owner is connected.
    pub fn leader(&self) -> Option<usize> {
        self.clients.iter().filter_map(|client| client.seat).min()
    }

    /// Whether the room has a seat for only one person.
    pub fn is_solo(&self) -> bool {
        self.seats.iter().filter(|place| place.view.pilot.is_none()).count() == 1
    }

    pub fn set_ready(&mut self, seat: usize) {
        self.seats[seat].view.ready = true;
    }

    pub fn are_all_ready(&self) -> bool {
        self.seats.iter().all(|place| place.view.ready)
    }

    pub fn set_ping(&mut self, id: u64, ping: Duration) {
        if let Ok(seat) = self.seat_of(id) {
            self.seats[seat].view.ping = ping.as_millis().try_into().ok();
        }
    }

    /// Gives the people's names and wins.
    pub fn begin_game(&mut self, keeps_tally: bool) -> Vec<(String, u32)> {
        self.seats.iter_mut().for_each(|place| place.view.ready = false);
        let view = self.describe(RoomView::default());
        let people = view.names().into_iter().zip(view.seats).filter(|it| it.1.pilot.is_none());
        people.map(|(name, seat)| (name, if keeps_tally { seat.wins } else { 0 })).collect()
    }

    pub fn set_tally(&mut self, tally: &[u32]) {
        let taken = self.seats.iter_mut().zip(tally).filter(|it| it.0.view.name.is_some());
        taken.for_each(|(place, &wins)| place.view.wins = wins);
    }

    /// The same view, with the people in it.
    pub fn describe(&self, view: RoomView) -> RoomView {
        let seat = |place: &Place| SeatView { away: place.left.is_some(), ..place.view.clone() };
        let seats = self.seats.iter().map(seat).collect();
        RoomView { seats, watchers: self.watchers(), leader: self.leader(), ..view }
    }
}

impl RoomView {
    /// A name for each worm. In a game, a pilot has any seat that is free.
    pub fn names(&self) -> Vec<String> {
        let name = |(worm, seat): (usize, &SeatView)| {
            seat.name.clone().unwrap_or_else(|| crate::session::stand_in_name(worm))
        };
        self.seats.iter().enumerate().map(name).collect()
    }
}
