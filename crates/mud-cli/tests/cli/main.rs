//! The program as people run it: through pipes, and in a pseudo-terminal.

mod figures;
mod flags;
mod game;
mod records;
mod run;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;
