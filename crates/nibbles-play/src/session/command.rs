//! What can be asked of a session, and where it can stand.

use nibbles_core::Input;

/// What a player asks of a [`Session`](crate::Session).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Steers the worm of the [player](crate::Session::player_worms) with this number, or player
    /// 0's if there is no such player. Unless it aims nowhere, it cuts a countdown short and ends a
    /// pause.
    Steer(usize, Input),
    /// Gives [the answer](crate::Round::answer) of the bot that has this worm.
    Answer(usize, Input),
    /// Makes the bot that has this worm [lose the game](crate::Round::resign).
    Resign(usize),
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
    /// Keeps the game, or drops one that had hardly begun, and starts another with the same setup.
    /// It takes a new random number, as [`Session::new`](crate::Session::new) does.
    /// In a match or a run, it is the way on to the next game. Giving up a stage that has begun
    /// costs a life.
    Restart(u64),
    /// Like [`Restart`](Self::Restart), but on the seed of this game. The number is a fresh random
    /// one, not a seed. If a match moves on to its next game, that game has its own seed.
    Retry(u64),
}

/// Where a [`Session`](crate::Session) stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
}
