//! What a game on this machine adds to the view that every game has.

use nibbles_play::{Ghost, Phase, Seat, Session, text::joined};

use super::Play;
use crate::{
    draw::{Mark, Scene, Theme},
    keys::{Action, Keys},
    screens::{
        live::{Live, ONE_TURN},
        panel,
    },
};

pub fn live(session: &Session) -> Live<'_> {
    let (round, setup) = (session.round(), session.round().setup());
    Live {
        board: round.board(),
        phase: session.phase(),
        title: setup.title(),
        names: session.names(),
        tally: setup.run().is_none().then(|| session.tally().into()),
        wins_needed: setup.wins_needed(),
        verdict: None,
        mouse_worm: session.player_worms().first().copied(),
        steered: round.steered().collect(),
    }
}

impl Play {
    pub(super) fn scene(&self, theme: Theme, keys: &Keys) -> Scene<'_> {
        let verdict = self.game.ending.as_ref().map(|ending| ending.verdict.clone());
        let mut scene = self.viewport.scene(Live { verdict, ..live(&self.session) }, theme, keys);
        (scene.tags, scene.buttons) = (self.tags(keys), self.buttons());
        scene.marks.splice(..0, self.marks());
        self.add_facts(&mut scene.facts);
        scene.message.extend(self.remarks(keys));
        if let Some(prompt) = &self.game.prompt {
            scene.message = prompt.lines();
        }
        let stars = self.game.ending.as_ref().and_then(|ending| ending.stars);
        if let Some((banner, stars)) = scene.banner.as_mut().zip(stars) {
            *banner += &format!(" {}", panel::stars(stars, theme));
        }
        scene
    }

    fn ghost(&self) -> Option<&Ghost> {
        self.game.ghost.as_ref().filter(|_| self.shows_ghost)
    }

    fn add_facts(&self, facts: &mut Vec<(&'static str, String)>) {
        let (round, setup) = (self.session.round(), self.session.round().setup());
        facts.extend(self.challenger.as_ref().map(|ghost| {
            ("Beat", format!("{} by {}", ghost.final_score(), ghost.name().unwrap_or("the ghost")))
        }));
        facts.extend(self.ghost().map(|ghost| match ghost.lead() {
            0 => ("Ghost", "level with you".into()),
            lead @ 1.. => ("Ghost", format!("you are {lead} ahead")),
            lead => ("Ghost", format!("you are {} behind", -lead)),
        }));
        if let Some(run) = self.game.ending.as_ref().map_or(setup.run(), |it| it.run.as_ref()) {
            facts.retain(|(label, _)| *label != "Level");
            facts.insert(0, ("Lives", run.lives.to_string()));
            return facts.push(("Total", run.score.to_string()));
        }
        if setup.date().is_none() {
            let speed = panel::speed(setup.pace_on(round.board()), self.session.doublings());
            facts.extend([("Seed", round.seed().to_string()), ("Speed", speed)]);
        }
        facts.extend_from_slice(&self.bests);
    }

    /// The ghost, and the pilots' paths.
    fn marks(&self) -> Vec<Mark> {
        let (round, mut marks) = (self.session.round(), Vec::new());
        if self.game.ending.is_some() {
            return marks;
        }
        if let Some(ghost) = self.ghost().and_then(Ghost::worm) {
            marks.extend(
                ghost.body().map(|point| Mark::Ghost { point, is_head: point == ghost.head() }),
            );
        }
        for worm in round.board().worms().filter(|worm| self.shows_path && worm.is_alive()) {
            let plan = round.pilot(worm.index()).map_or(&[][..], |pilot| pilot.plan());
            marks.extend(plan.iter().map(|&point| Mark::Path(point, worm.index())));
        }
        marks
    }

    /// Before several worms set off, each person's worm is labelled with their name and keys.
    fn tags(&self, keys: &Keys) -> Vec<(usize, String)> {
        let names = self.session.names();
        if names.len() == 1 || self.session.round().board().ticks() > 0 {
            return Vec::new();
        }
        let tag = |(player, worm): (_, usize)| {
            (worm, format!("{}: {}", names[worm], keys.steering_label(player)))
        };
        self.session.player_worms().into_iter().enumerate().map(tag).collect()
    }

    fn remarks(&self, keys: &Keys) -> Vec<String> {
        let (round, stage) =
            (self.session.round(), self.session.round().setup().run().map(|it| it.stage));
        let intro = self.session.stage().map(|stage| stage.intro().to_owned()).into_iter();
        if let Some(ending) = &self.game.ending {
            let offer = format!("Press {} to put your name to it.", keys.label(Action::Name));
            return ending
                .remarks
                .iter()
                .cloned()
                .chain(ending.lacks_a_name.then_some(offer))
                .collect();
        }
        match (self.session.phase(), stage) {
            (Phase::Countdown(_), None) => self.instructions(keys),
            (Phase::Countdown(_), Some(1)) => intro.chain(self.instructions(keys).pop()).collect(),
            (Phase::Paused, _) if self.people() > 1 => self.instructions(keys),
            (Phase::Running, _) => {
                let caveat = round.board().worms().find_map(|it| round.pilot(it.index())?.caveat());
                let stand_in =
                    Seat::Pilot(round.setup().stand_in()).character().unwrap_or_default().0;
                let lines = [
                    self.game.has_passed_the_best.then(|| "Past the best score!".into()),
                    caveat.map(|caveat| format!("Loop has {caveat}.")),
                    self.session.is_handed_over().then(|| format!("{stand_in} has your worm.")),
                ];
                lines.into_iter().flatten().collect()
            }
            _ => intro.collect(),
        }
    }

    fn instructions(&self, keys: &Keys) -> Vec<String> {
        let (worms, names) = (self.session.player_worms(), self.session.names());
        if let [_] = worms[..] {
            let sets = (0..3).filter(|&player| keys.can_steer(player));
            let sets = joined(sets.map(|player| keys.steering_label(player)), ", ");
            return vec![ONE_TURN.into(), format!("Or use {sets}.")];
        }
        let mut players: Vec<(usize, usize)> = worms.into_iter().zip(0..).collect();
        players.sort();
        let mouse = |player| if player == 0 { " or mouse" } else { "" };
        let line = |(worm, player): (usize, _)| {
            format!("{}: {}{}.", names[worm], keys.steering_label(player), mouse(player))
        };
        players.into_iter().map(line).collect()
    }
}
