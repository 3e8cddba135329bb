//! The lines of JSON that a bot reads. None has the seed.

use alloc::{format, string::String};
use core::{iter, mem, time::Duration};

use nibbles_core::{Board, Playback, Replay, Worm};
use nibbles_pilot::{Ending, Outcome};
use serde_json::json;

use crate::State;

pub fn needs_answer(board: &Board, worm: usize) -> bool {
    !board.is_finished() && board.worm(worm).is_some_and(Worm::is_alive)
}

/// The first line of a game gives the bot's worm. Any line may give its time for an answer.
pub fn state_line(board: &Board, you: Option<usize>, time: Option<Duration>) -> String {
    let state = format!("{}\n", if you.is_some() { State::whole(board) } else { State::of(board) });
    let you = you.map_or(String::new(), |you| format!(r#""you":{you},"#));
    let time = time.map_or(String::new(), |time| format!(r#""time_ms":{},"#, time.as_millis()));
    format!("{{{you}{time}{}", &state[1..])
}

/// The states after this tick, up to the end of the game. None needs an answer from this worm.
pub fn closing_lines(
    replay: Replay,
    outcome: Outcome,
    tick: u64,
    worm: usize,
) -> impl Iterator<Item = String> {
    let mut playback = Playback::new(replay);
    playback.seek(tick);
    // A forfeit can end the game at a tick that this worm has answered.
    let mut is_over_at_once = tick == outcome.ticks();
    iter::from_fn(move || {
        if !mem::take(&mut is_over_at_once) {
            playback.step()?;
        }
        let board = playback.game().board();
        if board.ticks() == outcome.ticks() {
            return Some(last_line(board, &outcome));
        }
        (!needs_answer(board, worm)).then(|| state_line(board, None, None))
    })
}

/// A game that timed out or was forfeited is `over` too, so that no bot answers this line.
fn last_line(board: &Board, outcome: &Outcome) -> String {
    if board.is_finished() && outcome.forfeits().is_empty() {
        return state_line(board, None, None);
    }
    let mut state = json!(State::of(board));
    if !board.is_finished() {
        state["status"] = json!("over");
    }
    if board.rules().worms() > 1 {
        state["winners"] = json!(outcome.winners());
    }
    if outcome.ending() == Ending::TimedOut {
        state["timed_out"] = json!(true);
    }
    if !outcome.forfeits().is_empty() {
        state["forfeited"] = json!(outcome.forfeits());
    }
    format!("{state}\n")
}
