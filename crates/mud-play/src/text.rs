//! A session as text.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::{FileError, Identity, Options, Script, Session};

impl Session {
    /// Reads a kept game or any record, as `parse` does. The `name` is its file's, which errors
    /// use, and which may hold its identity.
    ///
    /// # Errors
    ///
    /// If it has no header, or a line that is wrong.
    pub fn from_text(name: &str, text: &str) -> Result<Session, FileError> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let script = Script::new(name, lines.map(|line| Ok(line.into())))?;
        let mut session = script.start().and_then(|session| script.play_all(session))?;
        session.identity = session.identity.or_else(|| Identity::parse(name.strip_suffix(".mud")?));
        Ok(session)
    }

    /// The header for a record of this game, with its last newline. It has a `# mud-play` comment
    /// only if the game would be carried on differently without one.
    #[cfg(feature = "std")]
    pub(crate) fn record_header(&self) -> String {
        let options = Options { record: None, ..self.options.clone() };
        let assumed = Options { pace: options.pace, ..Options::default() }.checked(&self.header);
        self.header_with(Some(&options).filter(|&options| Ok(options) != assumed.as_ref()))
    }

    fn header_with(&self, options: Option<&Options>) -> String {
        let options = options.map(|options| options.comment() + "\n");
        let comments: String =
            options.into_iter().chain(self.identity.map(|it| it.comment())).collect();
        (self.header.to_string_in(self.version) + "\n").replacen('\n', &format!("\n{comments}"), 1)
    }
}

impl fmt::Display for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.header_with(Some(&self.options)))?;
        f.write_str(&self.earlier_wins.comments())?;
        self.steps().try_for_each(|step| writeln!(f, "{step}"))
    }
}

/// Reads a kept game, or any record. With a seed and no `# mud-play` comment, a game plays itself.
impl FromStr for Session {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Session, FileError> {
        Session::from_text("the text", text)
    }
}
