//! Storing on a thread of its own, so that a slow disk never holds up a tick.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use super::{Keep, Library, Store, save};

#[derive(Debug, PartialEq)]
pub enum Job {
    Keep(Box<Keep>),
    SetMuted(bool),
    ReadLibrary,
}

pub enum Report {
    Library(Library),
    /// Each one is reported once.
    Problem(String),
}

/// How storing went, over the whole run.
#[derive(Default)]
pub struct Summary {
    pub problems: Vec<String>,
    /// Whether the game last sent is safe.
    pub is_saved: bool,
    pub recording_failed: bool,
}

pub struct Worker {
    jobs: Sender<Job>,
    thread: JoinHandle<Summary>,
}

impl Worker {
    /// The latest game is also written to `record`.
    pub fn start(
        mut store: Store,
        record: Option<PathBuf>,
        report: impl Fn(Report) + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let thread = thread::spawn(move || {
            let (mut summary, mut has_recorded) = (Summary::default(), false);
            while let Ok(first) = inbox.recv() {
                for job in without_outdated([first].into_iter().chain(inbox.try_iter())) {
                    match job {
                        Job::Keep(mut keep) => {
                            // A game that has not begun takes the place of no other.
                            let has_begun = keep.save.replay.ticks() > 0;
                            keep.save.time = save::now();
                            summary.is_saved = has_begun && store.keep(&keep);
                            if let Some(path) =
                                record.as_ref().filter(|_| has_begun || !has_recorded)
                            {
                                summary.recording_failed = !store.record(path, &keep.save.replay);
                                has_recorded = true;
                            }
                        }
                        Job::SetMuted(muted) => store.set_muted(muted),
                        Job::ReadLibrary => report(Report::Library(store.library())),
                    }
                }
                for problem in store.take_problems() {
                    if !summary.problems.contains(&problem) {
                        summary.problems.push(problem.clone());
                        report(Report::Problem(problem));
                    }
                }
            }
            summary
        });
        Self { jobs, thread }
    }

    pub fn send(&self, job: Job) {
        // The thread ends before `finish` only by a panic, which ends the program too.
        let _ = self.jobs.send(job);
    }

    /// Waits until everything that was sent is on the disk.
    pub fn finish(self) -> Summary {
        drop(self.jobs);
        self.thread.join().unwrap_or_default()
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
