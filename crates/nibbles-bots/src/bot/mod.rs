//! Outside programs that take a seat.

mod children;
mod errors;
mod fault;
mod log;
mod player;
mod pool;
mod process;
mod thinker;

use std::{
    env, fmt, iter,
    path::{self, PathBuf},
};

pub use children::end_all;
pub use fault::Cause;
use nibbles_play::Save;
pub(crate) use player::Player;
pub(crate) use pool::Pool;
pub use thinker::Thinker;

use crate::Error;

/// A program that plays: it reads states on its standard input, and prints an answer to each.
///
/// Nothing is started until a [`Contest`](crate::Contest) or a [`Thinker`] seats it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    name: String,
    pub(crate) is_named: bool,
    command: String,
    /// The program, and then its arguments.
    words: Vec<String>,
}

impl Bot {
    /// A bot called `bot`. The command is split into words as a shell would split it, and is run
    /// without one.
    ///
    /// # Errors
    ///
    /// If the command is empty, or has a quote that is not closed.
    pub fn new(command: &str) -> Result<Self, Error> {
        let words = shell_words::split(command).ok().filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| Error::Command(command.into()))?;
        Ok(Self { name: "bot".into(), is_named: false, command: command.into(), words })
    }

    /// A bot for each command. Several are called `bot 1`, `bot 2` and so on.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn numbered(commands: &[String]) -> Result<Vec<Self>, Error> {
        let bot = |(number, command): (usize, &String)| match commands.len() {
            1 => Self::new(command),
            _ => Ok(Self { name: format!("bot {number}"), ..Self::new(command)? }),
        };
        (1..).zip(commands).map(bot).collect()
    }

    /// The same, with a name for messages, tables, files and replays.
    ///
    /// # Errors
    ///
    /// If that is not 1 to 16 letters, digits, `-` and `_`.
    pub fn with_name(self, name: &str) -> Result<Self, Error> {
        let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
        if !is_plain || !(1..=Save::MAX_NAME).contains(&name.chars().count()) {
            return Err(Error::Name(name.into()));
        }
        Ok(Self { name: name.into(), is_named: true, ..self })
    }

    /// What it is called in messages and tables.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The command, as it was given.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The files that its command names: the program, and any argument or `--option=VALUE`.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let (program, path) = (&self.words[0], env::var_os("PATH").unwrap_or_default());
        let names = [program.clone(), format!("{program}{}", env::consts::EXE_SUFFIX)];
        let is_searched_for = !program.contains(path::is_separator);
        let folders = env::split_paths(&path).filter(|_| is_searched_for).chain([PathBuf::new()]);
        let mut places = folders.flat_map(|folder| names.each_ref().map(|name| folder.join(name)));
        let program = places.find(|place| place.is_file());

        let arguments = self.words[1..].iter().flat_map(|word| {
            iter::once(word.as_str()).chain(word.split_once('=').map(|(_, value)| value))
        });
        program.into_iter().chain(arguments.map(PathBuf::from).filter(|path| path.is_file()))
    }
}

/// Writes its name and its command, as in `bot (python3 mine.py)`.
impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.command)
    }
}
