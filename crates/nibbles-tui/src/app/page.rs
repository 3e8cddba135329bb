//! The frame that the menu and its lists share: rows on the left, and a preview on the right.

use nibbles_core::Board;
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use crate::{
    draw::{Canvas, Plot},
    keys::Action,
};

/// Without the preview.
pub const NEEDED: Size = Size::new(44, 19);
const FULL: Size = Size::new(80, 23);
const ROW_WIDTH: u16 = 37;

pub struct Page(Rect);

impl Page {
    pub fn new(canvas: &Canvas<'_>) -> Self {
        Self(canvas.centred(FULL))
    }

    /// One row is left blank at the top if it can be spared.
    fn top(&self) -> u16 {
        self.0.y + u16::from(self.0.height > NEEDED.height + 1)
    }

    /// The number of rows above the footer.
    pub fn rows(&self) -> u16 {
        self.0.bottom().saturating_sub(self.top() + 2)
    }

    pub fn row(&self, index: u16) -> Rect {
        Rect::new(self.0.x + 1, self.top() + index, ROW_WIDTH, 1)
    }

    pub fn draw_preview(&self, canvas: &mut Canvas<'_>, board: &Board) {
        let (page, left) = (self.0, ROW_WIDTH + 1);
        let room = Rect::new(
            page.x + left,
            page.y,
            page.width.saturating_sub(left),
            page.height.saturating_sub(2),
        );
        if let Some(plot) = Plot::preview(board.rules().arena(), room) {
            plot.draw(canvas, board, &[]);
        }
    }

    pub fn draw_footer(
        &self,
        canvas: &mut Canvas<'_>,
        buttons: &[(Action, &str)],
        notice: Option<&str>,
    ) {
        let last = Rect::new(
            self.0.x + 1,
            self.0.bottom().saturating_sub(1),
            self.0.width.saturating_sub(1),
            1,
        );
        canvas.write(
            Rect { y: last.y.saturating_sub(1), ..last },
            notice.unwrap_or(""),
            canvas.theme.warning,
        );
        buttons.iter().fold(last, |row, &(action, label)| {
            let rest = canvas.button(row, action, label);
            canvas.write(rest, if self.0.width < FULL.width { " " } else { "   " }, Style::new())
        });
    }
}

/// Begins a row that can be chosen, and gives the rest of it and the style for its words.
pub fn draw_row_start(
    canvas: &mut Canvas<'_>,
    row: Rect,
    index: usize,
    is_selected: bool,
) -> (Rect, Style) {
    canvas.targets.add(row, Action::Row(index));
    let pointer = if is_selected { canvas.theme.glyphs.pointers[1] } else { ' ' };
    let rest = canvas.write(row, &format!("{pointer} "), canvas.theme.worms[0]);
    (rest, if is_selected { Style::new().bold().reversed() } else { Style::new() })
}
