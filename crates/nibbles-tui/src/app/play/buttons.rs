//! The buttons of a game in progress, the most needed first.

use nibbles_play::Phase;

use super::{Context, Play};
use crate::keys::Action;

impl Play {
    pub(super) fn buttons(&self, context: &Context) -> Vec<(Action, &'static str)> {
        if self.game.prompt.is_some() {
            return vec![(Action::Select, "Done")];
        }
        let (session, phase) = (&self.session, self.session.phase());
        let (has_ended, setup) = (phase == Phase::Ended, session.round().setup());
        let run = session.run();
        let is_same_stage =
            setup.run().zip(run.as_ref()).is_some_and(|(was, is)| was.stage == is.stage);
        let mut buttons = vec![
            match phase {
                Phase::Ended => (Action::Watch, "Watch"),
                Phase::Paused => (Action::Pause, "Resume"),
                _ => (Action::Pause, "Pause"),
            },
            match phase {
                Phase::Ended if run.is_some_and(|run| run.is_complete()) => {
                    (Action::Restart, "The end")
                }
                Phase::Ended if session.has_sequel() && !is_same_stage => {
                    (Action::Restart, "Next game")
                }
                Phase::Ended => (Action::Restart, "Again"),
                _ => (Action::Restart, "Restart"),
            },
            (Action::Quit, "Quit"),
            (Action::Help, "Help"),
            (Action::Back, "Menu"),
            (Action::Mute, context.mute_label()),
        ];
        let has_pilot = (0..setup.seats().len()).any(|worm| session.round().pilot(worm).is_some());
        let is_one_off = setup.run().is_none() && setup.date().is_none() && !session.has_sequel();
        let pilot = if session.is_handed_over() { "Steer" } else { "Pilot" };
        let offers = [
            (has_ended && is_one_off && setup.people().count() == 1, Action::Retry, "Same seed"),
            (!has_ended && session.own_worm().is_some(), Action::Pilot, pilot),
            (!has_ended && has_pilot, Action::Path, "Path"),
            (!has_ended && session.is_only_watched(), Action::Slower, "Slower"),
            (!has_ended && session.is_only_watched(), Action::Faster, "Faster"),
            (
                !has_ended && !session.is_only_watched() && self.game.ghost.is_some(),
                Action::Ghost,
                "Ghost",
            ),
        ];
        buttons.extend(
            offers.into_iter().filter(|offer| offer.0).map(|(_, action, label)| (action, label)),
        );
        buttons
    }
}
