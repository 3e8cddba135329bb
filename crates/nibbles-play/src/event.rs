//! What comes out of a game in real time.

use nibbles_core::Tick;

use crate::{Change, Cue};

/// Something that a [`Session`](crate::Session) or a [`Viewer`](crate::Viewer) reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A tick was played.
    Ticked(Tick),
    /// The bot of this worm had not answered when the tick came, so the worm went straight on.
    Late(usize),
    /// A sound is due. Few come when ticks are too quick to hear apart.
    Cue(Cue),
    /// Hand this to an [`Archive`](crate::Archive).
    Store(Change),
    /// The replay has reached its largest size. The game goes on, but what is kept does not.
    RecordingStopped,
}
