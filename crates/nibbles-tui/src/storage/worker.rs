//! Storing on threads of its own, so that a slow disk never holds up a tick.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use nibbles_core::Replay;
use nibbles_play::{Archive, Change, Library};

use super::{Folder, Memory, memory::Values};
use crate::{choices::OwnMaze, clock::date, files};

/// The most jobs that are gathered before writing, so that a flood of them cannot put it off.
const BATCH: usize = 4096;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq)]
pub enum Job {
    Change(Change),
    /// The game that `--record` is to hold.
    Record(Box<Replay>),
    Remember(Memory, Values),
    ReadLibrary,
}

pub enum Report {
    /// With a sentence for each file that could not be read.
    Library(Library, Vec<String>),
    Mazes(Vec<OwnMaze>),
    /// Writing has begun to fail, or has come right.
    Notice(String),
    /// Everything that was sent has had its last try.
    Finished(Summary),
}

/// What is still not written, and why.
#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    pub unsaved: Option<String>,
    pub unrecorded: Option<String>,
}

/// Does jobs in order until the sender is dropped.
pub fn start(
    folder: Folder,
    record: Option<PathBuf>,
    report: impl Fn(Report) + Clone + Send + 'static,
) -> Sender<Job> {
    let (jobs, inbox) = mpsc::channel();
    // Reading plays every stored game again, which a save must never wait for.
    let (reader, requests) = mpsc::channel::<Archive<Folder>>();
    let (place, tell) = (folder.clone(), report.clone());
    thread::spawn(move || {
        while let Ok(first) = requests.recv() {
            let mut archive = requests.try_iter().last().unwrap_or(first);
            let library = archive.library();
            archive.tidy(&library);
            let problems = place.report_skipped(&library);
            tell(Report::Library(library, problems));
            tell(Report::Mazes(place.own_mazes()));
        }
    });
    let archive = Archive::new(folder.clone());
    let writer = Writer { archive, folder, record, replay: None, memories: BTreeMap::new() };
    thread::spawn(move || writer.serve(&inbox, &reader, &report));
    jobs
}

struct Writer {
    archive: Archive<Folder>,
    folder: Folder,
    record: Option<PathBuf>,
    /// Each of these waits here until it has been written.
    replay: Option<Replay>,
    memories: BTreeMap<Memory, Values>,
}

impl Writer {
    fn serve(
        mut self,
        inbox: &Receiver<Job>,
        reader: &Sender<Archive<Folder>>,
        report: &impl Fn(Report),
    ) {
        // A pipe cannot be rewritten, so it gets one replay, at the end.
        let is_rewritable = self.record.as_deref().is_some_and(|path| !files::is_stream(path));
        let mut last = Summary::default();
        loop {
            let patience = if last == Summary::default() { Duration::MAX } else { RETRY_INTERVAL };
            let first = match inbox.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => break,
                first => first.ok(),
            };
            let mut wants_library = false;
            for job in first.into_iter().chain(inbox.try_iter().take(BATCH)) {
                match job {
                    Job::Change(change) => self.archive.submit(change, date()),
                    Job::Record(replay) => self.take_replay(*replay),
                    Job::Remember(memory, values) => _ = self.memories.insert(memory, values),
                    Job::ReadLibrary => wants_library = true,
                }
            }
            let unsaved = self.save();
            let now =
                Summary { unsaved, unrecorded: is_rewritable.then(|| self.record()).flatten() };
            if now != last {
                let problem = now.unsaved.clone().or(now.unrecorded.clone());
                report(Report::Notice(problem.unwrap_or("Everything is saved now.".into())));
            }
            last = now;
            if wants_library {
                let _ = reader.send(self.archive.clone());
            }
        }
        report(Report::Finished(Summary { unsaved: self.save(), unrecorded: self.record() }));
    }

    /// A game that has not begun takes the place of no other.
    fn take_replay(&mut self, replay: Replay) {
        let is_vacant = |path: &PathBuf| self.replay.is_none() && !path.is_file();
        if self.record.as_ref().is_some_and(|path| replay.ticks() > 0 || is_vacant(path)) {
            self.replay = Some(replay);
        }
    }

    fn save(&mut self) -> Option<String> {
        let mut error = self.archive.flush().err();
        self.memories.retain(|&memory, values| {
            self.folder.remember(memory, values).map_err(|failure| error = Some(failure)).is_err()
        });
        error.map(|error| self.folder.could_not_save(&error))
    }

    fn record(&mut self) -> Option<String> {
        let path = self.record.as_deref()?;
        let error = files::replace(path, self.replay.as_ref()?).err();
        self.replay.take_if(|_| error.is_none());
        Some(format!("Could not record: {} ({})", files::why_not_written(&error?), path.display()))
    }
}
