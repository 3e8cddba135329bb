//! The plot: points to cells, cells back to clicks, and the board drawn on it.

use nibbles_core::{
    Arena, Board, Cell, Click,
    Direction::{self, Down, Left, Right, Up},
    Point, Worm,
};
use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::Canvas;

/// The cells in one unit of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    columns: u16,
    rows: u16,
}

impl Scale {
    /// For an arena that is too wide to be drawn square.
    pub const NARROW: Self = Self { columns: 1, rows: 1 };

    /// A cell is about twice as tall as it is wide.
    pub fn square(rows: u16) -> Self {
        Self { columns: 2 * rows, rows }
    }

    /// The cells from wall to wall.
    pub fn size_of(self, arena: &Arena) -> Size {
        let cells =
            |points: usize, each: u16| (points as u16 + 1).saturating_mul(each).saturating_add(1);
        Size::new(cells(arena.width(), self.columns), cells(arena.height(), self.rows))
    }

    fn along(self, way: Direction) -> u16 {
        if matches!(way, Left | Right) { self.columns } else { self.rows }
    }
}

/// Something drawn over the board for a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A click that steers this way.
    Click(Click, Direction),
    IgnoredClick(Click),
    /// The wall that a worm is about to hit.
    Danger(Point),
    /// A point that this worm's pilot means to visit.
    Path(Point, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    /// From wall to wall.
    pub area: Rect,
    scale: Scale,
    /// The point at the top left of `area`.
    corner: Point,
}

impl Plot {
    pub(super) fn new(arena: &Arena, scale: Scale, top_left: Position) -> Self {
        let corner = Point::new(arena.min().x - 1, arena.max().y + 1);
        Self { area: (top_left, scale.size_of(arena)).into(), scale, corner }
    }

    /// A small plot in the middle of `room`, if one fits.
    pub fn preview(arena: &Arena, room: Rect) -> Option<Self> {
        [Scale::square(1), Scale::NARROW].into_iter().find_map(|scale| {
            let size = scale.size_of(arena);
            let spare =
                (room.width.checked_sub(size.width)?, room.height.checked_sub(size.height)?);
            Some(Self::new(arena, scale, Position::new(room.x + spare.0 / 2, room.y + spare.1 / 2)))
        })
    }

    /// The place in the grid of a cell, unrounded. The engine decides what it means.
    pub fn click_at(&self, cell: Position) -> Click {
        let units = |cell: u16, start: u16, each: u16| {
            (f64::from(cell) - f64::from(start)) / f64::from(each)
        };
        Click::new(
            f64::from(self.corner.x) + units(cell.x, self.area.x, self.scale.columns),
            f64::from(self.corner.y) - units(cell.y, self.area.y, self.scale.rows),
        )
    }

    pub fn cell_of(&self, place: impl Into<Click>) -> Position {
        let place = place.into();
        let cells = |units: f64, start: u16, each: u16| {
            start.saturating_add((units * f64::from(each)).round() as u16)
        };
        Position::new(
            cells(place.x() - f64::from(self.corner.x), self.area.x, self.scale.columns),
            cells(f64::from(self.corner.y) - place.y(), self.area.y, self.scale.rows),
        )
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, board: &Board, marks: &[Mark]) {
        let (theme, arena) = (canvas.theme, board.rules().arena());
        self.draw_edge(canvas, arena);
        arena.walls().for_each(|wall| self.draw_wall(canvas, arena, wall));
        for mark in marks {
            if let &Mark::Path(point, worm) = mark
                && board.cell(point) == Cell::Free
            {
                canvas.put(self.cell_of(point), theme.glyphs.path, theme.worms[worm]);
            }
        }
        board.worms().for_each(|worm| self.draw_body(canvas, worm));
        for &mark in marks {
            let (place, glyph, style) = match mark {
                Mark::Click(click, way) => {
                    (click, theme.glyphs.click[way as usize], Style::new().bold())
                }
                Mark::IgnoredClick(click) => (click, theme.glyphs.ignored_click, theme.warning),
                Mark::Danger(wall) => (wall.into(), '!', theme.warning.reversed()),
                Mark::Path(..) => continue,
            };
            canvas.put(self.cell_of(place), glyph, style);
        }
        // No mark hides the food or a head.
        if let Some(food) = board.food() {
            canvas.put(self.cell_of(food), theme.glyphs.food, theme.food);
        }
        let shown = || board.worms().filter(|worm| worm.length() > 0);
        for worm in shown() {
            let head = theme.glyphs.heads[worm.index()][worm.heading() as usize];
            canvas.put(self.cell_of(worm.head()), head, theme.worms[worm.index()]);
        }
        for crash in shown().filter_map(Worm::crash) {
            canvas.put(self.cell_of(crash.at), theme.glyphs.crash, theme.warning.reversed());
        }
    }

