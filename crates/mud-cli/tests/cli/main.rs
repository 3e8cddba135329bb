//! The program as people run it: through pipes, and in a pseudo-terminal.

mod figures;
mod flags;
mod game;
#[cfg(unix)]
mod home;
#[cfg(unix)]
mod keeping;
mod records;
mod run;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod table;
