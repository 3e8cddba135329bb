//! A game in real time: the countdown, pausing, handing over, saving and rematches.

mod command;
mod sequel;

use alloc::{boxed::Box, vec, vec::Vec};
use core::{cmp::Reverse, mem, time::Duration};

pub use command::{Command, Phase, Refusal};
use nibbles_core::{Aim, Input, Recorder, Worm};
use nibbles_pilot::Outcome;

use crate::{
    Campaign, Change, Cue, Daily, Entry, Event, Round, Save, Seat, Setup, fresh_seed,
    metronome::Metronome,
};

pub(crate) const COUNTDOWN_BEAT: Duration = Duration::from_millis(800);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// A game in real time, and its rematches.
///
/// `now` is the time on any steady clock, such as `Instant::elapsed`. Give the session each
/// [`command`](Self::command), [`advance`](Self::advance) it when its [`deadline`](Self::deadline)
/// comes, and act on its [events](Self::take_events). The [crate's page](crate) has a whole loop.
#[derive(Debug)]
pub struct Session {
    round: Round,
    /// Tells this game from every other in an archive.
    game_id: u64,
    /// The seed of every rematch, if the player chose one.
    chosen_seed: Option<u64>,
    campaign: Option<Campaign>,
    was_resumed: bool,
    tally: Vec<u32>,
    phase: Phase,
    /// When the countdown's number, or the warning before a move, runs out.
    wait_ends: Duration,
    metronome: Metronome,
    next_save: Duration,
    events: Vec<Event>,
}

impl Session {
    /// Counts down to a new game.
    ///
    /// `random` must be a fresh random number. It tells the game from all others in an archive,
    /// and gives the seed unless one was chosen. A chosen seed is that of every rematch too, until
    /// the session is dropped: only a run keeps it when it is resumed. In a match with a bot, which
    /// would remember the food, each game has the seed after the last.
    pub fn new(setup: Setup, chosen_seed: Option<u64>, random: u64, now: Duration) -> Self {
        let seed = setup.date().map(|date| Daily::on(date).seed()).or(chosen_seed);
        // A bot could find a short seed by trying them all.
        let fresh = if setup.seats().contains(&Seat::Bot) { random } else { fresh_seed(random) };
        let session = Self::of(Round::new(setup, seed.unwrap_or(fresh)), random, now);
        Self { chosen_seed: session.chosen_seed.or(chosen_seed), ..session }
    }

    /// Takes up a game where it was left, paused.
    pub fn resume(entry: Entry, now: Duration) -> Self {
        let (game_id, save) = (entry.game_id, entry.into_save());
        let has_ended = save.has_ended();
        let mut round = Round::on(save.setup, Recorder::resume(save.replay), save.was_assisted);
        save.resigned.iter().for_each(|&worm| round.resign(worm));
        let phase = if has_ended { Phase::Ended } else { Phase::Paused };
        let mut session =
            Self { phase, tally: save.tally, was_resumed: true, ..Self::of(round, game_id, now) };
        if let Some(worm) = session.own_worm().filter(|_| save.is_handed_over) {
            session.round.set_handed_over(worm, true);
        }
        session
    }

    fn of(round: Round, game_id: u64, now: Duration) -> Self {
        Self {
            game_id,
            chosen_seed: round.setup().occasion().map(|_| round.seed()),
            campaign: None,
            was_resumed: false,
            tally: vec![0; round.setup().seats().len()],
            // A stage's countdown is longer, to leave time to read its introduction.
            phase: Phase::Countdown(if round.setup().run().is_some() { 5 } else { 3 }),
            wait_ends: now.saturating_add(COUNTDOWN_BEAT),
            metronome: Metronome::new(round.setup().pace_on(round.board()), now),
            next_save: now.saturating_add(SAVE_INTERVAL),
            events: Vec::new(),
            round,
        }
    }

