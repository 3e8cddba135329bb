//! A room's session, as its clients are told of it.

use alloc::{
    collections::VecDeque,
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use nibbles_core::{Aim, Board, Input, Tick};

use super::{
    RoomPhase, RoomRequest, RoomView,
    lag::Lag,
    messages::{Before, FromServer, Step},
    records::best_key,
    request::Stored,
    screening::Screening,
    view::RunView,
};
use crate::{Command, Entry, Event, Phase, Save, Session, Setup};

/// More than one, for a client that was cut off as its game ended.
const SAVES_KEPT: usize = 4;

pub(super) struct Games {
    first: Setup,
    chosen_seed: Option<u64>,
    /// Until a game has begun, it only waits to be followed by the first.
    pub session: Session,
    /// Whether it began from a save, whose owner alone may be here.
    pub is_private: bool,
    /// If there is one, no game ever begins.
    pub screening: Option<Screening>,
    begun: u64,
    lag: Lag,
    /// The last games that ended, each with its number, the newest first.
    pub saves: VecDeque<(u64, Save)>,
    /// The part of the view that changes only as a game begins or ends.
    fixed_view: RoomView,
}

impl Games {
    pub fn new(
        RoomRequest { setup, seed, stored }: RoomRequest,
        random: u64,
        now: Duration,
    ) -> Self {
        let mut games = Self {
            first: setup.clone(),
            chosen_seed: seed,
            session: Session::new(setup, seed, 0, now),
            is_private: false,
            screening: None,
            begun: 0,
            lag: Lag::default(),
            saves: VecDeque::new(),
            fixed_view: RoomView::default(),
        };
        match stored.map(|stored| *stored) {
            Some(Stored::ToResume(save, id)) => {
                games.session = Session::resume(Entry::new(save, id.unwrap_or(random)), now);
                games.is_private = true;
            }
            Some(Stored::ToWatch(save)) => games.screening = Some(Screening::new(save, now)),
            None => {}
        }
        games.take_stock();
        games
    }

    pub fn setup(&self) -> &Setup {
        self.session.round().setup()
    }

    pub fn board(&self) -> Option<&Board> {
        let live = (self.begun > 0).then(|| self.session.round().board());
        self.screening.as_ref().map(Screening::board).or(live)
    }

    pub fn is_between_games(&self) -> bool {
        self.begun == 0 || self.session.phase() == Phase::Ended
    }

    pub fn deadline(&self) -> Option<Duration> {
        let live = self.session.deadline().filter(|_| self.begun > 0);
        self.screening.as_ref().map_or(live, |screening| screening.viewer.deadline())
    }

    pub fn begin(&mut self, [fresh_seed, id]: [u64; 2], people: Vec<(String, u32)>, now: Duration) {
        if !self.is_private || self.begun > 0 {
            self.session.host_next(self.chosen_seed.unwrap_or(fresh_seed), id, now);
            self.session.line_up(people);
        }
        self.session.host(self.chosen_seed);
        self.begun += 1;
        self.lag.note(self.session.round().board());
        self.take_stock();
    }

    /// Drops the run or the match of someone who played alone, so that nobody inherits it.
    pub fn start_afresh(&mut self, now: Duration) {
        self.session = Session::new(self.first.clone(), self.chosen_seed, 0, now);
    }

    /// For pausing and resuming, which are never refused.
    pub fn command(&mut self, command: Command, now: Duration) {
        if !self.is_between_games() {
            let _ = self.session.command(command, now);
        }
    }

    /// Keeps the game that has just ended.
    pub fn finish(&mut self) {
        self.saves.truncate(SAVES_KEPT - 1);
        self.saves.push_front((self.begun, self.session.entry().into_save()));
        self.take_stock();
    }

    /// Counts down, or plays a tick and says what it changed.
    pub fn advance(&mut self, now: Duration) -> Option<(Tick, Step)> {
        if let Some(screening) = &mut self.screening {
            return screening.advance(now);
        }
        self.deadline()?;
        let before = Before::of(self.session.round().board());
        self.session.advance(now);
        let Event::Ticked(tick) = *self.session.take_events().first()? else { return None };
        self.lag.note(self.session.round().board());
        Some((tick, before.step_to(self.session.round().board(), &tick)))
    }

    /// Steers as was meant while tick `seen` was on show, and says what a click did.
    pub fn steer(
        &mut self,
        worm: usize,
        input: Input,
        seen: Option<u64>,
        now: Duration,
    ) -> Option<FromServer> {
        let meant = self.lag.correct(self.session.round(), worm, input, seen);
        let way = match self.session.steer(worm, meant, now).ok()? {
            Aim::Toward(way) => Some(way),
            Aim::StraightBack => None,
            Aim::Nowhere => return None,
        };
        let Input::Click(click) = input else { return None };
        Some(FromServer::Aim { at: (click.x(), click.y()), way })
    }

    fn take_stock(&mut self) {
        let (session, setup) = (&self.session, self.setup());
        let run = session.run().zip(session.campaign()).map(|(run, campaign)| RunView {
            stage: run.stage,
            stages: run.stages,
            difficulty: run.difficulty.to_string(),
            lives: run.lives,
            won: setup.run().is_some_and(|began| began.stage < run.stage),
            score: run.score,
            intro: campaign.stages().get(run.stage - 1).map_or("", |it| it.intro()).into(),
        });
        self.fixed_view = RoomView {
            games: self.begun,
            title: setup.heading(),
            speed: setup.pace().seconds(),
            speed_up: setup.speeds_up(),
            seed_chosen: self.chosen_seed.is_some(),
            wins_needed: setup.wins_needed(),
            result: session.verdict(),
            daily: setup.date().map(|date| date.to_string()),
            best_key: best_key(setup).filter(|_| setup.is_solo()),
            stars: session.stars(),
            run,
            ..RoomView::default()
        };
    }

    /// A view with no people in it.
    pub fn describe(&self) -> RoomView {
        let (phase, countdown) = match self.session.phase() {
            _ if self.begun == 0 => (RoomPhase::Lobby, None),
            Phase::Countdown(count) => (RoomPhase::Countdown, Some(count)),
            Phase::Ready => (RoomPhase::Countdown, Some(1)),
            Phase::Running => (RoomPhase::Playing, None),
            Phase::Paused => (RoomPhase::Paused, None),
            Phase::Ended => (RoomPhase::Ended, None),
        };
        RoomView { phase, countdown, ..self.fixed_view.clone() }
    }
}
