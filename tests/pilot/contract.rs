//! What all the built-in pilots do, in any game.

use nibbles_core::{Arena, Direction, Game, Rules, Worm};
use nibbles_pilot::{Master, Pilot, PilotKind};
use proptest::prelude::*;

use crate::{common, fly, mazes, open, twists::halves};

fn any_rules() -> impl Strategy<Value = Rules> {
    let plain = (5..14usize, 5..14usize).prop_map(|(w, h)| Arena::open(w, h).unwrap());
    let maze = prop::sample::select(mazes().collect::<Vec<_>>());
    let arena = prop_oneof![3 => plain, 1 => maze, 1 => Just(halves())];
    let worms = prop_oneof![Just(1), 1..=Rules::MAX_WORMS];
    let twists = prop::option::of((1..6usize, 1..4u32, any::<bool>(), prop::option::of(5..30u32)));
    (arena, any::<bool>(), worms, twists).prop_filter_map(
        "too few starts",
        |(arena, wrap, worms, twists)| {
            let (foods, growth, bonus, goal) = twists.unwrap_or((1, 1, false, None));
            let rules = Rules::new(arena.with_wrap(wrap), worms).ok()?.with_bonus(bonus);
            rules.with_foods(foods).ok()?.with_growth(growth).ok()?.with_goal(goal).ok()
        },
    )
}

/// Asks for a move, and checks it and the plan behind it.
fn checked_answer(pilot: &mut impl Pilot, worm: Worm<'_>) -> Direction {
    let (way, arena) = (pilot.steer(worm), worm.board().rules().arena());
    if worm.safe_moves().is_empty() {
        assert_eq!(pilot.plan(), []);
    } else {
        assert!(worm.safe_moves().contains(way));
        assert_eq!(pilot.plan().first().copied(), arena.neighbour(worm.head(), way));
        assert!(pilot.plan().windows(2).all(|step| arena.direction(step[0], step[1]).is_some()));
    }
    way
}

proptest! {
    #![proptest_config(common::config(48))]

    /// One pilot steers every worm of several games, dead or alive, and is now and then overruled.
    #[test]
    fn moves_safely_along_its_plan_whatever_it_is_handed(
        kind in prop::sample::select(PilotKind::ALL),
        games in prop::collection::vec((any_rules(), any::<u64>()), 1..4),
        overruled_every in 2..60u64,
    ) {
        let quick_master = Box::new(Master::new().with_effort(1));
        let mut pilot = if kind == PilotKind::Master { quick_master } else { kind.pilot() };
        for (rules, seed) in games {
            let mut game = Game::new(&rules, seed);
            for tick in 1..300 {
                let way = |worm: Worm<'_>| {
                    let answer = checked_answer(&mut pilot, worm);
                    let other = worm.safe_moves().find(|&way| way != answer);
                    other.filter(|_| tick % overruled_every == 0).unwrap_or(answer)
                };
                let ways: Vec<Direction> = game.board().worms().map(way).collect();
                if game.step_all(&ways).is_err() {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_used_pilot_plays_a_new_game_as_a_new_pilot_does() {
    for kind in PilotKind::ALL {
        let mut used = kind.pilot();
        for (seed, side) in [(1, 7), (2, 7), (3, 8), (1, 7)] {
            let (mut game, mut new) = (Game::new(&open(side, side), seed), kind.pilot());
            while !game.is_finished() && game.board().ticks() < 150 {
                let expected = new.steer(game.board().first_worm());
                assert_eq!(fly(&mut game, &mut used), expected, "{kind}");
            }
        }
    }
}

#[test]
fn the_first_plan_leads_to_the_food() {
    for kind in PilotKind::ALL {
        let (game, mut pilot) = (Game::classic(7), kind.pilot());
        assert_eq!((pilot.plan(), pilot.caveat()), (&[][..], None));
        pilot.steer(game.board().first_worm());
        assert_eq!(pilot.plan().last().copied(), game.board().food(), "{kind}");
    }
}

#[test]
fn pilots_can_be_shared_between_threads() {
    fn plan_on_another_thread(mut pilot: impl Pilot + Send + Sync) -> usize {
        pilot.steer(Game::classic(7).board().first_worm());
        std::thread::scope(|scope| scope.spawn(|| pilot.plan().len()).join().unwrap())
    }
    assert!(plan_on_another_thread(nibbles_pilot::Greedy::new()) > 0);
    assert!(plan_on_another_thread(nibbles_pilot::Rival::new()) > 0);
    assert!(plan_on_another_thread(nibbles_pilot::Perfect::new()) > 0);
    assert!(plan_on_another_thread(nibbles_pilot::Master::new()) > 0);
}

#[test]
fn kinds_go_by_their_names() {
    let names: Vec<String> = PilotKind::ALL.iter().map(PilotKind::to_string).collect();
    assert_eq!(names, ["greedy", "rival", "perfect", "master"]);
    for &kind in PilotKind::ALL {
        assert_eq!(format!(" {} ", kind.name().to_uppercase()).parse(), Ok(kind));
    }
    assert_eq!(
        "ace\u{1b}".parse::<PilotKind>().unwrap_err().to_string(),
        r#"there is no pilot called "ace\u{1b}": try greedy, rival, perfect or master"#
    );
}
