//! The people of a room, and the connections through which they and its watchers are there.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use super::{SeatView, Standing};
use crate::{Error, Save, Setup, text::tidy_name};

/// How long a seat is held between games for someone who is away. After that it can be taken.
const SEAT_HELD: Duration = Duration::from_secs(120);
/// Past this many, whoever has been gone longest is forgotten.
const MAX_MEMBERS: usize = 256;

#[derive(Default)]
pub(super) struct Members {
    /// The most senior first.
    pub all: Vec<Member>,
    /// Every connection that has joined.
    pub clients: Vec<Client>,
}

pub(super) struct Member {
    pub token: String,
    pub name: String,
    pub wins: u32,
    pub place: Place,
    pub is_ready: bool,
    /// Their worm, if they are in the line-up of the game that is on or has just ended.
    pub worm: Option<usize>,
    /// Whether they have yet to show that they are playing that game.
    pub is_idle: bool,
    /// The one connection that speaks for them.
    pub client: Option<u64>,
    pub away_since: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Seat(usize),
    /// For a seat to be free, or for the game to end.
    Waiting,
    /// They gave up this seat, and that is news until the next game begins.
    Left {
        seat: Option<usize>,
        is_news: bool,
    },
}

#[derive(Default)]
pub(super) struct Client {
    pub id: u64,
    pub wants_cues: bool,
    pub keeper: Option<super::records::Keeper>,
    /// Whether the server has stopped hearing from it.
    pub is_silent: bool,
    /// Whether it has said that nobody is looking.
    pub is_unwatched: bool,
    pub was_replaced: bool,
    pub ping: Option<u32>,
    /// What it was last told of its place.
    pub told: Option<(Option<usize>, Standing)>,
}

impl Member {
    pub fn seat(&self) -> Option<usize> {
        if let Place::Seat(seat) = self.place { Some(seat) } else { None }
    }

    pub fn is_present(&self) -> bool {
        self.away_since.is_none()
    }

    /// Whether they are connected, or a seat is held for them.
    pub fn is_in_the_room(&self) -> bool {
        self.client.is_some() || self.seat().is_some()
    }

    pub fn can_start(&self) -> bool {
        self.seat().is_some() && self.is_ready && self.is_present()
    }

    pub fn is_waiting(&self) -> bool {
        self.place == Place::Waiting && self.is_present()
    }

    /// How much longer their seat is held, if they are away.
    pub fn hold(&self, now: Duration) -> Option<Duration> {
        Some(SEAT_HELD.saturating_sub(now.saturating_sub(self.away_since?)))
    }

    pub fn leave(&mut self) {
        let seat = self.seat().or(self.worm);
        (self.place, self.is_ready) = (Place::Left { seat, is_news: self.seat().is_some() }, false);
    }
}

impl Members {
    pub fn client(&mut self, id: u64) -> Result<&mut Client, Error> {
        let client = self.clients.iter_mut().find(|client| client.id == id);
        client.ok_or_else(|| Error::new("send `join` first"))
    }

    /// The place in `all` of the member that this client speaks for.
    pub fn of_client(&self, id: u64) -> Option<usize> {
        self.all.iter().position(|member| member.client == Some(id))
    }

    pub fn with_token(&self, token: Option<&str>) -> Option<usize> {
        self.all.iter().position(|member| Some(member.token.as_str()) == token)
    }

    pub fn in_seat(&self, seat: usize) -> Option<&Member> {
        self.all.iter().find(|member| member.place == Place::Seat(seat))
    }

    /// The most senior of those who are in their seats.
    pub fn leader(&self) -> Option<&Member> {
        self.all.iter().find(|member| member.seat().is_some() && member.is_present())
    }

    pub fn watchers(&self) -> usize {
        let players = self.all.iter().filter(|it| it.seat().is_some() && it.client.is_some());
        self.clients.len() - players.count()
    }

    /// Whether this worm's person is there to steer it.
    pub fn steers(&self, worm: usize) -> bool {
        self.in_seat(worm).is_some_and(|it| it.worm == Some(worm) && it.is_present() && !it.is_idle)
    }

    /// Adds someone with no place and no name, and gives their place in `all`.
    pub fn enrol(&mut self, token: String) -> usize {
        let is_gone = |it: &Member| it.client.is_none() && it.seat().or(it.worm).is_none();
        if self.all.len() >= MAX_MEMBERS
            && let Some(forgotten) = self.all.iter().position(is_gone)
        {
            self.all.remove(forgotten);
        }
        self.all.push(Member {
            token,
            name: String::new(),
            wins: 0,
            place: Place::Left { seat: None, is_news: false },
            is_ready: false,
            worm: None,
            is_idle: false,
            client: None,
            away_since: None,
        });
        self.all.len() - 1
    }

    /// Lets this client speak for a member, and for nobody else, in place of any that did.
    pub fn connect(&mut self, member: usize, id: u64) {
        self.all.iter_mut().for_each(|member| _ = member.client.take_if(|it| *it == id));
        let older = self.all[member].client.replace(id);
        self.clients
            .iter_mut()
            .filter(|it| Some(it.id) == older)
            .for_each(|it| it.was_replaced = true);
    }

    pub fn disconnect(&mut self, id: u64) {
        self.all.iter_mut().for_each(|member| _ = member.client.take_if(|it| *it == id));
        self.clients.retain(|client| client.id != id);
    }

