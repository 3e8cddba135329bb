//! The menu: a title page, and the pages of choices that it opens.

mod pages;
mod view;

use crossterm::event::KeyCode;
use nibbles_core::Direction;
use nibbles_pilot::PilotKind;
use nibbles_play::{Campaign, Daily, Pace, Seat, Setup};
use pages::{Row, Section};
use ratatui::layout::Size;

use super::{Context, Play, Screen, list::List, map::Map, page};
use crate::{choices::Choice, draw::Canvas, keys::Action, storage::Job};

pub struct Menu {
    section: Section,
    selected: usize,
    /// Whether a digit adds to the selected number, rather than starting it afresh.
    is_typing: bool,
}

impl Menu {
    pub fn title() -> Self {
        Self::at(Section::Title)
    }

    fn at(section: Section) -> Self {
        Self { section, selected: 0, is_typing: false }
    }

    fn row(&self) -> Row {
        self.section.rows()[self.selected]
    }

    /// The game that the selected row leads to, or why there is none.
    fn game(&self, context: &Context) -> Result<Setup, String> {
        let choices = &context.preferences.choices;
        match (self.section, self.row()) {
            (Section::Duel, _) | (_, Row::Open(Section::Duel)) => choices.duel(),
            (Section::OwnGame, _) | (_, Row::Open(Section::OwnGame)) => choices.own_game(),
            (_, Row::Daily) => Ok(Daily::on((context.preferences.today)()).setup()),
            (_, Row::Campaign) => Ok(Campaign::built_in().stages()[0].setup().clone()),
            (_, Row::Demonstration) => {
                let setup =
                    Setup::default().with_pace(Pace::from_seconds(0.05).unwrap_or_default());
                setup.with_seats(&[Seat::Pilot(PilotKind::Perfect)]).map_err(|it| it.to_string())
            }
            _ => Ok(Setup::default().with_pace(choices.pace())),
        }
    }

    fn open(&self, context: &mut Context) -> Option<Box<dyn Screen>> {
        Some(match self.row() {
            Row::Open(section) => {
                context.store(Job::ReadLibrary);
                Box::new(Self::at(section))
            }
            Row::Campaign => Box::new(Map::new(Campaign::built_in(), None)),
            Row::Unfinished => Box::new(List::unfinished()),
            Row::Scores => Box::new(List::scores()),
            Row::Recent => Box::new(List::recent()),
            _ => {
                let seed = context.preferences.choices.get(Choice::Seed);
                let seed = seed.filter(|_| self.section == Section::OwnGame);
                Box::new(Play::new(self.game(context).ok()?, seed, context))
            }
        })
    }

    fn step(&mut self, forward: bool) {
        let rows = self.section.rows();
        self.selected = (self.selected + if forward { 1 } else { rows.len() - 1 }) % rows.len();
        if self.row() == Row::Gap {
            self.step(forward);
        }
    }
}

impl Screen for Menu {
    fn needed_size(&self, _: &Context) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        self.draw_page(canvas, context);
    }

    fn takes_key(&mut self, key: KeyCode, context: &mut Context) -> bool {
        let digit = key.as_char().filter(char::is_ascii_digit);
        let Row::Choose(choice) = self.row() else { return false };
        let is_taken = (digit.is_some() || key == KeyCode::Backspace)
            && context.preferences.choices.type_digit(choice, digit, !self.is_typing);
        self.is_typing = is_taken;
        if is_taken {
            context.remember_choices();
        }
        is_taken
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        self.is_typing = false;
        if let Action::Row(index) | Action::Adjust(index, _) = action {
            self.selected = index.min(self.section.rows().len() - 1);
        }
        let (choice, forward) = match (action, self.row()) {
            (Action::Classic, _) => return Self::title().open(context),
            (Action::Row(_), Row::Choose(_)) => return None,
            (Action::Select | Action::Pause, Row::Choose(choice))
                if self.section == Section::Looks =>
            {
                (choice, true)
            }
            (Action::Select | Action::Pause | Action::Row(_), _) => return self.open(context),
            (Action::Steer(_, way @ (Direction::Up | Direction::Down)), _) => {
                self.step(way == Direction::Down);
                return None;
            }
            (Action::Steer(_, way) | Action::Adjust(_, way), Row::Choose(choice)) => {
                (choice, way == Direction::Right)
            }
            (Action::Steer(_, way), Row::Play(_)) => (Choice::Speed, way == Direction::Right),
            (Action::Faster | Action::Slower, _) => (Choice::Speed, action == Action::Faster),
            _ => return None,
        };
        context.change(choice, forward);
        None
    }

    fn scrolls(&self) -> bool {
        true
    }
}
