//! The title menu.

mod choices;

use choices::{Choice, Choices};
use nibbles_core::{Board, Direction};
use nibbles_pilot::PilotKind;
use nibbles_play::{Pace, Seat, Setup};
use ratatui::layout::{Rect, Size};

use super::{
    Context, Play, Screen,
    list::List,
    page::{self, Page},
};
use crate::{draw::Canvas, keys::Action};

/// The name, drawn by a worm.
const LOGO: [&str; 3] =
    ["┏┓╻ ╻ ┏┓  ┏┓  ╻   ┏━╸ ┏━► ●", "┃┗┫ ┃ ┣┻┓ ┣┻┓ ┃   ┣╸  ┗━┓", "╹ ╹ ╹ ┗━┛ ┗━┛ ┗━╸ ┗━╸ ╺━┛"];
const ASCII_LOGO: [&str; 3] = ["", "N I B B L E S   -----@ *", ""];

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Classic,
    Choose(Choice),
    Custom,
    Demonstration,
    Unfinished,
    Scores,
}

/// Each item, with its row below the logo.
const ITEMS: [(Item, u16); 10] = [
    (Item::Classic, 0),
    (Item::Choose(Choice::Speed), 1),
    (Item::Choose(Choice::Size), 3),
    (Item::Choose(Choice::Maze), 4),
    (Item::Choose(Choice::Edges), 5),
    (Item::Choose(Choice::Worms), 6),
    (Item::Custom, 7),
    (Item::Demonstration, 9),
    (Item::Unfinished, 10),
    (Item::Scores, 11),
];

pub struct Menu {
    choices: Choices,
    selected: usize,
}

impl Menu {
    pub fn new(pace: Pace) -> Self {
        Self { choices: Choices::at(pace), selected: 0 }
    }

    /// The game that an item starts.
    fn setup(&self, item: Item) -> Setup {
        let classic = Setup::default().with_pace(self.choices.pace);
        match item {
            Item::Classic | Item::Unfinished | Item::Scores => classic,
            Item::Choose(_) | Item::Custom => self.choices.setup(),
            Item::Demonstration => {
                let [.., pace, _] = choices::paces();
                let seats = [Seat::Pilot(PilotKind::Perfect)];
                classic.with_pace(pace).with_seats(&seats).expect("the classic game has one worm")
            }
        }
    }

    fn open(&self, item: Item, context: &Context) -> Box<dyn Screen> {
        match item {
            Item::Unfinished => Box::new(List::unfinished()),
            Item::Scores => Box::new(List::scores()),
            item => Box::new(Play::new(self.setup(item), None, context)),
        }
    }

    fn draw_item(
        &self,
        canvas: &mut Canvas<'_>,
        row: Rect,
        index: usize,
        custom: &Setup,
        context: &Context,
    ) {
        let (rest, style) = page::draw_row_start(canvas, row, index, index == self.selected);
        let label = match ITEMS[index].0 {
            Item::Classic => "Play the classic game".into(),
            Item::Custom => "Play with these choices".into(),
            Item::Demonstration => "Watch a pilot fill the board".into(),
            Item::Unfinished => {
                let count = context.library.as_ref().map_or(0, |all| all.unfinished().len());
                format!("Unfinished games ({count})")
            }
            Item::Scores => "High scores".into(),
            Item::Choose(choice) => {
                let (name, value) = self.choices.describe(choice, custom);
                let [left, right] = canvas.theme.glyphs.pointers;
                let arrows = canvas.write(rest, &format!("{name:<6}"), style);
                canvas.write(arrows, &format!(" {left} {value:^15} {right} "), style);
                canvas.targets.add(arrows, Action::Adjust(index, Direction::Right));
                return canvas
                    .targets
                    .add(Rect { width: 3, ..arrows }, Action::Adjust(index, Direction::Left));
            }
        };
        canvas.write(rest, &label, style);
    }
}

impl Screen for Menu {
    fn needed_size(&self) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (page, theme) = (Page::new(canvas), canvas.theme);
        for (y, line) in (0..).zip(if theme.is_ascii { ASCII_LOGO } else { LOGO }) {
            let (worm, food) = line.split_at(line.find(theme.glyphs.food).unwrap_or(line.len()));
            let rest = canvas.write(page.row(y), &format!("  {worm}"), theme.worms[0]);
            canvas.write(rest, food, theme.food);
        }
        canvas.write(page.row(3), "  Click where the worm should go.", theme.quiet);

        let custom = self.choices.setup();
        for (index, &(_, y)) in ITEMS.iter().enumerate() {
            self.draw_item(canvas, page.row(5 + y), index, &custom, context);
        }
        page.draw_preview(canvas, &Board::new(self.setup(ITEMS[self.selected].0).rules()));
        let buttons = [
            (Action::Classic, "Classic"),
            (Action::Mute, context.mute_label()),
            (Action::Help, "Help"),
            (Action::Quit, "Quit"),
        ];
        page.draw_footer(canvas, &buttons, context.notice());
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        if let Action::Row(index) | Action::Adjust(index, _) = action {
            self.selected = index;
        }
        match (action, ITEMS[self.selected].0) {
            (Action::Classic, _) => return Some(self.open(Item::Classic, context)),
            (Action::Row(_), Item::Choose(_)) => {}
            (Action::Select | Action::Pause | Action::Row(_), item) => {
                return Some(self.open(item, context));
            }
            (Action::Steer(_, Direction::Up), _) => {
                self.selected = (self.selected + ITEMS.len() - 1) % ITEMS.len()
            }
            (Action::Steer(_, Direction::Down), _) => {
                self.selected = (self.selected + 1) % ITEMS.len()
            }
            (Action::Steer(_, way) | Action::Adjust(_, way), Item::Choose(choice)) => {
                self.choices.change(choice, way == Direction::Right);
            }
            (Action::Steer(_, way), Item::Classic) => {
                self.choices.change(Choice::Speed, way == Direction::Right)
            }
            (Action::Faster | Action::Slower, _) => {
                self.choices.change(Choice::Speed, action == Action::Faster)
            }
            _ => {}
        }
        None
    }

    fn scrolls(&self) -> bool {
        true
    }
}
