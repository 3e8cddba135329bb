#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod archive;
mod cue;
mod event;
mod metronome;
mod pace;
mod round;
mod save;
mod seat;
mod session;
mod setup;
mod text;
mod viewer;

pub use archive::{Archive, Change, Entry, Library, Shelf, Skipped, Store};
pub use cue::Cue;
pub use event::Event;
pub use pace::{Pace, PaceError};
pub use round::{Round, fresh_seed};
pub use save::{Save, SaveError};
pub use seat::{ParseSeatError, Seat};
pub use session::{Command, Phase, Refusal, Session};
pub use setup::{SeatCountError, Setup};
pub use text::printable;
pub use viewer::Viewer;
