//! Lines of text as people's editors save them, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line.
pub const MAX_LINE: usize = 64 * 1024;
/// How much of a refused line is passed over in search of the next one.
const MAX_SKIPPED: usize = 256 * MAX_LINE;

pub const TOO_LONG: &str = "a line is at most 64 KiB";

#[derive(Debug, PartialEq)]
pub enum Line {
    Text(String),
    /// What could be read of a line with bytes that are not text, which become U+FFFD.
    Garbled(String),
    TooLong,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// Splits at LF, CRLF or CR.
pub struct Lines {
    input: BufReader<Box<dyn Read>>,
    encoding: Encoding,
    after_return: bool,
    inside_long_line: bool,
}

impl Lines {
    pub fn new(input: impl Read + 'static) -> Lines {
        Lines {
            input: BufReader::new(Box::new(input)),
            encoding: Encoding::Utf8,
            after_return: false,
            inside_long_line: false,
        }
    }

    /// Before the first line, looks for the mark of UTF-16, which is what PowerShell writes.
    pub fn detect_utf16(&mut self) -> io::Result<()> {
        self.encoding = match self.input.fill_buf()? {
            [0xff, 0xfe, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        Ok(())
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == Encoding::Utf8
    }

    /// Whether reading the next line may have to wait for its writer.
    pub fn may_block(&self) -> bool {
        let mut waiting = self.input.buffer().iter().skip(usize::from(self.after_return));
        !waiting.any(|&byte| byte == b'\n')
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        if self.inside_long_line && self.units_to_line_end(MAX_SKIPPED)?.len() > MAX_SKIPPED {
            return Err(io::Error::other(TOO_LONG));
        }
        let mut units = self.units_to_line_end(MAX_LINE)?;
        self.inside_long_line = units.len() > MAX_LINE && !units.last().is_some_and(ends_line);
        if self.inside_long_line {
            return Ok(Some(Line::TooLong));
        }
        if units.is_empty() {
            return Ok(None);
        }
        units.pop_if(|unit| ends_line(unit));

        let text = if self.is_utf8() {
            let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
            String::from_utf8(bytes).map_err(|e| String::from_utf8_lossy(e.as_bytes()).into())
        } else {
            String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
        };
        Ok(Some(match text {
            Ok(text) => Line::Text(text.trim_start_matches('\u{feff}').into()),
            Err(readable) => Line::Garbled(readable),
        }))
    }

    /// Reads up to and including the end of the line, but stops one unit past `limit`.
    fn units_to_line_end(&mut self, limit: usize) -> io::Result<Vec<u16>> {
        let mut units = Vec::new();
        while units.len() <= limit && !units.last().is_some_and(ends_line) {
            let Some(unit) = self.unit()? else { break };
            let completes_crlf = self.after_return && unit == u16::from(b'\n');
            self.after_return = unit == u16::from(b'\r');
            if !completes_crlf {
                units.push(unit);
            }
        }
        Ok(units)
    }

    /// The next byte, or in UTF-16 the next pair.
    fn unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = (&mut self.input).bytes();
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        let mut pair = || bytes.next().unwrap_or(Ok(0)).map(|second| [first, second]);
        Ok(Some(match self.encoding {
            Encoding::Utf8 => u16::from(first),
            Encoding::Utf16Little => u16::from_le_bytes(pair()?),
            Encoding::Utf16Big => u16::from_be_bytes(pair()?),
        }))
    }
}

fn ends_line(&unit: &u16) -> bool {
    unit == u16::from(b'\n') || unit == u16::from(b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Vec<Line> {
        let mut lines = Lines::new(io::Cursor::new(bytes.into()));
        std::iter::from_fn(|| lines.next().unwrap()).collect()
    }

    #[test]
    fn every_line_ending_counts_once() {
        assert_eq!(
            read("a\r\n\r\nb\rc\n\nd"),
            ["a", "", "b", "c", "", "d"].map(|t| Line::Text(t.into()))
        );
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_kept() {
        let longest = "x".repeat(MAX_LINE);
        let lines = read(format!("{longest}\n{longest}x\nnext"));
        assert_eq!(lines, [Line::Text(longest), Line::TooLong, Line::Text("next".into())]);
    }
}
