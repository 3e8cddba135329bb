//! Every pair of entrants, from both seats, on the same seeds.

mod rating;
mod seeds;
mod standings;
#[cfg(feature = "serde")]
mod stored;
mod table;

use crate::{Pilot, Trial};
pub use rating::Rating;
pub use standings::Standings;

/// Duels between every pair of entrants, from both seats, on the same seeds.
///
/// Entrants are numbered from 0, and so are the games. [`play`](Self::play) plays them all. To use
/// threads or keep replays, play each [`pairing`](Self::pairing) yourself:
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_pilot::{PilotKind, Tournament, Trial};
///
/// let entrants = [PilotKind::Greedy, PilotKind::Rival];
/// let trial = Trial::new(&Rules::new(Arena::classic(), 2)?);
/// let tournament = Tournament::new(&trial, entrants.len(), 7, 5)?;
///
/// let mut standings = tournament.empty_standings();
/// for pairing in (0..tournament.games()).filter_map(|game| tournament.pairing(game)) {
///     let outcome = trial.play(pairing.seed, |worm| entrants[pairing.seats[worm]].pilot());
///     standings.add(pairing, &outcome);
/// }
/// assert_eq!(standings, tournament.play(|entrant| entrants[entrant].pilot()));
/// assert!(standings.wins(1, 0) > standings.wins(0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    trial: Trial,
    entrants: usize,
    first_seed: u64,
    games: u64,
}

/// One game of a [`Tournament`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pairing {
    /// The seed to play.
    pub seed: u64,
    /// The entrant that steers each worm.
    pub seats: [usize; 2],
}

impl Tournament {
    /// The most entrants that a tournament can have.
    pub const MAX_ENTRANTS: usize = 64;

    /// A tournament on this many seeds, counted up from `first_seed`. After the largest comes 0.
    ///
    /// # Errors
    ///
    /// If the trial is not for two worms, or there are too few or too many entrants or games.
    pub fn new(
        trial: &Trial,
        entrants: usize,
        first_seed: u64,
        seeds: u64,
    ) -> Result<Self, TournamentError> {
        if trial.rules().worms() != 2 {
            return Err(TournamentError::Worms(trial.rules().worms()));
        }
        if !(2..=Self::MAX_ENTRANTS).contains(&entrants) {
            return Err(TournamentError::Entrants(entrants));
        }
        let too_many = TournamentError::TooManySeeds(u64::MAX / seatings(entrants));
        let games = seeds.checked_mul(seatings(entrants)).ok_or(too_many)?;
        Ok(Self { trial: trial.clone(), entrants, first_seed, games })
    }

    /// The number of games: two for each pair and seed.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The game with this number, if there is one. All the games of a seed come before the next's.
    pub fn pairing(&self, game: u64) -> Option<Pairing> {
        let (round, seating) = (game / seatings(self.entrants), game % seatings(self.entrants));
        let others = self.entrants - 1;
        let (first, other) = (seating as usize / others, seating as usize % others);
        let seats = [first, other + usize::from(other >= first)];
        (game < self.games).then_some(Pairing { seed: self.first_seed.wrapping_add(round), seats })
    }

    /// The standings before any game.
    pub fn empty_standings(&self) -> Standings {
        Standings::new(self.entrants)
    }

    /// Plays every game in turn. It calls the function afresh for each, with an entrant's number.
    pub fn play<P: Pilot>(&self, mut pilot_for: impl FnMut(usize) -> P) -> Standings {
        self.play_seeded(|entrant, _| pilot_for(entrant))
    }

    /// Like [`play`](Self::play), but the function is also given the game's seed, for a pilot that
    /// has chance of its own.
    pub fn play_seeded<P: Pilot>(&self, mut pilot_for: impl FnMut(usize, u64) -> P) -> Standings {
        let mut standings = self.empty_standings();
        for pairing in (0..self.games).filter_map(|game| self.pairing(game)) {
            let outcome =
                self.trial.play(pairing.seed, |worm| pilot_for(pairing.seats[worm], pairing.seed));
            standings.add(pairing, &outcome);
        }
        standings
    }
}

/// The games of one seed.
fn seatings(entrants: usize) -> u64 {
    (entrants * (entrants - 1)) as u64
}

/// Why there can be no such [`Tournament`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// The rules have this many worms.
    #[error("the games of a tournament have 2 worms, not {0}")]
    Worms(usize),
    /// There are this many entrants.
    #[error("a tournament has 2 to {most} entrants, not {0}", most = Tournament::MAX_ENTRANTS)]
    Entrants(usize),
    /// The games could not be counted with more seeds than this.
    #[error("a tournament of that many entrants has at most {0} seeds")]
    TooManySeeds(u64),
}
