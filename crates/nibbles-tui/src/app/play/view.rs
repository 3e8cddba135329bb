//! What a game in progress shows.

use nibbles_core::Point;

use super::{Context, Phase, Play, Screen, story};
use crate::{
    draw::{Mark, Scene},
    keys::Command,
};

impl Play {
    pub(super) fn scene<'a>(&'a self, context: &'a Context) -> Scene<'a> {
        let (board, setup) = (self.round.board(), self.round.setup());
        let mut facts = story::score_facts(board);
        facts.push(("Seed", self.round.seed().to_string()));
        facts.push(("Speed", self.metronome.label()));
        facts.extend(
            context
                .library
                .table(setup)
                .first()
                .map(|best| ("Best", best.save.score().to_string())),
        );
        let (banner, message) = self.words(context);
        Scene {
            board,
            marks: self.marks(),
            title: setup.arena_name(),
            worms: story::worm_rows(setup, Some(&self.tally)),
            facts,
            banner,
            message,
            notice: context.notice(),
            buttons: self.buttons(context),
            timeline: None,
            is_steered: self.deadline().is_some() && !self.is_being_watched(),
        }
    }

    fn marks(&self) -> Vec<Mark> {
        let board = self.round.board();
        let mut marks: Vec<Mark> = self.click.iter().map(|&(mark, _)| mark).collect();
        if board.is_finished() {
            return marks;
        }
        for (worm, steps) in self.in_danger() {
            let ahead = |at: &Point| board.rules().arena().neighbour(*at, worm.heading());
            let last_free = std::iter::successors(Some(worm.head()), ahead).nth(steps - 1);
            marks.extend(last_free.map(|at| Mark::Danger(at.step(worm.heading()))));
        }
        for worm in board.worms().filter(|worm| self.shows_path && worm.is_alive()) {
            let plan = self.round.pilot(worm.index()).map_or(&[][..], |pilot| pilot.plan());
            marks.extend(plan.iter().map(|&point| Mark::Path(point, worm.index())));
        }
        marks
    }

    fn words(&self, context: &Context) -> (Option<String>, Vec<String>) {
        match self.phase {
            Phase::Countdown(count, _) => {
                (Some(format!("Starting in {count}")), self.instructions(context))
            }
            Phase::Ready(_) => (Some("Get ready".into()), Vec::new()),
            Phase::Running => (None, self.commentary()),
            Phase::Paused => {
                let key = context.preferences.keys.label(Command::Pause);
                (Some("Paused".into()), vec![format!("Click the plot or press {key}.")])
            }
            Phase::Ended(_) => {
                let (banner, mut lines) = story::ending(self.round.board(), self.round.setup());
                lines.extend(self.ranking(context));
                (Some(banner), lines)
            }
        }
    }

    fn instructions(&self, context: &Context) -> Vec<String> {
        let (setup, keys) =
            (self.round.setup(), |player| context.preferences.keys.steering_label(player));
        match setup.people().count() {
            0 => Vec::new(),
            1 => vec![
                "Click where to go.".into(),
                format!("Or use {}, {}, {}.", keys(0), keys(1), keys(2)),
            ],
            people => {
                let mouse = |player| if player == 0 { " or mouse" } else { "" };
                (0..people)
                    .map(|player| {
                        format!("Player {}: {}{}", player + 1, keys(player), mouse(player))
                    })
                    .collect()
            }
        }
    }

    fn commentary(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let caveats = (0..self.tally.len()).filter_map(|worm| self.round.pilot(worm)?.caveat());
        lines.extend(caveats.take(1).map(|caveat| format!("perfect has {caveat}.")));
        lines.extend(self.nearest_wall().map(|steps| format!("Wall in {steps}!")));
        lines.extend(
            self.is_handed_over().then(|| format!("{} has your worm.", self.round.stand_in())),
        );
        lines
    }

    fn ranking(&self, context: &Context) -> Option<String> {
        if self.round.was_assisted() {
            return Some("No high score: not all of it was your own steering.".into());
        }
        let table = context.library.table(self.round.setup());
        match table
            .iter()
            .position(|filed| filed.path.file_stem() == Some(self.file_name.as_ref()))?
        {
            0 => Some("A new best score!".into()),
            place => Some(format!("High score number {}.", place + 1)),
        }
    }

    fn buttons(&self, context: &Context) -> Vec<(Command, &'static str)> {
        let has_ended = matches!(self.phase, Phase::Ended(_));
        let mut buttons = vec![
            match self.phase {
                Phase::Ended(_) => (Command::Watch, "Watch"),
                Phase::Paused => (Command::Pause, "Resume"),
                _ => (Command::Pause, "Pause"),
            },
            (Command::Restart, if has_ended { "Again" } else { "Restart" }),
            (Command::Quit, "Quit"),
            (Command::Help, "Help"),
            (Command::Back, "Menu"),
            (Command::Mute, context.mute_label()),
        ];
        let has_pilot = (0..self.tally.len()).any(|worm| self.round.pilot(worm).is_some());
        let offers = [
            (
                self.own_worm().is_some(),
                Command::Pilot,
                if self.is_handed_over() { "Steer" } else { "Pilot" },
            ),
            (has_pilot, Command::Path, "Path"),
            (self.is_being_watched(), Command::Slower, "Slower"),
            (self.is_being_watched(), Command::Faster, "Faster"),
        ];
        let offered = offers.into_iter().filter(|offer| offer.0 && !has_ended);
        buttons.extend(offered.map(|(_, command, label)| (command, label)));
        buttons
    }
}
