//! The loop that joins the [`App`] to the terminal, the clock, the speaker and the disk.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use ratatui::layout::Size;

use super::{
    listen::{self, Message},
    modes::{self, Guard},
    output,
    paint::Painter,
    system,
};
use crate::{
    app::{App, Effect, Gesture},
    bot::{self, Bot, Desk},
    environment,
    failure::{Failure, Result, warn},
    sound::Speaker,
    storage::{self, Folder, Job, Report, Summary},
};

/// Every step of the fastest game is drawn, but not every step of one that is sped up further.
const FRAME: Duration = Duration::from_millis(5);

/// How long the last save may take, once a signal has asked the program to end.
const LAST_SAVE_TIME: Duration = Duration::from_millis(800);

/// How long to wait on leaving for the end of a click, which would otherwise land in the shell.
const LONGEST_CLICK: Duration = Duration::from_millis(500);

/// The most messages that wait. Past that a flood of keys waits in the terminal, behind no signal.
const BACKLOG: usize = 256;

/// The terminal's size, or an error if the output is not a terminal.
pub fn size() -> Result<Size> {
    if !io::stdout().is_terminal() {
        let advice = "programs can use `pipe`, `simulate` or `replay --json`";
        return Err(Failure::Other(format!(
            "the output is not a terminal, so there is nowhere to draw: {advice}"
        )));
    }
    if environment::is_dumb() {
        let reason = "TERM is `dumb`, and the game needs a terminal that can move its cursor";
        return Err(Failure::Other(reason.into()));
    }
    // A terminal that has not been told its size, such as a serial line, is taken to be standard.
    let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    Ok(size
        .or_else(|_| crossterm::terminal::size())
        .ok()
        .filter(|&size| size != (0, 0))
        .unwrap_or((80, 24))
        .into())
}

/// What the screens reach only through effects.
pub struct Outside {
    pub speaker: Speaker,
    pub folder: Folder,
    pub record: Option<PathBuf>,
    pub bots: Vec<Bot>,
    /// Files that could not be read so far.
    pub problems: Vec<String>,
}

pub fn run(mut app: App, Outside { speaker, folder, record, bots, problems }: Outside) -> Result {
    let unusable = |error| Failure::Other(format!("cannot use the terminal: {error}"));
    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    system::listen(&sender).map_err(unusable)?;
    let guard = Guard::new().map_err(unusable)?;
    listen::to_input(sender.clone());
    let desk = |bot| {
        let sender = sender.clone();
        Desk::new(bot, move |answer| drop(sender.send(Message::Answer(answer))))
    };
    let desks: Vec<Desk> = bots.into_iter().map(desk).collect();
    let bots: Vec<_> = desks.iter().map(|desk| Arc::clone(&desk.bot)).collect();
    let jobs =
        storage::start(folder, record, move |report| drop(sender.send(Message::Stored(report))));

    let (painter, start) = (Painter::default(), Instant::now());
    let mut world = World {
        painter,
        speaker,
        jobs,
        desks,
        problems: Vec::new(),
        start,
        is_mid_click: false,
        is_suspending: false,
    };
    world.tell(problems, &mut app);
    world.store(Job::ReadLibrary);
    let mut ending = world.play(&mut app, &messages);
    app.close();
    let _ = world.perform(&mut app);
    if world.is_mid_click && matches!(ending, Ok(None)) {
        ending = Ok(world.wait_for_release(&mut app, &messages));
    }
    drop(guard);

    let mut signal = ending.as_ref().ok().copied().flatten();
    let summary = world.finish_storing(&messages, &mut signal);
    bot::end_all();
    if !output::is_stuck() {
        bots.iter().for_each(|bot| bot.dismiss());
        app.complaints().iter().for_each(warn);
    }
    if let Some(farewell) = app.farewell(summary.unsaved.is_none()) {
        // After a hang-up there is nobody to read it.
        let _ = output::write(farewell + "\n");
    }
    signal.into_iter().for_each(system::die_of);
    ending.map_err(unusable)?;
    if summary.unrecorded.is_some() {
        Err(Failure::Other("the game was not recorded".into()))
    } else {
        Ok(())
    }
}

struct World {
    painter: Painter,
    speaker: Speaker,
    jobs: Sender<Job>,
    desks: Vec<Desk>,
    /// Files that could not be read. Each is shown once when it is found, and in full on leaving.
    problems: Vec<String>,
    start: Instant,
    is_mid_click: bool,
    is_suspending: bool,
}

impl World {
    /// Runs until the player leaves, or a signal comes, which it returns.
    fn play(&mut self, app: &mut App, messages: &Receiver<Message>) -> io::Result<Option<i32>> {
        let mut next_frame = Duration::ZERO;
        while app.is_open() {
            // Time comes before input, so that no flood of keys can hold up a tick.
            let now = self.start.elapsed();
            app.advance(now);
            if !modes::is_taken() && !self.is_suspending && system::is_in_foreground() {
                modes::take()?;
                self.repaint(app);
            }
            let is_drawn = now >= next_frame;
            if is_drawn && modes::is_taken() {
                output::write(self.painter.paint(app.draw()))?;
                next_frame = self.start.elapsed() + FRAME;
            }
            self.perform(app)?;

            let check = (!modes::is_taken()).then_some(now + listen::BACKGROUND_CHECK);
            let wake = [app.deadline(), (!is_drawn).then_some(next_frame), check];
            let wake = wake.into_iter().flatten().min();
            let patience =
                wake.map_or(Duration::MAX, |wake| wake.saturating_sub(self.start.elapsed()));
            match messages.recv_timeout(patience) {
                Ok(Message::Stop(signal)) => return Ok(signal),
                Ok(message) => self.handle(message, app)?,
                Err(_) => {}
            }
        }
        Ok(None)
    }