    /// Acts on a command, and says how it aimed a worm, if it did. Once the game has ended, only
    /// starting another does anything.
    ///
    /// # Errors
    ///
    /// If the command cannot be obeyed, for a reason that the player should be told.
    pub fn command(&mut self, command: Command, now: Duration) -> Result<Aim, Refusal> {
        match (command, self.phase) {
            (Command::Steer { player, .. } | Command::SteerAndWait { player, .. }, _)
                if player >= self.round.setup().people().count() =>
            {
                return Err(Refusal::NoSuchPlayer(player));
            }
            (Command::Answer { worm, .. } | Command::Resign { worm }, _)
                if self.round.setup().seats().get(worm) != Some(&Seat::Bot) =>
            {
                return Err(Refusal::NotABot(worm));
            }
            (Command::Restart { random }, _) => self.restart(self.chosen_seed, random, now)?,
            (Command::Retry { random }, _) => self.restart(Some(self.round.seed()), random, now)?,
            (_, Phase::Ended) | (Command::Pause, Phase::Paused) => {}
            (Command::SteerAndWait { player, input }, Phase::Countdown(_)) => {
                return self.queue(player, input);
            }
            (Command::Steer { player, input } | Command::SteerAndWait { player, input }, _) => {
                return self.steer(player, input, now);
            }
            (Command::Answer { tick, .. }, _) if tick != self.round.board().ticks() => {}
            (Command::Answer { worm, input, .. }, _) => self.round.answer(worm, input),
            (Command::Resign { worm }, _) => {
                self.round.resign(worm);
                self.settle(true, now);
            }
            (Command::Pause | Command::Leave, _) => {
                self.phase = Phase::Paused;
                self.keep(now);
            }
            (Command::Resume, Phase::Paused) => self.wait(Phase::Ready, now),
            (Command::Resume, _) => {}
            (Command::TogglePilot, _) => self.toggle_pilot(now)?,
            (Command::Faster | Command::Slower, _) if !self.is_only_watched() => {
                return Err(Refusal::PersonIsSteering);
            }
            (Command::Faster, _) => self.metronome.faster(now),
            (Command::Slower, _) => self.metronome.slower(),
        }
        Ok(Aim::Nowhere)
    }

    /// The time from one tick to the next, as the game stands.
    pub fn step_time(&self) -> Duration {
        self.metronome.step()
    }

    /// When [`advance`](Self::advance) next has something to do. It is `None` while nothing moves.
    pub fn deadline(&self) -> Option<Duration> {
        match self.phase {
            Phase::Countdown(_) | Phase::Ready => Some(self.wait_ends),
            Phase::Running => Some(self.metronome.next()),
            Phase::Paused | Phase::Ended => None,
        }
    }

    /// Does what is due, which is at most one tick. Small delays do not add up, and a long one is
    /// not made up for.
    pub fn advance(&mut self, now: Duration) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        match self.phase {
            Phase::Countdown(count @ 2..) => return self.wait(Phase::Countdown(count - 1), now),
            Phase::Running => self.metronome.beat(now),
            _ => self.set_off(now),
        }
        self.tick(now);
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// The game being played.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Where the session stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The games that each worm has won so far.
    pub fn tally(&self) -> &[u32] {
        &self.tally
    }

    /// The index of each player's worm. Of the people's worms, player 0 has the one that starts
    /// furthest right, to match the arrow keys. The other players have the rest, from left to
    /// right. [Names](Setup::worm_name) go by the worm, and not by this number.
    pub fn player_worms(&self) -> Vec<usize> {
        let start = self.round.replay().start().board();
        let mut worms: Vec<usize> = self.round.setup().people().collect();
        worms.sort_by_key(|&worm| (start.worm(worm).map(|it| it.head().x), Reverse(worm)));
        let rightmost = worms.pop();
        rightmost.into_iter().chain(worms).collect()
    }

    /// How many times the speed has been doubled for watching. It is negative in slow motion.
    pub fn doublings(&self) -> i32 {
        self.metronome.doublings()
    }

    /// The worm that can be handed to a pilot: the first person's, while it lives.
    pub fn own_worm(&self) -> Option<usize> {
        let is_alive = |&worm: &usize| self.round.board().worm(worm).is_some_and(Worm::is_alive);
        self.round.setup().people().next().filter(is_alive)
    }

    /// Whether a pilot has that worm now.
    pub fn is_handed_over(&self) -> bool {
        self.own_worm().is_some_and(|worm| self.round.pilot(worm).is_some())
    }

