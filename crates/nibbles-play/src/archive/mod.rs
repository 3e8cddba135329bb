//! What is kept, and the order of writing that loses nothing.

mod bests;
mod change;
mod entry;
#[cfg(feature = "std")]
mod folder;
mod library;
mod name;
mod progress;
mod reading;
mod store;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{mem, time::Duration};

pub use change::Change;
pub use entry::Entry;
#[cfg(feature = "std")]
pub use folder::Folder;
pub use library::Library;
use name::Label;
pub use progress::StageResult;
pub use reading::Skipped;
pub use store::{Shelf, Store};
#[cfg(feature = "json")]
pub(crate) use {
    bests::{Title, claims},
    name::hash,
};

/// Keeps games and scores in a [`Store`].
///
/// It has one rule: **a file is never changed, and an unfinished game is removed only once a state
/// that carries it on is safe, or when the player asks.** So a kill at any moment leaves the old
/// state or the new, two programs cannot undo each other's progress, and a game that they take
/// different ways is kept both ways. There is no limit on unfinished games.
///
/// `Folder`, with the feature `std`, has an example.
#[derive(Clone, Debug)]
pub struct Archive<S> {
    store: S,
    pending: Vec<Change>,
}

impl<S: Store> Archive<S> {
    /// An archive of whatever this store holds.
    pub fn new(store: S) -> Self {
        Self { store, pending: Vec::new() }
    }

    /// Takes a change for the next [`flush`](Self::flush). `time` is the time since 1970, which is
    /// stored for showing. A game that has not begun is not kept.
    pub fn submit(&mut self, mut change: Change, time: Duration) {
        if let Change::Keep(entry) = &mut change {
            if !entry.save.has_begun() {
                return;
            }
            // As the file will hold it, so that it reads back the same.
            let milliseconds = time.as_millis().try_into().unwrap_or(u64::MAX);
            **entry = Entry::new(entry.save.clone(), entry.game_id);
            entry.save.time = Some(milliseconds).filter(|&it| it > 0).map(Duration::from_millis);
        }
        let is_outdated = |earlier: &Entry| {
            let would_lose_name =
                earlier.save.name().is_some() && change.entry().save.name().is_none();
            change.entry().carries_on(earlier) && !would_lose_name
        };
        self.pending.retain(|earlier| !is_outdated(earlier.entry()));
        self.pending.push(change);
    }

    /// Makes every change that is waiting.
    ///
    /// # Errors
    ///
    /// The first failure. What failed goes on waiting, so flush again soon, and before leaving.
    pub fn flush(&mut self) -> Result<(), S::Error> {
        let is_save =
            |change: &Change| matches!(change, Change::Keep(it) if it.save.is_unfinished());
        let (saves, endings): (Vec<_>, Vec<_>) =
            mem::take(&mut self.pending).into_iter().partition(is_save);
        let saved = self.make(saves);
        // A match or a run keeps its old save until the save of its next game has been written.
        let must_wait =
            |change: &Change| saved.is_err() && change.entry().save.setup.has_several_games();
        let (waiting, endings): (Vec<_>, Vec<_>) = endings.into_iter().partition(must_wait);
        self.pending.extend(waiting);
        let ended = self.make(endings);
        saved.and(ended)
    }

    /// Reads everything, as it will be once the waiting changes are made. It changes nothing.
    pub fn library(&mut self) -> Library {
        self.library_of_newest(usize::MAX)
    }

    /// The same in bounded memory, for a menu. Of the unfinished games it holds only so many of the
    /// newest, and as many campaign runs. It [counts](Library::older_unfinished) the rest.
    pub fn library_of_newest(&mut self, most: usize) -> Library {
        let (mut skipped, mut shelves, mut older) = (Vec::new(), [const { Vec::new() }; 4], 0);
        let mut runs = Vec::new();
        let mut trim = |games: &mut Vec<Entry>| {
            games.sort_by(|a, b| b.recency().cmp(&a.recency()));
            older += games.drain(most.min(games.len())..).count();
        };
        reading::shelf(&mut self.store, Shelf::Unfinished, &mut skipped, |entry| {
            let games = if entry.save.setup.run().is_some() { &mut runs } else { &mut shelves[0] };
            games.push(entry);
            if games.len() > most.saturating_mul(2) {
                trim(games);
            }
        });
        trim(&mut runs);
        trim(&mut shelves[0]);
        shelves[0].append(&mut runs);
        let others = [Shelf::Scores, Shelf::Recent, Shelf::Bests];
        for (shelf, games) in others.into_iter().zip(&mut shelves[1..]) {
            reading::shelf(&mut self.store, shelf, &mut skipped, |entry| games.push(entry));
        }
        Library::new(shelves, older, &self.pending, skipped)
    }

