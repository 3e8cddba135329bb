//! Writing the record. A file is only ever added to, a whole line at a time.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::args::PlayArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{Script, Step};
use crate::text::quoted;

/// Where `--record` points.
pub enum Destination<'a> {
    Nowhere,
    New(&'a Path),
    /// The file that is being played.
    Played(Recorder),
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
                Recorder::carrying_on(path, script).map(Destination::Played)
            }
            _ => Err(already_in_use(path)),
        }
    }

    /// A new file starts with `opening`.
    pub fn open(self, opening: &str) -> Outcome<Recorder> {
        match self {
            Destination::Nowhere => Ok(Recorder::Off),
            Destination::Played(recorder) => Ok(recorder),
            Destination::New(path) => {
                let mut record = RecordFile::open(path)?;
                // Look again: another game may have begun while this one asked for its rounds.
                if record.length > 0 {
                    return Err(already_in_use(path));
                }
                record.append(opening)?;
                Ok(Recorder::Writing(record))
            }
        }
    }
}

pub enum Recorder {
    Off,
    /// The throws are coming from this very file, so there is nothing to add yet.
    CatchingUp(PathBuf),
    Writing(RecordFile),
}

impl Recorder {
    /// Will add to the file that `script` is reading.
    pub fn carrying_on(path: &Path, script: &Script) -> Outcome<Recorder> {
        if script.is_utf8() {
            return Ok(Recorder::CatchingUp(path.into()));
        }
        let advice = format!("copy it with --throws {} --record NEW-FILE", quoted(path));
        Err(cannot_record(path, format!("it is in UTF-16; {advice}")))
    }

    pub fn carries_on(&self) -> bool {
        matches!(self, Recorder::CatchingUp(_))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Recorder::Off => None,
            Recorder::CatchingUp(path) | Recorder::Writing(RecordFile { path, .. }) => Some(path),
        }
    }

    pub fn write(&mut self, step: &Step) -> Outcome {
        match self {
            Recorder::Writing(record) => record.append(&step.line()),
            Recorder::Off | Recorder::CatchingUp(_) => Ok(()),
        }
    }

    /// From here on the throws are new.
    pub fn catch_up(&mut self) -> Outcome {
        if let Recorder::CatchingUp(path) = self {
            *self = Recorder::Writing(RecordFile::open_at_new_line(path)?);
        }
        Ok(())
    }

    /// Guards against a power cut. Not every kind of file can be synced, and it is written anyway.
    pub fn sync(&self) {
        if let Recorder::Writing(record) = self {
            let _ = record.file.sync_data();
        }
    }
}

pub fn add_to(path: &Path, lines: &str) -> Outcome {
    RecordFile::open_at_new_line(path)?.append(lines)
}

pub struct RecordFile {
    path: PathBuf,
    file: File,
    length: u64,
}

impl RecordFile {
    fn open(path: &Path) -> Outcome<RecordFile> {
        let open = || {
            let file = OpenOptions::new().append(true).create(true).open(path)?;
            io::Result::Ok(RecordFile { path: path.into(), length: file.metadata()?.len(), file })
        };
        open().map_err(|error| cannot_record(path, error))
    }

    fn open_at_new_line(path: &Path) -> Outcome<RecordFile> {
        let mut record = RecordFile::open(path)?;
        if record.length > 0 && !ends_with_newline(path).map_err(|e| cannot_record(path, e))? {
            record.append("\n")?;
        }
        Ok(record)
    }

    fn append(&mut self, text: &str) -> Outcome {
        if self.file.metadata().is_ok_and(|file| file.is_file() && file.len() != self.length) {
            return Err(cannot_record(&self.path, "another program has changed it"));
        }
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // A full disk must not leave half a throw behind. Windows will not cut a file through
            // a handle that appends, and opening a pipe again would wait for a reader.
            if self.path.is_file() {
                let file = OpenOptions::new().write(true).open(&self.path);
                let _ = file.and_then(|file| file.set_len(self.length));
            }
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
    let advice = format!("choose a new file, or carry its game on with --resume {}", quoted(path));
    cannot_record(path, format!("it already exists; {advice}"))
}

fn cannot_record(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::File(format!("cannot record to {}: {reason}", path.display()))
}
