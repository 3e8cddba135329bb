//! Sending a frame to the terminal in as few bytes as possible.
//!
//! ratatui's own backend sets and resets the colours in every frame, which doubles the cost of a
//! tick. This one remembers the terminal's style from frame to frame.

use std::io::{self, Write};

use crossterm::{
    cursor::MoveTo,
    queue,
    style::{self, Attribute, SetAttribute, SetForegroundColor},
    terminal::{Clear, ClearType},
};
use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier},
};

const PLAIN: (Color, Modifier) = (Color::Reset, Modifier::empty());

pub struct Painter {
    /// What is on the screen. It is `None` when that is not known.
    shown: Option<Buffer>,
    pen: (Color, Modifier),
}

impl Painter {
    /// A painter that assumes nothing about the screen.
    pub fn new() -> Self {
        Self { shown: None, pen: PLAIN }
    }

    /// Writes nothing at all if the frame has not changed.
    pub fn paint(&mut self, frame: Buffer, terminal: &mut impl Write) -> io::Result<()> {
        let mut out = Vec::new();
        let shown = match self.shown.take().filter(|shown| shown.area == frame.area) {
            Some(shown) => shown,
            None => {
                queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
                self.pen = PLAIN;
                Buffer::empty(frame.area)
            }
        };
        let mut cursor = None;
        for (x, y, cell) in shown.diff(&frame) {
            if cursor != Some((x, y)) {
                queue!(out, MoveTo(x, y))?;
            }
            // A space looks the same in every style that is not reversed.
            let is_reversed = (cell.modifier | self.pen.1).contains(Modifier::REVERSED);
            if cell.symbol() != " " || is_reversed {
                self.set_pen((cell.fg, cell.modifier), &mut out)?;
            }
            out.write_all(cell.symbol().as_bytes())?;
            // After a wide character the next cell is skipped, which forces a move.
            cursor = Some((x + 1, y));
        }
        self.shown = Some(frame);
        terminal.write_all(&out)?;
        terminal.flush()
    }

    fn set_pen(&mut self, pen: (Color, Modifier), out: &mut Vec<u8>) -> io::Result<()> {
        let (colour, modifier) = pen;
        if modifier != self.pen.1 || (colour == Color::Reset && self.pen.0 != colour) {
            queue!(out, SetAttribute(Attribute::Reset))?;
            for (flag, attribute) in
                [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)]
            {
                if modifier.contains(flag) {
                    queue!(out, SetAttribute(attribute))?;
                }
            }
            self.pen = (Color::Reset, modifier);
        }
        if let Color::Indexed(index) = colour
            && colour != self.pen.0
        {
            queue!(out, SetForegroundColor(style::Color::AnsiValue(index)))?;
        }
        self.pen = pen;
        Ok(())
    }
}
