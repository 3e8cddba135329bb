//! Generated rules, boards and games, for property tests. Our own tests use these.
//!
//! ```
//! use nibbles_core::strategies;
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(32), |(mut board in strategies::running_board())| {
//!     if let Some(way) = board.first_worm().uncontested_moves().next() {
//!         board.step(way)?;
//!         prop_assert!(board.first_worm().is_alive());
//!     }
//! });
//! ```

mod scenario;

use alloc::{vec, vec::Vec};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use scenario::Habit;
pub use scenario::{Scenario, Step};

use crate::{Arena, Board, Click, Direction, Input, Level, Point, Reversal, Rules};

/// Any direction.
pub fn direction() -> impl Strategy<Value = Direction> {
    select(&Direction::ALL[..])
}

/// No input, a key, or a click in or near a small plot.
pub fn input() -> impl Strategy<Value = Input> {
    let quarters = || (-30..=30).prop_map(|n: i32| f64::from(n) / 4.0);
    prop_oneof![
        1 => Just(Input::Nothing),
        3 => direction().prop_map(Input::from),
        3 => (quarters(), quarters()).prop_map(|(x, y)| Click::new(x, y).into()),
    ]
}

/// Scattered walls, which make pockets, dead ends and bent starts.
pub fn maze() -> impl Strategy<Value = Arena> {
    let places = (vec(0..81_usize, 0..30), vec((0..81_usize, direction()), 1..=4));
    (5..=9_usize, 5..=9_usize, places).prop_filter_map(
        "no room",
        |(width, height, (walls, starts))| {
            let points: Vec<Point> = Arena::open(width, height).unwrap().points().collect();
            let point = |place: usize| points[place % points.len()];
            let starts: Vec<_> =
                starts.into_iter().map(|(place, way)| (point(place), way)).collect();
            Arena::maze(width, height, walls.into_iter().map(point), &starts).ok()
        },
    )
}

/// A maze with up to three pairs of portals anywhere, even side by side or against a wall.
fn maze_with_portals() -> impl Strategy<Value = Arena> {
    (maze(), vec(any::<[Index; 2]>(), 1..=3)).prop_filter_map("no room", |(maze, pairs)| {
        let free: Vec<Point> = maze.points().filter(|&at| maze.is_free(at)).collect();
        let portals: Vec<_> =
            pairs.iter().map(|pair| pair.map(|place| *place.get(&free))).collect();
        let starts: Vec<_> = maze.starts().collect();
        Arena::maze_with_portals(maze.width(), maze.height(), maze.walls(), &portals, &starts).ok()
    })
}

/// Any rules, mostly in a small arena. A third have no twist but portals, and the rest have any mix.
pub fn rules() -> impl Strategy<Value = Rules> {
    let foods = prop_oneof![3 => Just(1), 2 => 2..=5_usize, 1 => 6..=Rules::MAX_FOODS];
    let growth = prop_oneof![3 => Just(1), 2 => 2..=3_u32, 1 => 4..=Rules::MAX_GROWTH];
    let twists = (foods, growth, prop::bool::weighted(0.6), prop::option::weighted(0.3, 1..15_u32));
    (house_rules(), prop::option::weighted(0.67, twists)).prop_map(|(rules, twists)| {
        let (foods, growth, bonus, goal) = twists.unwrap_or((1, 1, false, None));
        let rules = rules.with_foods(foods).unwrap().with_growth(growth).unwrap();
        rules.with_bonus(bonus).with_goal(goal).unwrap()
    })
}

fn house_rules() -> impl Strategy<Value = Rules> {
    let built_in = select(Level::built_in_names().collect::<Vec<_>>());
    let arena = prop_oneof![
        6 => (5..=8_usize, 5..=8_usize).prop_map(|(width, height)| Arena::open(width, height).unwrap()),
        4 => maze(),
        5 => maze_with_portals(),
        1 => Just(Arena::classic()),
        1 => built_in.prop_map(|name| Level::built_in(name).unwrap().into_arena()),
    ];
    let worms = prop_oneof![Just(1), 2..=4_usize];
    let reversal = select(&[Reversal::Ignore, Reversal::Ignore, Reversal::Crash][..]);
    (arena, prop::bool::weighted(0.3), worms, reversal).prop_filter_map(
        "unplayable",
        |(arena, wrap, worms, reversal)| {
            Some(Rules::new(arena.with_wrap(wrap), worms).ok()?.with_reversal(reversal))
        },
    )
}

/// A board from any point of any game, in which the first worm has a move to make.
pub fn running_board() -> impl Strategy<Value = Board> {
    (scenario(), any::<Index>()).prop_map(|(scenario, place)| {
        let mut boards = vec![scenario.start().board().clone()];
        scenario.play(|Step { after, .. }| boards.push(after.board().clone()));
        boards.retain(|board| !board.is_finished() && board.first_worm().is_alive());
        place.get(&boards).clone()
    })
}

/// A game under any rules. One in ten is a tour of a tiny board, where the places for food run out.
pub fn scenario() -> impl Strategy<Value = Scenario> {
    let crowded = (5..=6_usize, 1..=3_usize).prop_map(|(width, foods)| {
        let rules = Rules::new(Arena::open(width, 6).unwrap(), 1).unwrap().with_bonus(true);
        (rules.with_foods(foods).unwrap(), vec![([Habit::Tour; 4], 600)])
    });
    let games = prop_oneof![9 => (rules(), script()), 1 => crowded];
    // The parts shrink in order. The first limit makes the rest quick, and the last makes it exact.
    let limit = || 0..1_usize << 20;
    (limit(), games, any::<u64>(), limit()).prop_map(|(first, (rules, script), seed, last)| {
        Scenario { rules, seed, script, max_ticks: first.min(last) }
    })
}

fn script() -> impl Strategy<Value = Vec<([Habit; 4], usize)>> {
    let careful =
        || select(&[Habit::ChaseFood, Habit::ChaseFood, Habit::ChaseWorm, Habit::Tour][..]);
    let any_habit = prop_oneof![3 => input().prop_map(Habit::Always), 1 => careful()];
    let stretch = prop_oneof![
        6 => (prop::array::uniform4(any_habit), 1..=2_usize),
        3 => (prop::array::uniform4(careful()), 1..=30_usize),
        1 => (Just([Habit::Tour; 4]), 1..=700_usize),
    ];
    vec(stretch, 1..40)
}
