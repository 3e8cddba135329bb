//! Reading lines of bounded length from another program.

use std::io::{self, BufRead, Read};

const MAX_LINE: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum BadLine {
    #[error("the line is too long: the limit is 64 KiB")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotText,
}

/// A line that is too long is refused before the rest of it has arrived.
pub struct Lines<R> {
    input: R,
    is_mid_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, is_mid_line: false }
    }

    /// The next line, or as much of it as the limit allows.
    pub fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.is_mid_line {
            self.input.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let read = self.input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        self.is_mid_line = read > MAX_LINE && !line.ends_with(b"\n");
        Ok((read > 0).then_some(line))
    }

    /// The next line, or why it is refused.
    pub fn next_text(&mut self) -> io::Result<Option<Result<String, BadLine>>> {
        Ok(self.next_bytes()?.map(|line| match str::from_utf8(&line) {
            _ if self.is_mid_line => Err(BadLine::TooLong),
            Ok(text) => Ok(text.trim_start_matches('\u{FEFF}').into()),
            Err(_) => Err(BadLine::NotText),
        }))
    }
}
