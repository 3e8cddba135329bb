//! The solid look in half blocks, for a point that is larger or smaller than two cells.

use nibbles_core::{Arena, Board, Cell, Direction, Point, Worm};
use ratatui::{
    layout::Position,
    style::{Color, Style},
};

use super::{
    Mark, Moment, Plot,
    marks::{digit, joints, portal_letter, sectors, wave},
    pixels::Pixels,
    sprites::Shape,
};
use crate::draw::{Canvas, colours::Solid, scale::thickness};

struct Picture<'a> {
    plot: &'a Plot,
    /// The pixels in a unit.
    side: i32,
    colours: &'a Solid,
    pixels: Pixels,
    /// Characters that go over the pixels, each on a patch of this colour.
    badges: Vec<(Point, char, Color)>,
}

pub(super) fn draw(
    plot: &Plot,
    side: i32,
    colours: &Solid,
    canvas: &mut Canvas<'_>,
    board: &Board,
    marks: &[Mark],
) {
    let picture = Picture::of(plot, side, colours, board, marks);
    let is_paper = |colour| side > 2 || colour == colours.wall;
    picture.pixels.draw(canvas, plot.area.as_position(), is_paper);
    picture.badges.iter().for_each(|&badge| picture.draw_badge(canvas, badge));
    picture.draw_steering(canvas, marks);
}

/// The picture without its characters.
pub(super) fn pixels(plot: &Plot, side: i32, colours: &Solid, board: &Board) -> Pixels {
    Picture::of(plot, side, colours, board, &[]).pixels
}

impl<'a> Picture<'a> {
    fn of(plot: &'a Plot, side: i32, colours: &'a Solid, board: &Board, marks: &[Mark]) -> Self {
        let arena = board.rules().arena();
        let span = |points: usize| (points as i32 + 1) * side + thickness(side);
        let pixels = Pixels::new(span(arena.width()), span(arena.height()), colours.ground);
        let mut picture = Self { plot, side, colours, pixels, badges: Vec::new() };
        picture.paint_walls(arena, marks);
        board.worms().for_each(|worm| picture.paint_body(worm, marks));
        picture.paint_things(board);
        picture.paint_marks(board, marks);
        board.worms().filter(|worm| worm.length() > 0).for_each(|worm| picture.paint_head(worm));
        picture.paint_chequer(arena);
        picture
    }

    /// The top left pixel of a point.
    fn origin(&self, point: Point) -> (i32, i32) {
        let corner = self.plot.corners[0];
        ((point.x - corner.x) * self.side, (corner.y - point.y) * self.side)
    }

    fn block(&mut self, point: Point, colour: Color) {
        self.pixels.fill(self.origin(point), (thickness(self.side), thickness(self.side)), colour);
    }

    /// Fills the gap on one side of a point.
    fn link(&mut self, point: Point, way: Direction, colour: Color) {
        let ((x, y), thick) = (self.origin(point), thickness(self.side));
        let gap = self.side - thick;
        match way {
            Direction::Up => self.pixels.fill((x, y - gap), (thick, gap), colour),
            Direction::Down => self.pixels.fill((x, y + thick), (thick, gap), colour),
            Direction::Left => self.pixels.fill((x - gap, y), (gap, thick), colour),
            Direction::Right => self.pixels.fill((x + thick, y), (gap, thick), colour),
        }
    }

    /// A shape that spreads into the gaps round a point, and so is bolder than a body.
    fn sprite(&mut self, point: Point, shape: Shape, colour: Color) {
        if self.side == 1 {
            return self.block(point, colour);
        }
        let (x, y) = self.origin(point);
        for (dx, dy) in shape.pixels(self.side + 1) {
            self.pixels.set((x + dx - 1, y + dy - 1), colour);
        }
    }

    fn paint_walls(&mut self, arena: &Arena, marks: &[Mark]) {
        arena.walls().for_each(|wall| self.sprite(wall, Shape::Square, self.colours.wall));
        let is_best = Mark::frame_of(marks, Moment::NewBest).is_some();
        let colour = if is_best { self.colours.gold } else { self.colours.wall };
        let [corner, far] = self.plot.corners;
        let mut at = corner;
        for way in [Direction::Right, Direction::Down, Direction::Left, Direction::Up] {
            let units = if way.offset().0 == 0 { corner.y - far.y } else { far.x - corner.x };
            for _ in 0..units {
                // An edge that wraps is dotted.
                if !arena.wraps() {
                    self.link(at, way, colour);
                }
                at = at.step(way);
                if !arena.wraps() || self.side > 1 || (at.x + at.y) % 2 == 0 {
                    self.block(at, colour);
                }
            }
        }
        let [xs, ys] = self.plot.axis_values();
        for tick in xs.map(|x| Point::new(x, far.y)).chain(ys.map(|y| Point::new(corner.x, y))) {
            self.block(tick, self.colours.axis_tick);
        }
    }

    fn paint_body(&mut self, worm: Worm<'_>, marks: &[Mark]) {
        let wave = wave(worm, marks);
        for (place, (point, ways)) in joints(worm).enumerate() {
            let colour = match wave {
                Some(frame) => self.colours.rainbow(place / 2 + frame as usize),
                None => self.colours.worms[worm.index()].body,
            };
            if place > 0 {
                self.block(point, colour);
            }
            ways.into_iter().flatten().for_each(|way| self.link(point, way, colour));
        }
    }

