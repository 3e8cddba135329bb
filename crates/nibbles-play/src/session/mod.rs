//! A game in real time: the countdown, pausing, handing over, saving and rematches.

mod command;
#[cfg(feature = "json")]
mod hosted;
mod result;
mod sequel;

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::{cmp::Reverse, mem, time::Duration};

pub use command::{Command, Phase, Refusal};
use nibbles_core::{Aim, Input, Recorder, Worm};
#[cfg(feature = "json")]
pub(crate) use result::stand_in_name;

use crate::{
    Campaign, Change, Cue, Daily, Entry, Event, Round, Save, Seat, Setup, fresh_seed,
    metronome::Metronome,
};

const COUNTDOWN_BEAT: Duration = Duration::from_millis(800);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// A game in real time, and its rematches.
///
/// `now` is the time on any steady clock, such as `Instant::elapsed`. Give the session each
/// [`command`](Self::command), [`advance`](Self::advance) it when its [`deadline`](Self::deadline)
/// comes, and act on its [events](Self::take_events). The [crate's page](crate) has a whole loop.
///
/// A game ends by its rules, or as soon as its people are all out.
#[derive(Debug)]
pub struct Session {
    round: Round,
    /// Tells this game from every other in an archive.
    game_id: u64,
    /// The seed of every rematch, if the player chose one.
    chosen_seed: Option<u64>,
    campaign: Option<Campaign>,
    was_resumed: bool,
    /// The names that the people have given, as a [`Save`] holds them.
    players: Vec<String>,
    tally: Vec<u32>,
    phase: Phase,
    /// When the countdown's number, or the warning before a move, runs out.
    wait_ends: Duration,
    /// A pause that was asked for lasts until it is ended in the same way.
    is_paused_by_choice: bool,
    was_stopped: bool,
    /// One for each worm if a room hosts the game, and otherwise none.
    attendance: Vec<Attendance>,
    metronome: Metronome,
    next_save: Duration,
    events: Vec<Event>,
}

/// Whether the person whose worm it is has been there to steer it.
#[derive(Clone, Copy, Debug, Default)]
struct Attendance {
    away_since: Option<Duration>,
    has_played: bool,
}

impl Session {
    /// Counts down to a new game.
    ///
    /// `random` must be a fresh random number. An archive takes games with the same one for states of
    /// one game. It also gives the seed unless one was chosen. A chosen seed is that of every rematch too, until
    /// the session is dropped: only a run keeps it when it is resumed. In a match with a bot, which
    /// would remember the food, each game has the seed after the last.
    pub fn new(setup: Setup, chosen_seed: Option<u64>, random: u64, now: Duration) -> Self {
        let session = Self::of(new_round(setup, chosen_seed, random), random, None, now);
        Self { chosen_seed: session.chosen_seed.or(chosen_seed), ..session }
    }

    /// Takes up a game where it was left, paused.
    pub fn resume(entry: Entry, now: Duration) -> Self {
        let (game_id, save) = (entry.game_id, entry.into_save());
        let phase = if save.is_unfinished() { Phase::Paused } else { Phase::Ended };
        let Save {
            setup, replay, was_assisted, is_handed_over, players, tally, was_stopped, ..
        } = save;
        let round = Round::on(setup, Recorder::resume(replay), was_assisted);
        let mut session = Self {
            phase,
            players,
            tally,
            was_stopped,
            was_resumed: true,
            is_paused_by_choice: true,
            ..Self::of(round, game_id, None, now)
        };
        if let Some(worm) = session.own_worm().filter(|_| is_handed_over) {
            session.round.set_handed_over(worm, true);
        }
        session
    }

