//! A junction with two ways out, as the cost of a route sees it.

use nibbles_core::{Arena, Point};

#[derive(Clone, Copy)]
pub(super) struct Fork {
    /// Its two lanes out.
    pub exits: [u16; 2],
    /// Twice its coordinates, which are halfway between those of its exits.
    pub doubled: (i64, i64),
    /// From 0 in a corner to 100 in the middle. Edges that wrap leave no middle.
    pub centrality: i64,
}

impl Fork {
    pub fn new(arena: &Arena, exits: [u16; 2], [round, across]: [Point; 2]) -> Self {
        let (x, y) = (round.x + across.x, round.y + across.y);
        let (min, max) = (arena.min(), arena.max());
        let off_centre = |gap: i32, side: usize| 50 * gap.pow(2) / (side as i32).pow(2);
        let centrality = 100
            - off_centre(x - min.x - max.x, arena.width())
            - off_centre(y - min.y - max.y, arena.height());
        let centrality = if arena.wraps() { 0 } else { centrality.into() };
        Self { exits, doubled: (x.into(), y.into()), centrality }
    }
}
