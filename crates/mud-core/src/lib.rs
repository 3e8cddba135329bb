#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod cup;
mod game;
mod hand;
pub mod odds;
mod position;
pub mod record;
mod rules;
mod scorekeeper;
mod sprint;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod throw;
mod tray;

pub use game::{Game, Turn};
pub use position::{Position, PositionError};
pub use rules::{Goal, Rules, RulesBuilder, RulesError, Scoring};
pub use scorekeeper::Scorekeeper;
pub use state::{Match, ThrowError};
pub use throw::{Die, DieState, Throw};
