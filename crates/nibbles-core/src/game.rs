//! A board with a seeded source of food.

use crate::{
    Board, Input, Position, PositionError, Rules, StepError, Tick, food_source::FoodSource,
};

/// A game in play: a [`Board`], and a seed that decides where food falls.
///
/// The same rules, seed and inputs give the same game, on every platform and in every release.
/// Stepping and restarting allocate nothing, and nor does [`clone_from`](Clone::clone_from) a game
/// of the same size. A game keeps no history: for that, use a [`Recorder`](crate::Recorder).
///
/// ```
/// use nibbles_core::{Game, Input, Obstacle};
///
/// let mut game = Game::classic(7);
/// while !game.is_finished() {
///     game.step(Input::Nothing)?;
/// }
/// assert_eq!(game.board().ticks(), 10);
/// assert_eq!(game.board().first_worm().crash().unwrap().obstacle, Obstacle::Wall);
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) board: Board,
    pub(crate) food: FoodSource,
}

impl Game {
    /// The original game, from this seed. It makes its rules afresh, so to play many games quickly,
    /// [`restart`](Self::restart) one.
    pub fn classic(seed: u64) -> Self {
        Self::new(&Rules::classic(), seed)
    }

    /// A game from the standard start.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self::with_new_food(Board::new(rules), seed)
    }

    /// A game from a given position. The seed places any food that it lacks.
    ///
    /// # Errors
    ///
    /// If the position is not possible under these rules.
    pub fn from_position(
        rules: &Rules,
        position: &Position,
        seed: u64,
    ) -> Result<Self, PositionError> {
        Ok(Self::with_new_food(Board::from_position(rules, position)?, seed))
    }

    /// Another game from this board on, tick count and all, as for a rollout. The seed places any
    /// food or bonus that is due, and all that falls later.
    ///
    /// This does not resume the board's own game, even with its seed. For that, keep a clone of the
    /// game, its `serde` form or its [`Replay`](crate::Replay).
    ///
    /// ```
    /// use nibbles_core::Game;
    ///
    /// let game = Game::classic(7);
    /// assert_eq!(Game::with_new_food(game.board().clone(), 8).board(), game.board());
    /// ```
    pub fn with_new_food(mut board: Board, seed: u64) -> Self {
        let mut food = FoodSource::new(seed);
        // A board that was stepped with no food may have filled unnoticed.
        board.check_for_win();
        food.place_due(&mut board);
        Self { board, food }
    }

    /// Becomes `Game::new(rules, seed)` under the same rules, in place.
    pub fn restart(&mut self, seed: u64) {
        self.board.restart();
        self.food = FoodSource::new(seed);
        self.food.place_due(&mut self.board);
    }

    /// Plays one tick, steering the first worm. Any others carry on.
    ///
    /// # Errors
    ///
    /// If the game has ended.
    #[inline(always)]
    pub fn step(&mut self, input: impl Into<Input>) -> Result<Tick, StepError> {
        self.step_all(&[input.into()])
    }

    /// Plays one tick, with an input for each worm in order. A worm with no input carries on, and
    /// the input of a crashed one is ignored.
    ///
    /// # Errors
    ///
    /// If the game has ended, or there are more inputs than worms.
    #[inline(always)]
    pub fn step_all<I: Into<Input> + Copy>(&mut self, inputs: &[I]) -> Result<Tick, StepError> {
        self.board.step_and_place(inputs, |board| self.food.place_due(board))
    }

    /// The board, which has everything about the game except where food will fall.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The seed that the game began from.
    #[inline]
    pub fn seed(&self) -> u64 {
        self.food.seed
    }

    /// The first worm's score.
    #[inline]
    pub fn score(&self) -> u32 {
        self.board.first_worm().score()
    }

    /// Whether the game has ended, in a crash, a full board or a goal.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.board.is_finished()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), food: self.food }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.food = source.food;
    }
}
