//! What has been kept, in the order in which it is shown.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::cmp::Reverse;

use super::{Change, Entry, Shelf, Skipped, bests};
use crate::{Save, Setup};

const SCORES_A_TABLE: usize = 10;
const RECENT_KEPT: usize = 20;

/// Everything in an [`Archive`](crate::Archive) at one moment.
#[derive(Clone, Debug, Default)]
pub struct Library {
    unfinished: Vec<Entry>,
    older: usize,
    tables: Vec<Vec<Entry>>,
    recent: Vec<Entry>,
    bests: Vec<Entry>,
    skipped: Vec<Skipped>,
    surplus: Vec<(Shelf, String)>,
    has_pending: bool,
}

impl Library {
    pub(super) fn new(
        [mut unfinished, mut scores, mut recent, mut bests]: [Vec<Entry>; 4],
        older: usize,
        pending: &[Change],
        skipped: Vec<Skipped>,
    ) -> Self {
        // Someone put these here by hand. They are not ours to rank or to trim.
        let is_over = |entry: &mut Entry| !entry.save.is_unfinished();
        let mut strays: Vec<Entry> = unfinished.extract_if(.., is_over).collect();
        strays.extend(scores.extract_if(.., |entry| entry.save.was_assisted));

        for change in pending {
            let entry = change.entry();
            match change {
                Change::Remove(_) => unfinished.retain(|other| !entry.carries_on(other)),
                Change::Keep(_) if entry.save.is_unfinished() => unfinished.push(entry.clone()),
                Change::Keep(_) => {
                    scores.extend(entry.save.earns_a_score().then(|| entry.clone()));
                    bests.extend(bests::may_be_a_best(&entry.save).then(|| entry.clone()));
                    recent.push(entry.clone());
                }
            }
        }

        let mut library =
            Self { skipped, older, has_pending: !pending.is_empty(), ..Self::default() };
        let finished: Vec<&Entry> = scores.iter().chain(&recent).chain(&bests).collect();
        library.unfinished = library.latest(Shelf::Unfinished, unfinished, &finished);
        library.recent = library.latest(Shelf::Recent, recent, &[]);
        let old = library.recent.split_off(RECENT_KEPT.min(library.recent.len()));
        library.discard(Shelf::Recent, old);
        library.recent.extend(strays);
        let beaten;
        (library.bests, beaten) = bests::holders(library.latest(Shelf::Bests, bests, &[]));
        library.discard(Shelf::Bests, beaten);
        library.tables = tables(library.latest(Shelf::Scores, scores, &[]));
        for place in 0..library.tables.len() {
            let table = &mut library.tables[place];
            let beaten = table.split_off(SCORES_A_TABLE.min(table.len()));
            library.discard(Shelf::Scores, beaten);
        }
        library
    }

    /// The games to come back to. The one that was left last is first.
    pub fn unfinished(&self) -> &[Entry] {
        &self.unfinished
    }

    /// How many more there are, if this has [only the newest](crate::Archive::library_of_newest).
    pub fn older_unfinished(&self) -> usize {
        self.older
    }

    /// The last 20 games that were finished, newest first.
    pub fn recent(&self) -> &[Entry] {
        &self.recent
    }

    /// The best games of each day, stage and run, newest first.
    pub fn bests(&self) -> &[Entry] {
        &self.bests
    }

    /// Each table of high scores, the one with the newest score first. None is empty.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = &[Entry]> + Clone {
        self.tables.iter().map(Vec::as_slice)
    }

    /// The best ten scores under these rules, seats and pace. Of equal scores, the quicker to
    /// a goal is ahead, and then the one that was set first.
    pub fn table(&self, setup: &Setup) -> &[Entry] {
        self.tables().find(|table| table[0].save.setup.is_same_contest(setup)).unwrap_or(&[])
    }

    /// The rank that a game has earned in its table, from 1, whether or not it is there yet.
    ///
    /// It has none unless people finished it with no help from a pilot, and scored. A daily game
    /// or a stage has a best instead.
    pub fn rank_of(&self, entry: &Entry) -> Option<usize> {
        let table = Some(self.table(&entry.save.setup)).filter(|_| entry.save.earns_a_score())?;
        let is_ahead = |other: &&Entry| {
            other.save.merit() >= entry.save.merit() && !other.is_in_line_with(entry)
        };
        Some(table.iter().take_while(is_ahead).count() + 1).filter(|&rank| rank <= SCORES_A_TABLE)
    }

    /// The name that was given last, to offer for the next high score.
    pub fn latest_name(&self) -> Option<&str> {
        let games = self.recent.iter().chain(self.tables().flatten());
        games.map(Entry::save).find_map(Save::name)
    }

    /// The best other run of the same game, from the same rules, seats and seed, that people played
    /// unaided. It is the one to make a [`Ghost`](crate::Ghost) of.
    pub fn best_earlier_run(&self, game: &Entry) -> Option<&Save> {
        let games = [&self.unfinished, &self.recent, &self.bests].into_iter().chain(&self.tables);
        let others = games.flatten().filter(|other| other.game_id != game.game_id).map(Entry::save);
        let is_rival = |other: &&Save| {
            let is_fair =
                !other.was_assisted && other.score() > 0 && other.setup.people().count() == 1;
            is_fair
                && other.setup.seats() == game.save.setup.seats()
                && other.replay.start() == game.save.replay.start()
        };
        others.filter(is_rival).max_by_key(|other| other.merit())
    }

    /// What could not be read.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    pub(super) fn is_all_written(&self) -> bool {
        !self.has_pending
    }

    /// In the order in which to remove them: a stale save goes before the finished game that
    /// shows it to be stale.
    pub(super) fn surplus(&self) -> impl Iterator<Item = (Shelf, &str)> {
        self.surplus.iter().map(|(shelf, name)| (*shelf, name.as_str()))
    }

    /// Keeps the latest state of each fork of each game, newest first. A state that is carried on
    /// by another, in `entries` or `elsewhere`, is marked as surplus.
    fn latest(
        &mut self,
        shelf: Shelf,
        mut entries: Vec<Entry>,
        elsewhere: &[&Entry],
    ) -> Vec<Entry> {
        entries.sort_by(|a, b| (b.ticks(), b.recency()).cmp(&(a.ticks(), a.recency())));
        let mut games: BTreeMap<u64, Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            let forks = games.entry(entry.game_id).or_default();
            if forks.iter().chain(elsewhere.iter().copied()).any(|later| later.carries_on(&entry)) {
                self.discard(shelf, [entry]);
            } else {
                forks.push(entry);
            }
        }
        let mut latest: Vec<Entry> = games.into_values().flatten().collect();
        latest.sort_by(|a, b| b.recency().cmp(&a.recency()));
        latest
    }

    fn discard(&mut self, shelf: Shelf, entries: impl IntoIterator<Item = Entry>) {
        let named = |entry: Entry| Some((shelf, entry.file_name()?.into()));
        self.surplus.extend(entries.into_iter().filter_map(named));
    }
}

/// Groups scores that come newest first, and ranks each group.
fn tables(scores: Vec<Entry>) -> Vec<Vec<Entry>> {
    let mut tables: Vec<Vec<Entry>> = Vec::new();
    for entry in scores {
        let setup = &entry.save.setup;
        match tables.iter_mut().find(|table| table[0].save.setup.is_same_contest(setup)) {
            Some(table) => table.push(entry),
            None => tables.push(vec![entry]),
        }
    }
    for table in &mut tables {
        table.reverse();
        table.sort_by_key(|entry| Reverse(entry.save.merit()));
    }
    tables
}
