//! The frame that the menu and its lists share: rows on the left, and a preview on the right.

use nibbles_core::{Board, Direction};
use ratatui::{
    layout::{Margin, Position, Rect, Size},
    style::Style,
    text::Line,
};

use crate::{
    draw::{Canvas, Plot},
    keys::Action,
};

/// Without the preview.
pub const NEEDED: Size = Size::new(40, 19);
const LARGEST: Size = Size::new(144, 46);
/// The least width that has a preview.
const WIDE: u16 = 60;
const VALUE_WIDTH: u16 = 18;

pub struct Page {
    area: Rect,
    /// The rows for a hint, and those for the buttons.
    footer: [Rect; 2],
}

impl Page {
    /// It has the whole of a standard window, and leaves a margin in a larger one.
    pub fn new(canvas: &Canvas<'_>) -> Self {
        let Size { width, height } = canvas.area().as_size();
        let grown = |side: u16, standard: u16, most: u16| {
            (standard + side.saturating_sub(standard) / 3 * 2).min(most)
        };
        let area = canvas
            .centred(Size::new(grown(width, 80, LARGEST.width), grown(height, 23, LARGEST.height)));
        let (hint, buttons) =
            if area.width < WIDE && area.height > NEEDED.height + 3 { (3, 2) } else { (1, 1) };
        let rows = |up: u16, height| {
            Rect::new(
                area.x + 1,
                area.bottom().saturating_sub(up),
                area.width.saturating_sub(1),
                height,
            )
        };
        Self { area, footer: [rows(hint + buttons, hint), rows(buttons, buttons)] }
    }

    /// A margin is left at the top if it can be spared.
    fn top(&self) -> u16 {
        self.area.y
            + u16::from(self.area.height > NEEDED.height + 1)
            + self.area.height.saturating_sub(30) / 5
    }

    pub fn row(&self, index: u16) -> Rect {
        let width = if self.area.width < WIDE {
            self.area.width.saturating_sub(1)
        } else {
            37 + (self.area.width.max(80) - 80) / 4
        };
        Rect::new(self.area.x + 1, self.top() + index, width, 1)
    }

    /// The number of rows from row `top` down to the footer.
    fn room_below(&self, top: u16) -> usize {
        self.footer[0].y.saturating_sub(self.top() + top).into()
    }

    /// As many of `count` rows as fit from row `top` down, with the selected one in view.
    pub fn scrolled(&self, top: u16, selected: usize, count: usize) -> Vec<(usize, Rect)> {
        let room = self.room_below(top);
        let first = selected.saturating_sub(room / 2).min(count.saturating_sub(room));
        (first..count).take(room).zip((top..).map(|y| self.row(y))).collect()
    }

    /// The same, but with a blank row between them in a large window.
    pub fn spread(&self, top: u16, selected: usize, count: usize) -> Vec<(usize, Rect)> {
        if self.area.height < 27 || 2 * count > self.room_below(top) {
            return self.scrolled(top, selected, count);
        }
        (0..count).map(|index| (index, self.row(top + 2 * index as u16))).collect()
    }

    pub fn preview_area(&self) -> Rect {
        let left = self.row(0).right();
        Rect::new(
            left,
            self.area.y,
            self.area.right().saturating_sub(left),
            self.footer[0].y.saturating_sub(self.area.y),
        )
    }

    pub fn draw_preview(&self, canvas: &mut Canvas<'_>, board: &Board) {
        Plot::preview(canvas, board, self.preview_area());
    }

    /// Why there is nothing to preview, or to play.
    pub fn draw_problem(&self, canvas: &mut Canvas<'_>, problem: &str) {
        let room = self.preview_area();
        let room = if room.width < 20 { self.footer[0] } else { room.inner(Margin::new(2, 2)) };
        canvas.write_over(room, problem, canvas.theme.warning);
    }

    pub fn draw_footer(&self, canvas: &mut Canvas<'_>, buttons: &[(Action, &str)], hint: &str) {
        canvas.write_over(self.footer[0], hint, canvas.theme.quiet);
        canvas.notice_row = self.footer[0];
        let width =
            |&(action, label): &(Action, &str)| canvas.keys.label(action).len() + label.len() + 6;
        let is_crowded = self.area.width < 80
            || buttons.iter().map(width).sum::<usize>() > self.area.width as usize + 2;
        canvas.buttons(self.footer[1], buttons, if is_crowded { " " } else { "   " });
    }
}

/// A row that can be chosen.
pub fn draw_row(canvas: &mut Canvas<'_>, row: Rect, index: usize, selected: usize, label: &str) {
    let (rest, style) = draw_row_start(canvas, row, index, index == selected);
    canvas.write(rest, label, style);
}

/// Gives the rest of the row, and the style for its words.
fn draw_row_start(
    canvas: &mut Canvas<'_>,
    row: Rect,
    index: usize,
    is_selected: bool,
) -> (Rect, Style) {
    canvas.targets.add(row, Action::Row(index));
    let pointer = if is_selected { canvas.theme.glyphs.pointers[1] } else { ' ' };
    let rest = canvas.write(row, &format!("{pointer} "), canvas.theme.worms[0]);
    if is_selected {
        canvas.targets.cursor = Some(Position::new(rest.x, rest.y));
    }
    (rest, if is_selected { Style::new().bold().reversed() } else { Style::new() })
}

/// A row whose value is changed by the arrows on either side of it.
pub fn draw_choice(
    canvas: &mut Canvas<'_>,
    row: Rect,
    index: usize,
    selected: usize,
    label: &str,
    value: &str,
) {
    let (rest, style) = draw_row_start(canvas, row, index, index == selected);
    let [left, right] = canvas.theme.glyphs.pointers;
    let arrows = canvas.write(rest, &format!("{label:<9}"), style);
    canvas.write(arrows, &format!(" {left} {:1$} {right} ", "", VALUE_WIDTH.into()), style);
    let margin = VALUE_WIDTH.saturating_sub(Line::raw(value).width() as u16) / 2;
    canvas.write(
        Rect { x: arrows.x + 3 + margin, width: VALUE_WIDTH - margin, ..arrows },
        value,
        style,
    );
    canvas.targets.add(arrows, Action::Adjust(index, Direction::Right));
    canvas.targets.add(Rect { width: 3, ..arrows }, Action::Adjust(index, Direction::Left));
}

/// A row whose value is typed.
pub fn draw_text(
    canvas: &mut Canvas<'_>,
    row: Rect,
    index: usize,
    selected: usize,
    label: &str,
    value: &str,
) {
    let (rest, style) = draw_row_start(canvas, row, index, index == selected);
    canvas.write(
        rest,
        &format!("{label:<11} {value}{}", if index == selected { "_" } else { "" }),
        style,
    );
}
