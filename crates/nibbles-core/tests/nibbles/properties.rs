//! One property for each rule of the game. Each holds on every tick, under every house rule.
//!
//! A property returns whether the tick put its rule to the test, so that it cannot pass unused.

use std::collections::BTreeSet;

use nibbles_core::{
    Board, BonusEvent, Cell, Click, Direction, Event, Game, Input, Obstacle, Point, Reversal,
    Rules, Status, StepError, Worm,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::{
    geography::ahead,
    holds::{holds, holds_in},
    model::{Model, ModelWorm},
};

pub fn living(board: &Board) -> impl Iterator<Item = Worm<'_>> {
    board.worms().filter(|worm| worm.is_alive())
}

pub fn as_model(worm: Worm<'_>) -> ModelWorm {
    ModelWorm {
        body: worm.body().collect(),
        heading: worm.heading(),
        score: worm.score(),
        eaten: worm.eaten(),
        growing: worm.growing(),
        crash: worm.crash().map(|crash| (crash.obstacle, crash.at)),
    }
}

/// Each worm that was alive before the tick: as it was, and as it is.
fn worms<'a>(
    Step { before, after, .. }: Step<'a>,
) -> impl Iterator<Item = (Worm<'a>, Worm<'a>)> + Clone {
    before.board().worms().zip(after.board().worms()).filter(|(was, _)| was.is_alive())
}

fn ate(was: Worm<'_>, now: Worm<'_>) -> bool {
    now.is_alive() && was.board().foods().any(|food| food == now.head())
}

/// The heading of a worm that is steered this way, by the rule for reversals.
fn steered(worm: Worm<'_>, way: Direction) -> Direction {
    let is_back = way == worm.heading().opposite() || worm.links().next() == Some(way);
    if is_back && worm.board().rules().reversal() == Reversal::Ignore {
        worm.heading()
    } else {
        way
    }
}

#[test]
fn worm_length_is_constant_between_meals() {
    // With the twist of extra growth, one meal would go on for several ticks.
    let games = scenario().prop_map(|it| it.clone().with_rules(it.rules.with_growth(1).unwrap()));
    holds_in(games, |game| {
        let mut has_moved_since_a_meal = false;
        game.play(|step| {
            for (was, now) in worms(step).filter(|&(was, now)| !ate(was, now)) {
                assert_eq!(now.body().count(), was.body().count(), "the length changed");
                has_moved_since_a_meal |= was.eaten() > 0;
            }
        });
        has_moved_since_a_meal
    });
}

#[test]
fn the_classic_grid_has_361_free_points_inside_its_walls() {
    let board = Board::new(&Rules::classic());
    let points = (-12..=12).flat_map(|x| (-12..=12).map(move |y| Point::new(x, y)));
    let free: Vec<Point> = points.filter(|&at| board.cell(at) != Cell::Wall).collect();
    assert!(free.len() == 361 && free.iter().all(|at| at.x.abs() < 10 && at.y.abs() < 10));
}

#[test]
fn a_worm_starts_with_three_points_in_the_middle_and_unsteered_hits_a_wall() {
    for seed in 0..500 {
        let mut game = Game::classic(seed);
        assert!(game.board().first_worm().body().eq([(0, 0), (-1, 0), (-2, 0)].map(Point::from)));
        let ticks = (0..20).map_while(|_| game.step(Input::Nothing).ok()).count();
        let hit = game.board().first_worm().crash().map(|crash| (crash.obstacle, crash.at));
        assert_eq!((ticks, hit), (10, Some((Obstacle::Wall, Point::new(10, 0)))), "seed {seed}");
    }
}

#[test]
fn a_worm_is_a_line_of_unit_segments_that_crosses_nothing() {
    holds(|Step { after, .. }| {
        let (rules, mut covered) = (after.board().rules(), BTreeSet::new());
        for worm in living(after.board()) {
            let body: Vec<Point> = worm.body().collect();
            assert_eq!((worm.head(), worm.tail()), (body[0], body[body.len() - 1]), "its ends");
            assert!(body.iter().all(|&at| rules.arena().is_free(at) && covered.insert(at)));
            let next = body.iter().zip(worm.links()).map(|(&at, way)| ahead(rules, at, way));
            assert_eq!(next.collect::<Vec<_>>(), body[1..], "its points are not joined");
        }
        living(after.board()).any(|worm| worm.length() > 5)
    });
}

#[test]
fn the_head_moves_one_unit_and_the_body_follows() {
    holds(|step| {
        for (was, now) in worms(step).filter(|(_, now)| now.is_alive()) {
            assert_eq!(
                now.head(),
                ahead(now.board().rules(), was.head(), now.heading()),
                "the head"
            );
            assert!(now.body().skip(1).eq(was.body().take(now.length() - 1)), "the body strayed");
        }
        worms(step).any(|(was, now)| now.is_alive() && now.heading() != was.heading())
    });
}

