//! One running bot. Each of its pipes has a thread, so that nothing it does can block us.

use std::{
    io::{self, BufReader},
    iter,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use game_os::{BadLine, Line, Lines};
use nibbles_core::Input;

use super::{
    children::{self, CLOSING_TIME, Handle},
    errors::Errors,
    fault::Fault,
    log::Log,
};
use crate::StateLine;

/// How long a process that has failed has to end by itself, and to say why it did.
const EXIT_TIME: Duration = Duration::from_millis(200);
/// The longest that one wait for a line lasts.
const SLICE: Duration = Duration::from_millis(20);
/// The most lines that are read once a process's input is closed.
const MOST_LAST_LINES: usize = 1000;

pub struct Process {
    pub handle: Handle,
    pub has_answered: bool,
    /// Its last question was interrupted.
    owes_answer: bool,
    lines: Receiver<Result<String, BadLine>>,
    pub errors: Errors,
}

impl Process {
    pub fn start(words: &[String], log: &Arc<Log>) -> io::Result<Self> {
        let (handle, output, errors) = children::spawn(words)?;
        let (heard, lines) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let lines = Lines::new(BufReader::new(output)).map_while(Result::ok);
            lines.map(Line::checked).try_for_each(|line| heard.send(line))
        });
        let errors = Errors::read_into(Arc::clone(log), errors);
        Ok(Self { handle, has_answered: false, owes_answer: false, lines, errors })
    }

    /// Whether a stray line has come already. Only [`close`](Self::close) is sure to find one.
    pub fn has_spoken_unasked(&self) -> bool {
        // Before the first question, an early line is only an eager answer.
        self.has_answered && self.lines.try_recv().is_ok()
    }

    /// Sends a state and waits for the answer, unless `stop` is set first.
    pub fn ask(
        &mut self,
        state: StateLine,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Option<Input>, Fault> {
        self.handle.write(iter::once(state));
        let line = self.next_line(&mut time.clone(), || stop.load(Relaxed));
        self.owes_answer = line.is_err();
        self.has_answered |= line.is_ok();
        match line {
            Ok(Ok(line)) => line.parse().map(Some).map_err(|it| Fault::Nonsense(format!("{it}"))),
            Ok(Err(BadLine::TooLong)) => Err(Fault::LongLine),
            Ok(Err(bad)) => Err(Fault::Nonsense(bad.to_string())),
            Err(_) if stop.load(Relaxed) => Ok(None),
            Err(RecvTimeoutError::Timeout) if self.handle.wait(Duration::ZERO).is_none() => {
                Err(Fault::Late(time))
            }
            Err(_) => {
                let status = self.handle.wait(EXIT_TIME);
                // The signal that ended it may be on its way to us too, and then nobody is to blame.
                if status.is_some_and(|status| status.code().is_none_or(|code| code > 128)) {
                    thread::sleep(EXIT_TIME);
                }
                Err(Fault::Exited(
                    status.map_or("it closed its output".into(), |it| it.to_string()),
                ))
            }
        }
    }

    /// Waits in slices, so that the time in which this program is suspended does not count.
    fn next_line(
        &self,
        time_left: &mut Duration,
        gives_up: impl Fn() -> bool,
    ) -> Result<Result<String, BadLine>, RecvTimeoutError> {
        let slice = (*time_left / 8).clamp(Duration::from_micros(1), SLICE);
        loop {
            let (start, line) = (Instant::now(), self.lines.recv_timeout(slice));
            *time_left = time_left.saturating_sub(start.elapsed().min(2 * slice));
            if line != Err(RecvTimeoutError::Timeout) || time_left.is_zero() || gives_up() {
                return line;
            }
        }
    }

    /// Closes its input, lets it end, and checks that it gave no more answers than it was asked for.
    /// Other text is let pass, since a bot may print a summary as it ends.
    pub fn close(self) -> Result<(), Fault> {
        self.handle.close_input();
        let mut time_left = if self.has_answered { CLOSING_TIME } else { EXIT_TIME };
        let lines = iter::from_fn(|| self.next_line(&mut time_left, || false).ok());
        let lines = lines.skip(self.owes_answer.into()).take(MOST_LAST_LINES);
        let lines: Vec<String> = lines.filter_map(Result::ok).collect();
        if lines.len() < MOST_LAST_LINES {
            self.handle.wait(time_left);
        }
        let first = lines.iter().find(|line| !line.trim().is_empty()).or(lines.first());
        let is_stray = self.has_answered && first.is_some_and(|line| line.parse::<Input>().is_ok());
        if is_stray { Err(Fault::StrayLine) } else { Ok(()) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.handle.close_input();
        let _ = self.errors.end.recv_timeout(EXIT_TIME);
    }
}
