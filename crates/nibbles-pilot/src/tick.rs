//! One tick of a game between pilots.

use nibbles_core::{Direction, Recorder, Rules, StepError, Tick};

use crate::{Outcome, Pilot};

/// Asks the pilot of each living worm for its move, then plays and records the tick. A worm with
/// no pilot carries on. So does one whose pilot has [resigned](Pilot::has_resigned), before this
/// tick or instead of answering, which is recorded as its [forfeit](Recorder::forfeit).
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
/// If the game is [decided](Outcome::decided), even by a pilot that has only now resigned.
pub fn play_tick(recorder: &mut Recorder, pilots: &mut [impl Pilot]) -> Result<Tick, StepError> {
    record_forfeits(recorder, pilots)?;
    let (board, replay) = (recorder.game().board(), recorder.replay());
    let (worms, mut ways) = (board.rules().worms(), [None; Rules::MAX_WORMS]);
    for (worm, pilot) in board.worms().zip(&mut *pilots) {
        if worm.is_alive() && replay.forfeited_at(worm.index()).is_none() {
            ways[worm.index()] = Some(pilot.steer(worm)).filter(|_| !pilot.has_resigned());
        }
    }
    record_forfeits(recorder, pilots)?;
    recorder.step_all::<Option<Direction>>(&ways[..worms])
}

/// It is an error if the game is then decided.
fn record_forfeits(recorder: &mut Recorder, pilots: &[impl Pilot]) -> Result<(), StepError> {
    for (worm, _) in pilots.iter().enumerate().filter(|(_, pilot)| pilot.has_resigned()) {
        recorder.forfeit(worm);
    }
    let has_forfeited = |worm| recorder.replay().forfeited_at(worm).is_some();
    let is_decided = Outcome::is_decided(recorder.game().board(), has_forfeited);
    if is_decided { Err(StepError::Finished) } else { Ok(()) }
}
