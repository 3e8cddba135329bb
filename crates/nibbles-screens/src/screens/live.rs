//! What a game in real time shows and what a click in it does, here or in a room.

use std::time::Duration;

use nibbles_core::{Board, Click, Worm};
use nibbles_play::{Command, Cue, Event, Phase, Verdict};

use super::{Outbox, PIECES_TO_LEARN, moments::Moments, panel};
use crate::{
    draw::{Mark, Scene, Theme},
    keys::{Action, Keys},
};

pub const ONE_TURN: &str = "Each click makes one turn, toward where you click.";
/// For this long after the end, a click is taken to be a late attempt to steer.
const LATE_CLICK_TIME: Duration = Duration::from_millis(700);

/// A game as it stands.
pub struct Live<'a> {
    pub board: &'a Board,
    pub phase: Phase,
    pub title: String,
    pub names: Vec<String>,
    pub tally: Option<Vec<u32>>,
    pub wins_needed: Option<u32>,
    pub verdict: Option<Verdict>,
    /// The worm that a click is meant for, whoever has it now.
    pub mouse_worm: Option<usize>,
    /// The living worms that are being steered from this terminal.
    pub steered: Vec<Worm<'a>>,
}

/// What the player has done to a game, and is being shown of it.
#[derive(Default)]
pub struct Viewport {
    pub moments: Moments,
    /// Whether to show how a click steers.
    pub is_newcomer: bool,
    /// Whoever steers by keys has no need of that.
    pub uses_keys: bool,
    last_tick: Duration,
}

impl Viewport {
    pub fn react(&mut self, event: &Event, now: Duration, out: &mut Outbox<'_>) {
        self.moments.react(event, now, out);
        if matches!(event, Event::Ticked(_)) {
            self.last_tick = now;
        }
    }

    pub fn takes_clicks(&self, phase: Phase, now: Duration) -> bool {
        phase != Phase::Ended || now.saturating_sub(self.last_tick) >= LATE_CLICK_TIME
    }

    /// Marks a click, and says what it asks for.
    pub fn click(&mut self, game: &Live<'_>, click: Click, now: Duration) -> Option<Command> {
        self.uses_keys = false;
        match game.phase {
            Phase::Ended => None,
            // The click that brings the window back was not aimed.
            Phase::Paused => Some(Command::Resume),
            Phase::Countdown(_) | Phase::Ready | Phase::Running => {
                game.clicked().inspect(|worm| self.moments.mark_click(click, worm.aim(click), now));
                game.mouse_worm.map(|_| Command::Steer { player: 0, input: click.into() })
            }
        }
    }

    /// It has no tags and no buttons.
    pub fn scene<'a>(&self, game: Live<'a>, theme: Theme, keys: &Keys) -> Scene<'a> {
        let (board, mut marks) = (game.board, self.moments.marks());
        let is_learning = |worm: &Worm<'_>| worm.score() < PIECES_TO_LEARN && !self.uses_keys;
        let learner = game.clicked().filter(|worm| self.is_newcomer && is_learning(worm));
        let in_danger = game.steered.iter().filter(|&&worm| Cue::steps_to_wall(worm).is_some());
        if game.phase != Phase::Ended {
            marks.extend(learner.map(|worm| Mark::Sectors(worm.head(), worm.heading())));
            marks.extend(in_danger.clone().filter_map(|worm| worm.wall_ahead()).map(Mark::Danger));
        }
        let (banner, message) = match (game.phase, game.verdict) {
            (Phase::Ended, Some(verdict)) => (Some(verdict.headline), verdict.reasons),
            (Phase::Countdown(count), _) => (Some(format!("Starting in {count}")), vec![]),
            (Phase::Ready, _) => (Some("Get ready".into()), vec![]),
            (Phase::Paused, _) => {
                let how = format!("Click the plot or press {}.", keys.label(Action::Pause));
                (Some("Paused".into()), vec![how])
            }
            (Phase::Running | Phase::Ended, _) => {
                let mut lines = Verdict::crashes(board, &game.names);
                let nearest = in_danger.copied().filter_map(Cue::steps_to_wall).min();
                // Beside the solid look, a count would double the bytes of a tick.
                let counted = |steps| format!("Wall in {steps}!");
                lines.extend(
                    nearest.map(|it| theme.solid.map_or(counted(it), |_| "Wall ahead!".into())),
                );
                lines.extend(learner.map(|_| ONE_TURN.into()));
                (None, lines)
            }
        };
        let mut facts = panel::score_facts(board, theme);
        facts.extend(game.wins_needed.map(|wins| ("Match", format!("first to {wins}"))));
        Scene {
            board,
            marks,
            tags: Vec::new(),
            title: game.title,
            worms: panel::worm_rows(&game.names, game.tally.as_deref()),
            facts,
            banner,
            message,
            buttons: Vec::new(),
            timeline: None,
            is_steered: !game.steered.is_empty()
                && !matches!(game.phase, Phase::Paused | Phase::Ended),
        }
    }
}

impl<'a> Live<'a> {
    /// The worm that a click would turn.
    fn clicked(&self) -> Option<Worm<'a>> {
        self.steered.iter().copied().find(|worm| Some(worm.index()) == self.mouse_worm)
    }
}
