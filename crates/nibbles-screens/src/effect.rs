//! What comes out of the screens, besides frames.

use nibbles_play::{Change, Cue, Entry, Question, Save};

use crate::{Destination, Memory};

/// Something for your program to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Play this sound.
    Sound(Cue),
    /// Ring the terminal's bell.
    Bell,
    /// Submit this to an [`Archive`](nibbles_play::Archive).
    Store(Change),
    /// Read the archive after the changes so far, and answer with
    /// [`Input::Library`](crate::Input::Library).
    ReadLibrary,
    /// Keep this text, to [recall](crate::App::recall) next time.
    Remember(Memory, String),
    /// Read the campaign that this run is [from](nibbles_play::Run::source), and open
    /// [`Opening::Resume`](crate::Opening::Resume) with both.
    FindCampaign(Box<Entry>),
    /// Write this game and its [`gif`](crate::gif) to files, and say where in an
    /// [`Input::Notice`](crate::Input::Notice).
    Export(Box<Save>),
    /// Show this to a bot, and pass on any [answer](crate::Input::Answer).
    Ask(Box<Question>),
    /// Connect to a room, and pass on what happens as [`Input::Room`](crate::Input::Room).
    Connect(Destination),
    /// Send this message to the room.
    Send(String),
    /// Keep this secret, and report it as [`Incoming::Token`](nibbles_play::Incoming::Token) the next
    /// time that this player connects to this room.
    KeepToken(String),
    /// Fetch the replay of the room's game with this number.
    FetchReplay(u64),
    /// Close the connection, and any server that was started for it.
    Disconnect,
    /// The player has left, and nothing more will be drawn.
    #[non_exhaustive]
    Exit {
        /// A line about the last game that was played or watched.
        farewell: Option<String>,
        /// Whether that game, or its match or run, can be carried on once it is stored.
        can_resume: bool,
        /// A sentence for each game that a bot lost by failing.
        bot_faults: Vec<String>,
    },
}
