#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod archive;
mod campaign;
mod cue;
mod daily;
mod description;
mod difficulty;
mod error;
mod event;
mod ghost;
mod metronome;
mod occasion;
mod pace;
mod question;
#[cfg(feature = "json")]
mod room;
mod round;
mod save;
mod seat;
mod session;
mod setup;
#[cfg(feature = "json")]
mod state;
pub mod text;
mod verdict;
mod viewer;

#[cfg(feature = "std")]
pub use archive::Folder;
pub use archive::{Archive, Change, Entry, Library, Shelf, Skipped, StageResult, Store};
#[cfg(feature = "std")]
pub use campaign::files::find_level;
pub use campaign::{Campaign, Stage, built_in_level};
pub use cue::Cue;
pub use daily::Daily;
pub use description::{Description, HouseRule, Values};
pub use difficulty::Difficulty;
pub use error::Error;
pub use event::Event;
pub use ghost::Ghost;
/// A day of the calendar. As text it is `YYYY-MM-DD`.
pub use jiff::civil::Date;
pub use occasion::Run;
pub use pace::Pace;
pub use question::Question;
#[cfg(feature = "json")]
pub use room::{
    Incoming, Mirror, News, Outgoing, PlayerView, Room, RoomCommand, RoomPhase, RoomRequest,
    RoomView, SeatView, Standing,
};
pub use round::{Round, fresh_seed};
pub use save::{Save, SaveError};
pub use seat::Seat;
pub use session::{Command, Phase, Refusal, Session};
pub use setup::Setup;
#[cfg(feature = "json")]
pub use state::State;
pub use text::printable;
pub use verdict::Verdict;
pub use viewer::Viewer;
