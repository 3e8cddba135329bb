//! A month, with the days on which the daily game was played.

use nibbles_play::Date;
use ratatui::layout::Rect;

use crate::{draw::Canvas, keys::Action};

/// A heading, the weekdays, and up to six weeks.
pub const HEIGHT: u16 = 8;

/// Draws the month of `shown` from the row `top` down. A click on a day picks its place in `played`.
pub fn draw(canvas: &mut Canvas<'_>, top: Rect, shown: Date, played: &[Date], streak: usize) {
    let theme = canvas.theme;
    let rest = canvas.write(top, &shown.strftime("   %B %Y").to_string(), theme.worms[0].bold());
    canvas.write(rest, &format!("   streak: {streak}"), theme.quiet);
    canvas.write(Rect { y: top.y + 1, ..top }, "   Mo  Tu  We  Th  Fr  Sa  Su", theme.quiet);
    let mut y = top.y + 2;
    for day in (1..=31).map_while(|number| shown.with().day(number).build().ok()) {
        let (number, weekday) = (day.day(), day.weekday().to_monday_zero_offset() as u16);
        y += u16::from(weekday == 0 && number > 1);
        let cell = Rect::new(top.x + 2 + 4 * weekday, y, 4, 1);
        if let Some(place) = played.iter().position(|&it| it == day) {
            canvas.write(cell, &format!("[{number:>2}]"), theme.worms[0].bold());
            canvas.targets.add(cell, Action::Row(place));
        } else {
            canvas.write(cell, &format!(" {number:>2}"), theme.quiet);
        }
    }
}
