//! One property for each rule of the game. Each holds under every house rule, and while people come
//! and go.
//!
//! A property returns whether the game put its rule to the test, so that it cannot pass unused.

use std::collections::BTreeSet;

use mud_core::strategies::PlayedGame;
use mud_core::{Action, Change, DieState, Goal, Rules, Scoring, Throw};
use proptest::prelude::*;

use crate::helpers::holds;

/// The throws of each turn.
fn turns(game: &PlayedGame) -> Vec<Vec<&Throw>> {
    let throws: Vec<&Throw> = game.events.iter().filter_map(|event| event.throw()).collect();
    let turn = |throw: &Throw| (throw.round(), throw.player());
    throws.chunk_by(|one, next| turn(one) == turn(next)).map(Vec::from).collect()
}

fn sticks(game: &PlayedGame, face: u8) -> bool {
    game.end.rules().sticking().any(|sticking| sticking == face)
}

fn changes(game: &PlayedGame) -> impl Iterator<Item = (u32, &Change)> {
    game.events.iter().filter_map(|event| match &event.action {
        Action::Change(change) => Some((event.round, change)),
        Action::Throw(_) | Action::Turn(_) => None,
    })
}

/// Once a die has shown a sticking face, it adds nothing for the rest of the turn.
#[test]
fn stuck_dice_never_score() {
    holds(|game| {
        let mut has_scored_past_a_stuck_die = false;
        for turn in turns(game) {
            // Which dice are stuck is worked out here, and not taken from the engine.
            let mut stuck = BTreeSet::new();
            for throw in turn {
                let dice = || throw.dice().map(|die| die.face).enumerate();
                stuck
                    .extend(dice().filter(|&(_, face)| sticks(game, face)).map(|(place, _)| place));
                let free = dice().filter(|(place, _)| !stuck.contains(place));
                let free: u64 = free.map(|(_, face)| u64::from(face)).sum();
                prop_assert!(
                    [0, free].contains(&throw.points()),
                    "the free dice make {free} in {throw:?}"
                );
                has_scored_past_a_stuck_die |= throw.points() > 0 && !stuck.is_empty();
            }
        }
        Ok(has_scored_past_a_stuck_die)
    });
}

#[test]
fn a_turn_starts_with_every_die() {
    holds(|game| {
        for turn in turns(game) {
            prop_assert_eq!(turn[0].faces().count(), game.end.rules().dice());
        }
        Ok(turns(game).len() > 1)
    });
}

#[test]
fn a_throw_rolls_exactly_the_dice_that_are_not_stuck() {
    holds(|game| {
        let (turns, mut has_changed) = (turns(game), vec![false; game.end.rules().dice()]);
        for pair in turns.iter().flat_map(|turn| turn.windows(2)) {
            for (place, (before, after)) in pair[0].dice().zip(pair[1].dice()).enumerate() {
                let is_stuck = sticks(game, before.face);
                prop_assert_eq!(after.state == DieState::AlreadyStuck, is_stuck, "die {}", place);
                prop_assert!(!is_stuck || after.face == before.face, "stuck die {place} moved");
                has_changed[place] |= after.face != before.face;
            }
        }
        Ok(has_changed.iter().all(|&has_changed| has_changed))
    });
}

#[test]
fn a_throw_with_no_sticking_face_scores_its_sum() {
    holds(|game| {
        let mut clean = turns(game).concat();
        clean.retain(|throw| !throw.faces().any(|face| sticks(game, face)));
        for throw in &clean {
            prop_assert_eq!(throw.points(), throw.faces().map(u64::from).sum::<u64>());
        }
        Ok(clean.iter().any(|throw| throw.faces().count() > 1))
    });
}

#[test]
fn a_throw_with_a_sticking_face_scores_nothing_unless_scoring_is_free() {
    holds(|game| {
        let mut spoilt = turns(game).concat();
        spoilt.retain(|throw| throw.faces().any(|face| sticks(game, face)));
        let others =
            |throw: &Throw| throw.faces().filter(|&it| !sticks(game, it)).map(u64::from).sum();
        for throw in &spoilt {
            let is_free = game.end.rules().scoring() == Scoring::Free;
            prop_assert_eq!(throw.points(), if is_free { others(throw) } else { 0 });
        }
        Ok(spoilt.iter().any(|throw| others(throw) > 0))
    });
}

