//! Asking on one stream and listening on standard input.

use std::io::{self, BufReader, IsTerminal, Stdin, Write};

use game_os::{Failure, Line, Lines, MAX_LINE, Result};
use mud_core::Match;
use mud_play::{Command, CommandError};

use crate::terminal::{Editor, Look, warn, wrap};

/// What every prompt understands.
pub enum Reply {
    /// With no spaces round it.
    Text(String),
    Help,
    Undo,
    Quit,
    /// The input has ended.
    End,
}

impl Reply {
    /// Reads a command of the game, unless this is none.
    pub fn command(&self, names: &[String], game: &Match) -> Option<Result<Command, CommandError>> {
        match self {
            Reply::Text(text) => Some(Command::parse(text, names, game)),
            Reply::Undo => Some(Ok(Command::Undo)),
            Reply::Help | Reply::Quit | Reply::End => None,
        }
    }

    /// Reads yes or no, where Enter alone is `by_default`.
    pub fn yes_or_no(&self, by_default: bool) -> Option<bool> {
        let Reply::Text(text) = self else { return None };
        match text.to_ascii_lowercase().as_str() {
            "" => Some(by_default),
            "y" | "yes" => Some(true),
            "n" | "no" => Some(false),
            _ => None,
        }
    }
}

pub struct Prompt {
    /// A person at a capable terminal gets this in place of the two streams.
    editor: Option<Editor>,
    answers: Lines<BufReader<Stdin>>,
    questions: Box<dyn Write>,
}

impl Prompt {
    pub fn new(json: bool) -> Prompt {
        // Questions go with the game, unless they would spoil JSON or be hidden in a file.
        let is_hidden = io::stdin().is_terminal() && !io::stdout().is_terminal();
        let uses_stdout = !json && !is_hidden;
        Prompt {
            editor: Prompt::is_attended().then(|| Editor::new(uses_stdout)).flatten(),
            answers: Lines::new(BufReader::new(io::stdin())).skipping_at_most(256 * MAX_LINE),
            questions: if uses_stdout { Box::new(io::stdout()) } else { Box::new(io::stderr()) },
        }
    }

    /// Whether a person is there to see a question and answer it.
    pub fn is_attended() -> bool {
        io::stdin().is_terminal() && (io::stdout().is_terminal() || io::stderr().is_terminal())
    }

    /// Writes whole lines where the questions go.
    pub fn tell(&mut self, text: &str) -> Result {
        Ok(writeln!(self.questions, "{}", wrap(text))?)
    }

    /// Asks until the answer is text.
    pub fn ask(&mut self, question: &str) -> Result<Reply> {
        self.ask_with(question, "")
    }

    /// Asks until the answer is yes or no. Returns `None` if the players leave.
    pub fn confirm(&mut self, question: &str, by_default: bool) -> Result<Option<bool>> {
        let offer = if by_default { "yes" } else { "no" };
        loop {
            let reply = self.ask(&format!("{question} (yes or no) [{offer}]"))?;
            if reply.yes_or_no(by_default).is_some() || matches!(reply, Reply::Quit | Reply::End) {
                return Ok(reply.yes_or_no(by_default));
            }
        }
    }

    /// Asks for the rest of an answer that has been begun.
    pub fn ask_with(&mut self, question: &str, typed: &str) -> Result<Reply> {
        // In a narrow window the answer gets a line of its own, so that it is not broken either.
        let is_narrow = Look::detect(false).size().0 < question.len().min(40) + 20;
        let question = wrap(question) + if is_narrow { "\n> " } else { " " };
        loop {
            match self.read(&question, typed)?.map(Line::checked) {
                None => return Ok(Reply::End),
                Some(Ok(text)) => return Ok(understand(&text)),
                Some(Err(fault)) => warn(format!("That will not do: {fault}.")),
            }
        }
    }

    fn read(&mut self, question: &str, typed: &str) -> Result<Option<Line>> {
        let unreadable = |error| Failure::Other(format!("standard input: {error}"));
        if let Some(editor) = &mut self.editor {
            return editor.read(question, typed).map_err(unreadable);
        }
        write!(self.questions, "{question}")?;
        self.questions.flush()?;
        let line = self.answers.next().transpose();
        let was_echoed = io::stdin().is_terminal() && matches!(line, Ok(Some(_)));
        if !was_echoed {
            writeln!(self.questions)?;
        }
        line.map_err(unreadable)
    }
}

pub fn understand(answer: &str) -> Reply {
    let answer = answer.trim();
    match answer.to_ascii_lowercase().as_str() {
        "q" | "quit" => Reply::Quit,
        "?" | "help" => Reply::Help,
        "undo" => Reply::Undo,
        _ => Reply::Text(answer.into()),
    }
}