    fn of(round: Round, game_id: u64, campaign: Option<Campaign>, now: Duration) -> Self {
        let setup = round.setup();
        let is_built_in = setup.run().is_some_and(|run| run.source.is_empty());
        Self {
            game_id,
            chosen_seed: setup.occasion().map(|_| round.seed()),
            campaign: campaign.or_else(|| is_built_in.then(Campaign::built_in)),
            was_resumed: false,
            players: setup.given_names(&[]),
            tally: vec![0; setup.seats().len()],
            // A stage's countdown is longer, to leave time to read its introduction.
            phase: Phase::Countdown(if setup.run().is_some() { 5 } else { 3 }),
            wait_ends: now.saturating_add(COUNTDOWN_BEAT),
            is_paused_by_choice: false,
            was_stopped: false,
            attendance: Vec::new(),
            metronome: Metronome::new(setup.pace_on(round.board()), now),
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
            (Command::Restart { random }, _) => self.restart(self.chosen_seed, random, now)?,
            (Command::Retry { random }, _) => self.restart(Some(self.round.seed()), random, now)?,
            (Command::Steer { player, input }, _) => {
                let worm = self.player_worms().get(player).copied();
                return self.steer(worm.ok_or(Refusal::NoSuchPlayer(player))?, input, now);
            }
            (Command::Answer { worm, .. } | Command::Resign { worm }, _)
                if self.round.setup().seats().get(worm) != Some(&Seat::Bot) =>
            {
                return Err(Refusal::NotABot(worm));
            }
            (_, Phase::Ended) => {}
            (Command::Answer { tick, .. }, _) if tick != self.round.board().ticks() => {}
            (Command::Answer { worm, input, .. }, _) => self.round.answer(worm, input),
            (Command::Resign { worm }, _) => {
                self.round.resign(worm);
                self.settle(true, now);
            }
            (Command::Pause, Phase::Paused) => self.is_paused_by_choice = true,
            (Command::Pause | Command::Leave, _) => {
                (self.phase, self.is_paused_by_choice) = (Phase::Paused, true);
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

    /// Names the people, in the order of their worms, for this game and those after it. A game
    /// that has ended is stored again, so this is how a high score gets its name.
    pub fn set_names(&mut self, people: &[String]) {
        let old = mem::replace(&mut self.players, self.round.setup().given_names(people));
        if self.phase == Phase::Ended && old != self.players {
            self.keep(self.next_save);
        }
    }

    /// What to call each worm, as [`Setup::player_names`] has it.
    pub fn names(&self) -> Vec<String> {
        self.round.setup().player_names(&self.players)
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
        match self.phase {
            _ if self.deadline().is_none_or(|deadline| now < deadline) => {}
            Phase::Countdown(count @ 2..) => self.wait(Phase::Countdown(count - 1), now),
            Phase::Countdown(_) | Phase::Ready => self.set_off(now),
            Phase::Running => self.tick(now),
            Phase::Paused | Phase::Ended => {}
        }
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
    /// right. [Names](Self::names) go by the worm, and not by this number.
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

    /// The game as it would be stored now.
    pub fn entry(&self) -> Entry {
        let save = Save {
            time: None,
            setup: self.round.setup().clone(),
            was_assisted: self.round.was_assisted(),
            is_handed_over: self.is_handed_over(),
            was_stopped: self.was_stopped,
            players: self.players.clone(),
            tally: self.tally.clone(),
            replay: self.round.replay().clone(),
        };
        Entry::new(save, self.game_id)
    }

    /// A room keeps its own games, and each of its clients hears its own sounds.
    fn is_hosted(&self) -> bool {
        !self.attendance.is_empty()
    }

    fn keep(&mut self, now: Duration) {
        if !self.is_hosted() {
            self.events.push(Event::Store(Change::Keep(Box::new(self.entry()))));
        }
        self.next_save = now.saturating_add(SAVE_INTERVAL);
    }

    fn wait(&mut self, phase: Phase, now: Duration) {
        (self.phase, self.wait_ends) = (phase, now.saturating_add(COUNTDOWN_BEAT));
        self.is_paused_by_choice = false;
    }

    fn set_off(&mut self, now: Duration) {
        self.phase = Phase::Running;
        self.metronome.start(now);
    }

    fn tick(&mut self, now: Duration) {
        let people_alive = |round: &Round| round.setup().people_alive(round.board()).count();
        let people_before = people_alive(&self.round);
        self.events.extend(self.round.unanswered().map(Event::Late));
        let Ok(tick) = self.round.tick() else { return };
        let (board, setup) = (self.round.board(), self.round.setup());
        self.metronome.beat(now);
        self.metronome.set_pace(setup.pace_on(board));
        self.events.push(Event::Ticked(tick));
        if !self.is_hosted() && (self.metronome.is_audible() || board.is_finished()) {
            let cue = Cue::of(&tick, board, setup.people()).or(Cue::warning(self.round.steered()));
            self.events.extend(cue.map(Event::Cue));
        }
        self.events.extend(self.round.recording_just_stopped().then_some(Event::RecordingStopped));
        self.attendance
            .iter_mut()
            .for_each(|person| person.has_played |= person.away_since.is_none());
        self.settle(people_alive(&self.round) < people_before, now);
    }

    pub(crate) fn steer(
        &mut self,
        worm: usize,
        input: Input,
        now: Duration,
    ) -> Result<Aim, Refusal> {
        if self.phase == Phase::Ended {
            return Ok(Aim::Nowhere);
        } else if self.round.pilot(worm).is_some() {
            return Err(Refusal::PilotIsSteering);
        }
        // One of several people cannot cut the countdown short for the others.
        let may_hurry = self.round.setup().is_solo() && self.round.board().ticks() == 0;
        let aim = self.round.steer(worm, input);
        match self.phase {
            Phase::Countdown(_) if aim != Aim::Nowhere && may_hurry => self.set_off(now),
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

fn new_round(setup: Setup, chosen_seed: Option<u64>, random: u64) -> Round {
    let seed = setup.date().map(|date| Daily::on(date).seed()).or(chosen_seed);
    // A bot could find a short seed by trying them all.
    let fresh = if setup.seats().contains(&Seat::Bot) { random } else { fresh_seed(random) };
    Round::new(setup, seed.unwrap_or(fresh))
}
