//! The rules and the seed mapping again, written to be obviously right rather than fast.

use std::collections::VecDeque;

use mud_core::{DieState, Goal, Match, Rules, Scoring, Throw};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// All that a throw reports.
#[derive(Debug, PartialEq)]
pub struct Report {
    round: u32,
    player: usize,
    dice: Vec<(u8, DieState)>,
    points: u64,
    turn_score: u64,
    total: u64,
}

impl From<&Throw> for Report {
    fn from(throw: &Throw) -> Report {
        Report {
            round: throw.round(),
            player: throw.player(),
            dice: throw.dice().map(|die| (die.face, die.state)).collect(),
            points: throw.points(),
            turn_score: throw.turn_score(),
            total: throw.total(),
        }
    }
}

pub struct Model {
    rules: Rules,
    /// For each place, the face that is stuck there.
    stuck: Vec<Option<u8>>,
    turns: usize,
    turn_score: u64,
    totals: Vec<u64>,
    over: bool,
}

impl Model {
    pub fn new(rules: &Rules) -> Model {
        let (stuck, totals) = (vec![None; rules.dice()], vec![0; rules.players()]);
        Model { rules: rules.clone(), stuck, turns: 0, turn_score: 0, totals, over: false }
    }

    /// Of a face for every place, those that fall on free dice.
    pub fn thrown(&self, faces: &[u8]) -> Vec<u8> {
        let places = faces.iter().zip(&self.stuck);
        places.filter(|(_, stuck)| stuck.is_none()).map(|(&face, _)| face).collect()
    }

    /// Plays a face for every place, ignoring those that fall on stuck dice.
    pub fn throw(&mut self, faces: &[u8]) -> Report {
        let (round, player) = (self.round(), self.player());
        let mut dice = Vec::new();
        for (stuck, &face) in self.stuck.iter_mut().zip(faces) {
            if let Some(stuck_face) = *stuck {
                dice.push((stuck_face, DieState::AlreadyStuck));
            } else if self.rules.sticking().any(|sticking| sticking == face) {
                *stuck = Some(face);
                dice.push((face, DieState::JustStuck));
            } else {
                dice.push((face, DieState::Thrown));
            }
        }

        let free = dice.iter().filter(|(_, state)| *state == DieState::Thrown);
        let mut points = free.map(|&(face, _)| u64::from(face)).sum();
        let some_stuck = dice.iter().any(|(_, state)| *state == DieState::JustStuck);
        if some_stuck && self.rules.scoring() == Scoring::Clean {
            points = 0;
        }
        self.turn_score += points;
        self.totals[player] += points;
        let (turn_score, total) = (self.turn_score, self.totals[player]);

        if self.stuck.iter().all(Option::is_some) {
            self.end_turn();
        }
        Report { round, player, dice, points, turn_score, total }
    }

    /// Panics unless `game` stands exactly where the model does.
    pub fn assert_agrees_with(&self, game: &Match) {
        assert_eq!(game.is_finished(), self.over);
        assert_eq!(game.totals(), self.totals);
        assert_eq!(game.turn_score(), self.turn_score);
        if self.over {
            assert_eq!(
                (game.round(), game.player(), game.free_dice()),
                (self.round() - 1, None, 0)
            );
        } else {
            let free = self.stuck.iter().filter(|face| face.is_none()).count();
            let expected = (self.round(), Some(self.player()), free);
            assert_eq!((game.round(), game.player(), game.free_dice()), expected);
            assert_eq!(game.winners().count(), 0);
        }
    }

    fn end_turn(&mut self) {
        self.stuck.fill(None);
        self.turn_score = 0;
        self.turns += 1;
        self.over = self.turns.is_multiple_of(self.rules.players())
            && match self.rules.goal() {
                Goal::Rounds(rounds) => self.round() > rounds,
                Goal::Target(target) => self.totals.iter().any(|&total| total >= target),
            };
    }

    fn round(&self) -> u32 {
        (self.turns / self.rules.players()) as u32 + 1
    }

    fn player(&self) -> usize {
        (self.rules.first() + self.turns) % self.rules.players()
    }
}

/// `docs/mud-seeds.md`, followed to the letter.
pub struct Chance {
    words: ChaCha8Rng,
    faces: VecDeque<u8>,
    pub rejected: u32,
}

impl Chance {
    pub fn new(seed: u64, stream: u64) -> Chance {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(stream);
        Chance { words, faces: VecDeque::new(), rejected: 0 }
    }

    pub fn below(&mut self, bound: u128) -> u128 {
        const WORDS: u128 = 1 << 64;
        loop {
            let product = u128::from(self.words.next_u64()) * bound;
            if product % WORDS >= WORDS % bound {
                return product / WORDS;
            }
            self.rejected += 1;
        }
    }

    /// A face for each of `dice` places, and the unused ones that round it up to fives.
    pub fn faces(&mut self, dice: usize) -> Vec<u8> {
        let count = dice.next_multiple_of(5);
        while self.faces.len() < count {
            let number = self.below(6_u128.pow(20));
            let digits = (0..20).rev().map(|power| number / 6_u128.pow(power) % 6);
            self.faces.extend(digits.map(|digit| digit as u8 + 1));
        }
        self.faces.drain(..count).collect()
    }
}
