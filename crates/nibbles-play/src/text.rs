//! Words and numbers as people read them, for frontends that want to say things alike.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What to say of [`Event::RecordingStopped`](crate::Event::RecordingStopped).
pub const RECORDING_STOPPED: &str = "The recording has reached its limit of 256 MiB and stopped.";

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

/// A name as it is stored: [`printable`], trimmed, and cut to so many whole characters. It is `None`
/// if nothing would show.
pub(crate) fn tidy_name(name: &str, longest: usize) -> Option<String> {
    // The braille blank is a letter to Unicode. A pile of accents is one character of any length.
    let shows =
        |it: &str| it.trim_matches(|c: char| c.is_whitespace() || c == '\u{2800}').width() > 0;
    let name = printable(name.trim());
    let letters = name.graphemes(true).filter(|it| it.len() <= 64).skip_while(|it| !shows(it));
    Some(String::from_iter(letters.take(longest)).trim_end().into()).filter(|it: &String| shows(it))
}

#[cfg(feature = "json")]
pub(crate) fn read_object<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, crate::Error> {
    let text = text.trim_start_matches('\u{FEFF}').trim_start();
    if !text.starts_with('{') {
        return Err(crate::Error::new("this is not a JSON object"));
    }
    serde_json::from_str(text).map_err(crate::Error::new)
}

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match (number / 1000, number % 1000) {
        (0, units) => units.to_string(),
        (thousands, units) => format!("{},{units:03}", grouped(thousands)),
    }
}

/// A count with its noun, which takes an `s` unless there is one.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Such as `1 life` or `4 lives`.
pub fn counted_lives(lives: u32) -> String {
    format!("{lives} {}", if lives == 1 { "life" } else { "lives" })
}

/// Minutes and seconds, such as `2:05`.
pub fn clock_time(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// How long before `date` something was stored, if that is known.
pub fn ago(stored: Option<Duration>, date: Duration) -> String {
    match stored.map(|stored| date.saturating_sub(stored).as_secs() / 60) {
        None => "undated".into(),
        Some(0) => "just now".into(),
        Some(minutes @ ..60) => format!("{minutes} min ago"),
        Some(minutes @ ..1440) => counted(minutes / 60, "hour") + " ago",
        Some(minutes) => counted(minutes / 1440, "day") + " ago",
    }
}

/// Such as `You win` or `Ann wins`.
pub fn wins(name: &str) -> String {
    format!("{name} {}", if name == "You" { "win" } else { "wins" })
}

/// The items with a separator between them.
pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_ages_read_naturally() {
        assert_eq!([0, 999, 1000, 12_034_005].map(grouped), ["0", "999", "1,000", "12,034,005"]);
        let ages = [59, 60, 3600, 86_399, 172_800]
            .map(|seconds| ago(Some(Duration::ZERO), Duration::from_secs(seconds)));
        assert_eq!(ages, ["just now", "1 min ago", "1 hour ago", "23 hours ago", "2 days ago"]);
    }
}
