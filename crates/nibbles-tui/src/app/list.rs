//! The lists of unfinished games, high scores and recent games.

use nibbles_core::Direction;
use nibbles_play::{Change, Entry, Ghost};
use ratatui::{layout::Size, style::Style};

use super::{
    Context, Play, Screen, Watch,
    page::{self, Page},
};
use crate::{draw::Canvas, keys::Action, storage::Job, text::ago};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unfinished,
    Scores,
    Recent,
}

pub struct List {
    kind: Kind,
    /// Counted over the games, and held in range when it is used, since the library can change.
    selected: usize,
    /// The game that the player has asked once to remove.
    doomed: Option<Entry>,
}

enum Row<'a> {
    Heading(String),
    /// A game's place among all the games, and its words.
    Game(usize, &'a Entry, String),
}

impl List {
    pub fn unfinished() -> Self {
        Self { kind: Kind::Unfinished, selected: 0, doomed: None }
    }

    pub fn scores() -> Self {
        Self { kind: Kind::Scores, selected: 0, doomed: None }
    }

    pub fn recent() -> Self {
        Self { kind: Kind::Recent, selected: 0, doomed: None }
    }

    /// Games under one heading each.
    fn groups<'a>(&self, context: &'a Context) -> Vec<&'a [Entry]> {
        let Some(library) = &context.library else { return Vec::new() };
        match self.kind {
            Kind::Unfinished => library.unfinished().chunks(1).collect(),
            Kind::Recent => library.recent().chunks(1).collect(),
            Kind::Scores => library.tables().collect(),
        }
    }

    fn rows<'a>(&self, context: &'a Context) -> Vec<Row<'a>> {
        let (mut rows, mut places) = (Vec::new(), 0..);
        for group in self.groups(context) {
            rows.push(Row::Heading(group[0].save().setup().contest_name()));
            for ((rank, entry), place) in (1..).zip(group).zip(&mut places) {
                let (score, ticks) = (entry.save().score(), entry.save().replay().ticks());
                let age = ago(entry.save().time(), (context.preferences.date)());
                let words = match self.kind {
                    Kind::Scores => format!(
                        "{rank:>2}. {score:<4} {age:<12} {}",
                        entry.save().name().unwrap_or_default()
                    )
                    .trim_end()
                    .into(),
                    _ => {
                        format!("Score {score}, tick {ticks}, {age}")
                    }
                };
                rows.push(Row::Game(place, entry, words));
            }
        }
        rows
    }

    fn last(&self, context: &Context) -> usize {
        self.groups(context).iter().map(|group| group.len()).sum::<usize>().saturating_sub(1)
    }
}

impl Screen for List {
    fn needed_size(&self, _: &Context) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (title, verb, nothing) = match self.kind {
            Kind::Unfinished => {
                ("Unfinished games", "Carry on", "A game that you leave is kept here.")
            }
            Kind::Recent => ("Recent games", "Watch", "A game that ends is kept here."),
            Kind::Scores => ("High scores", "Watch", "There are none yet."),
        };
        let (page, rows) = (Page::new(canvas), self.rows(context));
        canvas.write(page.row(0), title, canvas.theme.worms[0].bold());
        if rows.is_empty() {
            canvas.write(page.row(2), nothing, Style::new());
        }

        let selected = self.selected.min(self.last(context));
        let selected_row =
            rows.iter().position(|row| matches!(row, Row::Game(place, ..) if *place == selected));
        for (index, row) in page.scrolled(2, selected_row.unwrap_or(0), rows.len()) {
            match &rows[index] {
                Row::Heading(heading) => _ = canvas.write(row, heading, canvas.theme.quiet),
                Row::Game(place, entry, words) => {
                    let (rest, style) =
                        page::draw_row_start(canvas, row, *place, *place == selected);
                    canvas.write(rest, words, style);
                    if *place == selected {
                        page.draw_preview(canvas, entry.save().replay().end().board());
                    }
                }
            }
        }
        let mut buttons = vec![(Action::Back, "Back"), (Action::Quit, "Quit")];
        if !rows.is_empty() {
            buttons.insert(0, (Action::Select, verb));
            buttons.push(if self.kind == Kind::Unfinished {
                (Action::Remove, "Remove")
            } else {
                (Action::Retry, "Race it")
            });
        }
        page.draw_footer(canvas, &buttons, context.notice(), "");
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        let last = self.last(context);
        let selected = self.selected.min(last);
        self.selected = match action {
            Action::Steer(_, Direction::Up) => selected.saturating_sub(1),
            Action::Steer(_, Direction::Down) => selected + 1,
            Action::Rewind => selected.saturating_sub(10),
            Action::Forward => selected + 10,
            Action::Start => 0,
            Action::End => last,
            Action::Row(place) => place,
            _ => selected,
        };
        let doomed = self.doomed.take();
        let entry = self.groups(context).into_iter().flatten().nth(self.selected)?.clone();
        match (action, self.kind) {
            (Action::Select | Action::Row(_), Kind::Unfinished) => {
                return Play::open(Play::resume(entry, context), context);
            }
            (Action::Select | Action::Row(_), _) => {
                return Some(Box::new(Watch::new(entry.into_save(), context)));
            }
            (Action::Retry, Kind::Scores | Kind::Recent) => {
                return Some(Box::new(Play::race(Ghost::new(entry.into_save())?, None, context)));
            }
            (Action::Remove, Kind::Unfinished) if doomed.as_ref() == Some(&entry) => {
                context.store(Job::Change(Change::Remove(Box::new(entry))));
                context.store(Job::ReadLibrary);
            }
            (Action::Remove, Kind::Unfinished) => {
                let key = context.preferences.keys.label(Action::Remove);
                context.notify(&format!("Press {key} again to remove this game for good."));
                self.doomed = Some(entry);
            }
            _ => {}
        }
        None
    }

    fn scrolls(&self) -> bool {
        true
    }
}
