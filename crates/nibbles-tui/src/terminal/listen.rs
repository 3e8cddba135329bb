//! Everything that can wake the game arrives on one channel.

use std::{
    sync::mpsc::{SyncSender, TrySendError},
    thread,
    time::Duration,
};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::{output, system};
use crate::{app::Gesture, bot::Answer, keyboard::latin, storage::Report};

/// How often a program in the background looks to see whether it is back. `fg` need not say so.
pub const BACKGROUND_CHECK: Duration = Duration::from_millis(100);

/// The modifiers with which a key still means itself. Windows reports AltGr as Ctrl and Alt.
const TYPING: &[KeyModifiers] = &[
    KeyModifiers::NONE,
    #[cfg(windows)]
    KeyModifiers::CONTROL.union(KeyModifiers::ALT),
];

#[cfg_attr(not(unix), expect(dead_code, reason = "only signals suspend and continue"))]
pub enum Message {
    Gesture(Gesture),
    /// The mouse button has come up.
    Release,
    Answer(Answer),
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
pub fn to_input(sender: SyncSender<Message>) {
    thread::spawn(move || {
        system::fail_reads_in_background();
        loop {
            match event::read().map(message) {
                Ok(Some(message)) => pass_on(message, &sender),
                Ok(None) => {}
                Err(_) if system::is_in_foreground() => break,
                Err(_) => thread::sleep(BACKGROUND_CHECK),
            }
        }
        let _ = sender.send(Message::Stop(None));
    });
}

/// Waits for room, unless the terminal has stopped reading: it may be waiting for us to read first.
fn pass_on(mut message: Message, sender: &SyncSender<Message>) {
    if matches!(message, Message::Stop(_)) {
        output::lose_patience();
        return drop(sender.send(message));
    }
    while let Err(TrySendError::Full(refused)) = sender.try_send(message)
        && !output::is_stuck()
    {
        message = refused;
        thread::sleep(Duration::from_millis(1));
    }
}

fn message(event: Event) -> Option<Message> {
    let gesture = match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            return match latin(key.code) {
                KeyCode::Char('c') => Some(Message::Stop(None)),
                KeyCode::Char('z') => Some(Message::ControlZ),
                KeyCode::Char('l') => Some(Message::Repaint),
                _ => None,
            };
        }
        // Such as Alt+Tab, which was meant for the desktop.
        Event::Key(key) if !TYPING.contains(&(key.modifiers - KeyModifiers::SHIFT)) => return None,
        Event::Key(key) => Gesture::Key(key.code),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Gesture::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::Up(_) => return Some(Message::Release),
            MouseEventKind::ScrollUp => Gesture::Scroll(-1),
            MouseEventKind::ScrollDown => Gesture::Scroll(1),
            _ => return None,
        },
        Event::FocusLost => Gesture::LookAway,
        Event::Resize(..) => return Some(Message::Repaint),
        Event::FocusGained | Event::Paste(_) => return None,
    };
    Some(Message::Gesture(gesture))
}
