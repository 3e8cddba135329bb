//! Generated rules and games, for property tests. Our own tests use these.
//!
//! ```
//! use mud_core::strategies;
//! use proptest::prelude::*;
//!
//! proptest!(|(game in strategies::played_game())| {
//!     prop_assert!(game.end.winners().all(|winner| !game.end.is_away(winner)));
//! });
//! ```

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::record::Header;
use crate::{Action, Change, Event, Game, Match, Rules, Scoring};

/// More than any generated game takes, so that a broken engine fails a test and does not hang it.
const MOST_THROWS: usize = 10_000;

/// Any house rules, for a short game. The classic dice come up often, as they have a fast path.
pub fn rules() -> impl Strategy<Value = Rules> {
    let classic_dice = Just((5, vec![2, 5], Scoring::Clean));
    let any_dice = (
        prop_oneof![2 => Just(5), 2 => 1..=11_usize, 1 => 1..=Rules::MAX_DICE],
        prop_oneof![1 => Just(vec![2, 5]), 3 => subsequence(vec![1, 2, 3, 4, 5, 6], 1..=6)],
        prop_oneof![Just(Scoring::Clean), Just(Scoring::Free)],
    );
    let dice = prop_oneof![1 => classic_dice, 3 => any_dice];
    let players = prop_oneof![4 => 1..=4_usize, 1 => 1..=Rules::MAX_PLAYERS];
    let goal = (1..=4_u32, proptest::option::weighted(0.3, 1..=30_u64));
    (dice, players, any::<Index>(), goal).prop_filter_map("unplayable rules", |parts| {
        let ((dice, sticking, scoring), players, first, (rounds, target)) = parts;
        // With one face that scores, a race could be very long.
        let target = target.filter(|_| sticking.len() < 5);
        let rules = Rules::builder().dice(dice).sticking(sticking).scoring(scoring);
        let rules = rules.players(players).first(first.index(players)).rounds(rounds);
        target.into_iter().fold(rules, |rules, points| rules.target(points)).build().ok()
    })
}

/// A seeded game at its start.
pub fn new_game() -> impl Strategy<Value = Game> {
    (rules(), any::<u64>()).prop_map(|(rules, seed)| Game::new(&rules, seed))
}

/// A seeded game at any point from its start to its end.
pub fn game_in_progress() -> impl Strategy<Value = Game> {
    (new_game(), any::<Index>()).prop_map(|(mut game, point)| {
        let mut whole = game.clone();
        let length = (0..MOST_THROWS).map_while(|_| whole.throw()).count();
        for _ in 0..point.index(length + 1) {
            game.throw();
        }
        game
    })
}

/// A change of line-up, which may or may not fit a game.
pub fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        3 => (0..40_u64).prop_map(|points| Change::Join { name: "Newcomer".into(), points }),
        5 => (0..4_usize).prop_map(|player| Change::Leave { player }),
        8 => (0..4_usize).prop_map(|player| Change::Return { player }),
        1 => Just(Change::LastRound),
    ]
}

/// A whole seeded game. In about half of them, people come and go.
pub fn played_game() -> impl Strategy<Value = PlayedGame> {
    let changes =
        prop_oneof![Just(vec![]), proptest::collection::vec((0..6_usize, change()), 0..16)];
    (new_game(), changes).prop_map(|(start, changes)| {
        let (mut game, mut events) = (start.clone(), Vec::new());
        for (throws_before, mut change) in changes {
            events.extend((0..throws_before).map_while(|_| game.throw()).map(Event::from));
            if let Change::Join { name, .. } = &mut change {
                *name = format!("P{}", game.state().totals().len() + 1);
            }
            let round = game.state().round();
            if let Ok(player) = game.change(&change) {
                let total = game.state().totals()[player];
                events.push(Event { round, player, total, action: Action::Change(change) });
            }
        }
        events.extend((0..MOST_THROWS).map_while(|_| game.throw()).map(Event::from));
        PlayedGame { start, events, end: game.state().clone() }
    })
}

/// A game and all that happened in it. It prints as a [record](crate::record), and for `Debug` as
/// one line for each turn.
#[derive(Clone)]
pub struct PlayedGame {
    /// The game before its first throw.
    pub start: Game,
    /// Its throws and changes, in order.
    pub events: Vec<Event>,
    /// How it ended.
    pub end: Match,
}

impl fmt::Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.end.rules();
        let names = (1..=rules.players()).map(|number| format!("P{number}"));
        let header =
            Header::new(rules, names).map_err(|_| fmt::Error)?.with_seed(self.start.seed());
        let version = self.events.iter().map(|event| event.entry().version()).fold(1, u32::max);
        writeln!(f, "{}", header.to_string_in(version))?;
        self.events.iter().try_for_each(|event| writeln!(f, "{}", event.entry()))
    }
}

impl fmt::Debug for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 40;
        write!(f, "{:?}, seed {}", self.end.rules(), self.start.seed())?;
        let shown = &self.events[..self.events.len().min(MOST_SHOWN)];
        for turn in shown.chunk_by(|one, next| (one.round, one.player) == (next.round, next.player))
        {
            write!(f, "\n  round {}, P{}:", turn[0].round, turn[0].player + 1)?;
            for event in turn {
                let dice = event.throw().map(|throw| format!("{:?} +{}", throw.tray, throw.points));
                write!(f, "  {}", dice.unwrap_or_else(|| event.entry().to_string()))?;
            }
        }
        let more = if self.events.len() > MOST_SHOWN { "\n  ..." } else { "" };
        let winners: Vec<usize> = self.end.winners().collect();
        write!(f, "{more}\n  totals {:?}, winners {winners:?}", self.end.totals())
    }
}
