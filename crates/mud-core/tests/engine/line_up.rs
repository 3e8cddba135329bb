//! People who come and go, and turns that are given whole.

use std::collections::BTreeSet;

use mud_core::record::Entry;
use mud_core::strategies::{PlayedGame, change, game_in_progress, rules};
use mud_core::{
    Action, Change, ChangeError, Game, Match, Position, Rules, Scorekeeper, ThrowError, odds,
};
use proptest::prelude::*;

use crate::common;
use crate::helpers::{after, holds, play};
use crate::odds::assert_near;

fn join(points: u64) -> Change {
    Change::Join { name: "Cy".into(), points }
}

pub fn changes(game: &PlayedGame) -> impl Iterator<Item = &Change> {
    game.events
        .iter()
        .filter_map(|it| if let Action::Change(it) = &it.action { Some(it) } else { None })
}

/// The game before each of its events, and at its end.
pub fn stages(game: &PlayedGame) -> Vec<Game> {
    let mut stages = vec![game.start.clone()];
    for event in &game.events {
        let mut next = stages[stages.len() - 1].clone();
        match &event.action {
            Action::Change(change) => drop(next.change(change).unwrap()),
            _ => drop(next.throw()),
        }
        stages.push(next);
    }
    stages
}

/// Who throws from here to the end, in which round, if every turn scores nothing.
fn order(mut game: Match) -> Vec<(u32, usize)> {
    let mut turn =
        || game.throw(&vec![2; game.free_dice()]).ok().map(|it| (it.round(), it.player()));
    (0..99).map_while(|_| turn()).collect()
}

fn changed(mut game: Match, changes: &[Change]) -> Match {
    for change in changes {
        game.change(change).unwrap();
    }
    game
}

#[test]
fn nobody_throws_twice_in_a_round() {
    holds(|game| {
        let (mut over, mut thrower) = (BTreeSet::new(), None);
        for event in &game.events {
            let turn = (event.round, event.player);
            if let Some(throw) = event.throw() {
                prop_assert!(!over.contains(&turn), "{turn:?} is thrown again");
                prop_assert!(thrower.is_none_or(|it| it == turn), "{thrower:?} is interrupted");
                thrower = Some(turn);
                over.extend(thrower.take_if(|_| throw.ends_turn()));
            } else if let Action::Change(Change::Leave { .. }) = event.action {
                over.extend(thrower.take_if(|it| *it == turn));
            }
        }
        Ok(changes(game).any(|it| matches!(it, Change::Return { .. })))
    });
}

#[test]
fn someone_who_has_left_never_throws_and_never_wins() {
    holds(|game| {
        let mut away = BTreeSet::new();
        for event in &game.events {
            match event.action {
                Action::Change(Change::Leave { player }) => drop(away.insert(player)),
                Action::Change(Change::Return { player }) => drop(away.remove(&player)),
                _ => prop_assert!(!away.contains(&event.player)),
            }
        }
        prop_assert!(game.end.winners().all(|winner| !away.contains(&winner)));
        Ok(!away.is_empty())
    });
}

#[test]
fn each_total_is_its_starting_points_plus_its_throws() {
    holds(|game| {
        let mut totals = vec![0; game.end.rules().players()];
        for event in &game.events {
            match &event.action {
                Action::Change(Change::Join { points, .. }) => totals.push(*points),
                Action::Throw(throw) => totals[event.player] += throw.points(),
                _ => {}
            }
            prop_assert_eq!(event.total, totals[event.player]);
        }
        prop_assert_eq!(game.end.totals(), &totals);
        Ok(totals.len() > game.end.rules().players())
    });
}

#[test]
fn every_stage_is_a_position_that_finishes_alike() {
    holds(|game| {
        for stage in stages(game).iter().take(40) {
            let mut again = Match::from_position(game.end.rules(), &stage.state().position())?;
            prop_assert_eq!(&again, stage.state());
            for throw in play(&mut stage.clone()).into_iter().take(30) {
                prop_assert_eq!(again.throw(&throw.faces().collect::<Vec<_>>())?, throw);
            }
        }
        Ok(changes(game).count() > 0)
    });
}

