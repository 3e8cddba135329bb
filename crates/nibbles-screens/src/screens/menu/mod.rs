//! The menu: a title page, and the pages of choices that it opens.

mod pages;
mod view;

use std::{sync::LazyLock, time::Duration};

use nibbles_core::{Arena, Board, Direction, Game, Rules};
use nibbles_pilot::{Pilot, PilotKind, Rival};
use nibbles_play::{Campaign, Daily, Date, Pace, RoomRequest, Seat, Setup};
use pages::{Row, Section};

use super::{Known, Outbox, Request, Screen, list::List};
use crate::{
    Destination, Key, Opening, Role,
    choices::{Choice, Choices, Edit},
    draw::Canvas,
    keys::Action,
};

/// A game that is well under way, to show a look by.
static SHOWPIECE: LazyLock<Board> = LazyLock::new(|| {
    let rules = Rules::new(Arena::classic(), 2).and_then(|rules| rules.with_growth(3));
    let (mut game, mut pilots) =
        (Game::new(&rules.unwrap_or_default(), 7), [Rival::new(), Rival::new()]);
    for _ in 0..120 {
        let worms = game.board().worms().zip(&mut pilots);
        let ways: Vec<Direction> = worms.map(|(worm, pilot)| pilot.steer(worm)).collect();
        _ = game.step_all(&ways);
    }
    game.board().clone()
});

pub struct Menu {
    section: Section,
    rows: Vec<Row>,
    selected: usize,
    /// Whether a key adds to the selected value, rather than starting it afresh.
    is_typing: bool,
    choices: Choices,
    today: Option<Date>,
    streak: usize,
    unfinished_games: usize,
    /// The board that the selected row leads to, or why there is none.
    preview: Result<Board, String>,
    /// The game that starts once its players have given their names.
    waiting: Option<(Setup, Option<u64>)>,
}

impl Menu {
    pub fn title() -> Self {
        Self::at(Section::Title)
    }

    pub fn names(people: usize) -> Self {
        Self::at(Section::Names(people))
    }

    fn at(section: Section) -> Self {
        Self {
            section,
            rows: section.rows(),
            selected: 0,
            is_typing: false,
            choices: Choices::default(),
            today: None,
            streak: 0,
            unfinished_games: 0,
            preview: Err(String::new()),
            waiting: None,
        }
    }

    fn row(&self) -> Row {
        self.rows[self.selected]
    }

    fn select(&mut self, index: usize) {
        self.selected = index.min(self.rows.len() - 1);
        self.preview = match self.section {
            Section::Looks | Section::Names(_) => Ok(SHOWPIECE.clone()),
            _ => self.game().map(|setup| Board::new(setup.rules())),
        };
    }

    fn classic(&self) -> Setup {
        Setup::default().with_pace(self.choices.speed)
    }

    /// The game that the selected row leads to, or why there is none.
    fn game(&self) -> Result<Setup, String> {
        match (self.section, self.row()) {
            (Section::Duel, _) | (_, Row::Open(Section::Duel)) => self.choices.duel(),
            (Section::OwnGame, _) | (_, Row::Open(Section::OwnGame)) => self.choices.own_game(),
            (Section::Friends, _) | (_, Row::Open(Section::Friends)) => self.choices.room(),
            (_, Row::Daily) => Ok(Daily::on(self.today.ok_or("The date is not known.")?).setup()),
            (_, Row::Campaign) => Ok(Campaign::built_in().stages()[0].setup().clone()),
            (_, Row::Demonstration) => {
                let setup =
                    Setup::default().with_pace(Pace::from_seconds(0.05).unwrap_or_default());
                setup.with_seats(&[Seat::Pilot(PilotKind::Perfect)]).map_err(|it| it.to_string())
            }
            _ => Ok(self.classic()),
        }
    }

