//! Counts over many games.

use alloc::vec::Vec;

use crate::Game;

/// What happened in many games, in whole numbers, which add up the same in any order.
///
/// ```
/// use mud_core::{Game, Rules, Tally};
///
/// let rules = Rules::classic(5)?;
/// let mut tally = Tally::new();
/// for seed in 0..1_000 {
///     tally.play(Game::new(&rules, seed));
/// }
/// assert_eq!((tally.games(), tally.turns()), (1_000, 10_000));
/// assert_eq!(tally.points() / tally.turns(), 16);
/// # Ok::<(), mud_core::RulesError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    turn_scores: Vec<u64>,
    wins: Vec<u64>,
    ties: u64,
}

impl Tally {
    /// A tally of no games.
    pub fn new() -> Tally {
        Tally::default()
    }

    /// Plays `game` to its end, and counts the result and each turn that ends on the way.
    pub fn play(&mut self, mut game: Game) {
        let end = game.finish_with(|turn| add(&mut self.turn_scores, turn.points as usize, 1));
        let mut winners = end.winners();
        let lone_winner = winners.next().filter(|_| winners.next().is_none());
        for player in 0..end.totals().len() {
            add(&mut self.wins, player, u64::from(lone_winner == Some(player)));
        }
        self.ties = self.ties.saturating_add(u64::from(lone_winner.is_none()));
    }

    /// Adds the games of `other`, which another thread may have played.
    pub fn merge(&mut self, other: &Tally) {
        for (ours, theirs) in
            [(&mut self.turn_scores, &other.turn_scores), (&mut self.wins, &other.wins)]
        {
            theirs.iter().enumerate().for_each(|(index, &count)| add(ours, index, count));
        }
        self.ties = self.ties.saturating_add(other.ties);
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().fold(self.ties, |games, &wins| games.saturating_add(wins))
    }

    /// For each player, the games won alone.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The games that nobody won alone.
    pub fn ties(&self) -> u64 {
        self.ties
    }

    /// How many turns scored exactly 0, 1, 2, … points, up to the highest that was seen.
    pub fn turn_scores(&self) -> &[u64] {
        &self.turn_scores
    }

    /// How many turns were played.
    pub fn turns(&self) -> u128 {
        self.sum_over_turns(|_| 1)
    }

    /// The sum of the turns' scores.
    pub fn points(&self) -> u128 {
        self.sum_over_turns(|score| score)
    }

    /// The sum of the squares of the turns' scores, which gives their spread.
    pub fn points_squared(&self) -> u128 {
        self.sum_over_turns(|score| score * score)
    }

    fn sum_over_turns(&self, value: impl Fn(u128) -> u128) -> u128 {
        (0..).zip(&self.turn_scores).map(|(score, &turns)| value(score) * u128::from(turns)).sum()
    }
}

#[inline]
fn add(counts: &mut Vec<u64>, index: usize, count: u64) {
    if index >= counts.len() {
        counts.resize(index + 1, 0);
    }
    counts[index] = counts[index].saturating_add(count);
}
