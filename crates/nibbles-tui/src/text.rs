//! Words and numbers as people read them.

use std::time::Duration;

pub const RECORDING_STOPPED: &str = "The recording has reached its limit of 256 MiB and stopped.";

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
