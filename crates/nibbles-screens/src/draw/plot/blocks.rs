//! The solid look at the commonest size, where a point is two cells side by side.
//!
//! Everything stays inside its own two cells. A line runs through each body, so that a coiled worm
//! can still be followed.

use nibbles_core::{Board, Cell, Click, Direction, Point, Worm};
use ratatui::{
    layout::Position,
    style::{Color, Style},
};

use super::{
    Mark, Moment, Plot,
    marks::{digit, joints, portal_letter, sectors, wave},
};
use crate::draw::{Canvas, colours::Solid};

struct Blocks<'a, 'b> {
    plot: &'a Plot,
    colours: &'a Solid,
    canvas: &'a mut Canvas<'b>,
    board: &'a Board,
}

pub(super) fn draw(
    plot: &Plot,
    colours: &Solid,
    canvas: &mut Canvas<'_>,
    board: &Board,
    marks: &[Mark],
) {
    let mut blocks = Blocks { plot, colours, canvas, board };
    blocks.draw_ground(marks);
    marks.iter().for_each(|&mark| blocks.draw_mark(mark));
    board.worms().for_each(|worm| blocks.draw_worm(worm, marks));
    let on = |paper| Style::new().fg(colours.ground).bg(paper).bold();
    for (pair, ends) in board.rules().arena().portals().enumerate() {
        let style = on(colours.portals[pair % colours.portals.len()]);
        ends.into_iter().for_each(|at| blocks.put(at, [portal_letter(pair); 2], style));
    }
    board.foods().for_each(|at| blocks.put(at, ['(', ')'], on(colours.food).fg(colours.shine)));
    board.bonus().inspect(|it| blocks.put(it.at, ['+', digit(it.points)], on(colours.gold)));
    for crash in board.worms().filter(|worm| worm.length() > 0).filter_map(Worm::crash) {
        blocks.put(crash.at, ['X'; 2], on(colours.alarm));
    }
}

impl Blocks<'_, '_> {
    /// An edge may be only one cell wide.
    fn put(&mut self, point: Point, glyphs: [char; 2], style: Style) {
        let cell = self.plot.cell_of(point);
        for (x, glyph) in (cell.x..).zip(glyphs) {
            let at = Position::new(x, cell.y);
            if self.plot.area.contains(at) && self.plot.click_at(at) == Click::from(point) {
                self.canvas.put(at, glyph, style);
            }
        }
    }

    fn floor(&self, point: Point) -> Color {
        if (point.x + point.y) % 2 == 0 { self.colours.chequer } else { self.colours.ground }
    }

    /// Only where it hides nothing.
    fn put_on_floor(&mut self, point: Point, glyphs: [char; 2], ink: Color) {
        if self.board.cell(point) == Cell::Free {
            self.put(point, glyphs, Style::new().fg(ink).bg(self.floor(point)));
        }
    }

    fn draw_ground(&mut self, marks: &[Mark]) {
        let (arena, colours, [corner, far]) =
            (self.board.rules().arena(), self.colours, self.plot.corners);
        let is_best = Mark::frame_of(marks, Moment::NewBest).is_some();
        let edge = if is_best { colours.gold } else { colours.wall };
        for point in
            (far.y..=corner.y).flat_map(|y| (corner.x..=far.x).map(move |x| Point::new(x, y)))
        {
            let is_labelled =
                point.x == corner.x && point.y % 5 == 0 || point.y == far.y && point.x % 5 == 0;
            let (glyph, paper) = match arena.index(point) {
                Some(_) if arena.is_free(point) => (' ', self.floor(point)),
                Some(_) => (' ', colours.wall),
                // An edge that wraps is dotted.
                None if arena.wraps() => ('░', colours.ground),
                None => (' ', if is_labelled { colours.axis_tick } else { edge }),
            };
            self.put(point, [glyph; 2], Style::new().fg(edge).bg(paper));
        }
    }

    fn draw_mark(&mut self, mark: Mark) {
        let (colours, glyphs) = (self.colours, self.canvas.theme.glyphs);
        let nearest = |click: Click| Point::new(click.x().round() as i32, click.y().round() as i32);
        match mark {
            Mark::Path(point, worm) => {
                self.put_on_floor(point, [glyphs.path, ' '], colours.worms[worm].body)
            }
            Mark::Ghost { point, is_head } => {
                self.put_on_floor(point, ['░'; 2], colours.ghost[usize::from(is_head)]);
            }
            Mark::Danger(wall) => {
                self.put(wall, ['!'; 2], Style::new().fg(colours.ground).bg(colours.alarm).bold())
            }
            Mark::Click(click, way) => {
                self.put_on_floor(nearest(click), [glyphs.click[way as usize], ' '], colours.shine)
            }
            Mark::IgnoredClick(click) => {
                self.put_on_floor(nearest(click), [glyphs.ignored_click, ' '], colours.alarm)
            }
            Mark::Sectors(head, heading) => {
                for (point, glyph) in sectors(head, heading, glyphs) {
                    self.put_on_floor(point, [glyph, ' '], colours.ghost[1]);
                }
            }
            Mark::Effect(moment, frame) => {
                let ink =
                    if matches!(moment, Moment::Meal(_)) { colours.gold } else { colours.alarm };
                let outward = |spark: Click, centre: Point| {
                    let away = |at: f64, from: i32| from + (at - f64::from(from)).round() as i32;
                    Point::new(away(spark.x(), centre.x), away(spark.y(), centre.y))
                };
                if let Moment::Meal(centre) | Moment::Crash(centre) = moment {
                    moment
                        .sparks(frame)
                        .into_iter()
                        .for_each(|it| self.put_on_floor(outward(it, centre), ['*', ' '], ink));
                }
            }
        }
    }

    /// The head is the body's two colours reversed, which costs the fewest bytes a tick.
    fn draw_worm(&mut self, worm: Worm<'_>, marks: &[Mark]) {
        let (lines, own) =
            (self.canvas.theme.glyphs.bodies[worm.index()], self.colours.worms[worm.index()]);
        let wave = wave(worm, marks);
        for (place, (point, [to_head, to_tail])) in joints(worm).enumerate() {
            let paper =
                wave.map_or(own.deep, |frame| self.colours.rainbow(place / 2 + frame as usize));
            let style = Style::new().fg(own.head).bg(paper);
            match to_head {
                None => {
                    let arrow = Solid::HEADS[worm.index()][worm.heading() as usize];
                    let glyphs = match worm.heading() {
                        Direction::Right => [lines.along(Direction::Right), arrow],
                        Direction::Left => [arrow, lines.along(Direction::Left)],
                        _ => [arrow, ' '],
                    };
                    self.put(point, glyphs, style.reversed());
                }
                Some(one) => {
                    let other = to_tail.unwrap_or(Direction::opposite(one));
                    let goes_right = [one, other].contains(&Direction::Right);
                    let second = if goes_right { lines.along(Direction::Right) } else { ' ' };
                    self.put(point, [lines.joining(one, other), second], style);
                }
            }
        }
    }
}
