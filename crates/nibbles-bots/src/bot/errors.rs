//! Reading a process's standard error, and knowing which state each line was written for.

use std::{
    io::{self, BufReader, PipeReader, Read},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use game_os::{Lines, locked};

use super::log::{Log, Moment};

/// The longest that a game waits for the lines of one state to be read.
const CATCH_UP_TIME: Duration = Duration::from_millis(100);

pub struct Errors {
    pipe: Arc<Pipe>,
    /// Nothing is sent: it is cut off when everything has been read.
    pub end: Receiver<()>,
}

struct Pipe {
    reader: PipeReader,
    /// Whether bytes have been taken from it that may not be in the log yet.
    is_busy: AtomicBool,
    moment: Mutex<Option<Moment>>,
}

impl Errors {
    pub fn read_into(log: Arc<Log>, reader: PipeReader) -> Self {
        let pipe = Arc::new(Pipe { reader, is_busy: false.into(), moment: None.into() });
        let (shared, (is_reading, end)) = (Arc::clone(&pipe), mpsc::channel());
        thread::spawn(move || {
            for line in Lines::new(BufReader::new(&*shared)).map_while(Result::ok) {
                let moment = *locked(&shared.moment);
                log.add(moment, &line.text);
            }
            shared.is_busy.store(false, SeqCst);
            drop(is_reading);
        });
        Self { pipe, end }
    }

    /// What is written from now on is of this moment, once what came before has been read.
    pub fn move_on(&self, moment: Moment) {
        let (Pipe { reader, is_busy, .. }, began) = (&*self.pipe, Instant::now());
        while (has_bytes(reader) || is_busy.load(SeqCst)) && began.elapsed() < CATCH_UP_TIME {
            thread::sleep(Duration::from_micros(20));
        }
        *locked(&self.pipe.moment) = Some(moment);
    }
}

impl Read for &Pipe {
    /// It is busy before it takes any bytes, so that they are always known to be somewhere.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            self.is_busy.store(false, SeqCst);
            poll(&mut [PollFd::new(&self.reader, PollFlags::IN)], None)?;
            self.is_busy.store(true, SeqCst);
        }
        (&self.reader).read(buffer)
    }
}

#[cfg(unix)]
fn has_bytes(reader: &PipeReader) -> bool {
    rustix::io::ioctl_fionread(reader).is_ok_and(|bytes| bytes > 0)
}

/// Only Unix can tell without `unsafe`.
#[cfg(not(unix))]
fn has_bytes(_: &PipeReader) -> bool {
    false
}
