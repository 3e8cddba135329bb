//! The lines of JSON that `pipe` prints, and that a bot reads.

use std::{fmt, ops::Range, time::Duration};

use nibbles_core::{Board, Playback, Replay, Worm};
use nibbles_pilot::Outcome;
use nibbles_play::State;
use serde::Serialize;

/// A [`State`], with what its reader is told beside it. It displays as one line of JSON.
///
/// ```
/// use nibbles_bots::StateLine;
///
/// let line = StateLine::of(nibbles_core::Game::classic(7).board(), 7).to_string();
/// assert!(line.starts_with(r#"{"seed":"7","arena":{"#));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StateLine {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u128>,
    #[serde(flatten)]
    state: State,
}

impl StateLine {
    /// What `pipe` prints for a board. At tick 0 it has the seed, the arena and the rules.
    pub fn of(board: &Board, seed: u64) -> Self {
        Self::for_pipe(board, (board.ticks() == 0).then_some(seed))
    }

    /// What `pipe` prints for a recorded game, as if it began at this tick. The last line names any
    /// forfeits.
    pub fn of_replay(replay: &Replay, from: u64) -> impl Iterator<Item = Self> + use<> {
        let (seed, end) = (replay.end().seed(), replay.end().board());
        let line =
            move |board: &Board| Self::for_pipe(board, (board.ticks() == from).then_some(seed));
        let last =
            if replay.forfeits().next().is_some() { line(end).ended(replay) } else { line(end) };
        each_tick(replay, from..end.ticks(), line).chain((from <= end.ticks()).then_some(last))
    }

    /// What the bot at this worm was sent in a recorded game of a [`Contest`](crate::Contest) that
    /// gave it this `time`, as if the game began at this tick.
    pub fn sent_to(
        worm: usize,
        time: Duration,
        replay: &Replay,
        from: u64,
    ) -> impl Iterator<Item = Self> + use<> {
        let line = move |board: &Board, is_first: bool| {
            Self::for_bot(board, is_first.then_some(worm), is_first.then_some(time))
        };
        let end = replay.end().board();
        // A forfeit ends a game at a tick that the worms have been asked about.
        let is_end_asked = needs_answer(end, worm)
            && replay.forfeits().any(|other| replay.forfeited_at(other) == Some(end.ticks()));
        let running = end.ticks() + u64::from(is_end_asked);
        let (until, last) = match replay.forfeited_at(worm).filter(|&tick| tick < running) {
            Some(tick) => (tick + 1, None),
            None => (running, Some(line(end, from == running).ended(replay))),
        };
        each_tick(replay, from..until, move |board| line(board, board.ticks() == from))
            .chain(last.filter(|_| from <= end.ticks()))
    }

    fn for_pipe(board: &Board, seed: Option<u64>) -> Self {
        Self { seed: seed.map(|seed| seed.to_string()), ..Self::bare(board, seed.is_some()) }
    }

    /// A bot is told its worm in a game's first line, and its time in any. None has the seed.
    pub(crate) fn for_bot(board: &Board, you: Option<usize>, time: Option<Duration>) -> Self {
        Self { you, time_ms: time.map(|time| time.as_millis()), ..Self::bare(board, you.is_some()) }
    }

    /// The lines for a bot that last answered at this tick. The last is `over`, even after a timeout
    /// or a forfeit, so that the bot does not answer it.
    pub(crate) fn closing(replay: &Replay, answered: u64) -> impl Iterator<Item = Self> + use<> {
        let last = Self::bare(replay.end().board(), false).ended(replay);
        let unanswered = answered + 1..replay.ticks();
        each_tick(replay, unanswered, |board| Self::bare(board, false)).chain([last])
    }

    fn ended(self, replay: &Replay) -> Self {
        Self { state: self.state.ended(&Outcome::of_replay(replay)), ..self }
    }

    fn bare(board: &Board, is_first: bool) -> Self {
        let state = if is_first { State::whole(board) } else { State::of(board) };
        Self { seed: None, you: None, time_ms: None, state }
    }
}

impl fmt::Display for StateLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

pub(crate) fn needs_answer(board: &Board, worm: usize) -> bool {
    !board.is_finished() && board.worm(worm).is_some_and(Worm::is_alive)
}

/// Makes each line only when it is wanted, since a game may have millions.
fn each_tick<F: Fn(&Board) -> StateLine>(
    replay: &Replay,
    ticks: Range<u64>,
    line: F,
) -> impl Iterator<Item = StateLine> + use<F> {
    let mut playback = Playback::new(replay.clone());
    ticks.map(move |tick| {
        playback.seek(tick);
        line(playback.game().board())
    })
}
