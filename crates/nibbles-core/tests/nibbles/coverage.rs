//! The properties would say little if every generated worm died young, or never met a twist.

use std::collections::{BTreeMap, BTreeSet};

use nibbles_core::{
    BonusEvent, Cell, Obstacle, Status, Worm,
    strategies::{Step, scenario},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{common, properties::living};

#[test]
fn generated_games_reach_the_hard_cases() {
    let mut runner = TestRunner::new(common::config(1024));
    let mut seen = BTreeMap::<&str, u32>::new();
    for _ in 0..1024 {
        let scenario = scenario().new_tree(&mut runner).unwrap().current();
        let mut cases = BTreeSet::new();
        scenario.play(|Step { before, tick, after, .. }| {
            let (board, several) = (after.board(), scenario.rules.worms() > 1);
            let any = |test: &dyn Fn(Worm<'_>) -> bool| board.worms().any(test);
            let hit = |obstacle| {
                any(&|worm| worm.crash().is_some_and(|crash| crash.obstacle == obstacle))
            };
            let is_on_a_tail =
                |worm: Worm<'_>| living(before.board()).any(|was| was.tail() == worm.head());
            let arena = scenario.rules.arena();
            let was = |now: Worm<'_>| before.board().worm(now.index()).unwrap();
            let entered = || living(board).map(|now| was(now).head().step(now.heading()));
            let took_bonus =
                tick.bonus_events().any(|event| matches!(event, BonusEvent::Taken { .. }));
            let expired = tick.bonus_events().find_map(|event| match event {
                BonusEvent::Expired { at, .. } => Some(at),
                _ => None,
            });
            let is_portal = |at| matches!(board.cell(at), Cell::Portal(_));
            let is_short = board.foods().len() < scenario.rules.foods() && !board.is_finished();
            let found = [
                ("full board", board.status() == Status::Won && !board.reached_goal()),
                ("long worm", any(&|worm| worm.length() >= 25)),
                ("head follows a tail", any(&is_on_a_tail)),
                ("wall hit", hit(Obstacle::Wall)),
                ("own body hit", hit(Obstacle::Itself)),
                ("other worm hit", hit(Obstacle::Worm)),
                ("play after a crash", any(&|worm| worm.length() == 0)),
                ("draw", several && board.winners().count() > 1),
                ("edge crossed", entered().any(|at| arena.index(at).is_none())),
                ("portal taken", entered().any(is_portal)),
                ("goal reached", board.reached_goal()),
                ("crash in debt", any(&|worm| !worm.is_alive() && worm.growing() > 0)),
                ("several pieces fall", tick.new_food_count() > 1),
                ("no room for every piece", is_short),
                ("bonus taken", took_bonus),
                ("bonus expired", expired.is_some() && expired != board.food()),
                ("piece in the bonus's place", expired.is_some() && expired == board.food()),
            ];
            cases.extend(found.into_iter().filter_map(|(case, happened)| happened.then_some(case)));
        });
        cases.into_iter().for_each(|case| *seen.entry(case).or_default() += 1);
    }
    assert!(seen.len() == 17 && seen.values().all(|&games| games >= 5), "{seen:#?}");
}
