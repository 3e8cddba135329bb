//! Bytes into text, and text that is safe on a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use encoding_rs::UTF_8;
use serde_core::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Reads UTF-8, or UTF-16 that has a byte-order mark. Bytes that are not text become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// What to tell the owner of a file that [`decode`] cannot read in full.
pub fn encoding_warning(bytes: &[u8]) -> Option<String> {
    let mut lines = (1..).zip(crate::Lines::of_file(bytes).flatten());
    let (number, _) = lines.find(|(_, line)| line.fault == Some(crate::BadLine::NotText))?;
    Some(format!("line {number} is not valid UTF-8; save the file as UTF-8"))
}

/// Puts `?` for whatever could command a terminal, break a line or reorder the text around it.
pub fn printable(text: &str) -> String {
    text.replace(is_command, "?")
}

/// Writes one line of JSON. What [`printable`] would replace is escaped, so nothing is lost.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, EscapeCommands))?;
    writeln!(out)
}

fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct EscapeCommands;

impl Formatter for EscapeCommands {
    fn write_string_fragment<W>(&mut self, out: &mut W, mut text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_command(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
