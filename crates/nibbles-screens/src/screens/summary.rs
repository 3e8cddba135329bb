//! The end of a run through a campaign, won or lost.

use std::time::Duration;

use nibbles_play::{
    Campaign, Entry, Library, Run, Save,
    text::{clock_time, counted_lives},
};
use ratatui::{layout::Rect, style::Style};

use super::{
    Outbox, Request, Screen,
    moments::Moments,
    page::{self, Page},
    panel,
};
use crate::{
    draw::{Canvas, Mark, Moment, celebration},
    keys::Action,
};

/// What the games of a run add up to. A save holds only the total and the lives.
#[derive(Clone, Default)]
pub struct RunTotals {
    stages_won: usize,
    time: Duration,
    /// Whether it goes back to the run's first game.
    is_whole: bool,
    /// The best run that had ended before this one.
    to_beat: Option<Run>,
}

impl RunTotals {
    /// The games that led to this one, as far as they are among the recent games.
    pub fn before(game: &Save, campaign: &Campaign, library: &Library) -> Self {
        let Some(run) = game.setup().run() else { return Self::default() };
        let is_first = |run: &Run| run.score == 0 && run.lives == run.difficulty.lives();
        let to_beat = library.best_run(campaign, run.difficulty);
        let mut totals = Self { is_whole: is_first(run), to_beat, ..Self::default() };
        // Every stage of a run has the same seed.
        let seed = |save: &Save| save.replay().start().seed();
        for earlier in library.recent().iter().map(Entry::save).filter(|it| seed(it) == seed(game))
        {
            if let Some(run) = earlier.setup().run().filter(|_| !totals.is_whole) {
                totals.add(earlier);
                totals.is_whole = is_first(run);
            }
        }
        totals
    }

    pub fn add(&mut self, game: &Save) {
        self.stages_won += usize::from(game.is_won());
        self.time += game.duration();
    }
}

pub struct Summary {
    run: Run,
    facts: Vec<(&'static str, String)>,
    comparison: String,
    moments: Moments,
}

impl Summary {
    pub fn new(run: Run, totals: &RunTotals, now: Duration) -> Self {
        let at_least = if totals.is_whole { "" } else { "at least " };
        let end = match run.is_complete() {
            true => ("To spare", counted_lives(run.lives)),
            false => ("Reached", format!("stage {} of {}", run.stage, run.stages)),
        };
        let facts = vec![
            ("Stages won", format!("{at_least}{}, on {}", totals.stages_won, run.difficulty)),
            end,
            ("Total", run.score.to_string()),
            ("Time", format!("{at_least}{}", clock_time(totals.time))),
        ];
        let comparison = match &totals.to_beat {
            Some(best) if best.score >= run.score => {
                format!("Your best run: {}.", panel::run_result(best))
            }
            Some(best) => format!("Your best run yet, by {}!", run.score - best.score),
            None if run.score > 0 => "Your first run, and the one to beat.".into(),
            None => "A stage that you win adds to the total.".into(),
        };
        let mut moments = Moments::default();
        if run.is_complete() {
            moments.begin(Moment::Win, now);
        }
        Self { run, facts, comparison, moments }
    }
}

impl Screen for Summary {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (area, is_won) = (canvas.centred(page::NEEDED), self.run.is_complete());
        let top = area.y + if is_won { 9 } else { 3 };
        let row = |index: u16| Rect::new(area.x + 1, top + index, area.width.saturating_sub(1), 1);
        let heading =
            if is_won { "The garden is quiet. The worm sleeps." } else { "The run is over" };
        canvas.write(row(0), heading, canvas.theme.worms[0].bold());
        for (index, (label, value)) in (2..).zip(&self.facts) {
            let rest = canvas.write(row(index), &format!("{label:<12}"), canvas.theme.quiet);
            canvas.write(rest, value, Style::new().bold());
        }
        canvas.write_over(
            Rect { height: 2, ..row(6 + u16::from(!is_won)) },
            &self.comparison,
            Style::new(),
        );
        let buttons = [(Action::Restart, "Again"), (Action::Back, "Back"), (Action::Quit, "Quit")];
        let hint = if is_won { "" } else { "The stages that you reached stay open." };
        Page::new(canvas).draw_footer(canvas, &buttons[is_won.into()..], hint);
        if let Some(frame) = Mark::frame_of(&self.moments.marks(), Moment::Win) {
            celebration::draw_confetti(canvas, frame);
        }
        if is_won {
            celebration::draw_cup(canvas, Rect { height: 9, ..area });
        }
    }

    fn act(&mut self, action: Action, _: Duration, out: &mut Outbox<'_>) {
        if action == Action::Restart && !self.run.is_complete() {
            out.requests.extend([Request::Close, Request::Act(action)]);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.moments.deadline_or(None)
    }

    fn advance(&mut self, now: Duration, _: &mut Outbox<'_>) {
        self.moments.advance(now);
    }
}