    /// Whether nobody is steering, so that the speed may change.
    pub fn is_only_watched(&self) -> bool {
        self.round.steered().next().is_none()
    }

    /// Each worm that a person is steering toward a near wall, with the steps to it.
    pub fn in_danger(&self) -> impl Iterator<Item = (Worm<'_>, usize)> {
        self.round.steered().filter_map(|worm| Some((worm, Cue::steps_to_wall(worm)?)))
    }

    /// The game as it would be stored now.
    pub fn entry(&self) -> Entry {
        let save = Save {
            time: None,
            setup: self.round.setup().clone(),
            was_assisted: self.round.was_assisted(),
            is_handed_over: self.is_handed_over(),
            name: None,
            players: Vec::new(),
            resigned: self.round.resigned(),
            tally: self.tally.clone(),
            replay: self.round.replay().clone(),
        };
        Entry::new(save, self.game_id)
    }

    fn keep(&mut self, now: Duration) {
        self.events.push(Event::Store(Change::Keep(Box::new(self.entry()))));
        self.next_save = now.saturating_add(SAVE_INTERVAL);
    }

    fn wait(&mut self, phase: Phase, now: Duration) {
        (self.phase, self.wait_ends) = (phase, now.saturating_add(COUNTDOWN_BEAT));
    }

    fn set_off(&mut self, now: Duration) {
        self.phase = Phase::Running;
        self.metronome.start(now);
    }

    fn tick(&mut self, now: Duration) {
        let people_alive = |round: &Round| round.setup().people_alive(round.board()).count();
        let people_before = people_alive(&self.round);
        self.events.extend(self.round.unanswered().into_iter().map(Event::Late));
        let Ok(tick) = self.round.tick() else { return };
        let board = self.round.board();
        let warning = || self.in_danger().map(|(_, steps)| steps).min().map(Cue::Wall);
        let cue = Cue::of(&tick, board, self.round.setup()).or_else(warning);
        let cue = cue.filter(|_| self.metronome.is_audible() || board.is_finished());
        self.events.push(Event::Ticked(tick));
        self.events.extend(cue.map(Event::Cue));
        self.events.extend(self.round.recording_just_stopped().then_some(Event::RecordingStopped));

        self.metronome.set_pace(self.round.setup().pace_on(board));
        self.settle(people_alive(&self.round) < people_before, now);
    }

    /// Ends the game if it is over, and stores it if that is due. A person's score is settled when
    /// `someone_is_out`, though the others may play on.
    fn settle(&mut self, someone_is_out: bool, now: Duration) {
        let outcome = self.round.outcome();
        if outcome.is_some() || someone_is_out && self.round.setup().run().is_some() {
            self.phase = Phase::Ended;
        }
        if let Some(&[winner]) = outcome.as_ref().map(Outcome::winners) {
            self.tally[winner] = self.tally[winner].saturating_add(1);
        }
        if self.phase == Phase::Ended || someone_is_out {
            self.store_sequel(now);
        }
        if self.phase == Phase::Ended || someone_is_out || now >= self.next_save {
            self.keep(now);
        }
    }

    fn queue(&mut self, player: usize, input: Input) -> Result<Aim, Refusal> {
        let worm = self.player_worms()[player];
        if self.round.pilot(worm).is_some() {
            return Err(Refusal::PilotIsSteering);
        }
        Ok(self.round.steer(worm, input))
    }

    fn steer(&mut self, player: usize, input: Input, now: Duration) -> Result<Aim, Refusal> {
        let aim = self.queue(player, input)?;
        match self.phase {
            Phase::Countdown(_) if aim != Aim::Nowhere => self.set_off(now),
            Phase::Paused if aim != Aim::Nowhere => self.wait(Phase::Ready, now),
            _ => {}
        }
        Ok(aim)
    }

    fn toggle_pilot(&mut self, now: Duration) -> Result<(), Refusal> {
        self.round.set_handed_over(self.own_worm().ok_or(Refusal::NoWorm)?, !self.is_handed_over());
        if !self.is_only_watched() {
            self.metronome.reset_speed();
            if self.phase == Phase::Running {
                self.wait(Phase::Ready, now);
            }
        }
        Ok(())
    }
}
