//! One game of a series: playing and recording it, or reading it back.

use std::path::PathBuf;

use game_os::{Failure, Result, files::read_stored, warn};
use nibbles_core::{Direction, Recorder, Replay, Worm};
use nibbles_pilot::{Outcome, Pilot};
use nibbles_play::{
    Seat,
    series::{Entry, Fixture, Forfeit},
    text::RECORDING_STOPPED,
};

use super::Series;
use crate::{
    bot::{self, Player},
    files::{WRITER, check_recordable},
};

/// A game that was played to its end.
pub struct Played {
    pub outcome: Outcome,
    pub forfeits: Vec<Forfeit>,
    replay: Option<Replay>,
}

impl Series<'_> {
    /// It gives nothing for a game that was cut short, or that a caught bot has made void.
    pub(super) fn play(&self, game: &Fixture) -> Result<Option<Played>> {
        let seat = |&entrant: &usize| match self.seats[entrant] {
            Seat::Pilot(kind) => Seated::Pilot(kind.pilot()),
            _ => Seated::Bot(Player::new(self.bot(entrant))),
        };
        let (path, mut forfeits) = (self.path(game), Vec::new());
        if path.is_none() && self.bots.is_empty() {
            let outcome = self.trial.play(game.seed, |worm| seat(&game.seats[worm]));
            return Ok((!self.is_stopped()).then_some(Played { outcome, forfeits, replay: None }));
        }

        path.as_deref().map_or(Ok(()), check_recordable)?;
        let mut seated: Vec<_> = game.seats.iter().map(seat).collect();
        let mut seats = seated.iter_mut();
        let (mut outcome, mut replay) =
            self.trial.record(game.seed, |_| seats.next().expect("each worm has an entrant"));
        if self.is_stopped() {
            return Ok(None);
        }
        for (seat, &entrant) in seated.iter_mut().zip(&game.seats) {
            let Seated::Bot(player) = seat else { continue };
            player.finish(&replay, &outcome);
            if let (Some(fault), Some(complaint)) = (&player.fault, player.complaint()) {
                warn(format_args!("Seed {} is lost: {complaint}.", game.seed));
                forfeits.push(Forfeit::new(entrant, game.seed, fault));
            }
        }
        if forfeits.len() > outcome.forfeits().len() {
            outcome = game.outcome(&replay, &forfeits);
            let mut recorder = Recorder::resume(replay);
            outcome.forfeits().iter().for_each(|&worm| recorder.forfeit(worm));
            replay = recorder.into_replay();
        }
        Ok(Some(Played { outcome, forfeits, replay: Some(replay) }))
    }

    /// Writes a game's replay, and then enters it in the journal.
    pub(super) fn record(&self, number: u64, game: &Fixture, played: Played) -> Result {
        let (Some(replay), Some(path)) = (played.replay, self.path(game)) else { return Ok(()) };
        let ticks = played.outcome.ticks();
        if replay.ticks() < ticks {
            warn(format_args!("{}: {RECORDING_STOPPED}", path.display()));
        }
        WRITER.replace(&path, replay).map_err(|error| Failure::in_file(&path, error))?;
        self.enter(&Entry::Game { game: number, ticks, forfeits: played.forfeits })
    }

    /// The outcome of a recorded game, if its replay is still there and whole.
    pub(super) fn read(&self, game: &Fixture, ticks: u64, forfeits: &[Forfeit]) -> Option<Outcome> {
        let bytes = read_stored(&self.path(game)?, Replay::MAX_BYTES).ok()??;
        Some(game.outcome(&game.replay(&bytes, self.trial.rules(), ticks)?, forfeits))
    }

    fn path(&self, game: &Fixture) -> Option<PathBuf> {
        Some(self.args.record.as_ref()?.join(format!("{}.nibbles", game.name)))
    }
}

enum Seated<'a> {
    Pilot(Box<dyn Pilot + Send>),
    Bot(Player<'a>),
}

impl Pilot for Seated<'_> {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        match self {
            Self::Pilot(pilot) => pilot.steer(worm),
            Self::Bot(player) => player.steer(worm),
        }
    }

    /// Everyone resigns on a signal, which ends even the longest game at once.
    fn has_resigned(&self) -> bool {
        bot::is_interrupted() || matches!(self, Self::Bot(Player { fault: Some(_), .. }))
    }
}
