//! Storing on threads of its own, so that a slow disk never holds up a tick.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use nibbles_core::Replay;

use super::{Keep, Library, Store, save};
use crate::files;

#[derive(Debug, PartialEq)]
pub enum Job {
    Keep(Box<Keep>),
    SetMuted(bool),
    ReadLibrary,
}

pub enum Report {
    Library(Library),
    Problem(String),
    /// Everything that was sent has been written.
    Finished(Summary),
}

#[derive(Default)]
pub struct Summary {
    /// Whether the last game that was begun is safe.
    pub is_saved: bool,
    pub recording_failed: bool,
}

/// Does jobs in order until the sender is dropped. The latest game is also written to `record`.
pub fn start(
    store: Store,
    record: Option<PathBuf>,
    report: impl Fn(Report) + Clone + Send + 'static,
) -> Sender<Job> {
    let (jobs, inbox) = mpsc::channel();
    // Reading plays every stored game again, which a save must never wait for.
    let (read, requests) = mpsc::channel();
    let (mut library, tell) = (store.twin(), report.clone());
    thread::spawn(move || {
        while let Ok(()) = requests.recv() {
            requests.try_iter().for_each(drop);
            tell(Report::Library(library.library()));
            library.take_problems().into_iter().map(Report::Problem).for_each(&tell);
        }
    });
    let writer = Writer { store, record, unrecorded: None, summary: Summary::default() };
    thread::spawn(move || writer.serve(&inbox, &read, &report));
    jobs
}

struct Writer {
    store: Store,
    record: Option<PathBuf>,
    /// The replay that `record` is still to get.
    unrecorded: Option<Replay>,
    summary: Summary,
}

impl Writer {
    fn serve(mut self, inbox: &Receiver<Job>, read: &Sender<()>, report: &impl Fn(Report)) {
        // A pipe cannot be rewritten, so it gets one replay, at the end.
        let is_rewritable = self.record.as_deref().is_some_and(|path| !files::is_stream(path));
        while let Ok(first) = inbox.recv() {
            for job in without_outdated([first].into_iter().chain(inbox.try_iter())) {
                match job {
                    Job::Keep(keep) => self.keep(*keep),
                    Job::SetMuted(muted) => self.store.set_muted(muted),
                    Job::ReadLibrary => _ = read.send(()),
                }
            }
            if is_rewritable {
                self.write_recording();
            }
            self.store.take_problems().into_iter().map(Report::Problem).for_each(report);
        }
        self.write_recording();
        self.store.take_problems().into_iter().map(Report::Problem).for_each(report);
        report(Report::Finished(self.summary));
    }

    /// A game that has not begun takes the place of no other.
    fn keep(&mut self, mut keep: Keep) {
        if keep.save.replay.ticks() > 0 {
            keep.save.time = save::now();
            self.summary.is_saved = self.store.keep(&keep);
            self.unrecorded = Some(keep.save.replay);
        } else if self.record.as_deref().is_some_and(|path| !path.is_file()) {
            self.unrecorded.get_or_insert(keep.save.replay);
        }
    }

    fn write_recording(&mut self) {
        if let (Some(path), Some(replay)) = (&self.record, self.unrecorded.take()) {
            self.summary.recording_failed = !self.store.record(path, &replay);
        }
    }
}

/// When the disk has fallen behind, only the last of a run of saves of one game is worth writing.
fn without_outdated(jobs: impl Iterator<Item = Job>) -> Vec<Job> {
    let mut kept: Vec<Job> = Vec::new();
    for job in jobs {
        if matches!((kept.last(), &job), (Some(Job::Keep(old)), Job::Keep(new)) if old.name == new.name)
        {
            kept.pop();
        }
        kept.push(job);
    }
    kept
}