    /// Someone who had left comes back as the most junior: to their own worm in mid-game, and
    /// otherwise to their old seat if it is free. It gives their new place in `all`.
    pub fn ask_for_a_seat(&mut self, member: usize, is_mid_game: bool) -> usize {
        let Place::Left { seat, .. } = self.all[member].place else { return member };
        let mut member = Member { is_idle: false, ..self.all.remove(member) };
        let seat = if is_mid_game { member.worm } else { seat };
        member.place =
            seat.filter(|&it| self.in_seat(it).is_none()).map_or(Place::Waiting, Place::Seat);
        self.all.push(member);
        self.all.len() - 1
    }

    /// Among several, nobody may be `You`, which everyone would take to mean themselves. A name
    /// that someone else has gets a number.
    pub fn rename(&mut self, member: usize, asked: &str, setup: &Setup) {
        let (seat, is_solo) = (self.all[member].seat(), setup.is_solo());
        let name = match (tidy_name(asked, Save::MAX_NAME), seat) {
            (Some(name), _) if is_solo || !name.eq_ignore_ascii_case("you") => name,
            (_, Some(_)) if is_solo => "You".into(),
            (_, Some(seat)) => format!("Player {}", seat + 1),
            (_, None) => "Guest".into(),
        };
        let others =
            self.all.iter().enumerate().filter(|it| it.0 != member && it.1.is_in_the_room());
        let pilots = setup.seats().iter().filter_map(|seat| Some(seat.character()?.0));
        let taken: Vec<&str> = others.map(|it| it.1.name.as_str()).chain(pilots).collect();
        let numbered = (2..).map(|number: usize| {
            let room = Save::MAX_NAME - 2 - number.ilog10() as usize;
            format!("{} {number}", tidy_name(&name, room).unwrap_or_default())
        });
        let unused = [name.clone()].into_iter().chain(numbered).find(|it| !taken.contains(&&**it));
        self.all[member].name = unused.unwrap_or_default();
    }

    pub fn note_absences(&mut self, now: Duration) {
        for member in &mut self.all {
            let mut own = self.clients.iter().filter(|client| Some(client.id) == member.client);
            let is_present = own.any(|client| !client.is_silent && !client.is_unwatched);
            member.away_since = (!is_present).then(|| member.away_since.unwrap_or(now));
        }
    }

    /// The lowest seat that is free, or else one that is no longer held.
    pub fn open_seat(&self, setup: &Setup, now: Duration) -> Option<usize> {
        let is_unheld = |member: &Member| member.hold(now) == Some(Duration::ZERO);
        let free = setup.people().find(|&seat| self.in_seat(seat).is_none());
        free.or(setup.people().find(|&seat| self.in_seat(seat).is_some_and(is_unheld)))
    }

    /// Seats those who wait, in order of seniority. Whoever loses a seat waits for the next.
    pub fn fill_seats(&mut self, setup: &Setup, now: Duration) {
        while let Some(next) = self.all.iter().position(Member::is_waiting)
            && let Some(seat) = self.open_seat(setup, now)
        {
            for absent in self.all.iter_mut().filter(|member| member.seat() == Some(seat)) {
                (absent.place, absent.is_ready) = (Place::Waiting, false);
            }
            self.all[next].place = Place::Seat(seat);
        }
    }

    /// Fixes the line-up of a new game. A pilot steers for whoever was not ready, until they do.
    pub fn line_up(&mut self, keeps_tally: bool) {
        for member in &mut self.all {
            (member.worm, member.is_idle) = (member.seat(), !member.is_ready);
            (member.is_ready, member.wins) = (false, if keeps_tally { member.wins } else { 0 });
            if let Place::Left { is_news, .. } = &mut member.place {
                *is_news = false;
            }
        }
    }

    /// Gives each member of the line-up their worm's wins.
    pub fn credit(&mut self, tally: &[u32]) {
        for member in &mut self.all {
            member.wins = member.worm.map_or(member.wins, |worm| tally[worm]);
        }
    }

    /// The seat that a client has and how it stands, with its member's token.
    pub fn standing(&self, client: &Client) -> (Option<usize>, Standing, Option<&str>) {
        let member = self.of_client(client.id).map(|member| &self.all[member]);
        let standing = match member.map(|member| member.place) {
            Some(Place::Seat(_)) => Standing::Seated,
            Some(Place::Waiting) => Standing::Waiting,
            None if client.was_replaced => Standing::Replaced,
            Some(Place::Left { .. }) | None => Standing::Watching,
        };
        (member.and_then(Member::seat), standing, member.map(|member| member.token.as_str()))
    }

    /// `now` is given between games, when a seat is held only for so long.
    pub fn describe(&self, seat: usize, now: Option<Duration>) -> SeatView {
        let Some(member) = self.in_seat(seat) else { return SeatView::default() };
        let client = self.clients.iter().find(|client| Some(client.id) == member.client);
        SeatView {
            name: Some(member.name.clone()),
            pilot: None,
            ready: member.is_ready,
            away: !member.is_present(),
            held: now.and_then(|now| member.hold(now)).map(super::whole_seconds),
            wins: member.wins,
            ping: client.and_then(|client| client.ping).filter(|_| member.is_present()),
        }
    }

    pub fn names(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<String> {
        self.all.iter().filter(|it| is_wanted(it)).map(|member| member.name.clone()).collect()
    }
}
