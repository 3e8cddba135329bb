//! A person at a frontend, with a made-up clock.

use std::time::Duration;

use nibbles_core::{Arena, Direction, Reversal, Rules, Worm};
use nibbles_pilot::{Pilot, Rival};
use nibbles_play::{Archive, Command, Entry, Event, Phase, Seat, Session, Setup};

use crate::disk::Disk;

/// A small arena in which going straight is safe, and steering straight back ends the game.
pub fn setup(seats: &str) -> Setup {
    let seats: Vec<Seat> = seats.split(',').map(|seat| seat.parse().unwrap()).collect();
    let rules = Rules::new(Arena::open(9, 9).unwrap().with_wrap(true), seats.len()).unwrap();
    Setup::new(rules.with_reversal(Reversal::Crash)).with_seats(&seats).unwrap()
}

pub struct Player {
    pub session: Session,
    pub archive: Archive<Disk>,
    pub disk: Disk,
    pub date: Duration,
    pub now: Duration,
}

impl Player {
    pub fn of(disk: &Disk, session: Session) -> Self {
        let (disk, date) = (disk.twin(), Duration::from_secs(1_000_000));
        Self { session, archive: Archive::new(disk.clone()), disk, date, now: Duration::ZERO }
    }

    pub fn starting(disk: &Disk, seed: u64) -> Self {
        Self::of(disk, Session::new(setup("you"), None, seed, Duration::ZERO))
    }

    pub fn resuming(disk: &Disk, entry: &Entry) -> Self {
        Self::of(disk, Session::resume(entry.clone(), Duration::ZERO))
    }

    pub fn worm(&self) -> Worm<'_> {
        self.session.round().board().first_worm()
    }

    pub fn order(&mut self, command: Command) -> &mut Self {
        _ = self.session.command(command, self.now);
        self.store()
    }

    /// Steers the first worm for one tick, unless the game has ended.
    pub fn go(&mut self, way: Direction) -> &mut Self {
        let player = self.session.player_worms().iter().position(|&worm| worm == 0).unwrap_or(0);
        self.order(Command::Resume).order(Command::Steer { player, input: way.into() });
        let ticks = self.session.round().board().ticks();
        while self.session.round().board().ticks() == ticks && self.session.phase() != Phase::Ended
        {
            self.now = self.session.deadline().unwrap();
            self.session.advance(self.now);
        }
        self.store()
    }

    pub fn go_straight(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).fold(self, |player, _| player.go(player.worm().heading()))
    }

    pub fn eat_until(&mut self, score: u32) -> &mut Self {
        let mut judgement = Rival::new();
        while self.worm().score() < score && self.worm().is_alive() {
            self.go(judgement.steer(self.worm()));
        }
        self
    }

    pub fn crash(&mut self) -> &mut Self {
        self.go(self.worm().heading().opposite())
    }

    pub fn leave(&mut self) -> &mut Self {
        self.order(Command::Leave)
    }

    /// The game under this name, which has not been stored.
    pub fn named(&mut self, name: &str) -> Entry {
        self.session.set_names(&[name.into()]);
        self.session.take_events();
        self.session.entry()
    }

    fn store(&mut self) -> &mut Self {
        for event in self.session.take_events() {
            if let Event::Store(change) = event {
                self.archive.submit(change, self.date);
                _ = self.archive.flush();
            }
        }
        self
    }
}
