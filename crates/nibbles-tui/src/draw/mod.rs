//! Turning what is to be shown into cells. Nothing here changes a game.

mod canvas;
mod layout;
mod plot;
mod scene;
mod theme;

pub use canvas::{Canvas, Targets};
pub use layout::{fits, needed_size};
pub use plot::{Mark, Plot};
pub use scene::{Scene, WormRow};
pub use theme::{Palette, Theme};