    /// Removes the files that this library found it could do without: states that a later one
    /// carries on, scores that have left their tables, and old recent games. One that cannot be
    /// removed is found again next time.
    pub fn tidy(&mut self, library: &Library) {
        // A file may look surplus only because of a change that is not written yet.
        if library.is_all_written() {
            library.surplus().for_each(|(shelf, name)| _ = self.store.remove(shelf, name));
        }
    }

    /// Tries every change, and puts back those that fail.
    fn make(&mut self, changes: Vec<Change>) -> Result<(), S::Error> {
        let mut result = Ok(());
        for change in changes {
            let outcome = match &change {
                Change::Keep(entry) => self.keep(entry),
                Change::Remove(entry) => self.remove(entry),
            };
            self.pending.extend(outcome.is_err().then_some(change));
            result = result.and(outcome);
        }
        result
    }

    fn keep(&mut self, entry: &Entry) -> Result<(), S::Error> {
        if entry.save.is_unfinished() {
            if !self.was_finished(entry) {
                return self.put(Shelf::Unfinished, entry);
            }
        } else {
            if entry.save.earns_a_score() {
                self.enter_score(entry)?;
            }
            if bests::may_be_a_best(&entry.save) {
                self.put(Shelf::Bests, entry)?;
            }
            self.put(Shelf::Recent, entry)?;
        }
        // The game is safe, so a file that stays is only surplus.
        _ = self.remove(entry);
        Ok(())
    }

    /// Writes a score unless it is there already. If the entry has a new name, the score is
    /// rewritten with that name, and keeps its rank and its date.
    fn enter_score(&mut self, entry: &Entry) -> Result<(), S::Error> {
        let (label, kin) = self.look_up(Shelf::Scores, entry)?;
        let earlier: Vec<Entry> = kin.into_iter().filter(|it| it.is_in_line_with(entry)).collect();
        let Some(first) = earlier.first() else { return self.write(Shelf::Scores, label, entry) };
        let Some(name) = entry.save.name() else { return Ok(()) };
        if earlier.iter().all(|score| score.save.name() != Some(name)) {
            let label = Label { sequence: first.sequence, ..label };
            let mut renamed = first.clone();
            renamed.save.players.clone_from(&entry.save.players);
            self.write(Shelf::Scores, label, &renamed)?;
        }
        let others = earlier.iter().filter(|score| score.save.name() != Some(name));
        others.filter_map(Entry::file_name).try_for_each(|it| self.store.remove(Shelf::Scores, it))
    }

    /// Whether another program has played this game to its end. In doubt, it has not.
    fn was_finished(&mut self, entry: &Entry) -> bool {
        let recent = self.look_up(Shelf::Recent, entry);
        recent.is_ok_and(|(_, kin)| kin.iter().any(|other| other.carries_on(entry)))
    }

    /// Writes a state unless a later one is there, and then removes the earlier ones. Only files
    /// that were listed before the write are removed, so two programs that write the same state
    /// cannot remove both copies.
    fn put(&mut self, shelf: Shelf, entry: &Entry) -> Result<(), S::Error> {
        let (label, kin) = self.look_up(shelf, entry)?;
        if !kin.iter().any(|other| other.ticks() > entry.ticks() && other.carries_on(entry)) {
            self.write(shelf, label, entry)?;
        }
        _ = self.remove_up_to(shelf, &kin, entry);
        Ok(())
    }

    fn remove(&mut self, entry: &Entry) -> Result<(), S::Error> {
        let (_, kin) = self.look_up(Shelf::Unfinished, entry)?;
        self.remove_up_to(Shelf::Unfinished, &kin, entry)
    }

    fn remove_up_to(&mut self, shelf: Shelf, kin: &[Entry], last: &Entry) -> Result<(), S::Error> {
        let mut names =
            kin.iter().filter(|other| last.carries_on(other)).filter_map(Entry::file_name);
        names.try_for_each(|name| self.store.remove(shelf, name))
    }

    /// The label for this game's next file on a shelf, and its states that can be read there.
    fn look_up(&mut self, shelf: Shelf, entry: &Entry) -> Result<(Label, Vec<Entry>), S::Error> {
        let names = self.store.list(shelf)?;
        let last = names.iter().map(|name| Label::of(name).sequence).max().unwrap_or(0);
        let is_kin = |name: &&String| Label::of(name).game_id == entry.game_id;
        let read = |name: &String| reading::file(&mut self.store, shelf, name).ok().flatten();
        let kin = names.iter().filter(is_kin).filter_map(read).collect();
        Ok((Label { game_id: entry.game_id, sequence: last.saturating_add(1) }, kin))
    }

    fn write(&mut self, shelf: Shelf, label: Label, entry: &Entry) -> Result<(), S::Error> {
        let text = entry.save.to_string();
        self.store.write(shelf, &label.name(entry.save.replay.start().seed(), &text), &text)
    }
}
