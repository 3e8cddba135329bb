#![doc = include_str!("../README.md")]
//!
//! ## Where to start
//!
//! A [`Trial`] plays a [`Pilot`] to an [`Outcome`], and [`Stats`] adds those up. A [`Tournament`]
//! gives [`Standings`].
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod bonus;
mod flood;
mod greedy;
mod hunger;
mod kind;
mod map;
mod master;
mod outcome;
mod perfect;
mod pilot;
mod rival;
mod stats;
mod tick;
mod tournament;
mod trial;

pub use greedy::Greedy;
pub use kind::{ParsePilotError, PilotKind};
pub use master::Master;
pub use outcome::{Ending, Outcome};
pub use perfect::Perfect;
pub use pilot::{Caveat, Pilot, from_fn};
pub use rival::Rival;
pub use stats::Stats;
pub use tick::play_tick;
pub use tournament::{Pairing, Rating, Standings, Tournament, TournamentError};
pub use trial::Trial;
