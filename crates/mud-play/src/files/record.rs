//! Writing a record as its game is played.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use mud_core::record::{Header, Item, Reader};

use super::folder::full_path;
use super::{WRITER, cannot_write};
use crate::{FileError, Identity, Script, Session, Step};

/// A record that is being written. It grows by whole lines, and only its header is ever replaced.
#[derive(Debug)]
pub struct RecordFile {
    path: PathBuf,
    /// It is opened for the first line that is added, so that a record can be watched unchanged.
    file: Option<File>,
    /// What the file has been told so far. Any other length means that someone else is writing.
    length: u64,
    header: (Header, u32),
    identity: Option<Identity>,
}

impl RecordFile {
    /// Writes a game to a file that is new or empty, which becomes its
    /// [record](crate::Options::record).
    ///
    /// # Errors
    ///
    /// If the file holds anything, or cannot be written.
    pub fn create(path: &Path, session: &mut Session) -> Result<RecordFile, FileError> {
        if length_of(path).is_some_and(|length| length > 0) {
            return Err(cannot_write(path, "it already exists"));
        }
        let mut record = RecordFile::holding(path, 0, session);
        let text = session.record_header() + &lines(session.steps());
        record.append(&text).map_err(|error| cannot_write(path, error))?;
        session.options.record = full_path(path);
        Ok(record)
    }

    /// Goes on with a file that holds this game. If either lacks the other's last steps, they are
    /// added.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or added to, or its game is another or has gone another way.
    pub fn carry_on(path: &Path, session: &mut Session) -> Result<RecordFile, FileError> {
        let (length, script) = (length_of(path).unwrap_or(0), Script::open_file(path)?);
        if length == 0 {
            return RecordFile::create(path, session);
        }
        if !script.is_utf8() {
            return Err(cannot_write(path, "it is in UTF-16; save it as UTF-8"));
        }
        let start = if script.header().is_some() { script.start()? } else { session.unplayed() };
        let recorded = script.play_all(start)?;
        let mut record = RecordFile::holding(path, length, &recorded);

        let missing: Vec<Step> = session.steps().skip(recorded.log.len()).collect();
        let may_be_renamed = missing.iter().any(|step| matches!(step, Step::Corrected(_)));
        let is_same_game = match recorded.identity.zip(session.identity) {
            Some((recorded, ours)) => recorded.tag == ours.tag,
            None => recorded.header == session.header || may_be_renamed,
        };
        if is_same_game && missing.is_empty() && recorded.carries_on(session) {
            session.move_on_to(recorded);
        } else if is_same_game && session.carries_on(&recorded) {
            record.add(session, &missing)?;
        } else {
            return Err(FileError::AnotherGame(path.display().to_string()));
        }
        // A header may be copied for many games, so each begins here.
        if session.log.len() == 0 {
            session.identity = Some(Identity::fresh());
        }
        session.options.record = full_path(path);
        Ok(record)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the steps that `session` has just played. With none, it checks that it could.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or another program has changed it.
    pub fn add(&mut self, session: &Session, steps: &[Step]) -> Result<(), FileError> {
        let identity = session.identity.filter(|_| session.identity != self.identity);
        let text = identity.map(|it| it.comment()).unwrap_or_default() + &lines(steps);
        let has_header = self.header.0 == session.header && self.header.1 == session.version;
        let written = match has_header || !self.path.is_file() {
            true => self.append(&text),
            false => self.append("").and_then(|()| self.replace_header(session, &text)),
        };
        written.map_err(|error| cannot_write(&self.path, error))?;
        self.identity = session.identity;
        Ok(())
    }

    /// Guards what has been added against a power cut, if the file can be synced.
    pub fn sync(&self) {
        let _ = self.file.as_ref().map(File::sync_data);
    }

    fn holding(path: &Path, length: u64, session: &Session) -> RecordFile {
        let (header, identity) = ((session.header.clone(), session.version), session.identity);
        RecordFile { path: path.into(), file: None, length, header, identity }
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        // By its name, since another program may have put a new file in its place.
        let length = length_of(&self.path);
        if length.unwrap_or(0) != self.length {
            return Err(io::Error::other("another program has changed it"));
        }
        let Some(file) = &mut self.file else {
            let newline =
                if self.length == 0 || ends_with_newline(&self.path)? { "" } else { "\n" };
            self.file = Some(OpenOptions::new().append(true).create(true).open(&self.path)?);
            return self.append(&format!("{newline}{text}"));
        };
        let written = file.write_all(text.as_bytes());
        match (&written, length) {
            (_, None) => {}
            (Ok(()), Some(_)) => self.length += text.len() as u64,
            // A full disk must not leave half a throw behind. The file is opened again because
            // Windows will not cut it through a handle that appends.
            (Err(_), Some(_)) => {
                OpenOptions::new().write(true).open(&self.path)?.set_len(self.length)?
            }
        }
        written
    }

    /// Replaces the header and adds `text`, in one step. People's comments in the old header stay.
    fn replace_header(&mut self, session: &Session, text: &str) -> io::Result<()> {
        let old = fs::read(&self.path)?;
        let (mut reader, mut comments, mut body) = (Reader::new(), vec![], &old[..]);
        let mut rest = body;
        for line in old.split_inclusive(|byte| b"\r\n".contains(byte)) {
            rest = &rest[line.len()..];
            let item = reader.read(&String::from_utf8_lossy(line));
            comments.extend(own_comment(line));
            match item {
                Ok(None) => continue,
                Ok(Some(Item::Header(_))) => body = rest,
                // A bare list is all body.
                Ok(Some(Item::Entry(_))) | Err(_) => comments.clear(),
            }
            break;
        }
        let comments: Vec<u8> = comments.iter().flat_map(|it| [it, &b"\n"[..]].concat()).collect();
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let new = [session.record_header().as_bytes(), &comments, body, text.as_bytes()].concat();
        self.file = None;
        WRITER.replace_with(&self.path, |out| out.write_all(&new))?;
        (self.length, self.header) = (new.len() as u64, (session.header.clone(), session.version));
        Ok(())
    }
}

/// The comment in a line of a header, if a person wrote it.
fn own_comment(line: &[u8]) -> Option<&[u8]> {
    let (before, comment) = line.split_at(line.iter().position(|&byte| byte == b'#')?);
    let has = |bytes, word| String::from_utf8_lossy(bytes).to_ascii_lowercase().contains(word);
    let is_ours = has(comment, "mud-play") || has(comment, "mud-game");
    (!is_ours && !has(before, "player")).then_some(comment.trim_ascii_end())
}

fn lines(steps: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    steps.into_iter().map(|step| format!("{step}\n")).collect()
}

/// The length of a plain file. A pipe or a device has none.
fn length_of(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
}

fn ends_with_newline(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == *b"\n")
}
