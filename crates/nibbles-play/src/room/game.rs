//! The games of a room: the one being played, and what follows it.

use alloc::{collections::VecDeque, string::String, vec, vec::Vec};
use core::time::Duration;

use nibbles_core::{Aim, Board, Input, Point, Replay, Tick, TurnQueue};

use super::{
    RoomPhase, RoomRequest, RoomView,
    messages::{Before, FromServer, RunView, Step},
};
use crate::{Campaign, Round, Run, Setup, Verdict, metronome::Metronome, session::COUNTDOWN_BEAT};

/// A game is ended here, so that its replay stays small.
const MAX_TICKS: u64 = 1_000_000;
/// How many ticks back a click may have been aimed.
const HEADS_KEPT: usize = 128;
/// More than one, for a client that was cut off as its game ended.
const REPLAYS_KEPT: usize = 4;

pub(super) struct Games {
    request: RoomRequest,
    /// With how the run stands, if the room plays the campaign.
    campaign: Option<(Campaign, Run)>,
    begun: u64,
    pub current: Option<Game>,
    /// Of the last games that ended, each with its number, the newest first.
    pub replays: VecDeque<(u64, Replay)>,
    result: Option<Verdict>,
}

impl Games {
    pub fn new(request: RoomRequest) -> Self {
        let run = request.setup.run().filter(|run| run.source.is_empty());
        let campaign = run.map(|run| (Campaign::built_in(), run.clone()));
        Self { request, campaign, begun: 0, current: None, replays: VecDeque::new(), result: None }
    }

    pub fn setup(&self) -> &Setup {
        &self.request.setup
    }

    pub fn is_between_games(&self) -> bool {
        self.current.as_ref().is_none_or(|game| game.phase == RoomPhase::Ended)
    }

    pub fn begin(&mut self, fresh_seed: u64, now: Duration) -> &Board {
        if let Some((campaign, run)) = &mut self.campaign {
            // A run that is over starts afresh from its last stage.
            let again =
                campaign.start(run.stage.min(run.stages), run.difficulty).filter(|_| run.is_over());
            if let Some(next) = again.or_else(|| campaign.setup(run.clone())) {
                next.run().inspect(|&next| run.clone_from(next));
                self.request.setup = next;
            }
        }
        let round = Round::new(self.setup().clone(), self.request.seed.unwrap_or(fresh_seed));
        (self.begun, self.result) = (self.begun + 1, None);
        self.current.insert(Game::new(round, now)).board()
    }

    /// Counts the game that has just ended, and gives its one winner, if it has one.
    pub fn finish(&mut self, names: &[String]) -> Option<usize> {
        let round = &self.current.as_ref()?.round;
        let winners: Vec<usize> = round.board().winners().collect();
        if let Some((_, run)) = &mut self.campaign {
            let person = round.setup().people().next().and_then(|worm| round.board().worm(worm))?;
            *run = run.after(winners == [person.index()], person.score());
        }
        self.result = Some(Verdict::of(round.board(), names));
        self.replays.truncate(REPLAYS_KEPT - 1);
        self.replays.push_front((self.begun, round.replay().clone()));
        winners.first().copied().filter(|_| winners.len() == 1)
    }

    /// A view with no people in it.
    pub fn describe(&self) -> RoomView {
        let (setup, game) = (self.setup(), self.current.as_ref());
        let run = self.campaign.as_ref().map(|(campaign, run)| RunView {
            stage: run.stage,
            stages: run.stages,
            lives: run.lives,
            won: setup.run().is_some_and(|began| began.stage < run.stage),
            score: run.score,
            intro: campaign.stages().get(run.stage - 1).map_or("", |it| it.intro()).into(),
        });
        RoomView {
            phase: game.map_or(RoomPhase::Lobby, |game| game.phase),
            countdown: game
                .filter(|game| game.phase == RoomPhase::Countdown)
                .map(|game| game.count),
            games: self.begun,
            title: setup.title(),
            speed: setup.pace().seconds(),
            speed_up: setup.speeds_up(),
            seed_chosen: self.request.seed.is_some(),
            result: self.result.clone(),
            run,
            ..RoomView::default()
        }
    }
}

pub(super) struct Game {
    round: Round,
    pub phase: RoomPhase,
    /// The countdown's number, and when it runs out.
    count: u8,
    count_ends: Duration,
    is_paused_by_choice: bool,
    metronome: Metronome,
    /// The worms' heads at the last few ticks, newest first.
    heads: VecDeque<Vec<Point>>,
    /// For each worm, the tick that its player saw when they made the oldest turn that is waiting.
    waiting_since: Vec<u64>,
}

