//! The end of a campaign.

use std::time::Duration;

use nibbles_play::Run;
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    Context, Screen,
    moments::Moments,
    page::{self, Page},
};
use crate::{
    draw::{Canvas, Mark, Moment, celebration},
    keys::Action,
    text::{counted, counted_lives},
};

pub struct Finale {
    run: Run,
    moments: Moments,
}

impl Finale {
    pub fn new(run: Run, context: &Context) -> Self {
        let mut moments = Moments::default();
        moments.begin(Moment::Win, context.now);
        Self { run, moments }
    }
}

impl Screen for Finale {
    fn needed_size(&self, _: &Context) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (area, Run { stages, score, lives, difficulty, .. }) =
            (canvas.centred(page::NEEDED), &self.run);
        let lines = [
            "The last piece is eaten, and the garden".into(),
            "is quiet. The worm curls up to sleep.".into(),
            String::new(),
            format!("{} on {difficulty}.", counted(*stages as u64, "stage")),
            format!(
                "{}, and {} to spare.",
                counted((*score).into(), "point"),
                counted_lives(*lives)
            ),
            "T H E   E N D".into(),
        ];
        for (y, line) in (area.y + 11..).zip(lines) {
            let width = line.len() as u16;
            canvas.write(
                Rect::new(area.x + area.width.saturating_sub(width) / 2, y, width, 1),
                &line,
                Style::new(),
            );
        }
        Page::new(canvas).draw_footer(
            canvas,
            &[(Action::Back, "Back"), (Action::Quit, "Quit")],
            context.notice(),
            "",
        );
        let marks: Vec<Mark> = self.moments.marks().collect();
        Mark::frame_of(&marks, Moment::Win)
            .into_iter()
            .for_each(|frame| celebration::draw_confetti(canvas, frame));
        celebration::draw_cup(canvas, Rect { height: 11, ..area });
    }

    fn act(&mut self, _: Action, _: &mut Context) -> Option<Box<dyn Screen>> {
        None
    }

    fn replaces_its_opener(&self) -> bool {
        true
    }

    fn deadline(&self) -> Option<Duration> {
        self.moments.deadline()
    }

    fn advance(&mut self, context: &mut Context) {
        self.moments.advance(context.now);
    }
}