#[test]
fn a_turn_ends_when_every_die_is_stuck() {
    holds(|game| {
        for turn in turns(game) {
            let (round, player) = (turn[0].round(), turn[0].player());
            let leaves = changes(game).any(|it| it == (round, &Change::Leave { player }));
            for (count, throw) in (1..).zip(&turn) {
                let is_all_stuck = throw.dice().all(|die| sticks(game, die.face));
                prop_assert_eq!(throw.ends_turn(), is_all_stuck);
                prop_assert!(is_all_stuck == (count == turn.len()) || leaves && !is_all_stuck);
            }
        }
        Ok(turns(game).iter().any(|turn| turn.len() > 2))
    });
}

#[test]
fn a_turns_points_are_kept() {
    holds(|game| {
        let mut totals = vec![0; game.end.rules().players()];
        totals.extend(changes(game).filter_map(|(_, change)| match change {
            Change::Join { points, .. } => Some(*points),
            _ => None,
        }));
        for turn in turns(game) {
            let score: u64 = turn.iter().map(|throw| throw.points()).sum();
            prop_assert_eq!(turn[turn.len() - 1].turn_score(), score);
            totals[turn[0].player()] += score;
        }
        prop_assert_eq!(game.end.totals(), &totals);
        Ok(game.end.round() > 1 && game.end.best_total() > 0)
    });
}

#[test]
fn in_a_round_each_player_takes_one_turn() {
    holds(|game| {
        let rules = game.end.rules();
        // Up to the first round in which the line-up changes.
        let rounds = changes(game).next().map_or(game.end.round(), |(round, _)| round - 1);
        let order = (0..rules.players()).cycle().skip(rules.first()).take(rules.players());
        let expected: Vec<_> =
            (1..=rounds).flat_map(|round| order.clone().map(move |it| (round, it))).collect();
        let played = turns(game).into_iter().map(|turn| (turn[0].round(), turn[0].player()));
        prop_assert_eq!(played.take_while(|turn| turn.0 <= rounds).collect::<Vec<_>>(), expected);
        Ok(rounds > 1 && rules.players() > 1)
    });
}

#[test]
fn a_game_lasts_the_agreed_rounds_or_to_its_target() {
    holds(|game| {
        let (mut totals, mut away) = ([0; Rules::MAX_PLAYERS], BTreeSet::new());
        let rounds: Vec<_> = game.events.chunk_by(|one, next| one.round == next.round).collect();
        for (count, events) in (1..).zip(&rounds) {
            let mut is_last = game.end.rules().goal() == Goal::Rounds(events[0].round);
            for event in *events {
                totals[event.player] = event.total;
                match event.action {
                    Action::Change(Change::Leave { player }) => _ = away.insert(player),
                    Action::Change(Change::Return { player }) => _ = away.remove(&player),
                    Action::Change(Change::LastRound) => is_last = true,
                    _ => {}
                }
            }
            if let Goal::Target(target) = game.end.rules().goal() {
                is_last |= (0..totals.len()).any(|it| totals[it] >= target && !away.contains(&it));
            }
            prop_assert_eq!(is_last, count == rounds.len(), "whether round {} is the last", count);
        }
        Ok(rounds.len() > 1)
    });
}

#[test]
fn the_highest_total_wins_and_equal_totals_tie() {
    holds(|game| {
        let totals = game.end.totals();
        let present: Vec<usize> = (0..totals.len()).filter(|&it| !game.end.is_away(it)).collect();
        let is_unbeaten = |&player: &usize| present.iter().all(|&it| totals[it] <= totals[player]);
        let winners: Vec<usize> = present.iter().copied().filter(is_unbeaten).collect();
        prop_assert_eq!(game.end.winners().collect::<Vec<_>>(), &winners[..]);
        Ok(winners.len() > 1)
    });
}
