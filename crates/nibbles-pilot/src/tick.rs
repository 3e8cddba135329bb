//! The one way in which seated pilots play a tick.

use nibbles_core::{Direction, Recorder, Rules, StepError, Tick};

use crate::Pilot;

/// Asks the pilot of each living worm for its move, then plays and records the tick. A worm with
/// no pilot carries on.
///
/// ```
/// use nibbles_core::{Recorder, Rules};
/// use nibbles_pilot::{Greedy, play_tick};
///
/// let (mut recorder, mut pilots) = (Recorder::new(&Rules::classic(), 7), [Greedy::new()]);
/// while play_tick(&mut recorder, &mut pilots).is_ok() {}
/// assert!(recorder.replay().end().score() > 10);
/// ```
///
/// # Errors
///
/// If the game has ended.
pub fn play_tick(recorder: &mut Recorder, pilots: &mut [impl Pilot]) -> Result<Tick, StepError> {
    let board = recorder.game().board();
    if board.is_finished() {
        return Err(StepError::Finished);
    }
    let mut ways: [Option<Direction>; Rules::MAX_WORMS] = Default::default();
    for (worm, pilot) in board.worms().zip(pilots).filter(|(worm, _)| worm.is_alive()) {
        ways[worm.index()] = Some(pilot.steer(worm));
    }
    recorder.step_all(&ways[..board.rules().worms()])
}
