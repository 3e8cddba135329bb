//! Pairings, the cross-table and ratings.

use std::collections::HashSet;

use nibbles_core::{Arena, Game, Rules};
use nibbles_pilot::{Outcome, PilotKind, Standings, Tournament, Trial};
use proptest::prelude::*;

use crate::common;

fn duel() -> Trial {
    Trial::new(&Rules::new(Arena::open(8, 8).unwrap(), 2).unwrap())
}

/// The standings in which the first seat of each pairing has won so many games.
fn with_wins(entrants: usize, wins: impl Fn([usize; 2]) -> u64) -> Standings {
    let won = Outcome::decided(&Game::new(duel().rules(), 0), |worm| worm == 1).unwrap();
    let tournament = Tournament::new(&duel(), entrants, 0, 1).unwrap();
    let mut standings = tournament.empty_standings();
    for bit in (0..u64::BITS).rev() {
        standings.merge(&standings.clone());
        let pairings = (0..).map_while(|game| tournament.pairing(game));
        for pairing in pairings.filter(|pairing| wins(pairing.seats) >> bit & 1 == 1) {
            standings.add(pairing, &won);
        }
    }
    standings
}

#[test]
fn every_pair_plays_every_seed_once_from_each_seat() {
    let tournament = Tournament::new(&duel(), 4, u64::MAX, 3).unwrap();
    let pairings: HashSet<_> = (0..100).filter_map(|game| tournament.pairing(game)).collect();
    assert_eq!((tournament.games(), pairings.len()), (36, 36));
    for pairing in pairings {
        let [first, second] = pairing.seats;
        assert!(first != second && first < 4 && second < 4);
        assert!([u64::MAX, 0, 1].contains(&pairing.seed));
    }
}

#[test]
fn an_impossible_tournament_is_refused() {
    let error = |trial, entrants, seeds| {
        Tournament::new(&trial, entrants, 0, seeds).unwrap_err().to_string()
    };
    let alone = Trial::new(&Rules::classic());
    assert_eq!(error(alone, 2, 1), "the games of a tournament have 2 worms, not 1");
    assert_eq!(error(duel(), 1, 1), "a tournament has 2 to 64 entrants, not 1");
    assert_eq!(error(duel(), 65, 1), "a tournament has 2 to 64 entrants, not 65");
    assert!(error(duel(), 2, u64::MAX).ends_with("at most 9223372036854775807 seeds"));
}

#[test]
fn the_table_holds_the_trials_of_both_seats_however_it_is_merged() {
    let kinds = [PilotKind::Greedy, PilotKind::Rival, PilotKind::Greedy];
    let trial = duel().with_max_ticks(60);
    let tournament = Tournament::new(&trial, 3, 5, 20).unwrap();
    let standings = tournament.play(|entrant| kinds[entrant].pilot());

    let mut stats = trial.play_all(5..25, |seat| kinds[seat].pilot());
    stats
        .merge(&trial.clone().with_swapped_seats(true).play_all(5..25, |seat| kinds[seat].pilot()));
    assert_eq!([standings.wins(0, 1), standings.wins(1, 0)], stats.wins());
    assert!(stats.timed_out() > 0 && stats.wins()[1] > stats.wins()[0], "{stats:?}");
    assert_eq!(
        [standings.draws(0, 1), standings.draws(1, 0)],
        [stats.draws() + stats.timed_out(); 2]
    );
    assert_eq!((standings.wins(0, 3), standings.draws(3, 0)), (0, 0));

    let mut parts = [tournament.empty_standings(), tournament.empty_standings()];
    for game in (0..tournament.games()).rev() {
        let pairing = tournament.pairing(game).unwrap();
        let outcome = trial.play(pairing.seed, |worm| kinds[pairing.seats[worm]].pilot());
        parts[usize::from(game % 7 < 3)].add(pairing, &outcome);
    }
    let [mut merged, rest] = parts;
    merged.merge(&rest);
    assert_eq!(merged, standings);
}

#[test]
fn two_entrants_are_rated_by_their_odds_even_if_one_won_every_game() {
    for wins in [[0, 0], [30, 10], [200, 0], [0, 1 << 40], [u64::MAX, 0]] {
        let ratings = with_wins(2, |[first, _]| wins[first]).ratings();
        let [won, lost] = wins.map(|wins| wins as f64 + 0.5);
        let lead = 400.0 * (won / lost).log10();
        for (rating, elo) in ratings.iter().zip([1500.0 + lead / 2.0, 1500.0 - lead / 2.0]) {
            assert!((rating.elo - elo).abs() < 1e-6, "{wins:?}: {ratings:?}");
            assert!(rating.margin > 0.0 && rating.margin.is_finite(), "{wins:?}: {ratings:?}");
        }
    }
}