    fn handle(&mut self, message: Message, app: &mut App) -> io::Result<()> {
        match message {
            Message::Gesture(gesture) => {
                self.is_mid_click = matches!(gesture, Gesture::Click(_));
                app.handle(gesture, self.start.elapsed());
            }
            Message::Answer(answer) => app.hear(answer, self.start.elapsed()),
            Message::Release => self.is_mid_click = false,
            Message::Stored(Report::Library(library, problems)) => {
                app.set_library(library);
                self.tell(problems, app);
            }
            Message::Stored(Report::Mazes(mazes)) => app.set_own_mazes(mazes),
            Message::Stored(Report::Notice(notice)) => app.notify(&notice),
            Message::Repaint => self.repaint(app),
            Message::ControlZ | Message::Suspend if !system::has_job_control() => {
                app.handle(Gesture::LookAway, self.start.elapsed());
                app.notify("There is no shell to go back to, so the game has only paused.");
            }
            // The terminal goes back first, since the shell takes it as soon as a script stops.
            Message::ControlZ => {
                modes::give_back();
                self.is_suspending = true;
                system::signal_suspend();
            }
            Message::Suspend => {
                self.is_suspending = false;
                app.handle(Gesture::LookAway, self.start.elapsed());
                self.perform(app)?;
                modes::give_back();
                system::suspend();
            }
            // A stop that could not be caught may have left the terminal in any state.
            Message::Continue => {
                app.handle(Gesture::LookAway, self.start.elapsed());
                modes::give_back();
            }
            Message::Stop(_) | Message::Stored(Report::Finished(_)) => {}
        }
        Ok(())
    }

    /// Gives the signal that cut the wait short, if one did.
    fn wait_for_release(&mut self, app: &mut App, messages: &Receiver<Message>) -> Option<i32> {
        let start = Instant::now();
        loop {
            match messages.recv_timeout(LONGEST_CLICK.checked_sub(start.elapsed())?).ok()? {
                Message::Release => return None,
                Message::Stop(signal) => return signal,
                Message::Stored(Report::Library(_, problems)) => self.tell(problems, app),
                _ => {}
            }
        }
    }

    fn tell(&mut self, problems: impl IntoIterator<Item = String>, app: &mut App) {
        for problem in problems {
            if !self.problems.contains(&problem) {
                app.notify(&problem);
                self.problems.push(problem);
            }
        }
    }

    fn store(&self, job: Job) {
        // The storing thread ends early only by a panic, which ends the program too.
        let _ = self.jobs.send(job);
    }

    /// Waits for the disk for as long as it takes, unless a signal has come or comes meanwhile.
    fn finish_storing(self, messages: &Receiver<Message>, signal: &mut Option<i32>) -> Summary {
        let Self { jobs, mut problems, .. } = self;
        drop(jobs);
        let mut since_signal = None;
        let summary = loop {
            let waited = signal.map(|_| since_signal.get_or_insert_with(Instant::now).elapsed());
            let patience = waited.map_or(Some(Duration::MAX), |it| LAST_SAVE_TIME.checked_sub(it));
            match patience.and_then(|patience| messages.recv_timeout(patience).ok()) {
                Some(Message::Stored(Report::Finished(summary))) => break summary,
                Some(Message::Stored(Report::Library(_, mut found))) => {
                    found.retain(|problem| !problems.contains(problem));
                    problems.extend(found);
                }
                Some(Message::Stop(next)) => *signal = signal.or(next),
                Some(_) => {}
                None => {
                    let unsaved = "Could not save: the disk did not answer in time.".into();
                    break Summary { unsaved: Some(unsaved), unrecorded: None };
                }
            }
        };
        if !output::is_stuck() {
            problems.iter().chain(&summary.unsaved).chain(&summary.unrecorded).for_each(warn);
        }
        summary
    }

    fn repaint(&mut self, app: &mut App) {
        self.painter = Painter::default();
        if let Ok(size) = size() {
            app.resize(size);
        }
    }

    fn perform(&mut self, app: &mut App) -> io::Result<()> {
        self.speaker.stay_awake(app.may_make_sound());
        let mut rings = false;
        for effect in app.take_effects() {
            match effect {
                Effect::Sound(cue) => rings |= self.speaker.play(cue),
                Effect::Ask(bot, question) => self.desks[bot].ask(*question),
                Effect::UseBell(is_bell) => self.speaker.use_bell(is_bell),
                Effect::Store(job) => self.store(job),
            }
        }
        if rings && modes::is_taken() { output::write("\x07") } else { Ok(()) }
    }
}
