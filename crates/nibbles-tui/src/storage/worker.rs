//! Storing on threads of its own, so that a slow disk never holds up a tick.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use nibbles_core::Replay;
use nibbles_play::{Archive, Change, Library};

use super::{Folder, date};
use crate::files;

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq)]
pub enum Job {
    Change(Change),
    /// The game that `--record` is to hold.
    Record(Box<Replay>),
    SetMuted(bool),
    ReadLibrary,
}

pub enum Report {
    /// With a sentence for each file that could not be read.
    Library(Library, Vec<String>),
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
        }
    });
    let archive = Archive::new(folder.clone());
    let writer = Writer { archive, folder, record, replay: None, is_muted: None };
    thread::spawn(move || writer.serve(&inbox, &reader, &report));
    jobs
}

struct Writer {
    archive: Archive<Folder>,
    folder: Folder,
    record: Option<PathBuf>,
    /// Each of these waits here until it has been written.
    replay: Option<Replay>,
    is_muted: Option<bool>,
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
            for job in first.into_iter().chain(inbox.try_iter()) {
                match job {
                    Job::Change(change) => self.archive.submit(change, date()),
                    Job::Record(replay) => self.take_replay(*replay),
                    Job::SetMuted(muted) => self.is_muted = Some(muted),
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
        let games = self.archive.flush();
        let mute = self.is_muted.map_or(Ok(()), |muted| self.folder.set_muted(muted));
        self.is_muted.take_if(|_| mute.is_ok());
        games.and(mute).err().map(|error| self.folder.could_not_save(&error))
    }

    fn record(&mut self) -> Option<String> {
        let path = self.record.as_deref()?;
        let error = files::replace(path, self.replay.as_ref()?).err();
        self.replay.take_if(|_| error.is_none());
        Some(format!("Could not record: {} ({})", files::why_not_written(&error?), path.display()))
    }
}
