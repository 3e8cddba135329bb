//! A plain search to measure other pilots by.

use nibbles_core::{Board, Direction, Worm};
use nibbles_pilot::Pilot;

const WIN: i32 = 1_000_000;
const DEPTH: i32 = 3;

/// Alpha-beta for duels, three moves deep, which assumes that the other worm sees its move.
pub struct Yardstick {
    /// What a point of score, and a step nearer the food than the other worm, are worth in room.
    score: i32,
    nearer: i32,
    /// The indices of the points next to each point.
    neighbours: Vec<Vec<usize>>,
}

impl Pilot for Yardstick {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let arena = worm.board().rules().arena();
        if self.neighbours.is_empty() {
            let next = |at, way| arena.index(arena.neighbour(at, way)?);
            let around = |at| Direction::ALL.iter().filter_map(|&way| next(at, way)).collect();
            self.neighbours = arena.points().map(around).collect();
        }
        self.search(worm.board(), worm.index(), DEPTH, -2 * WIN, 2 * WIN).1
    }
}

impl Yardstick {
    /// A pilot for one game, which cares most for room.
    pub fn careful() -> Self {
        Self { score: 30, nearer: 2, neighbours: Vec::new() }
    }

    /// A pilot for one game, which cares most for food.
    pub fn eager() -> Self {
        Self { score: 1000, nearer: 20, neighbours: Vec::new() }
    }

    fn search(
        &self,
        board: &Board,
        me: usize,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Direction) {
        let [mine, theirs] = [me, 1 - me].map(|worm| board.worm(worm).expect("it is a duel"));
        let mut best = mine.heading();
        if board.is_finished() {
            let sign: i32 = board.winners().map(|worm| if worm == me { 1 } else { -1 }).sum();
            return (sign * (WIN + depth), best);
        }
        if depth == 0 {
            return (self.value(mine, theirs), best);
        }
        let mut next = board.clone();
        for way in moves(mine) {
            let mut worst = beta;
            for reply in moves(theirs) {
                next.clone_from(board);
                next.step_all(&if me == 0 { [way, reply] } else { [reply, way] }).expect("it runs");
                worst = worst.min(self.search(&next, me, depth - 1, alpha, worst).0);
                if worst <= alpha {
                    break;
                }
            }
            if worst > alpha {
                (alpha, best) = (worst, way);
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, best)
    }

    /// The points that each head can reach first, the score, and who is nearer the food.
    fn value(&self, mine: Worm<'_>, theirs: Worm<'_>) -> i32 {
        let (board, arena) = (mine.board(), mine.board().rules().arena());
        let index = |at| arena.index(at).expect("worms are in the arena");
        // The tick on which each point is clear, as both tails retreat.
        let mut clear = vec![0; self.neighbours.len()];
        for worm in [mine, theirs] {
            for (place, at) in worm.body().enumerate() {
                clear[index(at)] = worm.length() - place + worm.growing() as usize;
            }
        }
        // When each point is reached, and by whom: 1, -1, or 0 for both at once.
        let mut reached = vec![(usize::MAX, 0); clear.len()];
        let mut queue = Vec::with_capacity(clear.len());
        queue.extend([index(mine.head()), index(theirs.head())]);
        (reached[queue[0]], reached[queue[1]]) = ((0, 1), (0, -1));
        let (mut front, mut room) = (0, 0);
        while let Some(&at) = queue.get(front) {
            let (tick, side) = (reached[at].0 + 1, reached[at].1);
            (front, room) = (front + 1, room + side);
            for &next in &self.neighbours[at] {
                if reached[next].0 == usize::MAX && clear[next] <= tick {
                    reached[next] = (tick, side);
                    queue.push(next);
                } else if reached[next] == (tick, -side) {
                    reached[next].1 = 0;
                }
            }
        }
        let to_food = |worm: Worm<'_>| {
            board.foods().map(|food| arena.distance(worm.head(), food)).min().unwrap_or(0) as i32
        };
        room + self.score * (mine.score() as i32 - theirs.score() as i32)
            + self.nearer * (to_food(theirs) - to_food(mine))
    }
}

/// The safe moves, or straight on if there are none.
fn moves(worm: Worm<'_>) -> impl Iterator<Item = Direction> {
    worm.safe_moves().chain(worm.safe_moves().is_empty().then_some(worm.heading()))
}
