//! What a game in progress shows.

use nibbles_play::Phase;

use super::{Context, Play, story};
use crate::{
    draw::{Mark, Scene},
    keys::Action,
};

impl Play {
    pub(super) fn scene<'a>(&'a self, context: &'a Context) -> Scene<'a> {
        let (board, setup) = (self.session.round().board(), self.session.round().setup());
        let mut facts = story::score_facts(board, context.theme);
        facts.extend(setup.wins_needed().map(|wins| ("Match", format!("first to {wins}"))));
        facts.push(("Seed", self.session.round().seed().to_string()));
        facts.push(("Speed", story::speed(setup.pace(), self.session.doublings())));
        let best = context.library.as_ref().and_then(|library| library.table(setup).first());
        facts.extend(best.map(|best| ("Best", best.save().score().to_string())));
        let (banner, message) = self.words(context);
        Scene {
            board,
            marks: self.marks(),
            tags: self.tags(context),
            title: setup.rules_name(),
            worms: story::worm_rows(setup, Some(self.session.tally())),
            facts,
            banner,
            message,
            notice: context.notice(),
            buttons: self.buttons(context),
            timeline: None,
            is_steered: self.session.deadline().is_some() && !self.session.is_only_watched(),
        }
    }

    fn marks(&self) -> Vec<Mark> {
        let board = self.session.round().board();
        let mut marks: Vec<Mark> = self.click.iter().map(|&(mark, _)| mark).collect();
        marks.extend(self.moments.marks());
        if board.is_finished() {
            return marks;
        }
        marks.extend(
            self.session.in_danger().filter_map(|(worm, _)| worm.wall_ahead()).map(Mark::Danger),
        );
        for worm in board.worms().filter(|worm| self.shows_path && worm.is_alive()) {
            let plan =
                self.session.round().pilot(worm.index()).map_or(&[][..], |pilot| pilot.plan());
            marks.extend(plan.iter().map(|&point| Mark::Path(point, worm.index())));
        }
        marks
    }

    /// Before several worms set off, each person's says whose it is.
    fn tags(&self, context: &Context) -> Vec<(usize, String)> {
        let (round, worms) = (self.session.round(), self.session.player_worms());
        if round.setup().seats().len() == 1 || round.board().ticks() > 0 {
            return Vec::new();
        }
        let keys = |player| context.preferences.keys.steering_label(player);
        let tag =
            |player| if worms.len() == 1 { format!("You: {}", keys(0)) } else { keys(player) };
        worms.iter().enumerate().map(|(player, &worm)| (worm, tag(player))).collect()
    }

    fn words(&self, context: &Context) -> (Option<String>, Vec<String>) {
        match self.session.phase() {
            Phase::Countdown(count) => {
                (Some(format!("Starting in {count}")), self.instructions(context))
            }
            Phase::Ready => (Some("Get ready".into()), Vec::new()),
            Phase::Paused => {
                let key = context.preferences.keys.label(Action::Pause);
                let mut lines = vec![format!("Click the plot or press {key}.")];
                if self.session.player_worms().len() > 1 {
                    lines.extend(self.instructions(context));
                }
                (Some("Paused".into()), lines)
            }
            Phase::Ended => {
                let (board, setup) = (self.session.round().board(), self.session.round().setup());
                let (mut banner, mut lines) = story::ending(board, setup);
                if let Some(winner) = self.session.match_winner() {
                    banner = format!("{} the match!", story::wins(setup, winner));
                }
                lines.extend(self.ranking(context));
                (Some(banner), lines)
            }
            _ => (None, self.commentary(context)),
        }
    }

    fn instructions(&self, context: &Context) -> Vec<String> {
        let (setup, keys) = (self.session.round().setup(), |player| {
            context.preferences.keys.steering_label(player)
        });
        match setup.people().count() {
            0 => Vec::new(),
            1 => vec![
                "Click where to go.".into(),
                format!("Or use {}, {}, {}.", keys(0), keys(1), keys(2)),
            ],
            _ => {
                let mut players: Vec<_> =
                    self.session.player_worms().into_iter().zip(0..).collect();
                players.sort();
                let mouse = |player| if player == 0 { " or mouse" } else { "" };
                let line = |(worm, player)| {
                    format!("{}: {}{}", setup.worm_name(worm), keys(player), mouse(player))
                };
                players.into_iter().map(line).collect()
            }
        }
    }

    fn commentary(&self, context: &Context) -> Vec<String> {
        let round = self.session.round();
        let mut lines = story::crashes(round.board().worms(), round.setup());
        lines.extend(self.is_best.then(|| "Past the best score!".into()));
        let caveats = (0..self.session.tally().len())
            .filter_map(|worm| self.session.round().pilot(worm)?.caveat());
        lines.extend(caveats.take(1).map(|caveat| format!("perfect has {caveat}.")));
        let nearest_wall = self.session.in_danger().map(|(_, steps)| steps).min();
        // Beside the solid look, a count would double the bytes of a tick.
        let warning = |steps| {
            context.theme.solid.map_or(format!("Wall in {steps}!"), |_| "Wall ahead!".into())
        };
        lines.extend(nearest_wall.map(warning));
        lines.extend(
            self.session
                .is_handed_over()
                .then(|| format!("{} has your worm.", self.session.round().setup().stand_in())),
        );
        lines
    }

    fn ranking(&self, context: &Context) -> Option<String> {
        if self.session.round().was_assisted() {
            return Some("No high score: not all of it was your own steering.".into());
        }
        match context.library.as_ref()?.place_of(&self.session.entry())? {
            0 => Some("A new best score!".into()),
            place => Some(format!("High score number {}.", place + 1)),
        }
    }

    fn buttons(&self, context: &Context) -> Vec<(Action, &'static str)> {
        let has_ended = matches!(self.session.phase(), Phase::Ended);
        let mut buttons = vec![
            match self.session.phase() {
                Phase::Ended => (Action::Watch, "Watch"),
                Phase::Paused => (Action::Pause, "Resume"),
                _ => (Action::Pause, "Pause"),
            },
            (
                Action::Restart,
                match self.session.phase() {
                    Phase::Ended if self.is_mid_match() => "Next game",
                    Phase::Ended => "Again",
                    _ => "Restart",
                },
            ),
            (Action::Quit, "Quit"),
            (Action::Help, "Help"),
            (Action::Back, "Menu"),
            (Action::Mute, context.mute_label()),
        ];
        let has_pilot =
            (0..self.session.tally().len()).any(|worm| self.session.round().pilot(worm).is_some());
        let offers = [
            (
                self.session.own_worm().is_some(),
                Action::Pilot,
                if self.session.is_handed_over() { "Steer" } else { "Pilot" },
            ),
            (has_pilot, Action::Path, "Path"),
            (self.session.is_only_watched(), Action::Slower, "Slower"),
            (self.session.is_only_watched(), Action::Faster, "Faster"),
        ];
        let offered = offers.into_iter().filter(|offer| offer.0 && !has_ended);
        buttons.extend(offered.map(|(_, action, label)| (action, label)));
        buttons
    }
}
