//! Writing the record. A file is only ever added to, a whole line at a time.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use mud_core::record::{Entry, Header};

use crate::args::PlayArgs;
use crate::failure::{Failure, Outcome};
use crate::input::Script;

/// Where `--record` points.
pub enum Destination<'a> {
    Nowhere,
    New(&'a Path),
    /// The file that is being played.
    Played(&'a Path),
}

impl<'a> Destination<'a> {
    /// Looks at the file without touching it.
    pub fn check(args: &'a PlayArgs, script: Option<&Script>) -> Outcome<Destination<'a>> {
        let Some(path) = args.record.as_deref() else { return Ok(Destination::Nowhere) };
        if path == Path::new("-") {
            return Err(Failure::Usage("--record takes a file, not '-'".into()));
        }
        if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(Destination::New(path));
        }
        let is_played = |played: &Path| {
            played.is_file() && same_file::is_same_file(played, path).unwrap_or(false)
        };
        match script {
            Some(script) if args.throws.as_deref().is_some_and(is_played) => {
                if script.is_utf8() {
                    return Ok(Destination::Played(path));
                }
                Err(cannot_record(path, "it is in UTF-16; give --record a new file"))
            }
            _ => Err(already_in_use(path)),
        }
    }

    pub fn open(self, header: &Header) -> Outcome<Recorder> {
        match self {
            Destination::Nowhere => Ok(Recorder::Off),
            Destination::Played(path) => Ok(Recorder::CatchingUp(path.into())),
            Destination::New(path) => {
                let mut record = Record::open(path)?;
                // Look again: another game may have begun while this one asked for its rounds.
                if record.length > 0 {
                    return Err(already_in_use(path));
                }
                record.append(&format!("{header}\n"))?;
                Ok(Recorder::Writing(record))
            }
        }
    }
}

pub enum Recorder {
    Off,
    /// The throws are coming from this very file, so there is nothing to add yet.
    CatchingUp(PathBuf),
    Writing(Record),
}

impl Recorder {
    pub fn carries_on(&self) -> bool {
        matches!(self, Recorder::CatchingUp(_))
    }

    pub fn write(&mut self, entry: impl FnOnce() -> Entry) -> Outcome {
        match self {
            Recorder::Writing(record) => record.append(&format!("{}\n", entry())),
            Recorder::Off | Recorder::CatchingUp(_) => Ok(()),
        }
    }

    /// From here on the throws are new, and cannot be had again if they are lost.
    pub fn before_prompt(&mut self) -> Outcome {
        if let Recorder::CatchingUp(path) = self {
            let mut record = Record::open(path)?;
            if !ends_with_newline(path).map_err(|error| cannot_record(path, error))? {
                record.append("\n")?;
            }
            *self = Recorder::Writing(record);
        }
        if let Recorder::Writing(record) = self {
            // Against a power cut. Not every kind of file can be synced, and it is written anyway.
            let _ = record.file.sync_data();
        }
        Ok(())
    }
}

pub struct Record {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Record {
    fn open(path: &Path) -> Outcome<Record> {
        let open = || {
            let file = OpenOptions::new().append(true).create(true).open(path)?;
            io::Result::Ok(Record { path: path.into(), length: file.metadata()?.len(), file })
        };
        open().map_err(|error| cannot_record(path, error))
    }

    fn append(&mut self, text: &str) -> Outcome {
        if self.file.metadata().is_ok_and(|file| file.is_file() && file.len() != self.length) {
            return Err(cannot_record(&self.path, "another program has changed it"));
        }
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // A full disk must not leave half a throw behind.
            let _ = self.file.set_len(self.length);
            return Err(cannot_record(&self.path, error));
        }
        self.length += text.len() as u64;
        Ok(())
    }
}

fn ends_with_newline(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == *b"\n")
}

fn already_in_use(path: &Path) -> Failure {
    let advice = format!(
        "choose a new file, or carry its game on with --throws {0} --record {0}",
        path.display()
    );
    cannot_record(path, format!("it already exists; {advice}"))
}

fn cannot_record(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::File(format!("cannot record to {}: {reason}", path.display()))
}
