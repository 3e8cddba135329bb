//! What tells one game from another that has the same names and dice.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hasher;

use fnv::FnvHasher;
use jiff::civil::{DateTime, Time};
use mud_core::record::comment_words;

use crate::{PlayError, Session};

/// Keeps a tag from looking like one of version 0.1, which had 32 bits.
pub(crate) const LONG_TAG: u64 = 1 << 63;
const SIGNATURE: &str = "mud-game";

/// Which game a session is. It stays with the game through every copy and correction, so that a
/// [`History`](crate::History) counts the game once.
///
/// It prints as `2026-03-14-1930-9f2c0a1b77e4d605`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) tag: u64,
    began: DateTime,
}

impl Identity {
    /// The identity of a game that `began` at this local time. The `tag` alone tells games apart,
    /// so make it random.
    pub fn new(tag: u64, began: DateTime) -> Identity {
        let minute = Time::new(began.hour(), began.minute(), 0, 0).unwrap_or_default();
        Identity { tag, began: began.date().to_datetime(minute) }
    }

    /// An identity for a record that has none, whose tag every copy of that record would get.
    pub fn of_unmarked(session: &Session, began: DateTime) -> Identity {
        Identity::new(fingerprint(session), began)
    }

    /// What tells it from other games.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// When the game began, to the minute.
    pub fn began(&self) -> DateTime {
        self.began
    }

    /// Not with `strptime`, which would be a tenth of the site's download.
    pub(crate) fn parse(text: &str) -> Option<Identity> {
        let [year, month, day, time, tag] = Vec::from_iter(text.split('-')).try_into().ok()?;
        let (hour, minute) = time.split_at_checked(2)?;
        let [month, day, hour, minute] = [month, day, hour, minute].map(|it| it.parse().ok());
        let began = DateTime::new(year.parse().ok()?, month?, day?, hour?, minute?, 0, 0).ok()?;
        Some(Identity { tag: u64::from_str_radix(tag, 16).ok().filter(|_| tag.len() >= 8)?, began })
    }

    /// Its line in a record, with the newline.
    pub(crate) fn comment(&self) -> String {
        format!("# {SIGNATURE} {self}\n")
    }

    /// Returns `None` for any other line.
    pub(crate) fn from_comment(line: &str) -> Option<Result<Identity, PlayError>> {
        let mut words = comment_words(line);
        words.next().filter(|word| word.eq_ignore_ascii_case(SIGNATURE))?;
        Some(words.next().and_then(Identity::parse).ok_or(PlayError::Damaged(SIGNATURE)))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Identity { began, tag } = self;
        write!(f, "{:04}-{:02}-{:02}-", began.year(), began.month(), began.day())?;
        write!(f, "{:02}{:02}-{tag:08x}", began.hour(), began.minute())
    }
}

/// Hashes of a game as it stood each time that it ended, and last as it stands now. They are stored
/// as tags, so they must never change.
pub(crate) fn fingerprints(session: &Session) -> Vec<u64> {
    let (mut again, mut hasher, mut all) = (session.unplayed(), FnvHasher::default(), Vec::new());
    hasher.write(session.header().to_string().as_bytes());
    for input in session.log.inputs() {
        all.extend(again.state().is_finished().then(|| hasher.finish() | LONG_TAG));
        again.apply(input).iter().for_each(|step| hasher.write(format!("\n{step}").as_bytes()));
    }
    all.push(hasher.finish() | LONG_TAG);
    all
}

/// A hash of a game as it stands.
pub(crate) fn fingerprint(session: &Session) -> u64 {
    fingerprints(session).pop().unwrap_or_default()
}
