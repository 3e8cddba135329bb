//! What every frontend says, in English. The wording may change between releases.

mod game;
mod history;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use mud_core::Event;

pub use game::{change, earlier_end, how_to_play, luck, round_title, status, sum, undone, verdict};
pub use history::{describe, fairness, new_best, results, test_result};

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `1 round` or `3 rounds`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    match (count.into(), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "die") => format!("{count} dice"),
        (count, _) => format!("{} {noun}s", grouped(count)),
    }
}

/// `1 die` or `5 dice`.
pub fn dice(count: usize) -> String {
    counted(count as u64, "die")
}

/// `A`, `A and B` or `A, B and C`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// `1 3 5`.
pub fn spaced(faces: impl Iterator<Item = u8>) -> String {
    faces.flat_map(|face| [' ', char::from(face.wrapping_add(b'0'))]).skip(1).collect()
}

/// A throw or a whole turn, as people type it.
pub fn typed(event: &Event) -> String {
    event.throw().map_or_else(|| format!("={}", event.points()), |throw| spaced(throw.faces()))
}

/// `1st`, `2nd` or `11th`.
pub fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// `You win` or `Ann wins`.
pub fn with_verb(name: &str, verb: &str) -> String {
    let ending = if name.eq_ignore_ascii_case("you") { "" } else { "s" };
    format!("{name} {verb}{ending}")
}

/// A chance, which is never rounded from a long shot to 0%, or from a near thing to 100%.
pub fn percentage(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
