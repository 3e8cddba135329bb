//! The buttons of a game in progress, the most needed first.

use nibbles_play::Phase;

use super::Play;
use crate::keys::Action;

impl Play {
    pub(super) fn buttons(&self) -> Vec<(Action, &'static str)> {
        if self.game.prompt.is_some() {
            return vec![(Action::Select, "Done")];
        }
        let (session, setup) = (&self.session, self.session.round().setup());
        let mut buttons = vec![
            (Action::Pause, if session.phase() == Phase::Paused { "Resume" } else { "Pause" }),
            (Action::Restart, "Restart"),
            (Action::Quit, "Quit"),
            (Action::Help, "Help"),
            (Action::Back, "Menu"),
            (Action::Mute, self.mute_label),
        ];
        let names = (self.people() > 1).then_some((Action::Name, "Names"));
        if let Some(ending) = &self.game.ending {
            let has_sequel = session.has_sequel();
            buttons[0] = (Action::Watch, "Watch");
            buttons[1].1 = match &ending.run {
                Some(run) if run.is_over() && !self.game.was_summed_up => "The end",
                Some(_) if ending.stars.is_none() => "Again",
                _ if has_sequel => "Next game",
                _ => "Again",
            };
            buttons.insert(2, (Action::Share, "Share"));
            let is_one_off = setup.run().is_none() && setup.date().is_none() && !has_sequel;
            buttons
                .extend((is_one_off && self.people() == 1).then_some((Action::Retry, "Same seed")));
            buttons.extend(
                names.or((self.people() == 1 && is_one_off).then_some((Action::Name, "Name"))),
            );
            return buttons;
        }
        if session.own_worm().is_some() {
            buttons.push((Action::Pilot, if session.is_handed_over() { "Steer" } else { "Pilot" }));
        }
        if (0..setup.seats().len()).any(|worm| session.round().pilot(worm).is_some()) {
            buttons.push((Action::Path, "Path"));
        }
        if session.is_only_watched() {
            buttons.extend([(Action::Slower, "Slower"), (Action::Faster, "Faster")]);
        } else if self.game.ghost.is_some() {
            buttons.push((Action::Ghost, "Ghost"));
        }
        buttons.extend(names);
        buttons
    }
}
