#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod command;
mod correction;
mod error;
#[cfg(feature = "std")]
mod files;
mod history;
mod log;
mod options;
mod pace;
mod script;
mod session;
mod sheet;
mod step;
mod text;

pub use command::{Command, CommandError, find_player};
pub use correction::Correction;
pub use error::{FileError, PlayError};
#[cfg(feature = "std")]
pub use files::FileLines;
pub use history::{History, Results};
pub use options::Options;
pub use pace::Pace;
pub use script::Script;
pub use session::{Session, Thrower};
pub use sheet::Sheet;
pub use step::Step;
