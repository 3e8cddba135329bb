//! A room between games: its link, and who has come.

use std::time::Duration;

use nibbles_play::{SeatView, text::clock_time};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use ratatui::{
    layout::{Constraint::Length, Rect},
    style::{Color, Style},
    text::Text,
    widgets::Widget,
};

use super::{Connection, Online};
use crate::{draw::Canvas, keys::Action, screens::page::Page};

/// Two modules to a character, with the margin that a camera needs.
pub fn qr_code(link: &str) -> String {
    let code = QrCode::with_error_correction_level(link, EcLevel::L);
    code.map(|code| code.render::<Dense1x2>().build()).unwrap_or_default()
}

/// In black on white, if it fits.
fn draw_qr_code(canvas: &mut Canvas<'_>, room: Rect, code: &str) {
    let text = Text::raw(code).style(Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231)));
    let (width, height) = (text.width() as u16, text.height() as u16);
    if !canvas.theme.is_ascii && width <= room.width && height <= room.height {
        text.render(room.centered(Length(width), Length(height)), &mut canvas.buffer);
    }
}

fn status(seat: &SeatView) -> String {
    let (state, time) = match *seat {
        SeatView { name: None, .. } => ("", None),
        SeatView { pilot: Some(_), .. } => ("pilot", None),
        SeatView { away: true, held, .. } => {
            ("away", held.filter(|&it| it > 0).map(|it| clock_time(Duration::from_secs(it.into()))))
        }
        SeatView { ready, ping, .. } => {
            (if ready { "ready" } else { "here" }, ping.map(|it| format!("{it} ms")))
        }
    };
    format!("{state:<6}{:>6}", time.unwrap_or_default())
}

impl Online {
    pub(super) fn draw_lobby(&self, canvas: &mut Canvas<'_>) {
        let (page, theme, view) = (Page::new(canvas), canvas.theme, self.mirror.view());
        let paragraph = |top: u16, height: u16| Rect { height, ..page.row(top) };
        canvas.write(page.row(0), "Play with friends", theme.worms[0].bold());
        let (link, code) = match (&self.connection, &self.link) {
            (Connection::Failed(reason), _) => {
                canvas.write_wrapped(paragraph(2, 12), std::slice::from_ref(reason), theme.warning);
                return page.draw_footer(
                    canvas,
                    &[(Action::Back, "Back"), (Action::Quit, "Quit")],
                    "",
                );
            }
            (_, Some(link)) => link,
            (_, None) => {
                canvas.write(page.row(2), "Connecting...", Style::new());
                return page.draw_footer(canvas, &[(Action::Back, "Back")], "");
            }
        };
        canvas.write(page.row(1), &view.title, theme.quiet);
        let is_local = ["//127.", "//localhost:", "//[::1]"].iter().any(|host| link.contains(host));
        let invitation = match is_local {
            true => {
                "The link below works on this computer only, in a browser or with `nibbles-tui join`."
            }
            false => "Friends open the link below in a browser, or give it to `nibbles-tui join`.",
        };
        canvas.write_wrapped(paragraph(2, 3), &[invitation.into()], Style::new());
        draw_qr_code(canvas, page.preview_area(), code);

        for (worm, seat) in view.seats.iter().enumerate() {
            let mark =
                if self.picked_seat() == Some(worm) { theme.glyphs.pointers[1] } else { ' ' };
            let row = page.row(6 + worm as u16);
            let style = if seat.name.is_some() { theme.worms[worm].bold() } else { theme.quiet };
            let name = format!("{mark} {}", seat.name.as_deref().unwrap_or("a free seat"));
            canvas.write(Rect { width: 18, ..row }, &name, style);
            canvas.targets.add(row, Action::Row(worm));
            let wins = if view.games > 0 { format!(" won {}", seat.wins) } else { String::new() };
            canvas.write(
                Rect { x: row.x + 19, width: 18, ..row },
                &(status(seat) + &wins),
                Style::new(),
            );
        }
        canvas.write_wrapped(paragraph(11, 7), &self.advice(canvas.keys), Style::new());
        page.draw_footer(canvas, &self.buttons(), "");
        // The link has the whole width, so that it can be copied in one piece. A notice goes above it.
        let last = canvas.notice_row;
        let height = link.len().div_ceil(last.width.max(1).into()).min(3) as u16;
        let area = Rect { y: last.bottom().saturating_sub(height), height, ..last };
        canvas.write_wrapped(area, std::slice::from_ref(link), Style::new().bold());
        canvas.notice_row.y = area.y.saturating_sub(1);
    }
}
