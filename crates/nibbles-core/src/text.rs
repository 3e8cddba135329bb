//! Reading text as people save it, for this crate's formats and for those built on them.

use alloc::{borrow::Cow, boxed::Box, format, string::String};
use core::{fmt, iter::Peekable};

/// Decodes UTF-8, or UTF-16 that has a byte-order mark. Bytes that are not text become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines with their numbers, whether they end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// The key, in lower case, and the value of a line of the form `key = value`.
pub fn setting(line: &str) -> Option<(String, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()))
}

/// Reads `yes`, `no`, `true` or `false`, in any letter case.
pub fn yes_or_no(word: &str) -> Option<bool> {
    keyword(word, &[("yes", true), ("no", false), ("true", true), ("false", false)])
}

/// The value that `word` names, in any letter case.
pub(crate) fn keyword<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

/// The start of `text` in quotes, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Reads lines that each have a keyword, in any letter case, and then a value. Blank lines mean
/// nothing. As an iterator, it gives the keyword and the value of each line that is left.
///
/// ```
/// use nibbles_core::text::{Fields, yes_or_no};
///
/// let mut fields = Fields::new("nibbles notes 2\r\n\r\nLives  3 \r\nwrap maybe");
/// assert_eq!(fields.version("notes"), Some(2));
/// assert_eq!(fields.optional("name NAME", Some)?, None);
/// assert_eq!(fields.field("lives NUMBER", |text| text.parse().ok()), Ok(3));
/// assert_eq!(fields.field("wrap yes|no", yes_or_no).unwrap_err().line, 4);
/// # Ok::<(), nibbles_core::text::FieldError>(())
/// ```
pub struct Fields<'a> {
    pub(crate) text: &'a str,
    lines: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    /// The number and the text of the line last taken.
    pub(crate) last: (usize, &'a str),
}

impl<'a> Fields<'a> {
    /// Starts at the first line.
    pub fn new(text: &'a str) -> Self {
        let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
        let lines: Box<dyn Iterator<Item = _>> = Box::new(lines.filter(|line| !line.1.is_empty()));
        Self { text, lines: lines.peekable(), last: (0, "") }
    }

    /// The number of the line last taken, from 1.
    pub fn line(&self) -> usize {
        self.last.0
    }

    /// Whether no line is left.
    pub fn is_done(&mut self) -> bool {
        self.lines.peek().is_none()
    }

    /// Whether the next line has the keyword that this form begins with.
    pub fn is_next(&mut self, form: &str) -> bool {
        self.lines.peek().is_some_and(|line| value_of(line.1, form).is_some())
    }

    /// Takes a line, and gives its version if it is `nibbles KIND VERSION`.
    pub fn version(&mut self, kind: &str) -> Option<u64> {
        self.field("nibbles", |rest| value_of(rest, kind)?.parse().ok().filter(|&it| it > 0)).ok()
    }

    /// Takes a line of a form such as `seed NUMBER`, and has `read` make sense of its value.
    ///
    /// # Errors
    ///
    /// If no line is left, the next has another keyword, or `read` gives `None`.
    pub fn field<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, FieldError> {
        let text = self.take_line().unwrap_or_default();
        value_of(text, form).and_then(read).ok_or_else(|| FieldError {
            line: self.line(),
            form,
            found: excerpt(text),
            is_last: self.is_done(),
        })
    }

    /// Like [`field`](Self::field), for a line that may be left out.
    ///
    /// # Errors
    ///
    /// If the line is there, and `read` gives `None`.
    pub fn optional<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, FieldError> {
        self.is_next(form).then(|| self.field(form, read)).transpose()
    }

    pub(crate) fn take_line(&mut self) -> Option<&'a str> {
        self.last = self.lines.next()?;
        Some(self.last.1)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.take_line().map(first_word)
    }
}

impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fields").field("last", &self.last).finish_non_exhaustive()
    }
}

/// A line that [`Fields`] was asked for is wrong or missing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `{form}`, but found {found}")]
pub struct FieldError {
    /// The number of the line, from 1, or of the last if it is missing.
    pub line: usize,
    /// What should be there.
    pub form: &'static str,
    /// The start of what is there, safely quoted.
    pub found: String,
    /// Whether no line follows, as in a file that was cut off.
    pub is_last: bool,
}

/// A text's first word, and the rest.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The rest of a line, if its first word is that of the form.
pub(crate) fn value_of<'a>(line: &'a str, form: &str) -> Option<&'a str> {
    let keyword = first_word(form).0;
    let (start, rest) = line.split_at_checked(keyword.len())?;
    let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace);
    (is_whole_word && start.eq_ignore_ascii_case(keyword)).then(|| rest.trim_start())
}
