//! The odds under a target, against known figures, a slow computation and the seeded engine.

use std::collections::BTreeMap;

use mud_core::{Game, Goal, Match, Position, Rules, Scoring, Tally, odds};

use crate::helpers::after;
use crate::odds::{assert_near, brute_force_turn};

/// Follows the chance of every list of totals together, a turn at a time, assuming nothing about
/// independence. Returns the chances to win alone and of a tie, and the mean rounds.
fn slow_race(game: &Match) -> (Vec<f64>, f64, f64) {
    let (rules, players) = (game.rules(), game.rules().players());
    let Goal::Target(target) = rules.goal() else { panic!("not a race") };
    let likely_scores = |dice| -> Vec<(u64, f64)> {
        (0..).zip(brute_force_turn(rules, dice)).filter(|&(_, share)| share > 1e-16).collect()
    };
    let whole_turn = likely_scores(rules.dice());

    let (mut win, mut tie, mut rounds) = (vec![0.0; players], 0.0, 0.0);
    // The totals are packed into one number, 16 bits each, which is far quicker to look up.
    let packed = game.totals().iter().rev().fold(0, |packed, total| packed << 16 | total);
    let mut tables = BTreeMap::from([(packed, 1.0)]);
    let mut player = game.player().unwrap();
    let mut turn = &likely_scores(game.free_dice());
    while !tables.is_empty() {
        for (totals, chance) in std::mem::take(&mut tables) {
            for (points, share) in turn.iter().filter(|(_, share)| chance * share > 1e-16) {
                *tables.entry(totals + (points << (16 * player))).or_insert(0.0) += chance * share;
            }
        }
        (player, turn) = ((player + 1) % players, &whole_turn);
        if player != rules.first() {
            continue;
        }
        rounds += tables.values().sum::<f64>();
        tables.retain(|packed, chance| {
            let totals = [0, 16, 32].map(|shift| packed >> shift & 0xffff);
            let best = *totals.iter().max().unwrap();
            let winners = (0..players).filter(|&p| totals[p] == best && best >= target);
            match winners.collect::<Vec<_>>()[..] {
                [] => {}
                [winner] => win[winner] += *chance,
                _ => tie += *chance,
            }
            best < target
        });
    }
    (win, tie, rounds)
}

#[test]
fn a_race_to_100_has_its_known_chances() {
    let chances = odds::chances(&Match::new(&Rules::builder().target(100).build().unwrap()));
    let chances = chances.unwrap();
    chances.win().iter().for_each(|&win| assert_near(win, 0.498_308, 5e-7));
    assert_near(chances.tie(), 0.003_385, 5e-7);
}

#[test]
fn a_race_agrees_with_the_slow_computation() {
    let two = Rules::builder().dice(2).sticking([3, 4, 5, 6]).scoring(Scoring::Free).target(6);
    let two = two.build().unwrap();
    let three = Rules::builder().dice(1).sticking(2..=6).players(3).first(2).target(2);
    // Further than any one turn goes, so that low totals are lumped together.
    let long = Rules::builder().dice(1).sticking(2..=6).target(30).build().unwrap();
    for game in [
        Match::new(&two),
        after(&two, &["16", "1"]),
        after(&two, &["22", "22", "66", "13"]),
        after(&three.build().unwrap(), &["1", "2", "1"]),
        Match::from_position(&long, &Position::new(1, [27, 0])).unwrap(),
    ] {
        let (chances, (win, tie, rounds)) = (odds::chances(&game).unwrap(), slow_race(&game));
        (0..win.len()).for_each(|player| assert_near(chances.win()[player], win[player], 1e-10));
        assert_near(chances.tie(), tie, 1e-10);
        assert_near(chances.mean_rounds(), rounds, 1e-9 * rounds);
    }
}

#[test]
fn the_longest_race_loses_no_accuracy() {
    // Each 1 scores a point, and anything else ends the turn: 5 turns for a point, and a last one.
    let slowest = Rules::builder().dice(1).sticking(2..=6).players(1);
    let slowest = slowest.target(odds::MAX_POINTS_TO_GO).build().unwrap();
    let chances = odds::chances(&Match::new(&slowest)).unwrap();
    assert_near(chances.mean_rounds(), 50_001.0, 50_001.0 * 1e-9);
    assert_eq!((chances.win(), chances.tie()), (&[1.0][..], 0.0));
}

#[test]
fn the_seeded_engine_races_to_the_odds() {
    const GAMES: u64 = 20_000;
    let house = Rules::builder().players(3).dice(7).sticking([1, 6]).scoring(Scoring::Free);
    for rules in [Rules::builder().target(100), house.target(60)] {
        let (rules, mut tally) = (rules.build().unwrap(), Tally::new());
        (0..GAMES).for_each(|seed| tally.play(Game::new(&rules, seed)));

        let chances = odds::chances(&Match::new(&rules)).unwrap();
        let share = |count: u128| count as f64 / GAMES as f64;
        let four_errors = |variance: f64| 4.0 * (variance / GAMES as f64).sqrt();
        assert_near(share(tally.wins()[0].into()), chances.win()[0], four_errors(0.25));
        assert_near(share(tally.ties().into()), chances.tie(), four_errors(chances.tie()));
        let rounds = share(tally.turns()) / rules.players() as f64;
        assert_near(rounds, chances.mean_rounds(), four_errors(rounds));
    }
}

#[test]
fn a_race_that_is_decided_is_certain() {
    let rules = Rules::builder().target(100).build().unwrap();
    for (turns, rounds_left) in [(3, 1.0), (4, 0.0)] {
        let game = Match::from_position(&rules, &Position::new(turns, [100, 1 << 53])).unwrap();
        let chances = odds::chances(&game).unwrap();
        assert_eq!((chances.win(), chances.mean_rounds()), (&[0.0, 1.0][..], rounds_left));
    }
}
