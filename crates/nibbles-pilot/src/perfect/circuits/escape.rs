//! Getting out of a pocket, by winding through it until the tail opens one of its sides.

use alloc::vec::Vec;

use super::scene::{Scene, Spot};

/// The most moves to try.
const MAX_WORK: usize = 20_000;
/// The longest way out that is looked for, which bounds the recursion.
const MAX_TICKS: usize = 400;

/// A route over vacant points to one that the tail has left by then, from where it can follow the
/// tail. Each piece on the way holds the tail back for `growth` ticks.
pub(super) fn way_out(scene: &Scene<'_>, growth: usize) -> Option<Vec<Spot>> {
    let mut search = Search { scene, growth, route: Vec::new(), work: 0 };
    search.leads_out(scene.head(), 0).then_some(search.route)
}

struct Search<'a> {
    scene: &'a Scene<'a>,
    growth: usize,
    route: Vec<Spot>,
    work: usize,
}

impl Search<'_> {
    fn leads_out(&mut self, from: Spot, delay: usize) -> bool {
        let (scene, tick) = (self.scene, self.route.len() + 1);
        let mut around = scene.map.neighbours(from);
        let is_opening = |&to: &Spot| scene.wait(to) > 0 && scene.wait(to) + delay <= tick;
        if let Some(opening) = around.into_iter().find(is_opening) {
            self.route.push(opening);
            return true;
        }
        // Taking the most hemmed-in point first wastes the least space.
        let open_sides = |at| scene.map.neighbours(at).into_iter().filter(move |&side| side != at);
        around.sort_by_cached_key(|&to| open_sides(to).filter(|&side| self.is_open(side)).count());
        for to in around {
            if self.is_open(to) && self.work < MAX_WORK && tick < MAX_TICKS {
                self.work += 1;
                self.route.push(to);
                if self.leads_out(to, delay + self.growth * usize::from(scene.foods.contains(&to)))
                {
                    return true;
                }
                self.route.pop();
            }
        }
        false
    }

    fn is_open(&self, at: Spot) -> bool {
        self.scene.wait(at) == 0 && !self.route.contains(&at)
    }
}
