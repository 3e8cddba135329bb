//! The pilot that searches.

use alloc::vec::Vec;

use nibbles_core::{Board, Direction, Point, Worm};

use crate::{Pilot, Rival};

/// Plays as [`Rival`] does, but looks ahead for moves that lose by force.
#[derive(Clone, Debug, Default)]
pub struct Master {
    rival: Rival,
}

impl Master {
    /// A new pilot.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pilot for Master {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        let (board, arena) = (worm.board(), worm.board().rules().arena());
        let sound = worm.safe_moves().filter(|&way| survives(board, worm.index(), way, 3));
        let steps: Vec<Point> = sound.filter_map(|way| arena.neighbour(worm.head(), way)).collect();
        self.rival.steer_preferring(worm, |to| steps.contains(&to))
    }

    fn plan(&self) -> &[Point] {
        self.rival.plan()
    }
}

/// Whether a worm that goes this way lasts so many ticks, whatever the next worm does.
fn survives(board: &Board, me: usize, way: Direction, ticks: u32) -> bool {
    let mut next = board.clone();
    Direction::ALL.into_iter().all(|reply| {
        let choose = |worm: Worm<'_>| if worm.index() == me { way } else { reply };
        next.clone_from(board);
        let _ = next.step_all(&board.worms().map(choose).collect::<Vec<_>>());
        next.worm(me).filter(|worm| worm.is_alive()).is_some_and(|worm| {
            let mut ways = worm.safe_moves();
            ticks == 1 || next.is_finished() || ways.any(|way| survives(&next, me, way, ticks - 1))
        })
    })
}
