#![doc = include_str!("../README.md")]
//!
//! ## Where to start
//!
//! [`Rules`] and a seed make a [`Game`], which takes an [`Input`] and returns a [`Tick`]. Its
//! [`Board`] has each [`Worm`]. Then see [`Level`], [`Position`] and [`Replay`].
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod arena;
mod board;
mod direction;
mod food_source;
mod game;
mod input;
mod level;
mod limits;
mod overrides;
mod point;
mod position;
mod queue;
mod replay;
mod rules_error;
#[cfg(feature = "serde")]
mod serde_forms;
#[cfg(feature = "proptest")]
pub mod strategies;
pub mod text;
mod tick;
mod twists;

pub use arena::{Arena, ArenaError};
pub use board::{Board, Bonus, BufferError, Cell, FoodError, Reversal, Rules, Sight, Worm};
pub use direction::{Direction, Directions, ParseDirectionError};
pub use game::Game;
pub use input::{Aim, Click, Input, ParseInputError};
pub use level::{Level, LevelError};
pub use overrides::Overrides;
pub use point::{ParsePointError, Point};
pub use position::{Pose, Position, PositionError, Wreck};
pub use queue::TurnQueue;
pub use replay::{Playback, Recorder, Replay, ReplayError};
pub use rules_error::RulesError;
pub use tick::{BonusEvent, Crash, Event, Obstacle, Status, StepError, Tick};
