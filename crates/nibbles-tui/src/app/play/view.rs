//! What a game in progress shows.

use nibbles_play::{Ghost, Library, Setup};

use super::{Context, Play, story};
use crate::{
    choices::Choice,
    draw::{Mark, Scene},
};

impl Play {
    pub(super) fn scene<'a>(&'a self, context: &'a Context) -> Scene<'a> {
        let (board, setup) = (self.session.round().board(), self.session.round().setup());
        let (banner, message) = self.words(context);
        let tally = Some(self.session.tally()).filter(|_| setup.run().is_none());
        Scene {
            board,
            marks: self.marks(context),
            tags: self.tags(context),
            title: story::title(setup),
            worms: story::worm_rows(setup, tally),
            facts: self.facts(context),
            banner,
            message,
            notice: context.notice(),
            buttons: self.buttons(context),
            timeline: None,
            is_steered: self.session.deadline().is_some() && !self.session.is_only_watched(),
        }
    }

    fn ghost(&self, context: &Context) -> Option<&Ghost> {
        self.game.ghost.as_ref().filter(|_| context.preferences.choices.is_on(Choice::Ghost))
    }

    fn facts(&self, context: &Context) -> Vec<(&'static str, String)> {
        let (round, setup) = (self.session.round(), self.session.round().setup());
        let mut facts = story::score_facts(round.board(), context.theme);
        facts.extend(self.ghost(context).map(|ghost| match ghost.lead() {
            0 => ("Ghost", "level with you".into()),
            lead @ 1.. => ("Ghost", format!("you are {lead} ahead")),
            lead => ("Ghost", format!("you are {} behind", -lead)),
        }));
        if let Some(run) = self.session.run() {
            facts.retain(|(label, _)| *label != "Level");
            facts.splice(..0, [("Lives", run.lives.to_string())]);
            facts.push(("Total", run.score.to_string()));
            return facts;
        }
        facts.extend(setup.wins_needed().map(|wins| ("Match", format!("first to {wins}"))));
        if setup.date().is_none() {
            facts.push(("Seed", round.seed().to_string()));
            facts.push((
                "Speed",
                story::speed(setup.pace_on(round.board()), self.session.doublings()),
            ));
        }
        facts.extend(context.library.iter().flat_map(|library| records(library, setup)));
        facts
    }

    fn marks(&self, context: &Context) -> Vec<Mark> {
        let round = self.session.round();
        let mut marks: Vec<Mark> = self.game.click.iter().map(|&(mark, _)| mark).collect();
        marks.extend(self.game.moments.marks());
        if round.board().is_finished() {
            return marks;
        }
        if let Some(ghost) = self.ghost(context).and_then(Ghost::worm) {
            marks.extend(
                ghost.body().map(|point| Mark::Ghost { point, is_head: point == ghost.head() }),
            );
        }
        marks.extend(
            self.session.in_danger().filter_map(|(worm, _)| worm.wall_ahead()).map(Mark::Danger),
        );
        for worm in round.board().worms().filter(|worm| self.shows_path && worm.is_alive()) {
            let plan = round.pilot(worm.index()).map_or(&[][..], |pilot| pilot.plan());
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
}

/// The score to beat, and a daily game's streak.
fn records(library: &Library, setup: &Setup) -> Vec<(&'static str, String)> {
    let best = library.best(setup);
    let named =
        |best: &nibbles_play::Save| format!("{} {}", best.score(), best.name().unwrap_or_default());
    let streak = setup.date().map(|date| ("Streak", library.streak(date).to_string()));
    best.map(|best| ("Best", named(best).trim_end().into())).into_iter().chain(streak).collect()
}
