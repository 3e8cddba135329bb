//! Generated games. Random steering dies young, so a script mixes wild moves with long stretches
//! of careful play, which reach long worms, close duels and full boards.

use nibbles_core::{
    Arena, Board, Click, Direction, Game, Input, Level, Point, Reversal, Rules, Status, Tick, Worm,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::circuit::Circuit;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub rules: Rules,
    pub seed: u64,
    /// What each worm does, and for how many ticks.
    pub script: Vec<([Habit; 4], usize)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Habit {
    Always(Input),
    ChaseFood,
    ChaseWorm,
    /// Follows the loop that fills an open arena.
    Tour,
}

/// One tick of a scenario.
pub struct Step<'a> {
    pub before: &'a Game,
    pub inputs: &'a [Input],
    pub tick: Tick,
    pub after: &'a Game,
}

impl Scenario {
    pub fn start(&self) -> Game {
        Game::new(&self.rules, self.seed)
    }

    /// Plays the script, showing each tick to `check`, and gives the game as it ends.
    pub fn play(&self, mut check: impl FnMut(Step<'_>)) -> Game {
        let circuit = Circuit::new(self.rules.arena());
        let (mut game, mut before) = (self.start(), self.start());
        for habits in self.script.iter().flat_map(|(habits, ticks)| vec![habits; *ticks]) {
            if game.board().status() != Status::Running {
                break;
            }
            before.clone_from(&game);
            let worms = game.board().worms().zip(habits);
            let inputs: Vec<Input> =
                worms.map(|(worm, habit)| habit.input(worm, &circuit)).collect();
            let tick = game.step_all(&inputs).unwrap();
            check(Step { before: &before, inputs: &inputs, tick, after: &game });
        }
        game
    }
}

impl Habit {
    fn input(self, worm: Worm<'_>, circuit: &Circuit) -> Input {
        let board: &Board = worm.board();
        let toward = |goal: Option<Point>| {
            let distance =
                |at: Point| goal.map(|goal| at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y));
            worm.safe_moves().min_by_key(|&way| distance(worm.head().step(way))).into()
        };
        match self {
            Self::Always(input) => input,
            Self::ChaseFood => toward(board.bonus().map(|bonus| bonus.at).or(board.food())),
            Self::ChaseWorm => {
                toward(board.worms().find(|other| other.index() != worm.index()).map(Worm::head))
            }
            Self::Tour => match circuit.steer(board, worm.head()) {
                way if worm.safe_moves().contains(way) => way.into(),
                _ => toward(None),
            },
        }
    }
}

pub fn direction() -> impl Strategy<Value = Direction> {
    select(&Direction::ALL[..])
}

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
pub fn maze_with_portals() -> impl Strategy<Value = Arena> {
    (maze(), vec(any::<[Index; 2]>(), 1..=3)).prop_filter_map("no room", |(maze, pairs)| {
        let free: Vec<Point> = maze.points().filter(|&at| maze.is_free(at)).collect();
        let portals: Vec<_> =
            pairs.iter().map(|pair| pair.map(|place| *place.get(&free))).collect();
        let starts: Vec<_> = maze.starts().collect();
        Arena::maze_with_portals(maze.width(), maze.height(), maze.walls(), &portals, &starts).ok()
    })
}

/// A third have none of the twists that are not portals, and the rest have any mix.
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

/// One game in ten is a tour of a tiny board, where the places for food run out.
pub fn scenario() -> impl Strategy<Value = Scenario> {
    let crowded = (5..=6_usize, 1..=3_usize, any::<u64>()).prop_map(|(width, foods, seed)| {
        let rules = Rules::new(Arena::open(width, 6).unwrap(), 1).unwrap().with_bonus(true);
        Scenario {
            rules: rules.with_foods(foods).unwrap(),
            seed,
            script: vec![([Habit::Tour; 4], 600)],
        }
    });
    prop_oneof![9 => scripted(), 1 => crowded]
}

fn scripted() -> impl Strategy<Value = Scenario> {
    let careful =
        || select(&[Habit::ChaseFood, Habit::ChaseFood, Habit::ChaseWorm, Habit::Tour][..]);
    let any_habit = prop_oneof![3 => input().prop_map(Habit::Always), 1 => careful()];
    let stretch = prop_oneof![
        6 => (prop::array::uniform4(any_habit), 1..=2_usize),
        3 => (prop::array::uniform4(careful()), 1..=30_usize),
        1 => (Just([Habit::Tour; 4]), 1..=700_usize),
    ];
    (rules(), any::<u64>(), vec(stretch, 1..40)).prop_map(|(rules, seed, script)| Scenario {
        rules,
        seed,
        script,
    })
}
