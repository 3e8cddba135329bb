//! Many games, on every core.

mod fixture;
mod journal;
mod json;
mod referee;
mod report;
mod summary;
mod terms;

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use fixture::Fixture;
use nibbles_core::Rules;
use nibbles_pilot::{Outcome, PilotKind, Standings, Tournament, Trial};
use referee::Referee;
pub use report::{Forfeit, Notice, Report};
pub use summary::Summary;

use crate::{Bot, Error};

/// Someone who plays in a [`Contest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    /// A built-in pilot.
    Pilot(PilotKind),
    /// An outside program.
    Bot(Bot),
}

impl Entrant {
    /// Such as `rival` or `bot 2`.
    pub fn name(&self) -> &str {
        match self {
            Self::Pilot(kind) => kind.name(),
            Self::Bot(bot) => bot.name(),
        }
    }

    /// What stands for it in files and in JSON.
    fn label(&self) -> &str {
        if self.bot().is_some_and(|bot| !bot.is_named) { "bot" } else { self.name() }
    }

    /// The bot, if it is one.
    pub fn bot(&self) -> Option<&Bot> {
        if let Self::Bot(bot) = self { Some(bot) } else { None }
    }
}

/// Rules, entrants and a range of seeds, to be played as a simulation or as a tournament.
///
/// Each game is the one that its seed gives alone, so no result depends on the threads. A game
/// times out as in a [`Trial`].
///
/// ```
/// use nibbles_bots::{Contest, Entrant};
/// use nibbles_core::Rules;
/// use nibbles_pilot::{Greedy, PilotKind, Trial};
///
/// let contest = Contest::new(&Rules::classic(), [Entrant::Pilot(PilotKind::Greedy)], 10);
/// let report = contest.with_first_seed(0).simulate(|_| {})?;
/// let one_by_one = Trial::new(&Rules::classic()).play_all(0..10, |_| Greedy::new());
/// assert_eq!(report.totals.stats, one_by_one);
/// # Ok::<(), nibbles_bots::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest {
    rules: Rules,
    entrants: Vec<Entrant>,
    seeds: u64,
    first_seed: Option<u64>,
    max_ticks: Option<u64>,
    bot_time: Duration,
    threads: usize,
    folder: Option<PathBuf>,
    resumes: bool,
    stop: Arc<AtomicBool>,
}

impl Contest {
    /// A contest on this many seeds, which count up from a fresh one.
    pub fn new(rules: &Rules, entrants: impl IntoIterator<Item = Entrant>, seeds: u64) -> Self {
        Self {
            rules: rules.clone(),
            entrants: entrants.into_iter().collect(),
            seeds,
            first_seed: None,
            max_ticks: None,
            bot_time: Duration::from_secs(1),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            folder: None,
            resumes: false,
            stop: Arc::default(),
        }
    }

    /// The same, with seeds that count up from this one.
    pub fn with_first_seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { first_seed: seed.into(), ..self }
    }

    /// The same, in which a game that is still running after this many ticks times out.
    pub fn with_max_ticks(self, ticks: impl Into<Option<u64>>) -> Self {
        Self { max_ticks: ticks.into(), ..self }
    }

    /// The same, with this much time for a bot's answer instead of a second. A game's first answer
    /// has ten seconds more.
    pub fn with_bot_time(self, bot_time: Duration) -> Self {
        Self { bot_time, ..self }
    }

    /// The same, on this many threads instead of one for each core. Each has its own bots.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into().unwrap_or(self.threads).max(1), ..self }
    }

    /// The same, keeping each game's replay in this folder, which must hold no others.
    pub fn with_recording(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), resumes: false, ..self }
    }

    /// Like [`with_recording`](Self::with_recording), but if the folder holds an earlier run of this
    /// contest, its games count and only the rest are played. The number of seeds may differ.
    pub fn resuming(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), resumes: true, ..self }
    }

    /// The same, which ends as soon as this flag is set, with the games that were finished.
    pub fn with_stop_flag(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Plays one game on each seed, with the entrants at the worms in order.
    ///
    /// # Errors
    ///
    /// If there is not one entrant for each worm, a bot cannot be started, or the folder cannot be
    /// used.
    pub fn simulate(&self, notify: impl Fn(Notice<'_>) + Sync) -> Result<Report<Summary>, Error> {
        let worms = self.rules.worms();
        if self.entrants.len() != worms {
            return Err(Error::Entrants(worms));
        }
        let referee = Referee::new(self, "--worms", &notify)?;
        let first_seed = referee.first_seed;
        let fixture = |game: u64| {
            let seed = first_seed.wrapping_add(game);
            Fixture { seed, seats: (0..worms).collect(), name: seed.to_string() }
        };
        referee.play(self.seeds, fixture, Summary::new(&self.entrants), |all, _, outcome| {
            all.add(outcome)
        })
    }

    /// Plays each pair of entrants from both seats on each seed.
    ///
    /// # Errors
    ///
    /// As for [`Tournament::new`], or if a bot cannot be started or the folder cannot be used.
    pub fn tournament(
        &self,
        notify: impl Fn(Notice<'_>) + Sync,
    ) -> Result<Report<Standings>, Error> {
        let from = |seed| Tournament::new(&self.trial(), self.entrants.len(), seed, self.seeds);
        // It is checked first, so that a refusal leaves no journal behind.
        from(0)?;
        let referee = Referee::new(self, "--entrants", &notify)?;
        let tournament = from(referee.first_seed)?;
        let pairing = |game| tournament.pairing(game).expect("the game is one of the tournament's");
        let fixture = |game| {
            let (seed, seats) = (pairing(game).seed, pairing(game).seats);
            let [first, second] =
                seats.map(|it| format!("{}{}", it + 1, self.entrants[it].label()));
            Fixture { seed, seats: seats.into(), name: format!("{seed}-{first}-{second}") }
        };
        let add = |all: &mut Standings, game, outcome: &Outcome| all.add(pairing(game), outcome);
        let standings =
            tournament.empty_standings().with_names(self.entrants.iter().map(Entrant::name));
        referee.play(tournament.games(), fixture, standings, add)
    }

    fn trial(&self) -> Trial {
        Trial::new(&self.rules).with_max_ticks(self.max_ticks.unwrap_or(u64::MAX))
    }

    fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.entrants.iter().filter_map(Entrant::bot)
    }
}
