//! Turning what is to be shown into cells. Nothing here changes a game.

mod canvas;
pub mod celebration;
mod colours;
mod layout;
mod plot;
mod scene;
mod theme;

pub use canvas::{Canvas, Targets};
pub use colours::Palette;
pub use layout::{fits, needed_size};
pub use plot::{Mark, Moment, Plot};
pub use scene::{Scene, WormRow};
pub use theme::{Look, Theme};
