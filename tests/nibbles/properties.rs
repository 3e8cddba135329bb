//! What holds on every tick of every game, under every house rule.

use std::collections::{BTreeMap, BTreeSet};

use nibbles_core::{
    Aim, Board, Cell, Click, Direction, Event, Game, Input, Obstacle, Point, Position, Reversal,
    Status, StepError, Worm,
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{
    common,
    model::{Model, ModelWorm, ahead},
    scenario::{Scenario, Step, scenario},
};

fn living(board: &Board) -> impl Iterator<Item = Worm<'_>> {
    board.worms().filter(|worm| worm.is_alive())
}

fn as_model(worm: Worm<'_>) -> ModelWorm {
    ModelWorm {
        body: worm.body().collect(),
        heading: worm.heading(),
        score: worm.score(),
        crash: worm.crash().map(|crash| (crash.obstacle, crash.at)),
    }
}

fn assert_agrees(board: &Board, model: &Model) {
    assert_eq!(board.worms().map(as_model).collect::<Vec<_>>(), model.worms, "\n{board}");
    assert_eq!((board.food(), board.status()), (model.food, model.status), "\n{board}");
    assert_eq!(board.winners().collect::<Vec<_>>(), model.winners, "\n{board}");
}

proptest! {
    #![proptest_config(common::config(256))]

    #[test]
    fn the_engine_agrees_with_the_slow_model(scenario in scenario()) {
        let start = scenario.start();
        let mut model = Model::new(&scenario.rules, &start.board().position().worms, scenario.seed);
        assert_agrees(start.board(), &model);
        scenario.play(|step| {
            model.step(step.inputs);
            assert_agrees(step.after.board(), &model);
        });
    }

    #[test]
    fn a_worm_grows_by_one_when_it_eats_and_never_otherwise(scenario in scenario()) {
        scenario.play(|Step { before, after, .. }| {
            for (was, worm) in
                living(before.board()).map(|was| (was, after.board().worm(was.index()).unwrap()))
            {
                let ate = worm.is_alive() && Some(worm.head()) == before.board().food();
                assert_eq!(worm.body().count(), was.body().count() + usize::from(ate));
                assert_eq!(worm.score(), was.score() + u32::from(ate));
                assert_eq!(
                    (worm.length(), worm.level()),
                    (worm.score() as usize + 3, worm.score() + 1)
                );
            }
        });
    }

    #[test]
    fn worms_stay_connected_and_never_overlap(scenario in scenario()) {
        scenario.play(|Step { after, .. }| {
            let mut covered = BTreeSet::new();
            for worm in living(after.board()) {
                let body: Vec<Point> = worm.body().collect();
                assert_eq!((worm.head(), worm.tail()), (body[0], body[body.len() - 1]));
                assert!(
                    body.iter().all(|&at| scenario.rules.arena().is_free(at) && covered.insert(at))
                );
                let is_step = |two: &[Point]| {
                    Direction::ALL.iter().any(|&way| ahead(&scenario.rules, two[0], way) == two[1])
                };
                assert!(body.windows(2).all(is_step));
            }
        });
    }

    #[test]
    fn food_is_on_a_free_point_and_stays_until_eaten(scenario in scenario()) {
        scenario.play(|Step { before, tick, after, .. }| {
            let board = after.board();
            if tick.ate() {
                assert_eq!(board.food(), tick.new_food());
                assert_eq!(board.food().is_none(), board.is_finished());
            } else {
                assert_eq!((board.food(), tick.new_food()), (before.board().food(), None));
            }
            if let Some(food) = board.food() {
                assert!(scenario.rules.arena().is_free(food));
                assert!(living(board).all(|worm| worm.body().all(|at| at != food)));
            }
        });
    }

    #[test]
    fn a_click_steers_along_its_greater_distance(
        scenario in scenario(),
        dx in -40..=40_i32,
        dy in -40..=40_i32,
    ) {
        // With reversals taken literally, every direction that a click names comes back.
        let scenario =
            Scenario { rules: scenario.rules.with_reversal(Reversal::Crash), ..scenario };
        let game = scenario.play(|_| ());
        let (worm, arena) = (game.board().first_worm(), scenario.rules.arena());
        // In tenths, which floats do not hold exactly.
        let (x, y) = (worm.head().x * 10 + dx, worm.head().y * 10 + dy);
        let is_in_plot = (arena.min().x * 10 - 10..=arena.max().x * 10 + 10).contains(&x)
            && (arena.min().y * 10 - 10..=arena.max().y * 10 + 10).contains(&y);

        match worm.aim(Click::new(f64::from(x) / 10.0, f64::from(y) / 10.0)) {
            Aim::Toward(way) => {
                let expected =
                    if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
                prop_assert!(is_in_plot);
                prop_assert_eq!(way.offset(), expected);
            }
            aim => prop_assert!(aim == Aim::Nowhere && (!is_in_plot || (dx, dy) == (0, 0))),
        }
    }

    #[test]
    fn a_worm_crashes_exactly_when_its_head_hits_something(scenario in scenario()) {
        let mut game = scenario.play(|Step { before, after, .. }| {
            let target = |was: Worm<'_>| {
                ahead(
                    &scenario.rules,
                    was.head(),
                    after.board().worm(was.index()).unwrap().heading(),
                )
            };
            let stays = |was: Worm<'_>| {
                was.length() - usize::from(Some(target(was)) != before.board().food())
            };
            for was in living(before.board()) {
                let to = target(was);
                let hits = !scenario.rules.arena().is_free(to)
                    || living(before.board()).any(|other| {
                        other.body().take(stays(other)).any(|at| at == to)
                            || (other.index() != was.index() && target(other) == to)
                    });
                let worm = after.board().worm(was.index()).unwrap();
                assert_eq!(!worm.is_alive(), hits);
                assert!(!hits || (worm.body().eq(was.body()) && worm.tail() == was.tail()));
            }
            let needed = scenario.rules.worms().min(2);
            assert_eq!(
                after.board().status() == Status::Over,
                living(after.board()).count() < needed
            );
        });
        if game.is_finished() {
            let ended = game.clone();
            prop_assert_eq!(game.step(Direction::Up), Err(StepError::Finished));
            prop_assert_eq!(game, ended);
        }
    }

    #[test]
    fn a_tick_reports_enough_to_redraw(scenario in scenario()) {
        let arena = scenario.rules.arena();
        let cells =
            |board: &Board| -> Vec<Cell> { arena.points().map(|at| board.cell(at)).collect() };
        let index = |point| arena.index(point).unwrap();
        let mut drawn = cells(scenario.start().board());
        scenario.play(|Step { before, tick, after, .. }| {
            assert!(
                tick.events().map(|(worm, _)| worm).eq(living(before.board()).map(Worm::index))
            );
            for (worm, event) in tick.events() {
                assert_eq!(tick.event(worm), Some(event));
                match event {
                    Event::Moved { vacated, .. } => drawn[index(vacated)] = Cell::Free,
                    Event::Crashed(crash) => {
                        assert_eq!(after.board().worm(worm).unwrap().crash(), Some(crash));
                        if scenario.rules.worms() > 1 {
                            drawn
                                .iter_mut()
                                .filter(|cell| **cell == Cell::Worm(worm))
                                .for_each(|cell| *cell = Cell::Free);
                        }
                    }
                    _ => {}
                }
            }
            for (worm, event) in tick.events() {
                if let Event::Moved { head, .. } | Event::Ate { head, .. } = event {
                    drawn[index(head)] = Cell::Worm(worm);
                }
            }
            if let Some(food) = tick.new_food() {
                drawn[index(food)] = Cell::Food;
            }
            assert_eq!((&drawn, tick.status()), (&cells(after.board()), after.board().status()));
        });
    }

    #[test]
    fn the_same_seed_and_inputs_give_the_same_game(
        scenario in scenario(),
        other in scenario(),
        split in 0..40_u64,
    ) {
        // One twin is restarted from another game, and one is copied over a game of other rules.
        let mut restarted = Game::new(&scenario.rules, other.seed);
        restarted.step(Input::Nothing).unwrap();
        restarted.restart(scenario.seed);
        let mut copied = other.play(|_| ());
        let mut cloned = scenario.start();
        scenario.play(|Step { before, inputs, tick, after }| {
            assert_eq!((restarted.step_all(inputs), &restarted), (Ok(tick), after));
            if before.board().ticks() == split {
                copied.clone_from(before);
                cloned = before.clone();
            }
            if before.board().ticks() >= split {
                assert_eq!((copied.step_all(inputs), &copied), (Ok(tick), after));
                assert_eq!((cloned.step_all(inputs), &cloned), (Ok(tick), after));
            }
        });
    }

    #[test]
    fn swapping_the_worms_changes_nothing_but_their_numbers(
        scenario in scenario(),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
    ) {
        let order: Vec<usize> =
            order.into_iter().filter(|&worm| worm < scenario.rules.worms()).collect();
        let poses = scenario.start().board().position().worms;
        let position = Position::new(order.iter().map(|&worm| poses[worm].clone()), None);
        let mut swapped = Game::from_position(&scenario.rules, &position, scenario.seed).unwrap();
        scenario.play(|Step { inputs, tick, after, .. }| {
            let inputs: Vec<Input> = order.iter().map(|&worm| inputs[worm]).collect();
            let swapped_tick = swapped.step_all(&inputs).unwrap();
            for (worm, &was) in swapped.board().worms().zip(&order) {
                assert_eq!(as_model(worm), as_model(after.board().worm(was).unwrap()));
                assert_eq!(swapped_tick.event(worm.index()), tick.event(was));
            }
            let winners: BTreeSet<usize> =
                swapped.board().winners().map(|worm| order[worm]).collect();
            assert!(winners.into_iter().eq(after.board().winners()));
            assert_eq!(
                (swapped.board().food(), swapped_tick.status()),
                (after.board().food(), tick.status())
            );
        });
    }
}

