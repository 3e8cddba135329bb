#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod arena;
mod board;
mod direction;
mod food;
mod game;
mod input;
mod level;
mod limits;
mod point;
mod position;
mod queue;
mod replay;
#[cfg(feature = "serde")]
mod serde_forms;
#[doc(hidden)]
pub mod text;
mod tick;

pub use arena::{Arena, ArenaError};
pub use board::{Board, BufferError, Cell, FoodError, Reversal, Rules, RulesError, Sight, Worm};
pub use direction::{Direction, Directions};
pub use game::Game;
pub use input::{Aim, Click, Input, ParseInputError};
pub use level::{Level, LevelError};
pub use point::Point;
pub use position::{Pose, Position, PositionError};
pub use queue::TurnQueue;
pub use replay::{Playback, Recorder, Replay, ReplayError};
pub use tick::{Crash, Event, Obstacle, Status, StepError, Tick};