#[test]
fn games_whose_seeds_are_unfinished_count_as_independent() {
    let (tournament, game) =
        (Tournament::new(&duel(), 2, 0, 40).unwrap(), Game::new(duel().rules(), 0));
    let mut standings = tournament.empty_standings();
    for seed in 0..40 {
        let outcome = Outcome::stopped(&game, |worm| worm as u64 == seed % 2);
        standings.add(tournament.pairing(2 * seed).unwrap(), &outcome);
    }
    let error = 400.0 / 10f64.ln() * (2.0 / 20.5f64).sqrt() / 2.0;
    assert!((standings.ratings()[0].margin - 1.96 * error).abs() < 1e-6);
}

#[test]
fn forfeits_are_counted_for_the_entrant_in_whichever_seat() {
    let (tournament, game) =
        (Tournament::new(&duel(), 3, 0, 2).unwrap(), Game::new(duel().rules(), 0));
    let mut standings = tournament.empty_standings();
    for pairing in (0..).map_while(|game| tournament.pairing(game)) {
        standings.add(pairing, &Outcome::stopped(&game, |worm| pairing.seats[worm] == 1));
    }
    standings.merge(&standings.clone());
    assert_eq!([0, 1, 2, 3].map(|entrant| standings.forfeits(entrant)), [0, 16, 0, 0]);
    assert_eq!((standings.wins(0, 1), standings.draws(0, 2)), (8, 8));
}

proptest! {
    #![proptest_config(common::config(64))]

    /// That is what makes them the likeliest.
    #[test]
    fn ratings_expect_the_points_that_were_taken(
        entrants in 2..8usize,
        wins in prop::collection::vec(
            prop_oneof![3 => Just(0), 2 => 0..50u64, 1 => 0..1_000_000_000u64],
            64,
        ),
    ) {
        let wins: Vec<&[u64]> = wins.chunks(8).collect();
        let ratings = with_wins(entrants, |[a, b]| wins[a][b]).ratings();
        for a in 0..entrants {
            let surprise = |b: usize| {
                let chance = 1.0 / (1.0 + 10f64.powf((ratings[b].elo - ratings[a].elo) / 400.0));
                wins[a][b] as f64 + 0.5 - chance * (wins[a][b] + wins[b][a] + 1) as f64
            };
            prop_assert!((0..entrants).map(surprise).sum::<f64>().abs() < 1e-3, "{ratings:?}");
            prop_assert!(ratings[a].margin > 0.0 && ratings[a].margin.is_finite());
        }
        let mean = ratings.iter().map(|rating| rating.elo).sum::<f64>() / entrants as f64;
        prop_assert!((mean - 1500.0).abs() < 1e-3);
    }
}

#[test]
fn a_factory_can_be_given_each_seed() {
    let duel = Trial::new(&nibbles_core::Rules::new(nibbles_core::Arena::classic(), 2).unwrap());
    let mut calls = Vec::new();
    Tournament::new(&duel, 2, 7, 2).unwrap().play_seeded(|entrant, seed| {
        calls.push((entrant, seed));
        nibbles_pilot::from_fn(|worm| worm.heading())
    });
    assert_eq!(calls, [(0, 7), (1, 7), (1, 7), (0, 7), (0, 8), (1, 8), (1, 8), (0, 8)]);
}

const STORED: &str = include_str!("samples/standings.json");

#[test]
fn standings_that_are_stored_in_mid_seed_carry_on_to_the_same_result() {
    let entrants = [PilotKind::Greedy, PilotKind::Rival, PilotKind::Greedy];
    let tournament = Tournament::new(&duel(), 3, u64::MAX, 2).unwrap();
    let mut standings = tournament.empty_standings().with_names(entrants);
    for pairing in (0..).map_while(|game| tournament.pairing(game)) {
        standings = serde_json::from_str(&serde_json::to_string(&standings).unwrap()).unwrap();
        standings = postcard::from_bytes(&postcard::to_allocvec(&standings).unwrap()).unwrap();
        let outcome = duel().play(pairing.seed, |worm| entrants[pairing.seats[worm]].pilot());
        standings.add(pairing, &outcome);
    }
    assert_eq!(standings, tournament.play(|it| entrants[it].pilot()).with_names(entrants));
}

#[test]
fn stored_standings_are_checked_as_they_are_read() {
    let sample: Standings = serde_json::from_str(STORED).unwrap();
    assert_eq!((sample.wins(0, 1), sample.draws(1, 0), sample.name(1)), (2, 1, "Bo".into()));
    assert_eq!(serde_json::to_string(&sample).unwrap(), STORED.trim_end());
    for (old, new, reason) in [
        ("[[0,2],[0,0]]", "[[0]]", "2 to 64 entrants"),
        ("[[0,2],[0,0]]", "[[0,2],[0]]", "not of the same entrants"),
        ("[9,3,3,1]", "[9]", "not of the same entrants"),
        ("[[0,1],[1,0]]", "[[0,1],[0,0]]", "counts for both"),
        ("[0,1],2]", "[0,1],3]", "half points"),
        ("[0,1],2]", "[0,2],2]", "two entrants"),
        ("\"8\"", "\"x\"", "a seed"),
    ] {
        let error = serde_json::from_str::<Standings>(&STORED.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(reason), "{new}: {error}");
    }
}
