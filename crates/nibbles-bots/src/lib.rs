#![doc = include_str!("../README.md")]

mod bot;
mod contest;
mod error;
mod histogram;
mod pipe;
mod state_line;

pub use bot::{Bot, Cause, Thinker, end_all};
pub use contest::{Contest, Entrant, Forfeit, Notice, Report, Summary};
pub use error::Error;
pub use histogram::Histogram;
pub use pipe::Pipe;
pub use state_line::StateLine;
