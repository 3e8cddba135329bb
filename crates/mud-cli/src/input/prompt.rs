//! Asking on one stream and listening on standard input.

use std::io::{self, IsTerminal, Write};

use super::lines::{Line, Lines, TOO_LONG};
use crate::failure::{Failure, Outcome, warn};

pub struct Prompt {
    answers: Lines,
    questions: Box<dyn Write>,
}

impl Prompt {
    pub fn new(json: bool) -> Prompt {
        // Questions belong with the game, unless they would spoil JSON or hide in a file.
        let unseen = io::stdin().is_terminal() && !io::stdout().is_terminal();
        let questions: Box<dyn Write> =
            if json || unseen { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        Prompt { answers: Lines::new(io::stdin()), questions }
    }

    /// Whether a person is there to see a question and answer it.
    pub fn is_attended() -> bool {
        io::stdin().is_terminal() && (io::stdout().is_terminal() || io::stderr().is_terminal())
    }

    /// Asks until the answer is text, and trims it. `None` is the end of input, and `q` quits.
    pub fn ask(&mut self, question: &str) -> Outcome<Option<String>> {
        loop {
            write!(self.questions, "{question} ")?;
            self.questions.flush()?;
            let line = self.answers.next();
            let was_echoed = io::stdin().is_terminal() && matches!(line, Ok(Some(_)));
            if !was_echoed {
                writeln!(self.questions)?;
            }
            match line.map_err(|error| Failure::File(format!("standard input: {error}")))? {
                None => return Ok(None),
                Some(Line::Text(text)) if is_quit(text.trim()) => return Err(Failure::Quit),
                Some(Line::Text(text)) => return Ok(Some(text.trim().into())),
                Some(Line::Garbled(_)) => warn("That is not valid UTF-8 text."),
                Some(Line::TooLong) => warn(&format!("That is too long: {TOO_LONG}.")),
            }
        }
    }
}

fn is_quit(answer: &str) -> bool {
    answer.eq_ignore_ascii_case("q") || answer.eq_ignore_ascii_case("quit")
}
