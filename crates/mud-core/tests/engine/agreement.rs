//! The ways to play a game agree with one another, and with a slow and obvious model.

use mud_core::strategies::{game_in_progress, new_game, rules};
use mud_core::{Game, Match, Rules, RulesBuilder, Scorekeeper, ThrowError};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;
use crate::helpers::play;
use crate::model::{Chance, Model, Report};

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn the_dice_depend_on_the_seed_and_not_on_the_players(rules in rules(), seed: u64) {
        let faces = |players, seed| {
            let rules = RulesBuilder::from(&rules).players(players).first(0).rounds(48 / players as u32);
            let throws = play(&mut Game::new(&rules.build().unwrap(), seed));
            throws.iter().flat_map(|throw| throw.faces()).collect::<Vec<_>>()
        };
        prop_assert_eq!(faces(1, seed), faces(16, seed));
        prop_assert_ne!(faces(1, seed), faces(1, seed ^ 1));
    }

    #[test]
    fn a_finished_game_stays_as_it_is(mut game in new_game()) {
        let mut end = game.finish().clone();
        let before = game.clone();
        prop_assert_eq!(game.throw(), None);
        prop_assert_eq!(end.throw(&[]), Err(ThrowError::Finished));
        prop_assert_eq!(&end, game.finish());
        prop_assert_eq!(game, before);
    }

    #[test]
    fn finishing_is_the_same_as_throwing_one_at_a_time(game in game_in_progress()) {
        assert_finishes_as_it_throws(game);
    }

    #[test]
    fn a_seeded_game_agrees_with_the_model(mut game in new_game()) {
        assert_follows_the_model(&mut game);
    }

    /// Loaded dice reach what fair ones rarely do, such as 32 sixes.
    #[test]
    fn a_match_agrees_with_the_model(
        rules in rules(),
        throws in vec(prop_oneof![vec(1..=6_u8, 32), (1..=6_u8).prop_map(|f| vec![f; 32])], 0..40),
    ) {
        let (mut game, mut model) = (Match::new(&rules), Model::new(&rules));
        for faces in throws {
            // The model has agreed, after every throw, on whether the game is over.
            if game.is_finished() {
                break;
            }
            let throw = game.throw(&model.thrown(&faces))?;
            prop_assert!(throw.faces().eq(model.thrown(&faces)));
            prop_assert_eq!(Report::from(&throw), model.throw(&faces));
            model.assert_agrees_with(&game);
        }
    }

    #[test]
    fn a_throw_is_refused_exactly_when_it_is_wrong_and_then_changes_nothing(
        game in game_in_progress(),
        faces in vec(prop_oneof![9 => 1..=6_u8, 1 => 0..=7_u8, 1 => any::<u8>()], 0..7),
    ) {
        let mut tried = game.state().clone();
        let is_right = !tried.is_finished()
            && faces.len() == tried.free_dice()
            && faces.iter().all(|face| (1..=6).contains(face));
        prop_assert_eq!(tried.throw(&faces).is_ok(), is_right);
        prop_assert_eq!(tried == *game.state(), !is_right);
    }

    #[test]
    fn a_keeper_draws_the_game_of_its_seed_whatever_is_taken_back(mut game in new_game()) {
        let mut keeper = Scorekeeper::new(game.state().clone());
        prop_assert_eq!(keeper.draw(), None);
        keeper = keeper.with_seed(game.seed());
        for throw in play(&mut game) {
            keeper.throw(&vec![6; keeper.state().free_dice()])?;
            keeper.undo();
            keeper.draw();
            prop_assert_eq!(keeper.undoable().next().cloned(), Some(throw.clone().into()));
            keeper.undo();
            prop_assert_eq!(keeper.draw(), Some(throw));
        }
        prop_assert_eq!(keeper.draw(), None);
    }

    #[test]
    fn undo_retraces_every_step(mut game in new_game()) {
        let mut keeper = Scorekeeper::new(game.state().clone());
        let mut steps = Vec::new();
        for throw in play(&mut game).into_iter().take(Scorekeeper::MAX_UNDO) {
            let before = keeper.state().clone();
            prop_assert!(keeper.throw(&[7]).is_err());
            prop_assert_eq!(&keeper.throw(&throw.faces().collect::<Vec<_>>())?, &throw);
            steps.push((before, throw));
        }
        for (before, throw) in steps.into_iter().rev() {
            prop_assert_eq!(keeper.undo(), Some(throw));
            prop_assert_eq!(keeper.state(), &before);
        }
        prop_assert_eq!(keeper.undo(), None);
    }
}

fn assert_finishes_as_it_throws(mut game: Game) {
    let (mut fast, mut turns) = (game.clone(), Vec::new());
    fast.finish_with(|turn| turns.push((turn.round, turn.player, turn.points)));

    let last_throws = play(&mut game).into_iter().filter(|throw| throw.ends_turn());
    let expected: Vec<_> = last_throws.map(|t| (t.round(), t.player(), t.turn_score())).collect();
    assert_eq!(turns, expected);
    assert_eq!(fast, game);
}

/// Returns how many of the generator's words were rejected on the way.
fn assert_follows_the_model(game: &mut Game) -> u32 {
    let rules = game.state().rules().clone();
    let (mut model, mut chance) = (Model::new(&rules), Chance::new(game.seed(), 0));
    model.assert_agrees_with(game.state());
    while let Some(throw) = game.throw() {
        assert_eq!(Report::from(&throw), model.throw(&chance.faces(rules.dice())));
        model.assert_agrees_with(game.state());
    }
    chance.rejected
}

#[test]
fn a_game_long_enough_to_reject_a_word_agrees_with_the_model() {
    let game = Game::new(&Rules::builder().players(3).first(2).rounds(3_000).build().unwrap(), 1);
    assert!(assert_follows_the_model(&mut game.clone()) > 0);
    assert_finishes_as_it_throws(game);
}

#[test]
fn undo_reaches_back_as_far_as_its_limit() {
    let mut keeper = Scorekeeper::new(Match::new(&Rules::classic(1).unwrap()));
    for _ in 0..Scorekeeper::MAX_UNDO + 2 {
        keeper.throw(&[1; 5]).unwrap();
    }
    assert_eq!(std::iter::from_fn(|| keeper.undo()).count(), Scorekeeper::MAX_UNDO);
    assert_eq!(keeper.state().totals(), [10, 0]);
}

/// Games can be copied, compared and sent, or this does not compile.
const _: () = {
    const fn check<T: Clone + Eq + std::fmt::Debug + Send + Sync>() {}
    check::<(Game, Match, Scorekeeper, mud_core::Tally, mud_core::Throw)>();
};