#[test]
fn a_keeper_reads_back_and_takes_back_every_event() {
    holds(|game| {
        let mut keeper = Scorekeeper::new(game.start.state().clone()).with_seed(game.start.seed());
        for event in &game.events {
            let again = match Entry::parse(&event.entry().to_string())? {
                Some(Entry::Change(change)) => keeper.change(&change).ok(),
                _ => keeper.draw().map(Into::into),
            };
            prop_assert_eq!(again.as_ref(), Some(event));
        }
        for (stage, event) in stages(game).iter().zip(&game.events).rev().take(100) {
            prop_assert_eq!(keeper.take_back(), Some(event.clone()));
            prop_assert_eq!(keeper.state(), stage.state());
        }
        Ok(changes(game).count() > 0)
    });
}

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn a_change_takes_no_dice_and_a_refused_one_does_nothing(
        game in game_in_progress(),
        change in change(),
    ) {
        let mut changed = game.clone();
        if changed.change(&change).is_err() {
            prop_assert_eq!(changed, game);
        } else if changed.state().free_dice() == game.state().free_dice() {
            let faces = |mut game: Game| game.throw().unwrap().faces().collect::<Vec<_>>();
            prop_assert_eq!(faces(changed), faces(game));
        }
    }

    #[test]
    fn a_whole_turn_is_accepted_exactly_if_it_has_a_chance(rules in rules()) {
        // With few dice, even the least likely of these scores is in the list.
        let rules = mud_core::RulesBuilder::from(&rules).dice(rules.dice().min(3)).build()?;
        let chances = odds::turn(&rules);
        for points in 0..8 {
            let has_chance = chances.chances().get(points).is_some_and(|&chance| chance > 0.0);
            let is_accepted = Match::new(&rules).play_turn(points as u64).is_ok();
            prop_assert_eq!(is_accepted, has_chance, "{}", points);
        }
    }
}

#[test]
fn a_whole_turn_passes_the_dice_or_says_why_not() {
    let rules = Rules::builder().sticking([1, 3, 5]).build().unwrap();
    let mut game = Match::new(&rules);
    assert_eq!(game.play_turn(17), Err(ThrowError::Score(17)));
    assert_eq!(game.play_turn(10_002), Err(ThrowError::ScoreTooHigh(10_002)));
    game.play_turn(18).unwrap();
    assert_eq!((game.totals(), game.player()), (&[18, 0][..], Some(1)));
    game.throw(&[1, 2, 2, 2, 2]).unwrap();
    assert_eq!(game.play_turn(18), Err(ThrowError::MidTurn));
}

#[test]
fn newcomers_and_those_who_return_sit_after_the_others() {
    let rules = Rules::builder().players(3).first(1).rounds(2).build().unwrap();
    let away_and_back = |player| [Change::Leave { player }, Change::Return { player }];
    let order_after = |changes: &[Change]| order(changed(after(&rules, &["22222"]), changes));
    assert_eq!(order_after(&[join(0)]), [(1, 2), (1, 0), (1, 3), (2, 1), (2, 2), (2, 0), (2, 3)]);
    assert_eq!(order_after(&away_and_back(2)), [(1, 0), (1, 2), (2, 1), (2, 0), (2, 2)]);
    assert_eq!(order_after(&away_and_back(1)), [(1, 2), (1, 0), (2, 2), (2, 0), (2, 1)]);
    assert_eq!(order_after(&[Change::LastRound]), [(1, 2), (1, 0)]);
}

#[test]
fn a_last_round_that_nobody_has_thrown_in_is_not_played() {
    for rules in [Rules::builder().rounds(9), Rules::builder().target(99)] {
        let game = after(&rules.build().unwrap(), &["66666", "22222", "22222"]);
        let end = changed(game, &[Change::LastRound]);
        assert_eq!((end.round(), end.winners().collect::<Vec<_>>()), (1, vec![0]));
    }
}

#[test]
fn a_race_goes_on_if_whoever_reached_the_target_leaves() {
    let game = after(&Rules::builder().players(3).target(30).build().unwrap(), &["66666"]);
    let mut game = changed(game, &[Change::Leave { player: 0 }]);
    assert_eq!((game.totals(), game.player(), game.free_dice()), (&[30, 0, 0][..], Some(1), 5));
    game.play_turn(0).and(game.play_turn(0)).unwrap();
    assert_eq!(order(changed(game, &[Change::Return { player: 0 }])), [(2, 1), (2, 2), (2, 0)]);
}