impl Game {
    fn new(round: Round, now: Duration) -> Self {
        let mut game = Self {
            phase: RoomPhase::Countdown,
            count: if round.setup().run().is_some() { 5 } else { 3 },
            count_ends: now.saturating_add(COUNTDOWN_BEAT),
            is_paused_by_choice: false,
            metronome: Metronome::new(round.setup().pace(), now),
            heads: VecDeque::new(),
            waiting_since: vec![0; round.setup().seats().len()],
            round,
        };
        game.note_heads();
        game
    }

    pub fn board(&self) -> &Board {
        self.round.board()
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.phase {
            RoomPhase::Countdown => Some(self.count_ends),
            RoomPhase::Playing => Some(self.metronome.next()),
            _ => None,
        }
    }

    /// Counts down, or plays a tick. Pilots steer for the people who are not present.
    pub fn advance(
        &mut self,
        is_present: impl Fn(usize) -> bool,
        now: Duration,
    ) -> Option<(Tick, Step)> {
        if self.phase == RoomPhase::Countdown {
            (self.count, self.count_ends) = (self.count - 1, now.saturating_add(COUNTDOWN_BEAT));
            if self.count == 0 {
                self.set_off(now);
            }
            return None;
        }
        for worm in self.round.setup().people().collect::<Vec<_>>() {
            self.round.set_handed_over(worm, !is_present(worm));
        }
        let (before, tick) = (Before::of(self.board()), self.round.tick().ok()?);
        self.note_heads();
        let (board, setup) = (self.round.board(), self.round.setup());
        self.metronome.beat(now);
        self.metronome.set_pace(setup.pace_on(board));
        // Pilots could play on among themselves for ever.
        if board.is_finished()
            || setup.people_alive(board).next().is_none()
            || board.ticks() >= MAX_TICKS
        {
            self.phase = RoomPhase::Ended;
        }
        Some((tick, before.step_to(board, &tick)))
    }

    fn note_heads(&mut self) {
        self.heads.truncate(HEADS_KEPT - 1);
        self.heads.push_front(self.round.board().worms().map(|worm| worm.head()).collect());
    }

    fn set_off(&mut self, now: Duration) {
        self.phase = RoomPhase::Playing;
        self.metronome.start(now);
    }

    /// Queues a turn that was made while tick `seen` was on show, and says what a click did. For
    /// someone who plays alone, it also cuts a countdown short or ends a pause.
    pub fn steer(
        &mut self,
        worm: usize,
        input: Input,
        seen: Option<u64>,
        is_solo: bool,
        now: Duration,
    ) -> Option<FromServer> {
        // A turn that was on its way as the game ended is no mistake.
        if self.phase == RoomPhase::Ended {
            return None;
        }
        self.round.set_handed_over(worm, false);
        let ticks = self.board().ticks();
        let tick = seen.unwrap_or(ticks).clamp(ticks + 1 - self.heads.len() as u64, ticks);
        if *self.round.turns(worm)? == TurnQueue::new() {
            self.waiting_since[worm] = tick;
        }
        let aim = match input {
            Input::Click(click) if seen.is_some() => {
                let head = self.heads[(ticks - tick) as usize][worm];
                let way = click.direction(head, self.board().rules().arena())?;
                // A click replaces the turns that its maker still saw waiting. One from an earlier
                // tick is waiting only because the network was slow, so the click goes behind it.
                if self.waiting_since[worm] != tick {
                    self.round.steer(worm, way)
                } else if self.board().worm(worm)?.aim(way) == Aim::StraightBack {
                    Aim::StraightBack
                } else {
                    self.round.turns(worm)?.clear();
                    self.round.steer(worm, way)
                }
            }
            _ => self.round.steer(worm, input),
        };
        match self.phase {
            _ if aim == Aim::Nowhere => return None,
            RoomPhase::Countdown if is_solo && ticks == 0 => self.set_off(now),
            _ => self.resume(now),
        }
        let way = if let Aim::Toward(way) = aim { Some(way) } else { None };
        let Input::Click(click) = input else { return None };
        Some(FromServer::Aim { at: (click.x(), click.y()), way })
    }

    pub fn pause(&mut self, by_choice: bool) {
        if self.phase != RoomPhase::Ended {
            self.phase = RoomPhase::Paused;
            self.is_paused_by_choice |= by_choice;
        }
    }

    /// Ends a pause, with a short countdown.
    pub fn resume(&mut self, now: Duration) {
        if self.phase == RoomPhase::Paused {
            self.count = if self.is_paused_by_choice { 1 } else { 3 };
            (self.phase, self.is_paused_by_choice) = (RoomPhase::Countdown, false);
            self.count_ends = now.saturating_add(COUNTDOWN_BEAT);
        }
    }

    /// Pauses when the last person has gone, and goes on when one is back.
    pub fn attend(&mut self, is_anyone_present: bool, now: Duration) {
        if !is_anyone_present {
            self.pause(false);
        } else if !self.is_paused_by_choice {
            self.resume(now);
        }
    }
}
