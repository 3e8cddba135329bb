//! One person is one person, in any letter case and any Unicode spelling.

use alloc::string::String;

use mud_core::record::RecordError;
use unicase::UniCase;

/// The player with exactly this name, or else with this name in another letter case or spelling.
pub fn find_player(name: &str, names: &[String]) -> Option<usize> {
    let (exact, person) = (names.iter().position(|other| other == name), folded(name));
    exact.or_else(|| names.iter().position(|other| folded(other) == person))
}

/// What all the ways to type a name have in common.
pub(crate) fn folded(name: &str) -> String {
    decomposed(&UniCase::new(decomposed(name)).to_folded_case())
}

#[cfg(not(all(feature = "js", target_family = "wasm")))]
fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}

#[cfg(all(feature = "js", target_family = "wasm"))]
fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// Refuses two names for one person.
pub(crate) fn check_different(names: &[String]) -> Result<(), RecordError> {
    match (1..names.len()).find(|&at| find_player(&names[at], &names[..at]).is_some()) {
        Some(second) => Err(RecordError::SameName(names[second].clone())),
        None => Ok(()),
    }
}
