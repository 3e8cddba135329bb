//! Whole-number totals over many games, which add up the same in any order.

use mud_core::{Game, Rules};
use serde::Serialize;

#[derive(Serialize)]
pub struct Tally {
    pub games: u64,
    pub turns: u128,
    pub points: u128,
    /// The sum of the squares of each turn's points.
    pub points_squared: u128,
    pub wins: Vec<u64>,
    pub ties: u64,
}

impl Tally {
    pub fn new(rules: &Rules) -> Tally {
        let wins = vec![0; rules.players()];
        Tally { games: 0, turns: 0, points: 0, points_squared: 0, wins, ties: 0 }
    }

    pub fn play(&mut self, rules: &Rules, seed: u64) {
        let mut game = Game::new(rules, seed);
        let mut squares = 0;
        let end = game.finish_with(|turn| squares += turn.points * turn.points);

        self.games += 1;
        self.turns += u128::from(end.round()) * rules.players() as u128;
        self.points += u128::from(end.totals().iter().sum::<u64>());
        self.points_squared += u128::from(squares);
        let mut winners = end.winners();
        match (winners.next(), winners.next()) {
            (Some(winner), None) => self.wins[winner] += 1,
            _ => self.ties += 1,
        }
    }

    pub fn merge(self, other: Tally) -> Tally {
        Tally {
            games: self.games + other.games,
            turns: self.turns + other.turns,
            points: self.points + other.points,
            points_squared: self.points_squared + other.points_squared,
            wins: self.wins.iter().zip(other.wins).map(|(ours, theirs)| ours + theirs).collect(),
            ties: self.ties + other.ties,
        }
    }
}
