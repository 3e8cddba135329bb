#![doc = include_str!("../README.md")]

mod client;
mod link;
mod server;

pub use client::{Connection, Ticket, create_room};
pub use link::{Link, Site};
pub use server::{Options, Server};

/// Why something could not be done. It displays the cause, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
