//! Games in files: the feature `std`.

mod folder;
mod gathering;
mod reading;
mod record;
mod unmarked;

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::string::ToString;
use std::time::SystemTime;

use game_os::Writer;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub use folder::Folder;
pub use reading::FileLines;
pub use record::RecordFile;

use crate::{FileError, Identity};

const WRITER: Writer = Writer::new(".mud-");

impl Identity {
    /// The identity of a game that begins now.
    pub fn fresh() -> Identity {
        Identity::fresh_at(ZonedDateTime::now().datetime())
    }

    fn fresh_at(began: DateTime) -> Identity {
        Identity::new(RandomState::new().hash_one(()) | crate::identity::LONG_TAG, began)
    }
}

/// A pipe has no such time, so it counts as new.
fn modified(path: &Path) -> SystemTime {
    path.metadata().and_then(|file| file.modified()).unwrap_or_else(|_| SystemTime::now())
}

/// When a file was last changed, in local time.
fn date_of(path: &Path) -> DateTime {
    let time = Timestamp::try_from(modified(path)).unwrap_or_default();
    time.to_zoned_datetime(TimeZone::system()).datetime()
}

fn cannot_read(name: impl Display, reason: impl Display) -> FileError {
    FileError::Read(name.to_string(), reason.to_string())
}

fn cannot_write(path: &Path, reason: impl Display) -> FileError {
    FileError::Write(path.display().to_string(), reason.to_string())
}