#[test]
fn a_change_that_makes_no_sense_says_why() {
    let game = after(&Rules::classic(2).unwrap(), &["22222"]);
    let (leave, last) = (|player| Change::Leave { player }, Change::LastRound);
    for (before, change, error) in [
        (vec![], leave(2), ChangeError::NoSuchPlayer(2)),
        (vec![], Change::Return { player: 1 }, ChangeError::Playing),
        (vec![], join(u64::MAX), ChangeError::Points(u64::MAX)),
        (vec![leave(0)], leave(0), ChangeError::Away),
        (vec![leave(0)], leave(1), ChangeError::LastPlayer),
        (vec![last.clone()], last.clone(), ChangeError::LastRound),
        (vec![last.clone(), leave(1)], join(0), ChangeError::Finished),
        (vec![join(0); 14], join(0), ChangeError::Full),
    ] {
        assert_eq!(changed(game.clone(), &before).change(&change), Err(error));
    }
}

#[test]
fn the_chances_are_those_that_playing_on_gives() {
    const GAMES: u64 = 20_000;
    let (leave, back) = (Change::Leave { player: 0 }, Change::Return { player: 0 });
    for rules in [Rules::builder().rounds(3), Rules::builder().target(45)] {
        let rules = rules.players(3).first(0).build().unwrap();
        for changes in [
            vec![join(25), leave.clone()],
            vec![leave.clone(), join(5), back.clone(), Change::LastRound],
        ] {
            let game = changed(after(&rules, &["44444", "22222", "13446"]), &changes);
            let (chances, mut wins) = (odds::chances(&game).unwrap(), [0.0; 4]);
            for seed in 0..GAMES {
                let mut game = Game::starting_at(&rules, &game.position(), seed).unwrap();
                if let [winner] = game.finish().winners().collect::<Vec<_>>()[..] {
                    wins[winner] += 1.0 / GAMES as f64;
                }
            }
            (0..4).for_each(|player| assert_near(chances.win()[player], wins[player], 0.012));
        }
    }
}

#[test]
fn luck_counts_only_a_players_own_finished_turns() {
    let rules = Rules::classic(3).unwrap();
    let mut game = changed(
        after(&rules, &["22222", "22222", "66666"]),
        &[Change::Leave { player: 0 }, join(500)],
    );
    game.play_turn(0).and(game.play_turn(12)).unwrap();
    let rank = |turns, points| odds::total(&rules, turns).unwrap().percentile_rank(points);
    let luck: Vec<f64> = odds::luck(&game).iter().map(|luck| luck.percentile).collect();
    assert_eq!(luck, [rank(1, 0), rank(2, 0), rank(1, 12)]);
}

#[test]
fn a_game_can_start_anywhere_with_its_seeds_first_dice() {
    let rules = Rules::classic(3).unwrap();
    let mut game = Game::starting_at(&rules, &Position::new(5, [52, 40]), 7).unwrap();
    assert_eq!(game.finish().totals(), [52, 48], "the first turn of seed 7 scores 8");

    let sound = changed(Match::new(&rules), &[join(9)]).position();
    let faults: [fn(&mut mud_core::LineUp); 6] = [
        |it| it.seats[2].player = 99,
        |it| it.seats[0].turns = 1,
        |it| it.seats[2].other_points = 10,
        |it| it.seats.iter_mut().for_each(|seat| seat.is_away = true),
        |it| it.rounds_played = 3,
        |it| it.is_finished = true,
    ];
    for fault in faults {
        let mut position = sound.clone();
        position.line_up.iter_mut().for_each(fault);
        assert!(Game::starting_at(&rules, &position, 7).is_err(), "{position:?}");
    }
}

#[test]
fn a_finished_game_has_no_round_left_and_takes_no_whole_turn() {
    let mut game = Match::new(&Rules::builder().target(100).build().unwrap());
    game.change(&Change::Join { name: "Cy".into(), points: 1 << 53 }).unwrap();
    game.play_turn(0).unwrap();
    game.change(&Change::LastRound).unwrap();
    assert_eq!(game.rounds_left(), Some(1));
    for _ in 0..2 {
        game.play_turn(0).unwrap();
    }
    assert_eq!(
        (game.rounds_left(), game.play_turn(0)),
        (Some(0), Err(mud_core::ThrowError::Finished))
    );
}
