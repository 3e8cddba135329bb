//! What only some episodes have: opponents, pilots that are asked for advice, and a recorder.

use nibbles_core::{Board, Direction, Recorder, Worm};
use nibbles_pilot::{Greedy, Master, Perfect, Pilot, PilotKind, Rival};

use crate::Task;

/// They are made afresh for each episode, so nothing carries over from the last.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    opponents: Vec<Box<dyn ClonePilot>>,
    advisers: Vec<Adviser>,
    /// Each request for advice: the tick, the pilot and the worm.
    pub(crate) requests: Vec<(u64, PilotKind, usize)>,
    pub(crate) recorder: Option<Recorder>,
}

#[derive(Clone)]
struct Adviser {
    role: (PilotKind, usize),
    pilot: Box<dyn ClonePilot>,
    /// Its last answer, and the tick that it was for. A pilot expects to be asked once a tick, so a
    /// second request gets this answer again.
    answer: Option<(u64, Direction)>,
}

impl Extras {
    #[inline]
    pub(crate) fn new(task: &Task, seed: u64) -> Option<Box<Self>> {
        (task.is_recorded || !task.opponents.is_empty()).then(|| {
            Box::new(Self {
                opponents: task.opponents.iter().map(|&kind| new_pilot(kind)).collect(),
                recorder: task.is_recorded.then(|| Recorder::new(&task.rules, seed)),
                ..Self::default()
            })
        })
    }

    /// Replaces the move of each living opponent.
    pub(crate) fn steer<const N: usize>(
        &mut self,
        board: &Board,
        mut ways: [Direction; N],
    ) -> [Direction; N] {
        for (worm, pilot) in board.worms().skip(1).zip(&mut self.opponents) {
            if worm.is_alive() {
                ways[worm.index()] = pilot.steer(worm);
            }
        }
        ways
    }

    pub(crate) fn advice(&mut self, kind: PilotKind, worm: Worm<'_>) -> Direction {
        let (advisers, now) = (&mut self.advisers, worm.board().ticks());
        let role = (kind, worm.index());
        self.requests.push((now, kind, worm.index()));
        let place = advisers.iter().position(|it| it.role == role).unwrap_or_else(|| {
            advisers.push(Adviser { role, pilot: new_pilot(kind), answer: None });
            advisers.len() - 1
        });
        let Adviser { pilot, answer, .. } = &mut advisers[place];
        answer.take_if(|(tick, _)| *tick != now);
        answer.get_or_insert_with(|| (now, pilot.steer(worm))).1
    }
}

/// [`PilotKind::pilot`], in a box that can be cloned.
fn new_pilot(kind: PilotKind) -> Box<dyn ClonePilot> {
    match kind {
        PilotKind::Greedy => Box::new(Greedy::new()),
        PilotKind::Rival => Box::new(Rival::new()),
        PilotKind::Perfect => Box::new(Perfect::new()),
        PilotKind::Master => Box::new(Master::new()),
    }
}

trait ClonePilot: Pilot + Send + dyn_clone::DynClone {}
impl<P: Pilot + Send + Clone> ClonePilot for P {}
dyn_clone::clone_trait_object!(ClonePilot);
