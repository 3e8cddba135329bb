#![doc = include_str!("../README.md")]
//!
//! ## Where to start
//!
//! [`Rules`] make a [`Game`], a [`Match`] or a [`Scorekeeper`]. Each reports a [`Throw`], and takes
//! a [`Change`]. Then see [`odds`] and [`record`].
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod dice_rules;
mod event;
mod fast_turns;
mod game;
mod hand;
mod line_up;
mod matches;
mod moments;
pub mod odds;
mod position;
pub mod record;
mod rules;
mod scorekeeper;
mod seeded_dice;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "proptest")]
pub mod strategies;
mod tally;
mod throw;
mod tray;

pub use dice_rules::Scoring;
pub use event::{Action, Event};
pub use game::Game;
pub use line_up::{Change, ChangeError, Seat};
pub use matches::{Match, ThrowError};
pub use position::{LineUp, Position, PositionError};
pub use rules::{Goal, Rules, RulesBuilder, RulesError};
pub use scorekeeper::Scorekeeper;
pub use tally::Tally;
pub use throw::{Throw, Turn};
pub use tray::{Die, DieState};
