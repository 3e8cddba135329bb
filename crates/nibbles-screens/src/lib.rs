#![doc = include_str!("../README.md")]

mod app;
mod choices;
mod draw;
mod effect;
mod input;
mod keys;
mod opening;
mod random;
mod screens;
mod settings;
pub mod synth;

pub use app::App;
pub use choices::Memory;
pub use draw::gif;
pub use effect::Effect;
pub use input::{Input, Key};
pub use nibbles_play::Question;
pub use opening::{Destination, Opening, Role};
pub use settings::{Look, Palette, Settings, Sound, TextError};
