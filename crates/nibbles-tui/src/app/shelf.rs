//! The lists of unfinished games and of high scores.

use nibbles_core::Direction;
use ratatui::{layout::Size, style::Style};

use super::{
    Context, Play, Screen, Viewer,
    page::{self, Page},
};
use crate::{
    draw::Canvas,
    keys::Command,
    storage::{Filed, Library},
    text::ago,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unfinished,
    Scores,
}

pub struct Shelf {
    kind: Kind,
    /// Counted over the games, and held in range when it is used, since the library can change.
    selected: usize,
}

enum Row<'a> {
    Heading(String),
    /// A game's place among all the games, and its words.
    Game(usize, &'a Filed, String),
}

impl Shelf {
    pub fn unfinished() -> Self {
        Self { kind: Kind::Unfinished, selected: 0 }
    }

    pub fn scores() -> Self {
        Self { kind: Kind::Scores, selected: 0 }
    }

    /// Games under one heading each.
    fn groups<'a>(&self, library: &'a Library) -> Vec<&'a [Filed]> {
        match self.kind {
            Kind::Unfinished => library.unfinished.chunks(1).collect(),
            Kind::Scores => library.tables.iter().map(Vec::as_slice).collect(),
        }
    }

    fn rows<'a>(&self, library: &'a Library) -> Vec<Row<'a>> {
        let (mut rows, mut places) = (Vec::new(), 0..);
        for group in self.groups(library) {
            rows.push(Row::Heading(group[0].save.setup.contest_name()));
            for ((rank, filed), place) in (1..).zip(group).zip(&mut places) {
                let (score, ticks) = (filed.save.score(), filed.save.replay.ticks());
                let words = match self.kind {
                    Kind::Scores => format!("{rank:>2}. {score:<5} {}", ago(library.age(filed))),
                    Kind::Unfinished => {
                        format!("Score {score}, tick {ticks}, {}", ago(library.age(filed)))
                    }
                };
                rows.push(Row::Game(place, filed, words));
            }
        }
        rows
    }

    fn last(&self, library: &Library) -> usize {
        self.groups(library).iter().map(|group| group.len()).sum::<usize>().saturating_sub(1)
    }
}

impl Screen for Shelf {
    fn needed_size(&self) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (title, verb, nothing) = match self.kind {
            Kind::Unfinished => {
                ("Unfinished games", "Carry on", "A game that you leave is kept here.")
            }
            Kind::Scores => ("High scores", "Watch", "There are none yet."),
        };
        let (page, rows) = (Page::new(canvas), self.rows(&context.library));
        canvas.write(page.row(0), title, canvas.theme.worms[0].bold());
        if rows.is_empty() {
            canvas.write(page.row(2), nothing, Style::new());
        }

        let selected = self.selected.min(self.last(&context.library));
        let selected_row =
            rows.iter().position(|row| matches!(row, Row::Game(place, ..) if *place == selected));
        let room = usize::from(page.rows().saturating_sub(2));
        let first =
            selected_row.unwrap_or(0).saturating_sub(room / 2).min(rows.len().saturating_sub(room));
        for (y, row) in (2..).zip(rows.iter().skip(first).take(room)) {
            match row {
                Row::Heading(heading) => _ = canvas.write(page.row(y), heading, canvas.theme.quiet),
                Row::Game(place, filed, words) => {
                    let (rest, style) =
                        page::draw_row_start(canvas, page.row(y), *place, *place == selected);
                    canvas.write(rest, words, style);
                    if *place == selected {
                        page.draw_preview(canvas, filed.save.replay.end().board());
                    }
                }
            }
        }
        let buttons = [(Command::Select, verb), (Command::Back, "Back"), (Command::Quit, "Quit")];
        page.draw_footer(canvas, &buttons[usize::from(rows.is_empty())..], context.notice());
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Box<dyn Screen>> {
        let last = self.last(&context.library);
        let selected = self.selected.min(last);
        self.selected = match command {
            Command::Steer(_, Direction::Up) => selected.saturating_sub(1),
            Command::Steer(_, Direction::Down) => selected + 1,
            Command::Rewind => selected.saturating_sub(10),
            Command::Forward => selected + 10,
            Command::Start => 0,
            Command::End => last,
            Command::Row(place) => place,
            _ => selected,
        };
        if !matches!(command, Command::Select | Command::Row(_)) {
            return None;
        }
        let filed = self.groups(&context.library).into_iter().flatten().nth(self.selected)?.clone();
        Some(match self.kind {
            Kind::Unfinished => Box::new(Play::resume(filed, context)),
            Kind::Scores => Box::new(Viewer::new(filed.save, context)),
        })
    }

    fn scrolls(&self) -> bool {
        true
    }
}
