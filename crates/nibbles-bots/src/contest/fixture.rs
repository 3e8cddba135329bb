//! One game of a contest.

use std::sync::atomic::Ordering::Relaxed;

use nibbles_core::{Aim, Direction, Recorder, Replay, Worm};
use nibbles_pilot::{Outcome, Pilot, PilotKind};

use super::{Contest, journal::Failure};
use crate::bot::{Player, Pool};

pub struct Fixture {
    pub seed: u64,
    /// The entrant at each worm.
    pub seats: Vec<usize>,
    /// Its recording is `NAME.nibbles`.
    pub name: String,
}

/// An entrant whose first process, if it has any, is running.
pub enum Started {
    Pilot(PilotKind),
    Bot(Pool),
}

pub struct Played {
    pub outcome: Outcome,
    pub failures: Vec<Failure>,
    /// It is `None` if neither a folder nor a bot has a use for it.
    pub replay: Option<Replay>,
}

impl Fixture {
    /// The result means nothing if the contest has been stopped meanwhile.
    pub fn play(&self, contest: &Contest, entrants: &[Started]) -> Played {
        let seat = |&entrant: &usize| match &entrants[entrant] {
            Started::Pilot(kind) => Driver::Pilot(kind.pilot()),
            Started::Bot(pool) => {
                Driver::Bot(Player::new(pool, Some(self.seed), contest.bot_time, &contest.stop))
            }
        };
        let mut drivers: Vec<_> = self.seats.iter().map(seat).collect();
        let mut seats = drivers.iter_mut().map(|driver| Seated { driver, contest });
        let next_seat = |_| seats.next().expect("each worm has an entrant");
        if contest.folder.is_none() && contest.bots().next().is_none() {
            let outcome = contest.trial().play(self.seed, next_seat);
            return Played { outcome, failures: Vec::new(), replay: None };
        }

        let (mut outcome, replay) = contest.trial().record(self.seed, next_seat);
        let (mut amended, mut failures) = (Recorder::resume(replay.clone()), Vec::new());
        for (worm, (driver, &entrant)) in drivers.iter_mut().zip(&self.seats).enumerate() {
            let Driver::Bot(player) = driver else { continue };
            if !contest.stop.load(Relaxed) {
                player.finish(&replay);
            }
            if let Some(fault) = &player.fault {
                amended.forfeit(worm);
                failures.push(Failure {
                    entrant,
                    cause: fault.cause(),
                    message: fault.to_string(),
                });
            }
        }
        if failures.len() > outcome.forfeits().len() {
            outcome = Outcome::of_replay(amended.replay());
        }
        let mut replay = amended.into_replay();
        if contest.bots().any(|bot| bot.is_named) {
            replay = replay.with_names(self.seats.iter().map(|&it| contest.entrants[it].name()));
        }
        Played { outcome, failures, replay: Some(replay) }
    }
}

enum Driver<'a> {
    Pilot(Box<dyn Pilot + Send>),
    Bot(Player<'a>),
}

struct Seated<'a, 'b> {
    driver: &'b mut Driver<'a>,
    contest: &'a Contest,
}

impl Pilot for Seated<'_, '_> {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let input = match self.driver {
            Driver::Pilot(pilot) => return pilot.steer(worm),
            Driver::Bot(player) => player.send(worm.board(), worm.index(), self.contest.bot_time),
        };
        if let Aim::Toward(way) = worm.aim(input.unwrap_or_default()) {
            way
        } else {
            worm.heading()
        }
    }

    /// Everyone resigns when the contest is stopped, which ends even the longest game at once.
    fn has_resigned(&self) -> bool {
        self.contest.stop.load(Relaxed)
            || matches!(self.driver, Driver::Bot(Player { fault: Some(_), .. }))
    }
}
