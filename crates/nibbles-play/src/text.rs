//! Text on its way to a person.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

/// Replaces whatever a terminal would obey rather than show, including changes of direction.
///
/// ```
/// assert_eq!(nibbles_play::printable("a\x1b[2J\n\u{9B}\u{202E}迷路"), "a?[2J???迷路");
/// ```
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(is_command, "?")
}

/// A name as it is stored: [`printable`], trimmed and cut short. It is `None` if nothing is left.
pub(crate) fn tidy_name(name: &str, longest: usize) -> Option<String> {
    let name: String = name.trim().chars().take(longest).collect();
    (!name.is_empty()).then(|| printable(name.trim_end()))
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
