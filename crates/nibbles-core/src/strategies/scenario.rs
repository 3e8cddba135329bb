//! Scripted games. Random steering dies young, so a script mixes wild moves with long stretches of
//! careful play, which reach long worms, close duels and full boards.

use alloc::vec::Vec;
use core::{fmt, iter};

use crate::{Direction, Game, Input, Point, Recorder, Replay, Rules, Tick, Worm};

/// Rules, a seed, and what the worms do. Its `Debug` form is a picture of its last tick.
#[derive(Clone)]
pub struct Scenario {
    /// The rules.
    pub rules: Rules,
    /// The seed.
    pub seed: u64,
    /// Each worm's habit, and for how many ticks.
    pub(super) script: Vec<([Habit; Rules::MAX_WORMS], usize)>,
    /// Shrinking this ends the game at the tick that fails.
    pub(super) max_ticks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Habit {
    Always(Input),
    ChaseFood,
    ChaseWorm,
    /// Follows a loop, which fills an open arena that has an even number of rows.
    Tour,
}

/// One tick of a [`Scenario`].
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// The game before it.
    pub before: &'a Game,
    /// What each worm was told.
    pub inputs: &'a [Input],
    /// What the game reported.
    pub tick: Tick,
    /// The game after it.
    pub after: &'a Game,
}

impl Scenario {
    /// The same script and seed, under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The game before its first tick.
    pub fn start(&self) -> Game {
        Game::new(&self.rules, self.seed)
    }

    /// Plays the script, showing each tick to `check`, and gives the game as it ends.
    pub fn play(&self, mut check: impl FnMut(Step<'_>)) -> Game {
        let (mut game, mut before) = (self.start(), self.start());
        let script = self.script.iter().flat_map(|(habits, ticks)| iter::repeat_n(habits, *ticks));
        for habits in script.take(self.max_ticks) {
            before.clone_from(&game);
            let worms = game.board().worms().zip(habits);
            let inputs: Vec<Input> = worms.map(|(worm, habit)| habit.input(worm)).collect();
            let Ok(tick) = game.step_all(&inputs) else { break };
            check(Step { before: &before, inputs: &inputs, tick, after: &game });
        }
        game
    }

    /// Its recording, for `nibbles-tui replay` to show.
    pub fn replay(&self) -> Replay {
        let mut recorder = Recorder::new(&self.rules, self.seed);
        self.play(|step| _ = recorder.step_all(step.inputs));
        recorder.into_replay()
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut before, mut inputs) = (self.start(), Vec::new());
        let end = self.play(|step| (before, inputs) = (step.before.clone(), step.inputs.into()));
        write!(f, "seed {}, {:?}The last inputs are {inputs:?}", self.seed, before.board())?;
        end.board().worms().try_for_each(|worm| write!(f, "\n-> {worm:?}"))
    }
}

impl Habit {
    fn input(self, worm: Worm<'_>) -> Input {
        let board = worm.board();
        let toward = |goal: Option<Point>| {
            let distance = |at| goal.map(|goal| board.rules().arena().distance(at, goal));
            worm.safe_moves().min_by_key(|&way| distance(worm.head().step(way))).into()
        };
        match self {
            Self::Always(input) => input,
            Self::ChaseFood => toward(board.bonus().map(|bonus| bonus.at).or(board.food())),
            Self::ChaseWorm => {
                toward(board.worms().find(|other| other.index() != worm.index()).map(Worm::head))
            }
            Self::Tour if worm.safe_moves().contains(tour(worm)) => tour(worm).into(),
            Self::Tour => toward(None),
        }
    }
}

/// It sweeps the rows from the top, and comes home up the first column.
fn tour(worm: Worm<'_>) -> Direction {
    let (arena, Point { x, y }) = (worm.board().rules().arena(), worm.head());
    let (min, max) = (arena.min(), arena.max());
    match (x - min.x, (max.y - y) % 2 == 0) {
        (0, _) if y < max.y => Direction::Up,
        (_, true) if x < max.x => Direction::Right,
        (column, false) if column > 1 || y == min.y => Direction::Left,
        _ => Direction::Down,
    }
}