    fn open(&mut self, out: &mut Outbox<'_>) {
        let join = |role| Opening::Room(Destination::Join(self.choices.link.value.clone()), role);
        match self.row() {
            Row::Open(section) => out.show(Self::at(section)),
            Row::List(kind) => out.show(List::new(kind)),
            Row::Campaign => out.open(Opening::Map(Campaign::built_in(), None)),
            Row::Join(role) => out.open(join(role)),
            Row::Choose(Choice::Link) => out.open(join(Role::Player)),
            Row::Choose(choice) if self.choices.field(choice).is_text() => self.step(Edit::Next),
            Row::Done => {
                out.request(Request::Close);
                self.waiting
                    .take()
                    .into_iter()
                    .for_each(|(setup, seed)| out.open(Opening::Play(setup, seed)));
            }
            _ => self.game().into_iter().for_each(|setup| self.start(setup, out)),
        }
    }

    fn start(&self, setup: Setup, out: &mut Outbox<'_>) {
        let seed = self.choices.seed.value.filter(|_| self.section == Section::OwnGame);
        let people = setup.people().count();
        if self.section == Section::Friends {
            match RoomRequest::new(setup, None) {
                Ok(request) => {
                    out.open(Opening::Room(Destination::Host(request.into()), Role::Player))
                }
                Err(reason) => out.notify(reason.to_string()),
            }
        } else if people > 1 && !self.choices.were_names_asked.value {
            out.request(Request::Edit(Choice::NamesAsked, Edit::Next));
            out.show(Self { waiting: Some((setup, seed)), ..Self::names(people) });
        } else {
            out.open(Opening::Play(setup, seed));
        }
    }

    fn step(&mut self, edit: Edit) {
        self.select(edit.place_after(self.selected, self.rows.len()));
        if self.row() == Row::Gap {
            self.step(edit);
        }
    }
}

impl Screen for Menu {
    fn refresh(&mut self, choices: &Choices, known: &Known) {
        (self.choices, self.today) = (choices.clone(), known.today);
        self.rows = self.section.rows();
        self.rows.retain(|&row| choices.has_network || row != Row::Open(Section::Friends));
        if let Some(library) = &known.library {
            self.streak = known.today.map_or(0, |today| library.streak(today));
            self.unfinished_games = library.unfinished().len() + library.older_unfinished();
        }
        self.select(self.selected);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_page(canvas);
    }

    fn take_key(&mut self, key: Key, _: Duration, out: &mut Outbox<'_>) -> bool {
        let Row::Choose(choice) = self.row() else { return false };
        let takes = |typed| self.choices.field(choice).takes(typed);
        let edit = match key {
            Key::Char(typed) if takes(typed) && self.is_typing => Some(Edit::Type(typed)),
            Key::Char(typed) if takes(typed) => Some(Edit::TypeFirst(typed)),
            _ => (key == Key::Backspace && takes('0')).then_some(Edit::Backspace),
        };
        self.is_typing = edit.is_some();
        edit.inspect(|&edit| out.request(Request::Edit(choice, edit))).is_some()
    }

    fn act(&mut self, action: Action, _: Duration, out: &mut Outbox<'_>) {
        self.is_typing = false;
        if let Action::Row(index) | Action::Adjust(index, _) = action {
            self.select(index);
        }
        let is_looks = self.section == Section::Looks;
        let (choice, forward) = match (action, self.row()) {
            (Action::Classic, _) => return out.open(Opening::Play(self.classic(), None)),
            (Action::Row(_), Row::Choose(_)) => return,
            (Action::Select | Action::Pause, Row::Choose(choice)) if is_looks => (choice, true),
            (Action::Select | Action::Pause | Action::Row(_), _) => return self.open(out),
            (Action::Steer(_, Direction::Up), _) => return self.step(Edit::Previous),
            (Action::Steer(_, Direction::Down), _) => return self.step(Edit::Next),
            (Action::Steer(_, way) | Action::Adjust(_, way), Row::Choose(choice)) => {
                (choice, way == Direction::Right)
            }
            (Action::Steer(_, way), Row::Play(_) | Row::Host) => {
                (Choice::Speed, way == Direction::Right)
            }
            (Action::Faster | Action::Slower, _) => (Choice::Speed, action == Action::Faster),
            _ => return,
        };
        out.request(Request::Edit(choice, Edit::step(forward)));
    }
}
