//! The loop that joins the [`App`] to the terminal, the clock, the speaker and the disk.

use std::{
    io,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use game_os::{Failure, Result, warn};
use nibbles_bots::{Bot, Thinker};
use nibbles_play::Campaign;
use nibbles_screens::{App, Effect, Input, Opening};
use ratatui::layout::Size;

use super::{
    listen::{self, Message},
    modes::{self, Guard},
    output,
    paint::Painter,
    system,
};
#[cfg(feature = "network")]
use crate::network::Network;
use crate::{
    bots, clock,
    sound::Speaker,
    storage::{DataFolder, Report, Storage, Unwritten},
};

/// The least time between two frames. The fastest game has one for each step.
const FRAME: Duration = Duration::from_millis(5);
/// How long the last save may take, once a signal has asked the program to end.
const LAST_SAVE_TIME: Duration = Duration::from_millis(800);
/// How long to wait on leaving for the end of a click, which would otherwise land in the shell.
const LONGEST_CLICK: Duration = Duration::from_millis(500);
/// The most messages that wait. More keys than this stay in the terminal, so that a signal never
/// has a long queue in front of it.
const BACKLOG: usize = 256;

/// What the screens reach only through effects.
pub struct Outside {
    pub folder: DataFolder,
    pub record: Option<PathBuf>,
    pub bots: Vec<Bot>,
    /// Files that could not be read so far.
    pub problems: Vec<String>,
    #[cfg(feature = "network")]
    pub network: Network,
}

struct Running {
    app: App,
    messages: Receiver<Message>,
    start: Instant,
    size: Size,
    painter: Painter,
    speaker: Speaker,
    storage: Storage,
    bots: Vec<Thinker>,
    #[cfg(feature = "network")]
    network: (Network, mpsc::SyncSender<Message>),
    /// Each is shown once when it is made, and in full on leaving.
    remarks: Vec<String>,
    is_mid_click: bool,
    is_suspending: bool,
    /// The signal that is ending the program.
    signal: Option<i32>,
    exit: Option<Effect>,
}

pub fn run(app: App, size: Size, outside: Outside) -> Result {
    let Outside { folder, record, bots, problems, .. } = outside;
    let unusable = |error| Failure::Other(format!("cannot use the terminal: {error}"));
    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    let think = |bot| {
        let sender = sender.clone();
        let news = move |input| drop(sender.send(Message::News(input)));
        Thinker::start(bot, true, move |question, answer| news(Input::Answer(question, answer)))
    };
    let bots = bots.iter().map(think).collect::<Result<_, _>>().map_err(bots::failure)?;
    system::listen(&sender).map_err(unusable)?;
    let guard = Guard::new().map_err(unusable)?;
    listen::to_input(sender.clone());
    let mut running = Running {
        app,
        messages,
        start: Instant::now(),
        size,
        painter: Painter::default(),
        speaker: Speaker::default(),
        bots,
        #[cfg(feature = "network")]
        network: (outside.network, sender.clone()),
        storage: Storage::start(folder, record, move |it| drop(sender.send(Message::Stored(it)))),
        remarks: Vec::new(),
        is_mid_click: false,
        is_suspending: false,
        signal: None,
        exit: None,
    };
    problems.into_iter().for_each(|problem| running.note(problem));
    let played = running.play();
    running.give(Input::Quit);
    let _ = running.perform();
    if running.is_mid_click && running.signal.is_none() && played.is_ok() {
        running.wait_for_release();
    }
    drop(guard);
    let finished = running.finish();
    played.map_err(unusable).and(finished)
}

impl Running {
    /// Runs until the player leaves, or a signal comes.
    fn play(&mut self) -> io::Result<()> {
        let mut next_frame = Duration::ZERO;
        while self.exit.is_none() {
            // Time comes before input, so that no flood of keys can hold up a tick.
            let now = self.start.elapsed();
            self.app.advance(now);
            if !modes::is_taken() && !self.is_suspending && system::is_in_foreground() {
                modes::take()?;
                self.repaint();
            }
            let is_drawn = now >= next_frame;
            if is_drawn && modes::is_taken() {
                let frame = self.app.draw(self.size.into());
                output::write(self.painter.paint(frame, self.app.cursor()))?;
                next_frame = self.start.elapsed() + FRAME;
            }
            self.perform()?;

            let check = (!modes::is_taken()).then_some(now + listen::BACKGROUND_CHECK);
            let wake = [self.app.deadline(), (!is_drawn).then_some(next_frame), check];
            let wake = wake.into_iter().flatten().min();
            let wait = wake.map_or(Duration::MAX, |wake| wake.saturating_sub(self.start.elapsed()));
            match self.messages.recv_timeout(wait) {
                Ok(message) => self.handle(message)?,
                Err(_) => continue,
            }
            self.perform()?;
        }
        Ok(())
    }

    fn give(&mut self, input: Input) {
        self.app.handle(input, self.start.elapsed());
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Player(input) => {
                self.is_mid_click = matches!(input, Input::Click(..));
                self.give(clock::date());
                self.give(input);
            }
            Message::Release => self.is_mid_click = false,
            Message::News(input) | Message::Stored(Report::News(input)) => self.give(input),
            Message::Stored(Report::Remark(remark)) => self.note(remark),
            Message::Stored(Report::Finished(_)) => {}
            Message::Repaint => self.repaint(),
            Message::ControlZ | Message::Suspend if !system::has_job_control() => {
                self.give(Input::LookAway);
                let notice = "There is no shell to go back to, so the game has only paused.";
                self.give(Input::Notice(notice.into()));
            }
            // The terminal goes back first, since the shell takes it as soon as a script stops.
            Message::ControlZ => {
                modes::give_back();
                self.is_suspending = true;
                let _ = system::request_suspend();
            }
            Message::Suspend => {
                self.is_suspending = false;
                self.give(Input::LookAway);
                self.perform()?;
                modes::give_back();
                system::suspend();
            }
            // A stop that could not be caught may have left the terminal in any state.
            Message::Continue => {
                self.give(Input::LookAway);
                modes::give_back();
            }
            Message::Stop(signal) => {
                self.signal = self.signal.or(signal);
                self.give(Input::Quit);
            }
        }
        Ok(())
    }

    fn perform(&mut self) -> io::Result<()> {
        self.speaker.stay_awake(self.app.may_make_sound());
        let mut rings = false;
        for effect in self.app.take_effects() {
            match effect {
                Effect::Sound(cue) => self.speaker.play(cue),
                Effect::Bell => rings = true,
                Effect::Ask(question) => self.bots[question.bot].ask(question),
                Effect::FindCampaign(entry) => {
                    match Campaign::of_folder_run(entry.save().setup()) {
                        Ok(found) => {
                            self.app.open(Opening::Resume(*entry, found), self.start.elapsed())
                        }
                        Err(reason) => self.give(Input::Notice(reason.to_string())),
                    }
                }
                Effect::Exit { .. } => self.exit = Some(effect),
                #[cfg(feature = "network")]
                effect if Network::is_for(&effect) => {
                    let sender = self.network.1.clone();
                    let report = move |news| drop(sender.send(Message::News(Input::Room(news))));
                    self.network.0.perform(effect, report).into_iter().for_each(|it| self.give(it));
                }
                effect => self.storage.send(effect),
            }
        }
        if rings && modes::is_taken() { output::write("\x07") } else { Ok(()) }
    }

    fn repaint(&mut self) {
        self.painter = Painter::default();
        self.size = modes::size().unwrap_or(self.size);
    }

    fn note(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.give(Input::Notice(remark.clone()));
            self.remarks.push(remark);
        }
    }

    /// The next message that comes within `limit` of `since`. Signals and remarks are noted.
    fn next_on_leaving(&mut self, since: Instant, limit: Duration) -> Option<Message> {
        let message = self.messages.recv_timeout(limit.checked_sub(since.elapsed())?).ok()?;
        match &message {
            Message::Stop(signal) => self.signal = self.signal.or(*signal),
            Message::Stored(Report::Remark(remark)) => self.note(remark.clone()),
            _ => {}
        }
        Some(message)
    }

    fn wait_for_release(&mut self) {
        let start = Instant::now();
        while let Some(message) = self.next_on_leaving(start, LONGEST_CLICK)
            && !matches!(message, Message::Release | Message::Stop(_))
        {}
    }

    /// Waits for the disk for as long as it takes, unless a signal has come or comes meanwhile.
    fn wait_for_storage(&mut self) -> Unwritten {
        self.storage.finish();
        let mut signalled = None;
        loop {
            let since = self.signal.map(|_| *signalled.get_or_insert_with(Instant::now));
            let limit = since.map_or(Duration::MAX, |_| LAST_SAVE_TIME);
            match self.next_on_leaving(since.unwrap_or(self.start), limit) {
                Some(Message::Stored(Report::Finished(unwritten))) => return unwritten,
                Some(_) => {}
                None => {
                    let save = Some("Could not save: the disk did not answer in time.".into());
                    return Unwritten { save, replay: None };
                }
            }
        }
    }

    /// Once the terminal is given back: finishes writing, and says what there is to say.
    fn finish(mut self) -> Result {
        let unwritten = self.wait_for_storage();
        nibbles_bots::end_all();
        if let Some(Effect::Exit { farewell, can_resume, bot_faults, .. }) = &self.exit
            && !output::is_stuck()
        {
            self.remarks.iter().chain(&unwritten.save).chain(&unwritten.replay).for_each(warn);
            self.bots.iter().for_each(Thinker::dismiss);
            bot_faults.iter().for_each(warn);
            let bots = " --bot COMMAND".repeat(self.bots.len());
            let advice = (*can_resume && unwritten.save.is_none())
                .then(|| format!(" Carry on with: nibbles-tui --resume{bots}"));
            if let Some(farewell) = farewell {
                // After a hang-up there is nobody to read it.
                let _ = output::write(format!("{farewell}{}\n", advice.unwrap_or_default()));
            }
        }
        self.signal.into_iter().for_each(system::die_of);
        match unwritten {
            Unwritten { save: Some(_), .. } => {
                Err(Failure::Other("not everything was saved".into()))
            }
            Unwritten { replay: Some(_), .. } => {
                Err(Failure::Other("the game was not recorded".into()))
            }
            _ => Ok(()),
        }
    }
}