#[test]
fn a_worm_goes_where_it_is_steered() {
    holds(|step| {
        let mut has_turned = false;
        for (was, now) in worms(step) {
            let Input::Steer(way) = step.inputs[was.index()] else { continue };
            assert_eq!(now.heading(), steered(was, way), "worm {} was steered {way}", was.index());
            has_turned |= now.heading() != was.heading();
        }
        has_turned
    });
}

/// So a click is used once, and eating turns nobody.
#[test]
fn an_unsteered_worm_keeps_its_direction() {
    holds(|step| {
        let mut game = step.after.clone();
        let has_moved = game.step(Input::Nothing).is_ok();
        assert!(
            game.board().worms().map(Worm::heading).eq(step
                .after
                .board()
                .worms()
                .map(Worm::heading))
        );
        has_moved && matches!(step.inputs[0], Input::Click(_))
    });
}

#[test]
fn a_click_steers_along_its_greater_distance() {
    // In tenths, which floats do not hold exactly.
    const GAPS: [i32; 7] = [-31, -12, -1, 0, 1, 12, 31];
    holds(|Step { before, .. }| {
        let (worm, arena) = (before.board().first_worm(), before.board().rules().arena());
        let tick = before.board().ticks() as usize + before.seed() as usize % 49;
        let (dx, dy) = (GAPS[tick % 7], GAPS[tick / 7 % 7]);
        let (x, y) = (worm.head().x * 10 + dx, worm.head().y * 10 + dy);
        let is_in_plot = (arena.min().x * 10 - 10..=arena.max().x * 10 + 10).contains(&x)
            && (arena.min().y * 10 - 10..=arena.max().y * 10 + 10).contains(&y);
        let offset = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
        let way = Direction::ALL.into_iter().find(|way| way.offset() == offset);
        let way = way.filter(|_| is_in_plot && worm.is_alive());

        let mut board = before.board().clone();
        board.step(Click::new(f64::from(x) / 10.0, f64::from(y) / 10.0)).unwrap();
        let expected = way.map_or(worm.heading(), |way| steered(worm, way));
        assert_eq!(
            board.first_worm().heading(),
            expected,
            "a click {dx}, {dy} tenths from the head"
        );
        dx.abs() == dy.abs() && expected != worm.heading()
    });
}

#[test]
fn food_is_on_a_free_point_and_stays_until_eaten() {
    holds(|Step { before, tick, after, .. }| {
        let (board, foods) = (after.board(), after.board().foods().collect::<Vec<_>>());
        let (old, new) = foods.split_at(foods.len() - tick.new_food_count());
        let is_uneaten = |&food: &Point| living(board).all(|worm| worm.head() != food);
        assert!(before.board().foods().filter(is_uneaten).eq(old.iter().copied()), "food moved");
        assert_eq!((new.first().copied(), foods.first().copied()), (tick.new_food(), board.food()));
        assert!(tick.ate() || new.is_empty(), "food fell though nobody ate");
        assert!(foods.len() <= board.rules().foods() && (board.is_finished() || !foods.is_empty()));
        let mut covered: BTreeSet<Point> = living(board).flat_map(Worm::body).collect();
        for at in board.foods().chain(board.bonus().map(|bonus| bonus.at)) {
            assert!(board.rules().arena().is_free(at) && covered.insert(at), "{at} is not free");
        }
        !new.is_empty()
    });
}

#[test]
fn eating_beats_the_level_and_grows_the_worm_at_its_tail() {
    holds(|step| {
        for (was, now) in worms(step) {
            let pieces = u32::from(ate(was, now));
            let bonus = was.board().bonus().filter(|it| now.is_alive() && it.at == now.head());
            let owed = was.growing() + pieces * was.board().rules().growth();
            let paid = u32::from(now.is_alive() && owed > 0);
            assert_eq!(now.body().count(), was.length() + paid as usize, "the length");
            assert!(paid == 0 || now.tail() == was.tail(), "the tail moved as it grew");
            assert_eq!((now.growing(), now.level()), (owed - paid, was.level() + pieces));
            assert_eq!(
                now.score(),
                was.score() + pieces + bonus.map_or(0, |it| it.points),
                "the score"
            );
        }
        worms(step).any(|(was, now)| ate(was, now))
    });
}

#[test]
fn a_worm_crashes_exactly_when_its_head_hits_something() {
    holds(|step| {
        let (before, rules) = (step.before.board(), step.before.board().rules());
        let target = |was: Worm<'_>, now: Worm<'_>| ahead(rules, was.head(), now.heading());
        for (was, now) in worms(step) {
            let to = target(was, now);
            let is_in_the_way = |&(other, moved): &(Worm<'_>, Worm<'_>)| {
                let eats = before.cell(target(other, moved)) == Cell::Food;
                let staying = other.length() - usize::from(!eats && other.growing() == 0);
                other.body().take(staying).any(|at| at == to)
                    || (other.index() != was.index() && target(other, moved) == to)
            };
            let culprits: Vec<usize> =
                worms(step).filter(is_in_the_way).map(|it| it.0.index()).collect();
            let hits = !rules.arena().is_free(to) || !culprits.is_empty();
            assert_eq!(!now.is_alive(), hits, "whether worm {} crashed at {to}", was.index());
            match now.crash().map(|crash| crash.obstacle) {
                Some(Obstacle::Worm) => assert!(culprits.contains(&now.crashed_into().unwrap())),
                _ => assert_eq!(now.crashed_into(), None),
            }
            assert!(!hits || (now.body().eq(was.body()) && now.tail() == was.tail()));
        }
        worms(step).any(|(_, now)| !now.is_alive())
    });
}

