//! The line look: the board in box-drawing characters, or in ASCII.

use nibbles_core::{
    Arena, Board, Cell,
    Direction::{self, Down, Left, Right, Up},
    Point, Worm,
};
use ratatui::{layout::Position, style::Style};

use super::{
    Mark, Moment, Plot,
    marks::{digit, joints, portal_letter, sectors},
};
use crate::draw::Canvas;

impl Plot {
    /// The columns and the rows in a unit.
    fn cells(&self) -> (u16, u16) {
        self.scale.cell_at(1.0, 1.0)
    }

    pub(super) fn draw_lines(&self, canvas: &mut Canvas<'_>, board: &Board, marks: &[Mark]) {
        let (theme, arena) = (canvas.theme, board.rules().arena());
        let is_best = Mark::frame_of(marks, Moment::NewBest).is_some();
        self.draw_edge(canvas, arena, if is_best { theme.worms[3].bold() } else { theme.quiet });
        arena.walls().for_each(|wall| self.draw_wall(canvas, arena, wall));
        for &mark in marks {
            let on_the_floor = match mark {
                Mark::Path(point, _) => vec![(point, theme.glyphs.path)],
                Mark::Ghost { point, is_head } => {
                    vec![(point, theme.glyphs.ghost[usize::from(is_head)])]
                }
                Mark::Sectors(head, heading) => sectors(head, heading, theme.glyphs),
                _ => continue,
            };
            let style =
                if let Mark::Path(_, worm) = mark { theme.worms[worm] } else { theme.quiet };
            for (point, glyph) in
                on_the_floor.into_iter().filter(|it| board.cell(it.0) == Cell::Free)
            {
                canvas.put(self.cell_of(point), glyph, style);
            }
        }
        board.worms().for_each(|worm| self.draw_body(canvas, worm));
        marks.iter().for_each(|&mark| self.draw_mark(canvas, mark));
        // No mark hides a portal, the food or a head.
        for (pair, ends) in arena.portals().enumerate() {
            let style = theme.worms[1 + pair % 2].bold();
            ends.into_iter()
                .for_each(|at| self.draw_tag(canvas, at, ['(', portal_letter(pair), ')'], style));
        }
        if let Some(bonus) = board.bonus() {
            self.draw_tag(
                canvas,
                bonus.at,
                ['$', digit(bonus.points), '$'],
                theme.worms[3].reversed(),
            );
        }
        for food in board.foods() {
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

    fn draw_mark(&self, canvas: &mut Canvas<'_>, mark: Mark) {
        let theme = canvas.theme;
        let (place, glyph, style) = match mark {
            Mark::Click(click, way) => {
                (click, theme.glyphs.click[way as usize], Style::new().bold())
            }
            Mark::IgnoredClick(click) => (click, theme.glyphs.ignored_click, theme.warning),
            Mark::Danger(wall) => (wall.into(), '!', theme.warning.reversed()),
            Mark::Path(..) | Mark::Ghost { .. } | Mark::Sectors(..) => return,
            Mark::Effect(moment, frame) => {
                let [corner, far] = self.corners.map(|it| (f64::from(it.x), f64::from(it.y)));
                for spark in moment.sparks(frame) {
                    if (corner.0..far.0).contains(&spark.x())
                        && (far.1..corner.1).contains(&spark.y())
                    {
                        canvas.put_on_blank(self.cell_of(spark), '\'', theme.warning);
                    }
                }
                return;
            }
        };
        canvas.put(self.cell_of(place), glyph, style);
    }

    /// A character on a point, between two more if there are blank gaps for them.
    fn draw_tag(
        &self,
        canvas: &mut Canvas<'_>,
        at: Point,
        [before, glyph, after]: [char; 3],
        style: Style,
    ) {
        let cell = self.cell_of(at);
        canvas.put(cell, glyph, style);
        if !self.scale.is_narrow() {
            canvas.put_on_blank(beside(cell, Left, 1), before, style);
            canvas.put_on_blank(beside(cell, Right, 1), after, style);
        }
    }

    fn draw_edge(&self, canvas: &mut Canvas<'_>, arena: &Arena, style: Style) {
        let (glyphs, area) = (canvas.theme.glyphs, self.area);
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
        let (centre, (columns, rows)) = (self.cell_of(wall), self.cells());
        let is_solid =
            |point| !arena.is_free(point) && arena.portals().flatten().all(|at| at != point);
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

    fn draw_body(&self, canvas: &mut Canvas<'_>, worm: Worm<'_>) {
        let (lines, style) =
            (canvas.theme.glyphs.bodies[worm.index()], canvas.theme.worms[worm.index()]);
        let (columns, rows) = self.cells();
        for (point, [to_head, to_tail]) in joints(worm) {
            let at = self.cell_of(point);
            for way in [to_head, to_tail].into_iter().flatten() {
                (0..if matches!(way, Left | Right) { columns } else { rows })
                    .for_each(|cells| canvas.put(beside(at, way, cells), lines.along(way), style));
            }
            if let (Some(one), Some(other)) = (to_head, to_tail) {
                canvas.put(at, lines.joining(one, other), style);
            }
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