/// The properties above would say little if every generated worm died young.
#[test]
fn generated_games_reach_the_hard_cases() {
    let mut runner = TestRunner::new(common::config(256));
    let mut seen = BTreeMap::<&str, u32>::new();
    for _ in 0..256 {
        let scenario = scenario().new_tree(&mut runner).unwrap().current();
        let mut cases = BTreeSet::new();
        scenario.play(|Step { before, after, .. }| {
            let (board, several) = (after.board(), scenario.rules.worms() > 1);
            let any = |test: &dyn Fn(Worm<'_>) -> bool| board.worms().any(test);
            let hit = |obstacle| {
                any(&|worm| worm.crash().is_some_and(|crash| crash.obstacle == obstacle))
            };
            let is_on_a_tail =
                |worm: Worm<'_>| living(before.board()).any(|was| was.tail() == worm.head());
            let found = [
                ("full board", board.status() == Status::Won),
                ("long worm", any(&|worm| worm.length() >= 25)),
                ("head follows a tail", any(&is_on_a_tail)),
                ("wall hit", hit(Obstacle::Wall)),
                ("own body hit", hit(Obstacle::Itself)),
                ("other worm hit", hit(Obstacle::Worm)),
                ("play after a crash", any(&|worm| worm.length() == 0)),
                ("draw", several && board.winners().count() > 1),
                (
                    "edge crossed",
                    scenario.rules.arena().wraps()
                        && any(&|worm| worm.head() == scenario.rules.arena().min()),
                ),
            ];
            cases.extend(found.into_iter().filter_map(|(case, happened)| happened.then_some(case)));
        });
        cases.into_iter().for_each(|case| *seen.entry(case).or_default() += 1);
    }
    assert!(seen.len() == 9 && seen.values().all(|&games| games >= 8), "{seen:#?}");
}
