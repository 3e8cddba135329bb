//! The plot: where each point is drawn, what a click means, and the two looks that fill it.

mod line;
mod marks;
mod pixels;
mod scale;
mod solid;
mod sprites;
mod thumbnail;

pub use marks::{Mark, Moment};
use nibbles_core::{Arena, Board, Click, Point};
use ratatui::layout::{Position, Rect};
pub use scale::Scale;

use super::Canvas;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    /// From wall to wall.
    pub area: Rect,
    pub scale: Scale,
    /// The point at the top left of `area`, and the one at the bottom right.
    corners: [Point; 2],
}

impl Plot {
    pub(super) fn new(arena: &Arena, scale: Scale, top_left: Position) -> Self {
        let (min, max) = (arena.min(), arena.max());
        let corners = [Point::new(min.x - 1, max.y + 1), Point::new(max.x + 1, min.y - 1)];
        Self { area: (top_left, scale.size_of(arena)).into(), scale, corners }
    }

    /// Draws a board in the middle of `room`, in its true proportions.
    pub fn preview(canvas: &mut Canvas<'_>, board: &Board, room: Rect) {
        let arena = board.rules().arena();
        let scales: &[Scale] = match canvas.theme.solid {
            Some(_) => &[4, 3, 2, 1].map(Scale::Pixels),
            None => &[Scale::square(1)],
        };
        let fitted = scales.iter().find_map(|&scale| {
            let size = scale.size_of(arena);
            let (x, y) =
                (room.width.checked_sub(size.width)?, room.height.checked_sub(size.height)?);
            Some(Self::new(arena, scale, Position::new(room.x + x / 2, room.y + y / 2)))
        });
        match fitted {
            Some(plot) => plot.draw(canvas, board, &[]),
            None => thumbnail::draw(canvas, board, room),
        }
    }

    /// The place in the grid that a cell shows. The engine decides what a click there means.
    pub fn click_at(&self, cell: Position) -> Click {
        let [corner, far] = self.corners;
        let (across, down) = self.scale.units_at(cell.x - self.area.x, cell.y - self.area.y);
        Click::new(f64::from(corner.x) + across, (f64::from(corner.y) - down).max(far.y.into()))
    }

    pub fn cell_of(&self, place: impl Into<Click>) -> Position {
        let (place, corner) = (place.into(), self.corners[0]);
        let (across, down) = (place.x() - f64::from(corner.x), f64::from(corner.y) - place.y());
        let (column, row) = self.scale.cell_at(across, down);
        Position::new(self.area.x.saturating_add(column), self.area.y.saturating_add(row))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, board: &Board, marks: &[Mark]) {
        match (self.scale, canvas.theme.solid) {
            (Scale::Pixels(side), Some(colours)) => {
                solid::draw(self, side.into(), colours, canvas, board, marks);
            }
            _ => self.draw_lines(canvas, board, marks),
        }
    }

    /// The values that the x axis labels, and those of the y axis.
    fn axis_values(&self) -> [impl Iterator<Item = i32>; 2] {
        let [corner, far] = self.corners;
        let spacing = if self.scale.is_narrow() { 10 } else { 5 };
        let y_spacing = if self.scale == Scale::Pixels(1) { 10 } else { 5 };
        [(corner.x..=far.x, spacing), (far.y..=corner.y, y_spacing)]
            .map(|(values, spacing)| values.filter(move |value| value % spacing == 0))
    }

    pub(super) fn draw_axes(&self, canvas: &mut Canvas<'_>) {
        let (glyphs, style) = (canvas.theme.glyphs, canvas.theme.quiet);
        let ([corner, far], [xs, ys]) = (self.corners, self.axis_values());
        for y in ys {
            let at = self.cell_of(Point::new(corner.x, y));
            let row = Rect::new(self.area.x.saturating_sub(5), at.y, 4, 1);
            canvas.write(row, &format!("{y:>4}"), style);
            canvas.swap(at, glyphs.edge.along(nibbles_core::Direction::Up), glyphs.axis_ticks[0]);
        }
        for x in xs {
            let (at, label) = (self.cell_of(Point::new(x, far.y)), x.to_string());
            let left = at.x.saturating_sub(label.len() as u16 / 2);
            canvas.write(Rect::new(left, self.area.bottom(), 4, 1), &label, style);
            canvas.swap(at, glyphs.edge.along(nibbles_core::Direction::Left), glyphs.axis_ticks[1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_means_the_point_that_is_under_it_at_every_scale() {
        let arena = Arena::open(20, 9).unwrap();
        let scales = (1..=8).flat_map(|side| [Scale::Pixels(side), Scale::square(side)]);
        for scale in scales.chain([Scale::NARROW]) {
            let plot = Plot::new(&arena, scale, Position::new(3, 2));
            // At one pixel a point a cell holds two, and a click falls between them.
            let slack = if scale == Scale::Pixels(1) { 0.5 } else { 0.0 };
            for point in arena.points() {
                let click = plot.click_at(plot.cell_of(point));
                let error =
                    (click.x() - f64::from(point.x), (click.y() - f64::from(point.y)).abs());
                assert_eq!(error, (0.0, slack), "{point} at {scale:?}");
            }
            for click in plot.area.positions().map(|cell| plot.click_at(cell)) {
                assert!((-11.0..=10.0).contains(&click.x()) && click.y().abs() <= 5.0, "{scale:?}");
            }
        }
    }
}