#[test]
fn a_game_ends_for_good_when_too_few_worms_are_left() {
    holds(|Step { after, .. }| {
        let board = after.board();
        let are_too_few = living(board).count() < board.rules().worms().min(2);
        assert_eq!(board.status() == Status::Over, are_too_few && !board.reached_goal());
        if after.is_finished() {
            let mut game = after.clone();
            assert_eq!((game.step(Direction::Up), &game), (Err(StepError::Finished), after));
        }
        are_too_few
    });
}

#[test]
fn a_bonus_falls_when_the_pieces_eaten_pass_a_multiple_of_five() {
    let games = scenario().prop_map(|it| it.clone().with_rules(it.rules.with_bonus(true)));
    holds_in(games, |game| {
        let mut has_fallen = false;
        game.play(|Step { before, tick, after, .. }| {
            let fives = |game: &Game| game.board().worms().map(Worm::eaten).sum::<u32>() / 5;
            let fell = tick.bonus_events().any(|event| matches!(event, BonusEvent::Fell { .. }));
            let board = after.board();
            let could_fall = board.bonus().is_none() && board.food_places().next().is_some();
            let is_earned = fives(after) > fives(before) && !board.is_finished();
            assert_eq!(fell, is_earned && (fell || could_fall), "whether a bonus fell");
            has_fallen |= fell;
        });
        has_fallen
    });
}

#[test]
fn the_first_to_the_goal_wins_whatever_the_scores() {
    holds(|step| {
        let is_behind = |other: Worm<'_>, first: Worm<'_>| other.eaten() < first.eaten();
        let first = step.after.board().first_worm();
        let others = || step.after.board().worms().skip(1);
        if !ate(step.before.board().first_worm(), first) || !others().all(|it| is_behind(it, first))
        {
            return false;
        }
        // The same tick again, with this piece as the goal and the others far ahead on bonuses.
        let rules = first.board().rules().clone().with_bonus(true).with_goal(Some(first.eaten()));
        let mut position = step.before.board().position();
        position.worms.iter_mut().skip(1).for_each(|pose| pose.bonus_points = 100);
        let mut board = Board::from_position(&rules.unwrap(), &position).unwrap();
        board.step_all(step.inputs).unwrap();
        assert!(board.winners().eq([0]));
        others().any(Worm::is_alive)
    });
}

fn assert_agrees(board: &Board, model: &Model) {
    assert_eq!(board.worms().map(as_model).collect::<Vec<_>>(), model.worms);
    let bonus = board.bonus().map(|bonus| (bonus.at, bonus.ticks_left));
    assert_eq!((&board.foods().collect(), bonus), (&model.foods, model.bonus));
    assert_eq!(board.status(), model.status);
    assert_eq!(board.winners().collect::<Vec<_>>(), model.winners);
}

#[test]
fn the_engine_agrees_with_the_slow_model() {
    holds_in(scenario(), |scenario| {
        let start = scenario.start();
        let mut model = Model::new(&scenario.rules, &start.board().position().worms, scenario.seed);
        assert_agrees(start.board(), &model);
        let end = scenario.play(|step| {
            model.step(step.inputs);
            assert_agrees(step.after.board(), &model);
        });
        end.score() > 0
    });
}

#[test]
fn a_tick_reports_enough_to_redraw() {
    holds_in(scenario(), |scenario| {
        let arena = scenario.rules.arena();
        let cells =
            |board: &Board| -> Vec<Cell> { arena.points().map(|at| board.cell(at)).collect() };
        let index = |point| arena.index(point).unwrap();
        let mut drawn = cells(scenario.start().board());
        let end = scenario.play(|Step { before, tick, after, .. }| {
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
            for event in tick.bonus_events() {
                match event {
                    BonusEvent::Fell { at, .. } => drawn[index(at)] = Cell::Bonus,
                    BonusEvent::Expired { at, .. } => drawn[index(at)] = Cell::Free,
                    _ => {}
                }
            }
            for (worm, event) in tick.events() {
                if let Event::Moved { head, .. }
                | Event::Ate { head, .. }
                | Event::Grew { head, .. } = event
                {
                    drawn[index(head)] = Cell::Worm(worm);
                }
            }
            let foods = after.board().foods();
            let old = foods.len() - tick.new_food_count();
            foods.skip(old).for_each(|food| drawn[index(food)] = Cell::Food);
            assert_eq!((&drawn, tick.status()), (&cells(after.board()), after.board().status()));
        });
        end.score() > 0
    });
}
