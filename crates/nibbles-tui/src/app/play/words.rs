//! The banner and the message of a game in progress.

use nibbles_play::{Phase, Run};

use super::{Context, Play, story};
use crate::{keys::Action, text::counted_lives};

impl Play {
    pub(super) fn words(&self, context: &Context) -> (Option<String>, Vec<String>) {
        match self.session.phase() {
            Phase::Countdown(count) => {
                let mut lines = self.instructions(context);
                if let Some(intro) = self.intro() {
                    lines = [intro]
                        .into_iter()
                        .chain(lines.pop().filter(|_| self.is_first_stage()))
                        .collect();
                }
                (Some(format!("Starting in {count}")), lines)
            }
            Phase::Ready => (Some("Get ready".into()), self.intro().into_iter().collect()),
            Phase::Paused => {
                let key = context.preferences.keys.label(Action::Pause);
                let mut lines = vec![format!("Click the plot or press {key}.")];
                lines.extend(self.intro());
                if self.session.player_worms().len() > 1 {
                    lines.extend(self.instructions(context));
                }
                (Some("Paused".into()), lines)
            }
            Phase::Ended => self.ending(context),
            _ => (None, self.commentary(context)),
        }
    }

    fn intro(&self) -> Option<String> {
        let stage = self.session.round().setup().run()?.stage;
        Some(self.campaign.as_ref()?.stages().get(stage - 1)?.intro().into())
    }

    fn is_first_stage(&self) -> bool {
        self.session.round().setup().run().is_some_and(|run| run.stage == 1)
    }

    fn instructions(&self, context: &Context) -> Vec<String> {
        let (setup, worms) = (self.session.round().setup(), self.session.player_worms());
        let keys = |player| context.preferences.keys.steering_label(player);
        if let [_] = worms[..] {
            return vec![
                "Click where to go.".into(),
                format!("Or use {}, {}, {}.", keys(0), keys(1), keys(2)),
            ];
        }
        let mut players: Vec<_> = worms.into_iter().zip(0..).collect();
        players.sort();
        let mouse = |player| if player == 0 { " or mouse" } else { "" };
        let line = |(worm, player)| {
            format!("{}: {}{}", setup.worm_name(worm), keys(player), mouse(player))
        };
        players.into_iter().map(line).collect()
    }

    fn commentary(&self, context: &Context) -> Vec<String> {
        let round = self.session.round();
        let mut lines = story::crashes(round.board().worms(), round.setup());
        lines.extend(self.game.is_best.then(|| "Past the best score!".into()));
        let caveats =
            (0..round.setup().seats().len()).filter_map(|worm| round.pilot(worm)?.caveat());
        lines.extend(caveats.take(1).map(|caveat| format!("perfect has {caveat}.")));
        // Beside the solid look, a count would double the bytes of a tick.
        let warning = |steps| {
            context.theme.solid.map_or(format!("Wall in {steps}!"), |_| "Wall ahead!".into())
        };
        lines.extend(self.session.in_danger().map(|(_, steps)| steps).min().map(warning));
        let stand_in = round.setup().stand_in();
        lines.extend(self.session.is_handed_over().then(|| format!("{stand_in} has your worm.")));
        lines
    }

    fn ending(&self, context: &Context) -> (Option<String>, Vec<String>) {
        let (round, entry) = (self.session.round(), self.session.entry());
        let (mut banner, mut lines) = story::ending(entry.save());
        if let Some(winner) = self.session.match_winner() {
            banner = format!("{} the match!", story::wins(round.setup(), winner));
        }
        if let Some((began, run)) = round.setup().run().zip(self.session.run()) {
            let (heading, news) = campaign_news(began, &run);
            banner = heading.into();
            lines.push(news);
        }
        let (ranking, prompt) = (self.ranking(context), self.game.prompt.as_ref());
        match prompt {
            // Without a panel, only the first lines show.
            Some(prompt) => _ = lines.splice(..0, ranking.into_iter().chain(prompt.lines())),
            None => lines.extend(ranking.or_else(|| self.share(context))),
        }
        (Some(banner), lines)
    }

    fn ranking(&self, context: &Context) -> Option<String> {
        if self.session.round().was_assisted() {
            let loss = if self.campaign.is_some() { "No points" } else { "No high score" };
            return Some(format!("{loss}: not all of it was your own steering."));
        }
        match context.library.as_ref()?.rank_of(&self.session.entry())? {
            1 => Some("A new best score!".into()),
            rank => Some(format!("High score number {rank}.")),
        }
    }
}

/// The banner and a line for a stage that took a run from one state to the other.
fn campaign_news(began: &Run, run: &Run) -> (&'static str, String) {
    if run.is_complete() {
        ("The campaign is won!", "Press Enter.".into())
    } else if run.stage > began.stage {
        ("Stage won!", "Click for the next stage.".into())
    } else if run.lives > 0 {
        ("A life is lost", format!("{} left. Click to go on.", counted_lives(run.lives)))
    } else {
        ("Game over", "No lives are left. The stages that you reached stay open.".into())
    }
}
