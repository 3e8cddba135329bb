//! The loop of a game: ask for a move, play it, save it, show it.

use std::slice;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use game_os::{Failure, Result};
use mud_core::Match;
use mud_play::{Folder, History, Session, Step, Thrower};

use super::Ending;
use super::animator::Animator;
use super::saver::Saver;
use crate::input::prompt::Prompt;
use crate::input::script::Script;
use crate::terminal::{Look, warn};
use crate::view::{View, result};

/// The longest that a result waits for the history. Any new bests then follow it.
const PATIENCE: Duration = Duration::from_millis(20);

/// Plays a game, and as many more as its table wants.
pub fn play(
    mut session: Session,
    mut saver: Saver,
    mut script: Option<Script>,
    prompt: &mut Prompt,
    look: Look,
    json: bool,
) -> Result {
    loop {
        let has_people = script.is_none() && session.has_people();
        let ending = Game {
            history: History::default(),
            reading_history: read_history(saver.keeps(&session)),
            view: View::new(session.header(), look, json, has_people),
            animator: Animator::new(&session),
            session: &mut session,
            saver: &mut saver,
            prompt,
            has_asked: false,
            ending: None,
        }
        .run(script.take());
        let Ending::Rematch(next) = saver.close(&mut session, ending)? else { return Ok(()) };
        session = *next;
        saver = Saver::default();
    }
}

/// It gives the history once, if it is wanted and can be read.
fn read_history(is_wanted: bool) -> Receiver<History> {
    let (sender, receiver) = mpsc::channel();
    let read = move || _ = Folder::of_user().history(drop).map(|history| sender.send(history));
    is_wanted.then(|| thread::Builder::new().spawn(read));
    receiver
}

/// Dropping it flushes the view and gives the terminal back.
pub struct Game<'a> {
    pub session: &'a mut Session,
    pub saver: &'a mut Saver,
    pub prompt: &'a mut Prompt,
    pub view: View,
    pub animator: Animator,
    pub has_asked: bool,
    /// It is set when people leave.
    pub ending: Option<Ending>,
    /// The earlier games, for people's bests. They are read while people play.
    history: History,
    reading_history: Receiver<History>,
}

impl Game<'_> {
    fn run(mut self, script: Option<Script>) -> Result<Ending> {
        // People need not see their slips again, but JSON has every event.
        let hides_slips = self.view.has_people && !self.view.is_json;
        if hides_slips {
            self.view.names.follow(self.session);
        }
        self.view.start()?;
        self.animator.update_standings(&mut self.view, &Match::new(self.session.header().rules()));
        match script {
            Some(mut script) => self.play_script(&mut script)?,
            None => self.show_earlier_steps(hides_slips)?,
        }
        while self.ending.is_none() && !self.animator.has_quit {
            let thrower = self.session.thrower();
            let steps = match self.session.state().player() {
                None => self.show_result().and_then(|()| self.ask_after_result())?,
                Some(_) if thrower == Some(Thrower::Computer) => self.draw(),
                // A record that cannot take the throw should say so before the dice are thrown.
                Some(player) => {
                    self.saver.record(self.session, &[])?;
                    self.saver.record.iter().for_each(|record| record.sync());
                    self.ask_for_throw(player)?
                }
            };
            let Some(last) = steps.last() else { continue };
            if let Some(warning) = self.saver.add(self.session, &steps)? {
                self.view.flush()?;
                warn(warning);
            }
            if let Step::Corrected(correction) = last {
                self.view.correction(self.session, &steps, correction)?;
                continue;
            }
            for step in &steps {
                self.animator.show(&mut self.view, step, self.session.state(), thrower)?;
            }
        }
        match self.ending.take() {
            None | Some(Ending::Quit) => Ok(Ending::Quit),
            Some(ending) => self.view.end(self.session.state()).map(|()| ending),
        }
    }

    pub fn draw(&mut self) -> Vec<Step> {
        self.session.draw().into_iter().collect()
    }

    /// Ends the loop, with no more steps.
    pub fn leave(&mut self, ending: Ending) -> Vec<Step> {
        self.ending = Some(ending);
        Vec::new()
    }

    fn show_earlier_steps(&mut self, hides_slips: bool) -> Result {
        self.animator.hurry(true);
        let steps: Box<dyn Iterator<Item = Step>> = match hides_slips {
            true => Box::new(self.session.events().into_iter().map(Step::Played)),
            false => Box::new(self.session.steps()),
        };
        for step in steps {
            self.animator.show(&mut self.view, &step, self.session.state(), None)?;
        }
        self.animator.hurry(false);
        self.view.names.follow(self.session);
        Ok(())
    }

    fn play_script(&mut self, script: &mut Script) -> Result {
        // People who are carrying a game on have seen its throws already.
        let is_carried_on = matches!(self.saver.played, Some((_, true)));
        self.animator.hurry(is_carried_on && self.session.options().pace.is_none());
        while !self.animator.has_quit {
            if script.may_block() && !self.view.is_drawn() {
                self.view.flush()?;
            }
            match script.next_step(self.session).map_err(Failure::other)? {
                Some(step) => {
                    self.saver.record(self.session, slice::from_ref(&step))?;
                    self.animator.show(&mut self.view, &step, self.session.state(), None)?;
                }
                None if self.session.state().is_finished() || Prompt::is_attended() => break,
                None => {
                    let problem = "the throws end before the game does";
                    return Err(Failure::other(script.blame_throw(problem, self.session)));
                }
            }
        }
        if self.animator.has_quit {
            return Ok(());
        }
        self.saver.take_over(self.session, script.header().is_some())
    }

    fn show_result(&mut self) -> Result {
        self.view.flush()?;
        if let Err(error) = self.saver.keep(self.session) {
            warn(format!(
                "The game cannot be added to the history: {error}. It will be tried again."
            ));
        }
        self.animator.celebrate(&mut self.view, self.session.state())?;
        if let Ok(history) = self.reading_history.recv_timeout(PATIENCE) {
            self.history = history;
        }
        self.view.result(self.session, &self.history)?;
        if let Ok(history) = self.reading_history.recv() {
            self.history = history;
            let news = result::new_bests(&self.view.names, self.session, &self.history);
            news.iter().for_each(|line| self.view.say(line));
        }
        self.view.flush()
    }
}
