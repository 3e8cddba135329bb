//! What can be asked of a session, and where it can stand.

use nibbles_core::Input;

/// What a player asks of a [`Session`](crate::Session).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Steers a person's worm. Unless it aims nowhere, it ends a pause, and for someone who
    /// plays alone it cuts the first countdown short.
    Steer {
        /// A place in [`player_worms`](crate::Session::player_worms).
        player: usize,
        /// The key or the click.
        input: Input,
    },
    /// Gives a bot's answer, unless the game has moved on since it was asked.
    Answer {
        /// The index of the bot's worm.
        worm: usize,
        /// The ticks of the board that it was shown.
        tick: u64,
        /// What it answered.
        input: Input,
    },
    /// Makes a bot that has failed lose the game.
    Resign {
        /// The index of the bot's worm.
        worm: usize,
    },
    /// Stops the game, and keeps it.
    Pause,
    /// Ends a pause, with a moment's warning before the next move.
    Resume,
    /// Pauses, and keeps the game even if it was paused already. Give it, and act on the events,
    /// before dropping the session.
    Leave,
    /// Hands the first person's worm to a pilot, or takes it back.
    TogglePilot,
    /// Doubles the speed of a game that nobody is steering.
    Faster,
    /// Halves it.
    Slower,
    /// Keeps the game, or drops one that had hardly begun, and starts another with the same setup:
    /// on the seed that was chosen for the session, or else on a fresh one. In a match or a run, it
    /// is the way on to the next game. Giving up a stage that has begun costs a life. It is
    /// refused on the last life, and while a person is playing a game of a match.
    Restart {
        /// A fresh random number, as for [`Session::new`](crate::Session::new).
        random: u64,
    },
    /// Like [`Restart`](Self::Restart), but on the seed of this game, unless a match moves on.
    Retry {
        /// A fresh random number, which only tells the new game from others in an archive.
        random: u64,
    },
}

/// Where a [`Session`](crate::Session) stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The game has not begun, and this number is on show. It counts from 3, or from 5 in a campaign.
    Countdown(u8),
    /// The game is about to move again.
    Ready,
    /// The game is moving.
    Running,
    /// Nothing happens until a command comes.
    Paused,
    /// The game has ended.
    Ended,
}

/// Why a [`Command`] did nothing. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has no person with this number.
    #[error("There is no player {0}.")]
    NoSuchPlayer(usize),
    /// The game has no worm with this index, or it is not a bot's.
    #[error("Worm {0} is not a bot's.")]
    NotABot(usize),
    /// The player's worm has been handed over.
    #[error("The pilot is steering.")]
    PilotIsSteering,
    /// The first person's worm has crashed, or there is no person.
    #[error("You have no worm to hand over.")]
    NoWorm,
    /// A person is steering, so the speed cannot change.
    #[error("The speed can change only while pilots do all the steering.")]
    PersonIsSteering,
    /// Giving up a stage would end the run.
    #[error("This is your last life: play it out.")]
    LastLife,
    /// Giving up a game of a match would let a person dodge its loss.
    #[error("This game counts toward the match: play it out.")]
    MidMatch,
}
