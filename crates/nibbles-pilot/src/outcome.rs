//! The result of one game.

use alloc::vec::Vec;

use nibbles_core::{Board, Game, Obstacle, Replay, Status, Worm};

/// How one game went, in a [`Trial`](crate::Trial) or [outside one](Self::of).
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_pilot::{Ending, Perfect, Trial};
///
/// let rules = Rules::new(Arena::open(7, 5)?, 1)?;
/// let outcome = Trial::new(&rules).play(7, |_| Perfect::new());
/// assert_eq!(outcome.ending(), Ending::Filled);
/// assert_eq!(outcome.scores(), [7 * 5 - 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    seed: u64,
    ticks: u64,
    ending: Ending,
    scores: Vec<u32>,
    winners: Vec<usize>,
    forfeits: Vec<usize>,
    crashes: Vec<Option<Obstacle>>,
}

impl Outcome {
    /// The outcome of a game that is played no further, and in which nobody resigned. If it is
    /// still running, it has timed out.
    pub fn of(game: &Game) -> Self {
        let board = game.board();
        Self {
            seed: game.seed(),
            ticks: board.ticks(),
            ending: match board.status() {
                Status::Running => Ending::TimedOut,
                Status::Won if board.reached_goal() => Ending::Goal,
                Status::Won => Ending::Filled,
                Status::Over => Ending::Crashed,
            },
            scores: board.worms().map(|worm| worm.score()).collect(),
            winners: board.winners().collect(),
            forfeits: Vec::new(),
            crashes: board.worms().map(|worm| Some(worm.crash()?.obstacle)).collect(),
        }
    }

    /// The outcome of a game that is played no further, given whether the worm with each index has
    /// [resigned](crate::Pilot::has_resigned). If it is not [decided](Self::decided), it has timed
    /// out. A worm that is found to have cheated can be made to resign in this way afterwards.
    ///
    /// ```
    /// use nibbles_core::{Arena, Game, Rules};
    /// use nibbles_pilot::{Ending, Outcome};
    ///
    /// let game = Game::new(&Rules::new(Arena::classic(), 3)?, 7);
    /// let outcome = Outcome::stopped(&game, |worm| worm == 2);
    /// assert_eq!((outcome.ending(), outcome.forfeits()), (Ending::TimedOut, &[2][..]));
    /// # Ok::<(), nibbles_core::RulesError>(())
    /// ```
    pub fn stopped(game: &Game, has_resigned: impl Fn(usize) -> bool) -> Self {
        let (board, mut outcome) = (game.board(), Self::of(game));
        outcome.forfeits.extend((0..board.rules().worms()).filter(|&worm| has_resigned(worm)));
        outcome.winners.retain(|&worm| !has_resigned(worm));
        let is_won = board.status() == Status::Won && !outcome.winners.is_empty();
        if !outcome.forfeits.is_empty() && !is_won && Self::is_decided(board, &has_resigned) {
            outcome.ending = Ending::Forfeited;
            if outcome.winners.is_empty() {
                outcome.winners = runners_up(board, has_resigned);
            }
        }
        outcome
    }

    /// The outcome of a recorded game that is played no further, with its forfeits.
    pub fn of_replay(replay: &Replay) -> Self {
        Self::stopped(replay.end(), |worm| replay.forfeited_at(worm).is_some())
    }

    /// The outcome if the game is over, given whether the worm with each index has
    /// [resigned](crate::Pilot::has_resigned).
    ///
    /// It is over when the rules say so, or when too few worms are still playing: none in a game of
    /// one, or at most one of several. A worm that resigned never wins. If that leaves no winner,
    /// the best of the other worms wins: a living one before one that crashed in the last tick, and
    /// then the highest score.
    ///
    /// ```
    /// use nibbles_core::{Arena, Game, Rules};
    /// use nibbles_pilot::Outcome;
    ///
    /// let game = Game::new(&Rules::new(Arena::classic(), 2)?, 7);
    /// assert_eq!(Outcome::decided(&game, |_| false), None);
    /// assert_eq!(Outcome::decided(&game, |worm| worm == 0).unwrap().winners(), [1]);
    /// # Ok::<(), nibbles_core::RulesError>(())
    /// ```
    pub fn decided(game: &Game, has_resigned: impl Fn(usize) -> bool) -> Option<Self> {
        Self::is_decided(game.board(), &has_resigned).then(|| Self::stopped(game, has_resigned))
    }

    pub(crate) fn is_decided(board: &Board, has_resigned: impl Fn(usize) -> bool) -> bool {
        let playing = board.worms().filter(|worm| worm.is_alive() && !has_resigned(worm.index()));
        board.is_finished() || playing.count() < board.rules().worms().min(2)
    }

    /// The same outcome, with the worms counted from the last.
    pub(crate) fn reversed(mut self) -> Self {
        self.scores.reverse();
        self.crashes.reverse();
        for worms in [&mut self.winners, &mut self.forfeits] {
            worms.reverse();
            worms.iter_mut().for_each(|worm| *worm = self.scores.len() - 1 - *worm);
        }
        self
    }

    /// The seed that was played.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of ticks played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Why the game stopped.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The score of each worm.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// What the worm with this index hit, unless it did not crash, or had resigned.
    pub fn crash(&self, worm: usize) -> Option<Obstacle> {
        self.crashes.get(worm)?.filter(|_| !self.forfeits.contains(&worm))
    }

    /// The indices of the [winners](nibbles_core::Board::winners). More than one is a draw, and a
    /// game that timed out, or that everyone resigned, has none.
    pub fn winners(&self) -> &[usize] {
        &self.winners
    }

    /// The indices of the worms that [resigned](crate::Pilot::has_resigned).
    pub fn forfeits(&self) -> &[usize] {
        &self.forfeits
    }
}

/// Why a game stopped. It displays as `filled`, `goal`, `crashed`, `forfeited` or `timed out`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    /// No point was left for food.
    Filled,
    /// A worm reached the goal.
    Goal,
    /// A lone worm crashed, or at most one of several was left, and nobody resigned.
    Crashed,
    /// A worm [resigned](crate::Pilot::has_resigned), and too few were left to play on.
    Forfeited,
    /// It reached a limit of the [`Trial`](crate::Trial).
    #[strum(to_string = "timed out")]
    TimedOut,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 5] =
        [Self::Filled, Self::Goal, Self::Crashed, Self::Forfeited, Self::TimedOut];
}

/// Who did best of the worms that stayed to the last tick and did not resign.
fn runners_up(board: &Board, has_resigned: impl Fn(usize) -> bool) -> Vec<usize> {
    let finalists =
        || board.worms().filter(|worm| worm.length() > 0 && !has_resigned(worm.index()));
    let is_at_goal = |worm: Worm<'_>| board.rules().goal().is_some_and(|goal| worm.eaten() >= goal);
    let rank = |worm: Worm<'_>| (worm.is_alive(), is_at_goal(worm), worm.score());
    let best = finalists().map(rank).max();
    finalists().filter(|&worm| Some(rank(worm)) == best).map(Worm::index).collect()
}