    fn draw_edge(&self, canvas: &mut Canvas<'_>, arena: &Arena) {
        let (glyphs, style, area) = (canvas.theme.glyphs, canvas.theme.quiet, self.area);
        let lines = if arena.wraps() { glyphs.wrapping_edge } else { glyphs.edge };
        let mut at = area.as_position();
        for way in [Right, Down, Left, Up] {
            canvas.put(at, lines.joining(way, way.turn_right()), style);
            for _ in 1..if matches!(way, Left | Right) { area.width } else { area.height } {
                at = beside(at, way, 1);
                canvas.put(at, lines.along(way), style);
            }
        }
        canvas.put(at, lines.joining(Right, Down), style);
    }

    /// A wall fills the cells that are nearer to it than to any free point.
    fn draw_wall(&self, canvas: &mut Canvas<'_>, arena: &Arena, wall: Point) {
        let [whole, left_half, right_half] = canvas.theme.glyphs.wall;
        let (centre, Scale { columns, rows }) = (self.cell_of(wall), self.scale);
        let is_solid = |point| !arena.is_free(point);
        let rows_toward = |way| if is_solid(wall.step(way)) { rows / 2 } else { (rows - 1) / 2 };
        for y in centre.y - rows_toward(Up)..=centre.y + rows_toward(Down) {
            for x in centre.x - columns / 2..=centre.x + columns / 2 {
                let is_border = 2 * x.abs_diff(centre.x) == columns;
                let glyph = match x < centre.x {
                    true if is_border && !is_solid(wall.step(Left)) => right_half,
                    false if is_border && !is_solid(wall.step(Right)) => left_half,
                    _ => whole,
                };
                canvas.put(Position::new(x, y), glyph, canvas.theme.quiet);
            }
        }
    }

    /// Each point draws the line toward both of its neighbours, so that it reaches an edge that wraps.
    fn draw_body(&self, canvas: &mut Canvas<'_>, worm: Worm<'_>) {
        let (lines, style) =
            (canvas.theme.glyphs.bodies[worm.index()], canvas.theme.worms[worm.index()]);
        let arena = worm.board().rules().arena();
        let (mut body, mut to_head) = (worm.body().peekable(), None);
        while let Some(point) = body.next() {
            let to_tail = body.peek().and_then(|&next| arena.direction(point, next));
            let at = self.cell_of(point);
            for way in [to_head, to_tail].into_iter().flatten() {
                (0..self.scale.along(way))
                    .for_each(|cells| canvas.put(beside(at, way, cells), lines.along(way), style));
            }
            if let (Some(one), Some(other)) = (to_head, to_tail) {
                canvas.put(at, lines.joining(one, other), style);
            }
            to_head = to_tail.map(Direction::opposite);
        }
    }

    /// Labels the edge, and puts a tick on it wherever it is plain.
    pub(super) fn draw_axes(&self, canvas: &mut Canvas<'_>, arena: &Arena) {
        let (glyphs, style, area) = (canvas.theme.glyphs, canvas.theme.quiet, self.area);
        let (min, max) = (arena.min(), arena.max());
        for y in (min.y - 1..=max.y + 1).filter(|y| y % 5 == 0) {
            let at = self.cell_of(Point::new(self.corner.x, y));
            canvas.write(Rect::new(at.x.saturating_sub(5), at.y, 4, 1), &format!("{y:>4}"), style);
            canvas.swap(at, glyphs.edge.along(Up), glyphs.axis_ticks[0]);
        }
        let spacing = if self.scale == Scale::NARROW { 10 } else { 5 };
        for x in (min.x - 1..=max.x + 1).filter(|x| x % spacing == 0) {
            let (at, label) = (self.cell_of(Point::new(x, min.y - 1)), x.to_string());
            canvas.write(
                Rect::new(at.x.saturating_sub(label.len() as u16 / 2), area.bottom(), 4, 1),
                &label,
                style,
            );
            canvas.swap(at, glyphs.edge.along(Right), glyphs.axis_ticks[1]);
        }
    }
}

fn beside(cell: Position, way: Direction, cells: u16) -> Position {
    let ((dx, dy), cells) = (way.offset(), cells as i16);
    Position::new(
        cell.x.saturating_add_signed(dx as i16 * cells),
        cell.y.saturating_add_signed(-dy as i16 * cells),
    )
}
