//! Holding quick key presses until their tick comes.

use crate::{Aim, Direction, Input, Worm, board::Course};

/// Holds one player's inputs between ticks, for a frontend that runs in real time.
///
/// Quick turns are played one a tick, so a fast U-turn works. Repeats are dropped, so a held key
/// never delays the next turn. A click replaces whatever is pending, unless it is ignored.
///
/// ```
/// use nibbles_core::{Direction, Game, Point, TurnQueue};
///
/// let (mut game, mut queue) = (Game::classic(7), TurnQueue::new());
/// for key in [Direction::Up, Direction::Up, Direction::Left] {
///     queue.push(game.board().first_worm(), key);
/// }
/// for _ in 0..2 {
///     let input = queue.pop();
///     game.step(input)?;
/// }
/// assert_eq!(game.board().first_worm().head(), Point::new(-1, 1));
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnQueue {
    /// Oldest first, then the empty places. Three allow any sharp manoeuvre, and more would
    /// feel like lag.
    turns: [Option<Direction>; 3],
}

impl TurnQueue {
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an input for `worm`, and says what it means after the turns that are already queued.
    ///
    /// A key is dropped if it would not turn the worm, or if three turns are waiting.
    pub fn push(&mut self, worm: Worm<'_>, input: impl Into<Input>) -> Aim {
        let input = input.into();
        if matches!(input, Input::Click(_)) && matches!(worm.aim(input), Aim::Toward(_)) {
            self.clear();
        }
        let last = self.turns.iter().flatten().last().copied();
        let aim = match (last, input) {
            (Some(last), Input::Steer(way)) => {
                Course::toward(last).aim(way, worm.board().rules().reversal())
            }
            _ => worm.aim(input),
        };
        if let Aim::Toward(way) = aim
            && way != last.unwrap_or(worm.heading())
            && let Some(place) = self.turns.iter_mut().find(|place| place.is_none())
        {
            *place = Some(way);
        }
        aim
    }

    /// The input for the coming tick. Call it once a tick.
    pub fn pop(&mut self) -> Input {
        let next = self.turns[0].take();
        self.turns.rotate_left(1);
        next.into()
    }

    /// Forgets every pending turn.
    pub fn clear(&mut self) {
        *self = Self::default();
    }
}
