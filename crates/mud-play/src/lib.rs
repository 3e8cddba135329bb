#![doc = include_str!("../README.md")]
//!
//! ## Where to start
//!
//! A [`Table`] starts a [`Session`], which reports each [`Step`] and fills a [`Sheet`]. A
//! [`Command`] is what people type, and a [`History`] adds games up. The module [`words`] says it all
//! in English.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod command;
mod correction;
mod error;
#[cfg(feature = "std")]
mod files;
mod history;
mod identity;
mod log;
mod names;
mod options;
mod pace;
mod ranking;
mod rematch;
mod script;
mod session;
mod sheet;
mod step;
mod table;
mod text;
pub mod words;

pub use command::{Command, CommandError};
pub use correction::Correction;
pub use error::{FileError, PlayError};
#[cfg(feature = "std")]
pub use files::{FileLines, Folder, RecordFile};
pub use history::{Estimate, Figures, History, NewBest, Part, PastGame, Results, Sample};
pub use identity::Identity;
pub use names::find_player;
pub use options::Options;
pub use pace::Pace;
pub use ranking::{Rank, ranking};
pub use script::Script;
pub use session::{Session, Thrower};
pub use sheet::Sheet;
pub use step::Step;
pub use table::Table;
