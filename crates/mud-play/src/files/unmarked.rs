//! Telling games apart whose files have no identity in them: those of version 0.1, and records
//! written by hand.
//!
//! A game in the folder goes by the tag in its file's name, and any other by what it holds.

use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;

use crate::Identity;
use crate::identity::LONG_TAG;

pub(super) fn is_old(tag: u64) -> bool {
    tag <= u32::MAX.into()
}

/// A finished game's file is named after its identity, wherever it has been copied to.
pub(super) fn identity_in_name(path: &Path) -> Option<Identity> {
    Identity::parse(path.file_stem()?.to_str()?)
}

/// The tag of a file in the folder: the end of its name, or else a hash of it.
pub(super) fn tag_in_name(path: &Path) -> u64 {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let digits = name.rsplit_once('-').map(|(_, tag)| tag).filter(|tag| tag.len() >= 8);
    digits.and_then(|tag| u64::from_str_radix(tag, 16).ok()).unwrap_or_else(|| {
        let mut hasher = FnvHasher::default();
        hasher.write(name.as_bytes());
        hasher.finish() | LONG_TAG
    })
}
