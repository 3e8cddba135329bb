//! Everything that can wake the game arrives on one channel.

use std::{sync::mpsc::Sender, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::{app::Input, storage::Report};

#[cfg_attr(not(unix), expect(dead_code, reason = "only signals suspend and continue"))]
pub enum Message {
    Input(Input),
    Stored(Report),
    /// The terminal has a new size, or was asked to be drawn afresh.
    Repaint,
    ControlZ,
    Suspend,
    Continue,
    /// End the program, because of this signal or else of Ctrl-C.
    Stop(Option<i32>),
}

/// Reads on a thread of its own, because a read can block on half an escape sequence.
pub fn to_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if message(event).is_some_and(|message| sender.send(message).is_err()) {
                return;
            }
        }
        let _ = sender.send(Message::Stop(None));
    });
}

fn message(event: Event) -> Option<Message> {
    let input = match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        // AltGr is reported as both, and types plain characters.
        Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            return match key.code {
                KeyCode::Char('c') => Some(Message::Stop(None)),
                KeyCode::Char('z') => Some(Message::ControlZ),
                KeyCode::Char('l') => Some(Message::Repaint),
                _ => None,
            };
        }
        Event::Key(key) => Input::Key(key.code),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Input::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollUp => Input::Scroll(-1),
            MouseEventKind::ScrollDown => Input::Scroll(1),
            _ => return None,
        },
        Event::FocusLost => Input::LookAway,
        Event::Resize(..) => return Some(Message::Repaint),
        Event::FocusGained | Event::Paste(_) => return None,
    };
    Some(Message::Input(input))
}
