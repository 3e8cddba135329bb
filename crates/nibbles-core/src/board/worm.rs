//! One worm's view of a board.

use core::{fmt, iter};

use super::{
    Board,
    grid::byte,
    state::{Blocker, WormState},
};
use crate::{Aim, Crash, Direction, Directions, Input, Point, limits::START_LENGTH};

/// One worm on a [`Board`]: where it is, and what it can see and do.
///
/// ```
/// use nibbles_core::{Direction, Game, Point};
///
/// let game = Game::classic(7);
/// let worm = game.board().first_worm();
/// assert_eq!(worm.head(), Point::new(0, 0));
/// assert_eq!(worm.wall_distance(), Some(10));
/// assert!(worm.safe_moves().eq([Direction::Up, Direction::Right, Direction::Down]));
/// ```
#[derive(Clone, Copy)]
pub struct Worm<'a> {
    pub(super) board: &'a Board,
    pub(super) index: usize,
}

impl Board {
    #[inline]
    pub(super) fn worm_unchecked(&self, index: usize) -> Worm<'_> {
        Worm { board: self, index }
    }
}

impl<'a> Worm<'a> {
    #[inline]
    pub(super) fn state(self) -> &'a WormState {
        &self.board.state.worms[self.index]
    }

    /// The board that it is on.
    #[inline]
    pub fn board(self) -> &'a Board {
        self.board
    }

    /// Its place among the worms, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// Where its head is, or was when it crashed. For a worm that was out from the start of a
    /// given position, this and its tail are the origin.
    #[inline]
    pub fn head(self) -> Point {
        self.state().head.point()
    }

    /// Where its tail is, or was when it crashed.
    #[inline]
    pub fn tail(self) -> Point {
        self.state().tail.point()
    }

    /// The way that it heads, or was heading when it crashed.
    #[inline]
    pub fn heading(self) -> Direction {
        self.state().course.heading()
    }

    /// The pieces that it has eaten.
    #[inline]
    pub fn eaten(self) -> u32 {
        let gained = u32::from(self.state().length) + self.growing() - START_LENGTH as u32;
        gained / self.board.rules.growth()
    }

    /// The pieces that it has eaten, plus the points of the bonuses that it has taken.
    #[inline]
    pub fn score(self) -> u32 {
        self.eaten() + self.state().bonus_points
    }

    /// The level that it is on, which is one more than the pieces that it has eaten.
    #[inline]
    pub fn level(self) -> u32 {
        self.eaten() + 1
    }

    /// The length that it owes: its tail stays put for this many more ticks.
    #[inline]
    pub fn growing(self) -> u32 {
        self.state().growing
    }

    /// The number of points in its [`body`](Self::body).
    #[inline]
    pub fn length(self) -> usize {
        let has_body = self.board.state.progress.with_body.contains(self.index);
        if has_body { self.state().length.into() } else { 0 }
    }

    /// Its points, head first. A worm is reported unmoved for the tick of its crash, and has no
    /// body in later ticks. Each point is found from the one before, so to index them, collect them.
    #[inline]
    pub fn body(self) -> impl ExactSizeIterator<Item = Point> + Clone + 'a {
        let (board, mut slot) = (self.board, self.state().head);
        (0..self.length()).map(move |place| {
            if place > 0 {
                slot = board.geometry().step(slot, byte::to_tail(board.state.grid[slot.index()]));
            }
            slot.point()
        })
    }

    /// For each point of its [`body`](Self::body) but the tail, the direction of the step to the
    /// next. Through a portal or round an edge, that is not where the next point seems to be.
    #[inline]
    pub fn links(self) -> impl ExactSizeIterator<Item = Direction> + Clone + 'a {
        let board = self.board;
        let link = move |at| byte::to_tail(board.state.grid[board.geometry().slot(at).index()]);
        self.body().take(self.length().saturating_sub(1)).map(link)
    }

    /// Whether it is still in the game.
    #[inline]
    pub fn is_alive(self) -> bool {
        self.state().hit.is_none() && self.board.state.progress.on_board.contains(self.index)
    }

    /// What it hit, if it has crashed.
    pub fn crash(self) -> Option<Crash> {
        let (ends, geometry) = (self.state(), self.board.geometry());
        let obstacle = ends.hit?.to(self.index);
        Some(Crash { obstacle, at: geometry.step(ends.head, self.heading()).point() })
    }

    /// The index of the other worm that it hit. If it met several heads, that is the lowest.
    pub fn crashed_into(self) -> Option<usize> {
        let Blocker::Worm(other) = self.state().hit? else { return None };
        Some(usize::from(other)).filter(|&other| other != self.index)
    }

    /// What this input would do on the next tick.
    #[inline]
    pub fn aim(self, input: impl Into<Input>) -> Aim {
        let aim = |way| self.state().course.aim(way, self.board.rules().reversal());
        self.wanted(input.into()).map_or(Aim::Nowhere, aim)
    }

    /// The direction that an input asks for, before the reversal rule.
    #[inline(always)]
    pub(super) fn wanted(self, input: Input) -> Option<Direction> {
        match input {
            Input::Nothing => None,
            Input::Steer(way) => Some(way),
            Input::Click(click) => click.direction(self.head(), self.board.rules().arena()),
        }
    }

    /// The ways that it can go on the next tick without hitting a wall or a body. There are none
    /// after it has crashed or the game has ended, and straight back is never one.
    ///
    /// A tail's point is safe if that tail is sure to move. It is not sure if its worm owes length,
    /// or is another worm that is next to food. Another worm's head may still arrive on a safe
    /// point in the same tick: [`uncontested_moves`](Self::uncontested_moves) leaves those out.
    #[inline(always)]
    pub fn safe_moves(self) -> Directions {
        use Direction::{Down, Left, Right, Up};
        let board = self.board;
        if board.is_finished() || self.state().course.is_bent() {
            return self.safe_moves_in_any_game();
        }
        // Straight back is then the neck, which is blocked like any body. So this needs no test for
        // it, and has no branch to mispredict.
        let (state, ends) = (&board.state, self.state());
        let step = |way| board.geometry().step(ends.head, way);
        let steps = [step(Up), step(Right), step(Down), step(Left)];
        if !board.rules.blueprint.is_simple {
            // Only a tail needs thought, since it may or may not move away.
            let meets = |tail| steps.iter().fold(false, |met, &to| met | (to == tail));
            let worms = state.worms.iter().take(board.rules.worms());
            if worms.fold(!self.is_alive(), |met, worm| met | meets(worm.tail)) {
                return self.safe_moves_in_any_game();
            }
        }
        Directions::matching(
            #[inline(always)]
            |way| !state.is_blocked(steps[way as usize]) | (steps[way as usize] == ends.tail),
        )
    }

    /// The [safe moves](Self::safe_moves) to points that no other head can reach in the same tick.
    /// It survives these whatever the others do.
    pub fn uncontested_moves(self) -> Directions {
        let step = |worm: Self, way| self.board.geometry().step(worm.state().head, way);
        let others = self.board.worms().filter(|it| it.is_alive() && it.index != self.index);
        let can_reach = |other: Self, to| {
            Direction::ALL
                .into_iter()
                .any(|way| other.aim(way) == Aim::Toward(way) && step(other, way) == to)
        };
        let is_contested = |way| others.clone().any(|other| can_reach(other, step(self, way)));
        self.safe_moves().filter(|&way| !is_contested(way)).collect()
    }

    fn safe_moves_in_any_game(self) -> Directions {
        let (state, geometry) = (&self.board.state, self.board.geometry());
        let can_move = self.is_alive() && !self.board.is_finished();
        let could_eat = |worm: usize| {
            let head = state.worms[worm].head;
            Direction::ALL.into_iter().any(|way| state.has_food(geometry.step(head, way)))
        };
        let is_clear = |to| match state.blocker(to) {
            None => true,
            Some(Blocker::Wall) => false,
            Some(Blocker::Worm(owner)) => {
                let (owner, ends) = (owner.into(), &state.worms[usize::from(owner)]);
                to == ends.tail && ends.growing == 0 && (owner == self.index || !could_eat(owner))
            }
        };
        Directions::matching(|way| {
            can_move
                && self.aim(way) == Aim::Toward(way)
                && is_clear(geometry.step(self.state().head, way))
        })
    }

    /// The ticks until it would hit a wall if it carried straight on through any worms: 1 when the
    /// wall is directly ahead. It is `None` if wrapping edges or portals lead it round for ever.
    pub fn wall_distance(self) -> Option<usize> {
        self.line_to_wall().map(|(ticks, _)| ticks)
    }

    /// The wall that it would hit if it [carried straight on](Self::wall_distance), as in
    /// [`Crash::at`].
    pub fn wall_ahead(self) -> Option<Point> {
        self.line_to_wall().map(|(_, wall)| wall)
    }

    fn line_to_wall(self) -> Option<(usize, Point)> {
        let arena = self.board.rules().arena();
        let next = |&at: &Point| Some(arena.ahead(at, self.heading()));
        let line = iter::successors(next(&self.head()), next);
        let mut line = (1..=arena.width() * arena.height()).zip(line);
        line.find(|&(_, at)| !arena.is_free(at) || at == self.head())
            .filter(|&(_, at)| !arena.is_free(at))
    }

    pub(super) fn summary(self) -> impl Eq + use<> {
        let counts = (self.eaten(), self.score(), self.growing());
        (self.head(), self.tail(), self.heading(), counts, self.crash(), self.crashed_into())
    }
}

impl fmt::Debug for Worm<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, length, score) = (self.heading(), self.length(), self.score());
        write!(f, "worm {} at {} heading {heading}, length {length}", self.index, self.head())?;
        write!(f, ", owing {}, score {score}", self.growing())?;
        self.crash().map_or(Ok(()), |it| write!(f, ", hit {} at {}", it.obstacle, it.at))
    }
}
