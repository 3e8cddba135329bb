//! Playing a contest's games on several threads, and counting only those that can be trusted.
//!
//! Games are played in *stretches*. After each, the bots' processes are ended and
//! [checked](crate::bot::Pool), and only then do its games count, and enter the journal.

use std::{
    sync::{Mutex, OnceLock, atomic::Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use game_os::locked;
use nibbles_pilot::Outcome;
use nibbles_play::fresh_seed;

use super::{
    Contest, Entrant, Forfeit, Notice, Report,
    fixture::{Fixture, Played, Started},
    journal::{Entry, Journal},
    terms::Terms,
};
use crate::{Error, bot::Pool};

/// The length of a stretch with bots and a folder, and so about the most that a kill can lose. In
/// any other contest, one stretch is enough.
const STRETCH: Duration = Duration::from_secs(60);

pub struct Referee<'a> {
    contest: &'a Contest,
    entrants: Vec<Started>,
    journal: Option<Journal>,
    notify: &'a (dyn Fn(Notice<'_>) + Sync),
    pub first_seed: u64,
}

/// Everything that a stretch changes, so that it can be taken back.
#[derive(Clone)]
struct Books<T> {
    report: Report<T>,
    next_game: u64,
    /// What enters the journal once the bots have been checked.
    unchecked: Vec<Entry>,
}

