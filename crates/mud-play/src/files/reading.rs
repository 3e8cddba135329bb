//! Reading a game from a file or a pipe.

use std::boxed::Box;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::string::{String, ToString};

use game_os::{BadLine, Lines};

use super::{cannot_read, unmarked};
use crate::{FileError, Script, Session};

/// The lines of a file or a pipe, for a [`Script`]: UTF-8, or UTF-16 with a byte-order mark.
pub struct FileLines(Lines<BufReader<Box<dyn Read>>>);

impl Iterator for FileLines {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map_err(|error| error.to_string()).and_then(|line| {
            // Bytes that are not text do no harm in a comment.
            let before_comment = line.text.split('#').next().unwrap_or_default();
            match line.fault {
                Some(BadLine::NotText) if !before_comment.contains('\u{fffd}') => Ok(line.text),
                _ => line.checked().map_err(|fault| fault.to_string()),
            }
        }))
    }
}

impl fmt::Debug for FileLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FileLines")
    }
}

impl Script<FileLines> {
    /// Opens a file or a pipe, and reads any header.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or its header is wrong.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| cannot_read(path.display(), error))?;
        Script::from_reader(path.display(), file)
    }

    /// Like [`open`](Self::open), for standard input and the like.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(name: impl Display, input: impl Read + 'static) -> Result<Self, FileError> {
        let mut input = BufReader::new(Box::new(input) as Box<dyn Read>);
        input.fill_buf().map_err(|error| cannot_read(&name, error))?;
        Script::new(name, FileLines(Lines::of_file(input)))
    }

    /// Whether the next step may have to wait for whoever is writing it.
    pub fn may_block(&self) -> bool {
        self.lines.0.may_block()
    }

    /// Whether the file is UTF-8, and not UTF-16.
    pub(super) fn is_utf8(&self) -> bool {
        self.lines.0.is_utf8()
    }

    /// Opens nothing but a plain file, since a pipe would wait for its writer.
    pub(super) fn open_file(path: &Path) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(cannot_read(path.display(), "it is not a file"));
        }
        Script::open(path)
    }
}

impl Session {
    /// Reads a record, or a game that was kept.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has no header or has a line that is wrong.
    pub fn open(path: impl AsRef<Path>) -> Result<Session, FileError> {
        let script = Script::open_file(path.as_ref())?;
        let mut session = script.start().and_then(|session| script.play_all(session))?;
        session.identity = session.identity.or_else(|| unmarked::identity_in_name(path.as_ref()));
        Ok(session)
    }
}
