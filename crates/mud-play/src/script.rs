//! Reading a record or a bare list of throws, a line at a time.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use mud_core::record::{Header, Item, Reader, RecordError};

use crate::{FileError, Identity, Options, Session, Step, words};

/// A record or a bare list of throws, played as it is read. To read a whole record at once, parse
/// a [`Session`].
#[derive(Debug)]
pub struct Script<Lines> {
    name: String,
    pub(crate) lines: Lines,
    line_number: u64,
    /// What was read while looking for a header, and was not one.
    put_back: Option<Option<Result<String, String>>>,
    header: Option<Header>,
    options: Options,
    identity: Option<Identity>,
}

impl<Lines: Iterator<Item = Result<String, String>>> Script<Lines> {
    /// Reads any header from `lines`, each of which is text or the reason why it is not. Errors use
    /// the `name`.
    ///
    /// # Errors
    ///
    /// If there is a header, and it is wrong or cut off.
    pub fn new(name: impl Display, lines: Lines) -> Result<Self, FileError> {
        let (name, options) = (name.to_string(), Options::default());
        let mut script = Script {
            name,
            lines,
            line_number: 0,
            put_back: None,
            header: None,
            options,
            identity: None,
        };
        script.read_header().map(|()| script)
    }

    /// What is being read.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The header, unless this is a bare list.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// The recorded game before its first throw.
    ///
    /// # Errors
    ///
    /// If this is a bare list, or its `# mud-play` comment does not fit its header.
    pub fn start(&self) -> Result<Session, FileError> {
        let header = self.header.clone().ok_or_else(|| FileError::NoHeader(self.name.clone()))?;
        let options = self.options.clone().checked(&header).map_err(|it| self.blame(it))?;
        let mut session = Session::begin(header, options);
        session.identity = self.identity;
        Ok(session)
    }

    /// Plays the next step, unless the script has ended.
    ///
    /// # Errors
    ///
    /// If a line cannot be read, or does not fit the game.
    pub fn next_step(&mut self, session: &mut Session) -> Result<Option<Step>, FileError> {
        while let Some(line) = self.next_line() {
            let played =
                line.and_then(|line| session.read_line(&line).map_err(|it| it.to_string()));
            if let Some(step) = played.map_err(|problem| self.blame_throw(problem, session))? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Plays all the steps that are left.
    ///
    /// # Errors
    ///
    /// As for [`next_step`](Self::next_step).
    pub fn play_all(mut self, mut session: Session) -> Result<Session, FileError> {
        while self.next_step(&mut session)?.is_some() {}
        Ok(session)
    }

    /// An error at the line last read, which also says what the game was waiting for.
    pub fn blame_throw(&self, problem: impl Display, session: &Session) -> FileError {
        let (game, names) = (session.state(), session.names());
        let from = match game.player() {
            Some(player) => format!(" from {} in round {}", names[player], game.round()),
            None => ", as the game is over".into(),
        };
        self.blame(format!("{problem}; expected {}{from}", words::dice(game.free_dice())))
    }

    fn blame(&self, problem: impl Display) -> FileError {
        let (file, number) = (self.name.clone(), self.line_number);
        FileError::Line { file, number, problem: problem.to_string() }
    }

    fn read_header(&mut self) -> Result<(), FileError> {
        let mut reader = Reader::new();
        while self.header.is_none() && self.put_back.is_none() {
            let is_in_header = reader.finish().is_err();
            match self.next_line() {
                None if is_in_header => return Err(self.blame(RecordError::CutOff)),
                Some(Err(problem)) if is_in_header => return Err(self.blame(problem)),
                Some(Ok(line)) => match reader.read(&line) {
                    Ok(None) => self.read_comment(&line)?,
                    Ok(Some(Item::Header(header))) => self.header = Some(header),
                    // A bad first throw is reported like any other, once the rules are known.
                    Ok(Some(Item::Entry(_))) | Err(RecordError::Face(_)) => {
                        self.put_back = Some(Some(Ok(line)));
                    }
                    Err(error) => return Err(self.blame(error)),
                },
                line => self.put_back = Some(line),
            }
        }
        Ok(())
    }

    fn read_comment(&mut self, line: &str) -> Result<(), FileError> {
        if let Some(options) = Options::from_comment(line) {
            self.options = options.map_err(|problem| self.blame(problem))?;
        }
        if let Some(identity) = Identity::from_comment(line) {
            self.identity = Some(identity.map_err(|problem| self.blame(problem))?);
        }
        Ok(())
    }

    fn next_line(&mut self) -> Option<Result<String, String>> {
        self.line_number += u64::from(self.put_back.is_none());
        self.put_back.take().unwrap_or_else(|| self.lines.next())
    }
}
