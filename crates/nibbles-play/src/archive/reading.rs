//! Reading a store that other programs may be writing to.

use alloc::{
    collections::BTreeSet,
    string::{String, ToString},
    vec::Vec,
};

use super::{Entry, Shelf, Store, name};
use crate::{Pace, Save};

/// The most times that a shelf is listed. A game in play moves to a new file only every few
/// seconds, so a few passes are enough to catch it.
const PASSES: usize = 4;

/// A file, or a whole shelf, that could not be read. It has been left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Where it is.
    pub shelf: Shelf,
    /// The file's name, which is empty if the shelf could not be listed.
    pub name: String,
    /// Why, in words for the player.
    pub reason: String,
    /// Whether no release will ever read it, so that it may as well be set aside.
    pub is_damaged: bool,
}

/// It is `None` if the file has gone.
pub(super) fn file(
    store: &mut impl Store,
    shelf: Shelf,
    name: &str,
) -> Result<Option<Entry>, Skipped> {
    let skipped = |reason, is_damaged| Skipped { shelf, name: name.into(), reason, is_damaged };
    let bytes = store.read(shelf, name).map_err(|error| skipped(error.to_string(), false))?;
    let save = bytes.map(|bytes| Save::from_bytes(&bytes, Pace::default())).transpose();
    let save = save.map_err(|error| skipped(error.to_string(), !error.is_newer()))?;
    Ok(save.map(|save| Entry::stored(save, name)))
}

/// Passes on every game of a shelf. If a listed file has gone by the time it is read, a newer one may
/// have replaced it, so the shelf is listed again.
pub(super) fn shelf(
    store: &mut impl Store,
    shelf: Shelf,
    skipped: &mut Vec<Skipped>,
    mut take: impl FnMut(Entry),
) {
    let mut found = BTreeSet::new();
    for _ in 0..PASSES {
        let mut names = store.list(shelf).unwrap_or_else(|error| {
            let reason = error.to_string();
            skipped.push(Skipped { shelf, name: String::new(), reason, is_damaged: false });
            Vec::new()
        });
        names.retain(|name| name::is_game(name) && !found.contains(name));
        names.sort();
        let expected = found.len() + names.len();
        for name in names {
            let Some(read) = file(store, shelf, &name).transpose() else { continue };
            read.map_or_else(|skip| skipped.push(skip), &mut take);
            found.insert(name);
        }
        if found.len() == expected {
            break;
        }
    }
}
