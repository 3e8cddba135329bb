//! What every screen does.

use std::time::Duration;

use crossterm::event::KeyCode;
use nibbles_core::Click;
use ratatui::layout::Size;

use super::context::Context;
use crate::{bot::Answer, draw::Canvas, keys::Action};

pub trait Screen {
    fn needed_size(&self, context: &Context) -> Size;
    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context);
    /// Acts on an action, and gives the screen to open over this one, if there is one.
    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>>;

    /// Takes a key as text, before it can become an action, and says whether it did.
    fn takes_key(&mut self, _: KeyCode, _: &mut Context) -> bool {
        false
    }
    /// Whether the key for this action may have been hit by mistake.
    fn may_be_a_slip(&self, _: Action) -> bool {
        false
    }
    fn click_in_plot(&mut self, _: Click, _: &mut Context) {}
    /// Whether the wheel stands for the up and down keys.
    fn scrolls(&self) -> bool {
        false
    }
    /// Whether a click on a button would be meant, rather than left over from play.
    fn takes_clicks(&self, _: &Context) -> bool {
        true
    }
    /// When `advance` next has something to do. It is `None` when nothing moves.
    fn deadline(&self) -> Option<Duration> {
        None
    }
    fn library_has_changed(&mut self, _: &mut Context) {}
    fn answered(&mut self, _: Answer, _: &mut Context) {}
    /// Whether the screen that opened it is closed, rather than gone back to.
    fn replaces_its_opener(&self) -> bool {
        false
    }
    fn advance(&mut self, _: &mut Context) {}
    fn pause(&mut self, _: &mut Context) {}
    fn close(&mut self, _: &mut Context) {}
}
