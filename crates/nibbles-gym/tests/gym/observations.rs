//! The planes, against a slow and obvious reading of their documentation.

use std::collections::HashSet;

use nibbles_core::{Board, Cell, Point, Worm};
use nibbles_gym::{Actions, Batch, Observation, Plane, Task};

use crate::{Output, against_rivals, careless_actions, many_rules};

fn value(plane: Plane, board: &Board, at: Point) -> u32 {
    let shown = || board.worms().filter(|worm| worm.index() == 0 || worm.is_alive());
    let fade = |worm: Worm<'_>| {
        let from_tail = worm.length() - worm.body().position(|point| point == at)?;
        Some((255 * from_tail).div_ceil(worm.length()) as u32)
    };
    let head = shown().filter(|worm| worm.head() == at).last();
    let value = match (plane, board.cell(at)) {
        (Plane::Walls, Cell::Wall) | (Plane::Food, Cell::Food) => Some(255),
        (Plane::Body, _) => fade(board.first_worm()),
        (Plane::Opponents, _) => shown().skip(1).find_map(fade),
        (Plane::Heading, _) => head.map(|worm| [63, 127, 191, 255][worm.heading() as usize]),
        (Plane::Growing, _) => head.map(Worm::growing),
        (Plane::Goal, _) => head.map(|worm| (255 * worm.eaten()).div_ceil(9)),
        (Plane::Portals, Cell::Portal(pair)) => Some([255, 227][pair]),
        (Plane::Bonus, Cell::Bonus) => {
            board.bonus().map(|bonus| 127 + (128 * bonus.ticks_left).div_ceil(bonus.lifetime))
        }
        _ => None,
    };
    value.unwrap_or(0)
}

fn window(plane: Plane, board: &Board, radius: i32) -> Vec<u32> {
    let (arena, head) = (board.rules().arena(), board.first_worm().head());
    let (width, height, min) = (arena.width() as i32, arena.height() as i32, arena.min());
    let point = |(right, up): (i32, i32)| match (head.x + right, head.y + up) {
        (x, y) if arena.wraps() => Point::new(
            (x - min.x).rem_euclid(width) + min.x,
            (y - min.y).rem_euclid(height) + min.y,
        ),
        at => at.into(),
    };
    let rows = (-radius..=radius).rev();
    let offsets = rows.flat_map(|up| (-radius..=radius).map(move |right| (right, up)));
    let mut view: Vec<_> = offsets.map(|offset| value(plane, board, point(offset))).collect();

    let edibles = board.foods().chain(board.bonus().map(|bonus| bonus.at));
    for at in edibles.filter(|_| [Plane::Food, Plane::Bonus].contains(&plane)) {
        let shortest = |gap: i32, side: i32| {
            let gaps = if arena.wraps() { [gap - side, gap, gap + side] } else { [gap; 3] };
            gaps.into_iter().min_by_key(|gap| gap.abs()).unwrap().clamp(-radius, radius)
        };
        let (right, down) = (shortest(at.x - head.x, width), shortest(head.y - at.y, height));
        let rim = &mut view[((radius + down) * (2 * radius + 1) + radius + right) as usize];
        *rim = (value(plane, board, at) / 2).max(*rim);
    }
    view
}

#[test]
fn every_plane_shows_what_it_says() {
    let mut lit = HashSet::new();
    for rules in many_rules() {
        for radius in [None, Some(1), Some(5), Some(8)] {
            let observation = radius.map_or(Observation::Planes, Observation::Window);
            let task = against_rivals(&rules).with_observation(observation);
            let mut batch = Batch::new(&task, 2, 7).unwrap();
            let mut output = Output::of(&batch, Actions::Absolute);
            for step in 0..80 {
                let actions = careless_actions(&mut batch, step);
                batch.step(&actions, output.buffers()).unwrap();
                let mut views = output.observations.chunks(batch.shape()[1] * batch.shape()[2]);
                for board in batch.games().map(|game| game.board()) {
                    for &plane in batch.planes() {
                        let expected = match radius {
                            Some(radius) => window(plane, board, radius as i32),
                            None => {
                                rules.arena().points().map(|at| value(plane, board, at)).collect()
                            }
                        };
                        let view: Vec<u32> =
                            views.next().unwrap().iter().map(|&byte| byte.into()).collect();
                        assert_eq!(view, expected, "{plane} in {observation:?} of\n{board}");
                        lit.extend(view.iter().any(|&byte| byte > 0).then_some(plane));
                    }
                }
            }
        }
    }
    assert_eq!(lit.len(), 9, "each plane had something to show");
}

#[test]
fn the_classic_start_through_a_small_window() {
    let batch =
        Batch::new(&Task::default().with_observation(Observation::Window(1)), 1, 7).unwrap();
    assert_eq!(batch.planes(), [Plane::Walls, Plane::Body, Plane::Heading, Plane::Food]);
    let planes = [
        [0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 170, 255, 0, 0, 0, 0],
        [0, 0, 0, 0, 127, 0, 0, 0, 0],
        [127, 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert_eq!(Output::of(&batch, Actions::Absolute).observations, planes.as_flattened());
}
