//! Writing the record. It grows by whole lines, and only some corrections replace it.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use game_os::{Failure, Result, decode, files};
use mud_play::{Session, Step};

use crate::input::script::Script;
use crate::kept::WRITER;
use crate::text::quoted;

pub struct Recorder {
    pub path: PathBuf,
    /// The file and its length. One that is being carried on is opened only for a new throw.
    file: Option<(File, u64)>,
}

impl Recorder {
    /// Refuses a file that already holds something.
    pub fn check_new(path: &Path) -> Result {
        if path == Path::new("-") {
            return Err(Failure::usage("--record takes a file, not '-'"));
        }
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            let resume = format!("carry its game on with --resume {}", quoted(path));
            let reason = format!("it already exists; choose a new file, or {resume}");
            return Err(cannot_record(path, reason));
        }
        Ok(())
    }

    pub fn new(path: &Path, header: &str) -> Result<Recorder> {
        Recorder::check_new(path)?;
        let mut recorder = Recorder { path: path.into(), file: None };
        recorder.append(header).map(|()| recorder)
    }

    /// Will add to a file that holds the start of the game.
    pub fn carrying_on(path: &Path) -> Result<Recorder> {
        if Script::open_file(path).map_err(Failure::other)?.is_utf8() {
            return Ok(Recorder { path: path.into(), file: None });
        }
        let advice = format!("copy it with --throws {} --record NEW-FILE", quoted(path));
        Err(cannot_record(path, format!("it is in UTF-16; {advice}")))
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    pub fn append(&mut self, lines: &str) -> Result {
        self.write(lines).map_err(|error| cannot_record(&self.path, error))
    }

    /// Writes the whole game afresh. The lines that people commented on are kept above its throws.
    pub fn rewrite(&mut self, session: &Session) -> Result {
        self.append("")?;
        let old = files::read(&self.path, usize::MAX).map_err(|e| cannot_record(&self.path, e))?;
        let mut text = session.record_header();
        for line in decode(&old).split(['\n', '\r']).map(str::trim) {
            if line.contains('#') && !line.contains("# mud-") && !line.starts_with("player ") {
                text += &format!("{}{line}\n", if line.starts_with('#') { "" } else { "# " });
            }
        }
        self.file = None;
        WRITER
            .replace(&self.path, text + &lines(session.steps()))
            .map_err(|e| cannot_record(&self.path, e))
    }

    /// Opens the file if need be, and guards it against a power cut if it can be synced.
    pub fn sync(&mut self) -> Result {
        self.append("")?;
        let _ = self.file.as_ref().map(|(file, _)| file.sync_data());
        Ok(())
    }

    fn write(&mut self, lines: &str) -> io::Result<()> {
        let Some((file, length)) = &mut self.file else {
            let file = OpenOptions::new().append(true).create(true).open(&self.path)?;
            let length = file.metadata()?.len();
            let newline = if length == 0 || ends_with_newline(&self.path)? { "" } else { "\n" };
            self.file = Some((file, length));
            return self.write(&format!("{newline}{lines}"));
        };
        if file.metadata().is_ok_and(|file| file.is_file() && file.len() != *length) {
            return Err(io::Error::other("another program has changed it"));
        }
        let written = file.write_all(lines.as_bytes());
        if written.is_ok() {
            *length += lines.len() as u64;
        } else if self.path.is_file() {
            // A full disk must not leave half a throw behind. The file is opened again because
            // Windows will not cut it through a handle that appends.
            let _ = OpenOptions::new().write(true).open(&self.path)?.set_len(*length);
        }
        written
    }
}

fn ends_with_newline(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == *b"\n")
}

fn cannot_record(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("cannot record to {}: {reason}", path.display()))
}

pub fn lines(steps: impl Iterator<Item = Step>) -> String {
    steps.map(|step| format!("{step}\n")).collect()
}