impl<'a> Referee<'a> {
    /// `kind` tells a simulation's journal from a tournament's.
    pub fn new(
        contest: &'a Contest,
        kind: &str,
        notify: &'a (dyn Fn(Notice<'_>) + Sync),
    ) -> Result<Self, Error> {
        // The terms come first, since a bot may write to its files as soon as it starts.
        let terms = contest.folder.is_some().then(|| Terms::of(contest, kind)).transpose()?;
        let ready = |entrant: &Entrant| match entrant {
            Entrant::Pilot(kind) => Ok(Started::Pilot(*kind)),
            Entrant::Bot(bot) => Pool::start(bot, false).map(Started::Bot),
        };
        let entrants = contest.entrants.iter().map(ready).collect::<Result<_, _>>()?;

        // A bot could find a short seed by trying them all.
        let (random, has_bots) = (rand::random(), contest.bots().next().is_some());
        let seed = contest.first_seed.unwrap_or(if has_bots { random } else { fresh_seed(random) });
        let open = |(folder, terms)| Journal::open(folder, &terms, seed);
        let journal = contest.folder.as_deref().zip(terms).map(open).transpose()?;
        let first_seed = journal.as_ref().map_or(seed, |journal| journal.first_seed);
        Ok(Self { contest, entrants, journal, notify, first_seed })
    }

    /// Adds the outcomes of the games numbered below `games` to `totals`, in any order.
    pub fn play<T: Clone + Send>(
        mut self,
        games: u64,
        fixture: impl Fn(u64) -> Fixture + Sync,
        totals: T,
        add: impl Fn(&mut T, u64, &Outcome) + Sync,
    ) -> Result<Report<T>, Error> {
        let report = Report::new(self.contest, self.first_seed, games, totals);
        let mut checked = Books { report, next_game: 0, unchecked: Vec::new() };
        while checked.next_game < games && !self.contest.stop.load(Relaxed) {
            (self.notify)(Notice::Progress { played: checked.report.played, games });
            let (books, failure) = self.play_stretch(checked.clone(), &fixture, &add);
            thread::scope(|scope| self.pools().for_each(|pool| _ = scope.spawn(|| pool.dismiss())));
            if !self.isolate_the_caught(books.report.played > checked.report.played) {
                checked = books;
                checked.unchecked.drain(..).try_for_each(|entry| self.enter(&entry))?;
            }
            failure.map_or(Ok(()), Err)?;
        }
        Ok(checked.report)
    }

    fn play_stretch<T: Send>(
        &self,
        books: Books<T>,
        fixture: &(impl Fn(u64) -> Fixture + Sync),
        add: &(impl Fn(&mut T, u64, &Outcome) + Sync),
    ) -> (Books<T>, Option<Error>) {
        let (games, began) = (books.report.games, Instant::now());
        let (books, failure) = (Mutex::new(books), OnceLock::new());
        let is_timed = self.journal.is_some() && self.has_bots();
        let next_game = || {
            let is_over = self.is_void() || is_timed && began.elapsed() > STRETCH;
            let next = &mut locked(&books).next_game;
            let game =
                Some(*next).filter(|&it| it < games && !is_over && failure.get().is_none())?;
            *next += 1;
            Some(game)
        };
        let work = || {
            while let Some(game) = next_game() {
                let counted = self.count(game, &fixture(game), &books, add);
                counted.unwrap_or_else(|error| _ = failure.set(error));
            }
        };
        thread::scope(|scope| {
            let mut threads = 0..games.min(self.contest.threads as u64);
            let started = threads
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
            started.unwrap_or_else(|error| _ = failure.set(Error::Threads(error)));
        });
        (books.into_inner().expect("the scope passes any panic on"), failure.into_inner())
    }

    /// Counts a game, which it plays unless the folder has it already.
    fn count<T>(
        &self,
        game: u64,
        fixture: &Fixture,
        books: &Mutex<Books<T>>,
        add: impl Fn(&mut T, u64, &Outcome),
    ) -> Result<(), Error> {
        let recalled = self.journal.as_ref().map(|journal| journal.recall(game, fixture));
        let recalled = recalled.transpose()?.flatten();
        let is_new = recalled.is_none();
        let played = recalled.unwrap_or_else(|| fixture.play(self.contest, &self.entrants));
        if self.is_void() {
            return Ok(());
        }
        let unchecked = if is_new { self.record(game, fixture, &played)? } else { None };

        let books = &mut *locked(books);
        books.unchecked.extend(unchecked);
        books.report.played += 1;
        add(&mut books.report.totals, game, &played.outcome);
        for failure in played.failures {
            let worm = fixture.seats.iter().position(|&entrant| entrant == failure.entrant);
            let tick =
                played.replay.as_ref().zip(worm).and_then(|(it, worm)| it.forfeited_at(worm));
            let forfeit =
                Forfeit::new(game, fixture.seed, tick.unwrap_or(played.outcome.ticks()), failure);
            if is_new && let Started::Bot(pool) = &self.entrants[forfeit.entrant] {
                (self.notify)(Notice::Forfeit(&pool.bot, &forfeit));
            }
            books.report.add_forfeit(forfeit);
        }
        (self.notify)(Notice::Progress { played: books.report.played, games: books.report.games });
        Ok(())
    }

    /// Writes a game's replay, and enters it in the journal. With bots, it gives the entry instead.
    fn record(
        &self,
        game: u64,
        fixture: &Fixture,
        played: &Played,
    ) -> Result<Option<Entry>, Error> {
        let (Some(journal), Some(replay)) = (&self.journal, &played.replay) else {
            return Ok(None);
        };
        let (path, ticks) = (journal.write_replay(fixture, replay)?, played.outcome.ticks());
        if replay.ticks() < ticks {
            (self.notify)(Notice::RecordingStopped(&path));
        }
        let entry = Entry::Game { game, ticks, forfeits: played.failures.clone() };
        if self.has_bots() { Ok(Some(entry)) } else { self.enter(&entry).map(|()| None) }
    }

    fn enter(&self, entry: &Entry) -> Result<(), Error> {
        self.journal.as_ref().map_or(Ok(()), |journal| journal.add(entry))
    }

    /// Says whether any bot was caught.
    fn isolate_the_caught(&mut self, are_games_lost: bool) -> bool {
        let is_any_caught = self.pools().any(Pool::is_caught);
        for entrant in &mut self.entrants {
            if let Started::Bot(pool) = entrant
                && pool.is_caught()
            {
                pool.is_isolated = true;
                if are_games_lost {
                    (self.notify)(Notice::StrayLine(&pool.bot));
                }
            }
        }
        is_any_caught
    }

    /// Whether the games in play are being cut short, or cannot be trusted.
    fn is_void(&self) -> bool {
        self.contest.stop.load(Relaxed) || self.pools().any(Pool::is_caught)
    }

    fn has_bots(&self) -> bool {
        self.pools().next().is_some()
    }

    fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.entrants
            .iter()
            .filter_map(|it| if let Started::Bot(pool) = it { Some(pool) } else { None })
    }
}
