#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod archive;
mod campaign;
mod cue;
mod daily;
mod description;
mod difficulty;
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

pub use archive::{Archive, Change, Entry, Library, Shelf, Skipped, StageResult, Store};
pub use campaign::{Campaign, CampaignError, Stage, built_in_level};
pub use cue::Cue;
pub use daily::{Daily, ParseDailyError};
pub use description::{Description, DescriptionError, HouseRule, Values};
pub use difficulty::{Difficulty, ParseDifficultyError};
pub use event::Event;
pub use ghost::Ghost;
/// A day of the calendar. As text it is `YYYY-MM-DD`.
pub use jiff::civil::Date;
pub use occasion::Run;
pub use pace::{Pace, PaceError};
pub use question::Question;
#[cfg(feature = "json")]
pub use room::{
    Incoming, Mirror, News, Outgoing, Room, RoomCommand, RoomError, RoomPhase, RoomRequest,
    RoomView, SeatView,
};
pub use round::{Round, fresh_seed};
pub use save::{Save, SaveError};
pub use seat::{ParseSeatError, Seat};
pub use session::{Command, Earnings, Phase, Refusal, Session};
pub use setup::{SeatCountError, Setup};
#[cfg(feature = "json")]
pub use state::State;
pub use text::printable;
pub use verdict::Verdict;
pub use viewer::Viewer;
