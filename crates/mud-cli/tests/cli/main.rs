//! The program as people run it: through pipes, and in a pseudo-terminal.

#[cfg(unix)]
mod family;
mod figures;
mod flags;
mod game;
mod history;
#[cfg(unix)]
mod home;
#[cfg(unix)]
mod identity;
#[cfg(unix)]
mod keeping;
#[cfg(unix)]
mod line_up;
mod records;
mod run;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod table;
