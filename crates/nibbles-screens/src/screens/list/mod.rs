//! The lists of unfinished games, recent games and high scores.

mod calendar;
mod contents;

use std::time::Duration;

use contents::{Contents, Row};
use nibbles_core::Direction;
use nibbles_play::{Change, Date, Entry, Ghost};
use ratatui::{layout::Rect, style::Style};

use super::{
    Known, Outbox, Screen,
    page::{self, Page},
};
use crate::{
    Effect, Opening,
    choices::{Choices, Edit},
    draw::Canvas,
    keys::Action,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Unfinished,
    Recent,
    /// This and the next two are the tabs of the high scores.
    Scores,
    Runs,
    Days,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Unfinished => "Unfinished games",
            Self::Recent => "Recent games",
            _ => "High scores",
        }
    }

    /// The name of its tab, and what to say if it is empty.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Unfinished => ("", "A game that you leave is kept here."),
            Self::Recent => ("", "A game that ends is kept here."),
            Self::Scores => ("Games", "Score in a game to start a table."),
            Self::Runs => ("Campaign", "Win a stage to earn its stars."),
            Self::Days => ("Daily", "Play the daily game to mark a day."),
        }
    }
}

pub struct List {
    tabs: Vec<(Kind, Contents)>,
    /// Until the player picks one, it is the first that is not empty.
    chosen_tab: Option<usize>,
    /// A place among the tab's games.
    selected: usize,
    today: Option<Date>,
    streak: usize,
    /// The game that will be removed if the player asks a second time.
    to_remove: Option<Entry>,
}

impl List {
    pub fn new(kind: Kind) -> Self {
        let kinds =
            if kind == Kind::Scores { vec![kind, Kind::Runs, Kind::Days] } else { vec![kind] };
        let tabs = kinds.into_iter().map(|kind| (kind, Contents::default())).collect();
        Self { tabs, chosen_tab: None, selected: 0, today: None, streak: 0, to_remove: None }
    }

    fn tab(&self) -> usize {
        self.chosen_tab.or(self.tabs.iter().position(|tab| !tab.1.rows.is_empty())).unwrap_or(0)
    }

    fn games(&self) -> &[Entry] {
        &self.tabs[self.tab()].1.games
    }

    fn select(&mut self, place: usize) {
        self.selected = place.min(self.games().len().saturating_sub(1));
    }

    /// Draws what stands above the rows, and gives the first row that is left.
    fn draw_top(&self, canvas: &mut Canvas<'_>, page: &Page) -> u16 {
        let kind = self.tabs[self.tab()].0;
        let mut rest =
            canvas.write(page.row(0), &format!("{} ", kind.title()), canvas.theme.worms[0].bold());
        for (tab, (other, _)) in self.tabs.iter().enumerate().filter(|_| self.tabs.len() > 1) {
            let style = if *other == kind { Style::new().bold().reversed() } else { Style::new() };
            let after = canvas.write(rest, &format!(" {} ", other.words().0), style);
            canvas.targets.add(Rect { width: rest.width - after.width, ..rest }, Action::Tab(tab));
            rest = after;
        }
        let played: Vec<Date> =
            self.games().iter().filter_map(|game| game.save().setup().date()).collect();
        let Some(day) =
            played.get(self.selected).copied().or(self.today).filter(|_| kind == Kind::Days)
        else {
            return 2;
        };
        calendar::draw(canvas, page.row(2), day, &played, self.streak);
        3 + calendar::HEIGHT
    }
}

impl Screen for List {
    fn refresh(&mut self, choices: &Choices, known: &Known) {
        let library = known.library.clone().unwrap_or_default();
        for (kind, contents) in &mut self.tabs {
            *contents = Contents::of(*kind, &library, known.time, choices.theme());
        }
        (self.today, self.streak) =
            (known.today, known.today.map_or(0, |today| library.streak(today)));
        self.select(self.selected);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (page, (kind, Contents { rows, games })) = (Page::new(canvas), &self.tabs[self.tab()]);
        let top = self.draw_top(canvas, &page);
        let (back, quit) = ((Action::Back, "Back"), (Action::Quit, "Quit"));
        let turn = (self.tabs.len() > 1).then_some((Action::Steer(0, Direction::Right), "Page"));
        let Some(entry) = games.get(self.selected) else {
            canvas.write(page.row(top), kind.words().1, Style::new());
            return page.draw_footer(
                canvas,
                &Vec::from_iter([back, quit].into_iter().chain(turn)),
                "",
            );
        };

        let is_selected = |row: &Row| matches!(row, Row::Game(place, _) if *place == self.selected);
        let mut in_view =
            page.scrolled(top, rows.iter().position(is_selected).unwrap_or(0), rows.len() + 1);
        // The last row stays blank, to set the hint apart.
        in_view.pop();
        for (index, row) in in_view {
            match &rows[index] {
                Row::Heading(heading) => _ = canvas.write(row, heading, canvas.theme.quiet),
                Row::Fact(fact) => _ = canvas.write(row, &format!("  {fact}"), Style::new().bold()),
                Row::Game(place, words) => {
                    page::draw_row(canvas, row, *place, self.selected, words)
                }
            }
        }
        page.draw_preview(canvas, entry.save().replay().end().board());
        let mut buttons = match kind {
            Kind::Unfinished => {
                vec![(Action::Select, "Carry on"), back, quit, (Action::Remove, "Remove")]
            }
            _ => vec![
                (Action::Select, "Watch"),
                back,
                quit,
                (Action::Share, "Share"),
                (Action::Retry, "Race it"),
            ],
        };
        buttons.extend(turn);
        page.draw_footer(canvas, &buttons, &entry.save().setup().contest_name_on_screen());
    }

    fn act(&mut self, action: Action, _: Duration, out: &mut Outbox<'_>) {
        let tab = match action {
            Action::Tab(tab) => tab,
            Action::Steer(_, way @ (Direction::Left | Direction::Right)) => {
                Edit::step(way == Direction::Right).place_after(self.tab(), self.tabs.len())
            }
            _ => self.tab(),
        };
        if tab != self.tab() {
            (self.chosen_tab, self.selected) = (Some(tab), 0);
        }
        self.select(match action {
            Action::Steer(_, Direction::Up) => self.selected.saturating_sub(1),
            Action::Steer(_, Direction::Down) => self.selected + 1,
            Action::Rewind => self.selected.saturating_sub(10),
            Action::Forward => self.selected + 10,
            Action::Start => 0,
            Action::End => usize::MAX,
            Action::Row(place) => place,
            _ => self.selected,
        });
        let to_remove = self.to_remove.take();
        let Some(entry) = self.games().get(self.selected).cloned() else { return };
        match (action, self.tabs[tab].0) {
            (Action::Select | Action::Row(_), Kind::Unfinished) => {
                out.open(Opening::Resume(entry, None));
            }
            (Action::Select | Action::Row(_), _) => {
                out.open(Opening::Watch(entry.into_save(), None))
            }
            (Action::Share, _) => out.export(entry.into_save()),
            (Action::Retry, kind) if kind != Kind::Unfinished => {
                if let Some(ghost) = Ghost::new(entry.into_save()) {
                    out.open(Opening::Race(ghost.into(), None));
                }
            }
            (Action::Remove, Kind::Unfinished) if to_remove.as_ref() == Some(&entry) => {
                out.effect(Effect::Store(Change::Remove(entry.into())));
            }
            (Action::Remove, Kind::Unfinished) => {
                let key = out.keys.label(Action::Remove);
                out.notify(format!("Press {key} again to remove this game for good."));
                self.to_remove = Some(entry);
            }
            _ => {}
        }
    }
}
