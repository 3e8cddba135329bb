//! A frame being drawn, which remembers what can be clicked.

use nibbles_play::printable;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::Style,
    text::Line,
    widgets::{Clear, Paragraph, Widget, Wrap},
};

use super::{Plot, Theme};
use crate::keys::{Action, Keys};

/// What a click means on the frame that the player is looking at.
#[derive(Default)]
pub struct Targets {
    buttons: Vec<(Rect, Action)>,
    pub plot: Option<Plot>,
    /// The start of what is selected.
    pub cursor: Option<Position>,
}

impl Targets {
    pub fn add(&mut self, area: Rect, action: Action) {
        self.buttons.push((area, action));
    }

    /// What was drawn last is on top.
    pub fn action_at(&self, position: Position) -> Option<Action> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(position)).map(|button| button.1)
    }
}

/// Drawing outside the frame does nothing, so no size of window can cause a panic.
pub struct Canvas<'a> {
    pub buffer: Buffer,
    pub targets: Targets,
    pub theme: Theme,
    pub keys: &'a Keys,
    /// Where a notice would go, over whatever the screen has drawn there.
    pub notice_row: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(size: Size, theme: Theme, keys: &'a Keys) -> Self {
        let buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
        Self { buffer, targets: Targets::default(), theme, keys, notice_row: Rect::ZERO }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn centred(&self, size: Size) -> Rect {
        let area = self.area();
        let corner = (
            area.width.saturating_sub(size.width) / 2,
            area.height.saturating_sub(size.height) / 2,
        );
        Rect::new(corner.0, corner.1, size.width, size.height).intersection(area)
    }

    pub fn put(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.reset();
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn put_on_blank(&mut self, at: Position, glyph: char, style: Style) {
        if self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " ") {
            self.put(at, glyph, style);
        }
    }

    /// Changes a cell's character only if it is `old`.
    pub fn swap(&mut self, at: Position, old: char, new: char) {
        if let Some(cell) = self.buffer.cell_mut(at).filter(|cell| cell.symbol().starts_with(old)) {
            cell.set_char(new);
        }
    }

    /// Writes as much as fits at the start of a row, and gives the rest of the row. A text that
    /// is cut ends in dots.
    pub fn write(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        let row = row.intersection(self.area());
        if row.is_empty() {
            return row;
        }
        let (text, style) = (self.showable(text), Style::reset().patch(style));
        let is_cut = Line::raw(text.trim_end()).width() > row.width.into() && row.width > 8;
        let (room, dots) = if is_cut { (row.width - 3, "...") } else { (row.width, "") };
        let (end, _) = self.buffer.set_stringn(row.x, row.y, &text, room.into(), style);
        let (end, _) = self.buffer.set_stringn(end, row.y, dots, dots.len(), style);
        Rect { x: end, width: row.right() - end, ..row }
    }

    /// Blanks these rows, and writes on them: wrapped if there are several, or else cut.
    pub fn write_over(&mut self, area: Rect, text: &str, style: Style) {
        Clear.render(area.intersection(self.area()), &mut self.buffer);
        if area.height > 1 {
            self.write_wrapped(area, &[text.into()], style);
        } else {
            self.write(area, text, style);
        }
    }

    pub fn write_wrapped(&mut self, area: Rect, lines: &[String], style: Style) {
        let lines: Vec<Line<'_>> = lines.iter().map(|line| self.showable(line).into()).collect();
        let area = area.intersection(self.area());
        Paragraph::new(lines).style(style).wrap(Wrap { trim: true }).render(area, &mut self.buffer);
    }

    /// Draws the buttons that fit in these rows, and gives what is left of the last that it used.
    pub fn buttons(&mut self, rows: Rect, buttons: &[(Action, &str)], gap: &str) -> Rect {
        let mut flow = Flow::new(rows);
        for &(action, label) in buttons {
            if let Some(row) =
                flow.room_for(self.keys.label(action).chars().count() + label.len() + 3)
            {
                let rest = self.button(*row, action, label);
                *row = self.write(rest, gap, Style::new());
            }
        }
        flow.rest()
    }

    /// Draws an action with its key, and gives the rest of the row.
    pub fn button(&mut self, row: Rect, action: Action, label: &str) -> Rect {
        let rest = self.write(row, "[", self.theme.quiet);
        let rest = self.write(rest, &self.keys.label(action), Style::new().bold());
        let rest = self.write(rest, "] ", self.theme.quiet);
        let rest = self.write(rest, label, Style::new());
        self.targets.add(Rect { width: row.width.saturating_sub(rest.width), ..row }, action);
        rest
    }

    fn showable(&self, text: &str) -> String {
        printable(text).replace(|c: char| !self.theme.has_unicode && !c.is_ascii(), "?")
    }
}

/// Hands out room along some rows, as words fill the lines of a paragraph.
pub(super) struct Flow {
    rows: Rect,
    rest: Rect,
}

impl Flow {
    pub fn new(rows: Rect) -> Self {
        Self { rows, rest: Rect { height: rows.height.min(1), ..rows } }
    }

    /// What is left of the row, or else the next row, if either has this many cells.
    pub fn room_for(&mut self, cells: usize) -> Option<&mut Rect> {
        if cells > self.rest.width.into() && self.rest.bottom() < self.rows.bottom() {
            self.rest = Rect { y: self.rest.bottom(), height: 1, ..self.rows };
        }
        Some(&mut self.rest).filter(|rest| cells <= rest.width.into())
    }

    pub fn rest(&self) -> Rect {
        self.rest
    }
}