    fn paint_things(&mut self, board: &Board) {
        for (pair, ends) in board.rules().arena().portals().enumerate() {
            for at in ends {
                let colour = self.colours.portals[pair % self.colours.portals.len()];
                self.sprite(at, Shape::Square, colour);
                self.badges.push((at, portal_letter(pair), colour));
            }
        }
        for food in board.foods() {
            self.sprite(food, Shape::Disc, self.colours.food);
            let (x, y) = self.origin(food);
            if self.side == 1 {
                for (dx, dy) in Direction::ALL.map(Direction::offset) {
                    self.pixels.sprinkle((x + dx, y + dy), self.colours.halo);
                }
            } else {
                self.pixels.set((x, y), self.colours.shine);
            }
        }
        if let Some(bonus) = board.bonus() {
            self.sprite(bonus.at, Shape::Diamond, self.colours.gold);
            self.badges.push((bonus.at, digit(bonus.points), self.colours.gold));
        }
    }

    fn paint_marks(&mut self, board: &Board, marks: &[Mark]) {
        for &mark in marks {
            match mark {
                Mark::Path(point, worm) => self.dot(board, point, self.colours.worms[worm].faint),
                // Dots, which cannot be taken for a worm's unbroken line.
                Mark::Ghost { point, is_head } => {
                    self.dot(board, point, self.colours.ghost[usize::from(is_head)])
                }
                Mark::Danger(wall) => self.alarm(wall, '!'),
                Mark::Effect(moment, frame) => {
                    let is_meal = matches!(moment, Moment::Meal(_));
                    let colour = if is_meal { self.colours.gold } else { self.colours.alarm };
                    for spark in moment.sparks(frame) {
                        let below = Point::new(spark.x().ceil() as i32, spark.y().floor() as i32);
                        let (x, y) = self.origin(below);
                        self.pixels.sprinkle((x - 1, y - 1), colour);
                    }
                }
                _ => {}
            }
        }
    }

    fn dot(&mut self, board: &Board, point: Point, colour: Color) {
        let ((x, y), middle) = (self.origin(point), thickness(self.side) / 2);
        if board.cell(point) == Cell::Free {
            self.pixels.sprinkle((x + middle, y + middle), colour);
        }
    }

    fn alarm(&mut self, at: Point, glyph: char) {
        self.block(at, self.colours.alarm);
        self.badges.extend((self.side > 1).then_some((at, glyph, self.colours.alarm)));
    }

    fn paint_head(&mut self, worm: Worm<'_>) {
        let (head, heading, colours) =
            (worm.head(), worm.heading(), self.colours.worms[worm.index()]);
        let arrow = Solid::HEADS[worm.index()][heading as usize];
        let has_company = worm.board().worms().len() > 1;
        match self.side {
            1 => {
                self.block(head, colours.head);
                self.pixels.sprinkle(self.origin(head.step(heading)), colours.faint);
            }
            _ => {
                self.sprite(head, Shape::Head(heading), colours.head);
                if has_company || self.side == 3 {
                    self.badges.push((head, arrow, colours.head));
                } else {
                    self.sprite(head, Shape::Eyes(heading), self.colours.ground);
                }
            }
        }
        if let Some(crash) = worm.crash() {
            self.alarm(crash.at, '╳');
        }
    }

    /// Where there is room, it helps the eye to follow a row or a column.
    fn paint_chequer(&mut self, arena: &Arena) {
        let thick = thickness(self.side);
        for point in arena.points().filter(|point| thick > 1 && (point.x + point.y) % 2 == 0) {
            let (x, y) = self.origin(point);
            for (dx, dy) in Shape::Square.pixels(thick) {
                self.pixels.sprinkle((x + dx, y + dy), self.colours.chequer);
            }
        }
    }

    fn halves(&self, cell: Position) -> [Color; 2] {
        let corner = self.plot.area.as_position();
        self.pixels.cell(i32::from(cell.x) - i32::from(corner.x), (cell.y - corner.y).into())
    }

    fn draw_badge(&self, canvas: &mut Canvas<'_>, (point, glyph, colour): (Point, char, Color)) {
        let (cell, ground) = (self.plot.cell_of(point), self.colours.ground);
        let beside = |dx| Position::new(cell.x.saturating_add_signed(dx), cell.y);
        if self.side == 1 {
            // A cell holds two points here, so the character stands by, where nothing else is.
            if let Some(at) =
                [1, -1].map(beside).into_iter().find(|&at| self.halves(at) == [ground; 2])
            {
                canvas.put(at, glyph, Style::new().fg(colour).bg(ground));
            }
            return;
        }
        canvas.put(cell, glyph, Style::new().fg(colour).bg(ground).reversed());
    }

    /// Clicks and sectors go only where they hide nothing.
    fn draw_steering(&self, canvas: &mut Canvas<'_>, marks: &[Mark]) {
        let (Solid { ground, chequer, wall, shine, alarm, ghost, .. }, glyphs) =
            (*self.colours, canvas.theme.glyphs);
        for &mark in marks {
            let (signs, ink) = match mark {
                Mark::Click(click, way) => (vec![(click, glyphs.click[way as usize])], shine),
                Mark::IgnoredClick(click) => (vec![(click, glyphs.ignored_click)], alarm),
                Mark::Sectors(head, heading) => {
                    let [corner, far] = self.plot.corners;
                    let is_inside = |at: Point| {
                        at.x > corner.x && at.x < far.x && at.y < corner.y && at.y > far.y
                    };
                    let signs =
                        sectors(head, heading, glyphs).into_iter().filter(|sign| is_inside(sign.0));
                    (signs.map(|(at, glyph)| (at.into(), glyph)).collect(), ghost[1])
                }
                _ => continue,
            };
            for (cell, glyph) in signs.into_iter().map(|(at, glyph)| (self.plot.cell_of(at), glyph))
            {
                let [top, bottom] = self.halves(cell);
                if [top, bottom].iter().all(|half| [ground, chequer, wall].contains(half)) {
                    canvas.put(cell, glyph, Style::new().fg(ink).bg(top).bold());
                }
            }
        }
    }
}
