//! Storing on threads of its own, so that a slow disk never holds up a tick.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use game_os::files::{is_stream, why_not_written};
use nibbles_core::Replay;
use nibbles_screens::{Effect, Input, Memory};

use super::{DataFolder, NEWEST_LISTED};
use crate::{
    clock,
    files::{WRITER, export},
};

type Archive = nibbles_play::Archive<nibbles_play::Folder>;

/// The most effects that are gathered before writing, so that a flood of them cannot put it off.
const BATCH: usize = 4096;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub enum Report {
    /// For the screens.
    News(Input),
    /// A sentence about a file that could not be read, or that was written for the player.
    Remark(String),
    /// Everything that was sent has had its last try.
    Finished(Unwritten),
}

/// What is still not written, with a sentence that says why.
#[derive(Default, PartialEq)]
pub struct Unwritten {
    pub save: Option<String>,
    /// The file of `--record`.
    pub replay: Option<String>,
}

/// Carries out the effects that need the disk, in order.
pub struct Storage(Option<Sender<Effect>>);

impl Storage {
    pub fn start(
        folder: DataFolder,
        record: Option<PathBuf>,
        report: impl Fn(Report) + Clone + Send + 'static,
    ) -> Self {
        // Reading plays every stored game again, which a save must never wait for.
        let (reader, requests) = mpsc::channel::<Archive>();
        let (archive, place, tell) = (folder.archive(), folder.clone(), report.clone());
        thread::spawn(move || {
            while let Ok(first) = requests.recv() {
                let mut archive = requests.try_iter().last().unwrap_or(first);
                let library = archive.library_of_newest(NEWEST_LISTED);
                archive.tidy(&library);
                place.0.report_skipped(&library).into_iter().map(Report::Remark).for_each(&tell);
                tell(Report::News(Input::Library(library.into())));
                tell(Report::News(place.own_mazes(|warning| tell(Report::Remark(warning)))));
            }
        });
        let (effects, inbox) = mpsc::channel();
        let known =
            [Memory::Menu, Memory::Sound].map(|it| (it, folder.remembered(it).unwrap_or_default()));
        let writer = Writer {
            archive,
            folder,
            record,
            known: known.into(),
            replay: None,
            memories: BTreeMap::new(),
        };
        thread::spawn(move || writer.serve(&inbox, &reader, &report));
        Self(Some(effects))
    }

    pub fn send(&self, effect: Effect) {
        // The thread ends early only by a panic, which ends the program too.
        let _ = self.0.as_ref().map(|effects| effects.send(effect));
    }

    /// Asks for [`Report::Finished`].
    pub fn finish(&mut self) {
        self.0 = None;
    }
}

struct Writer {
    archive: Archive,
    folder: DataFolder,
    record: Option<PathBuf>,
    /// The choices as this program last read or wrote them.
    known: BTreeMap<Memory, String>,
    /// Each of these waits here until it has been written.
    replay: Option<Replay>,
    memories: BTreeMap<Memory, String>,
}

impl Writer {
    fn serve(
        mut self,
        inbox: &Receiver<Effect>,
        reader: &Sender<Archive>,
        report: &impl Fn(Report),
    ) {
        // A pipe cannot be rewritten, so it gets one replay, at the end.
        let is_rewritable = self.record.as_deref().is_some_and(|path| !is_stream(path));
        let mut last = Unwritten::default();
        loop {
            let wait = if last == Unwritten::default() { Duration::MAX } else { RETRY_INTERVAL };
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => break,
                first => first.ok(),
            };
            let (mut wants_library, mut exports) = (false, Vec::new());
            for effect in first.into_iter().chain(inbox.try_iter().take(BATCH)) {
                match effect {
                    Effect::Store(change) => {
                        // A stored game that is being deleted is not the one in play.
                        if change.entry().file_name().is_none() {
                            self.take_replay(change.entry().save().replay());
                        }
                        self.archive.submit(change, clock::since_1970());
                    }
                    Effect::Remember(memory, text) => _ = self.memories.insert(memory, text),
                    Effect::ReadLibrary => wants_library = true,
                    Effect::Export(game) => exports.push(game),
                    _ => {}
                }
            }
            let save = self.save();
            let now = Unwritten { save, replay: is_rewritable.then(|| self.record()).flatten() };
            if now != last {
                let problem = now.save.clone().or(now.replay.clone());
                report(Report::News(Input::Notice(
                    problem.unwrap_or("Everything is saved now.".into()),
                )));
            }
            last = now;
            exports.iter().for_each(|game| report(Report::Remark(export(game))));
            if wants_library {
                let _ = reader.send(self.archive.clone());
            }
        }
        report(Report::Finished(Unwritten { save: self.save(), replay: self.record() }));
    }

    /// A game that has not begun is recorded only if there is no other to lose.
    fn take_replay(&mut self, replay: &Replay) {
        let is_vacant = |path: &PathBuf| self.replay.is_none() && !path.is_file();
        if self.record.as_ref().is_some_and(|path| replay.ticks() > 0 || is_vacant(path)) {
            self.replay = Some(replay.clone());
        }
    }

    fn save(&mut self) -> Option<String> {
        let mut error = self.archive.flush().err();
        self.memories.retain(|&memory, text| {
            let known = self.known.entry(memory).or_default();
            let written =
                self.folder.remember(memory, known, text).map(|()| known.clone_from(text));
            written.map_err(|failure| error = Some(failure)).is_err()
        });
        error.map(|error| self.folder.could_not_save(&error))
    }

    fn record(&mut self) -> Option<String> {
        let path = self.record.as_deref()?;
        let error = WRITER.replace(path, self.replay.as_ref()?).err();
        self.replay.take_if(|_| error.is_none());
        Some(format!("Could not record: {} ({})", why_not_written(&error?), path.display()))
    }
}
