//! The counterparts of `unix.rs` where there are no signals and no job control.

use std::{
    io::{self, Write},
    sync::mpsc::SyncSender,
    thread,
};

use crossterm::{
    event::{DisableMouseCapture, EnableMouseCapture},
    queue,
};
use tokio::signal::windows::{ctrl_break, ctrl_close};

use super::listen::Message;

pub fn report_clicks(out: &mut impl Write, on: bool) -> io::Result<()> {
    if on { queue!(out, EnableMouseCapture) } else { queue!(out, DisableMouseCapture) }
}

/// Mouse events are not text here, so the shell never sees them.
pub fn discard_input() {}

/// The audio library prints nothing here, so there is nothing to hold.
pub struct HeldErrors;

impl HeldErrors {
    pub fn new() -> Self {
        Self
    }
}

pub fn listen(sender: &SyncSender<Message>) -> io::Result<()> {
    let sender = sender.clone();
    watch_the_window(move || drop(sender.send(Message::Stop(None))))
}

/// Calls `closing` when the window is closed, or on Ctrl-Break. Tokio's handler holds Windows off
/// for the few seconds that it allows, where others return and so end the program at once.
fn watch_the_window(closing: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let (mut close, mut interrupt) = (ctrl_close()?, ctrl_break()?);
    thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! { _ = close.recv() => {}, _ = interrupt.recv() => {} }
        });
        closing();
    });
    Ok(())
}

pub fn is_in_foreground() -> bool {
    true
}

pub fn fail_reads_in_background() {}

pub fn has_job_control() -> bool {
    false
}

pub fn request_suspend() -> io::Result<()> {
    Ok(())
}

pub fn suspend() {}

pub fn die_of(_: i32) {}

pub fn on_stop(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
