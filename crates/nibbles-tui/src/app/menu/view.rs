//! What a page of the menu shows.

use nibbles_core::{Arena, Board, Direction, Game, Rules};
use nibbles_pilot::{Pilot, Rival};
use ratatui::layout::Rect;

use super::{
    Context, Menu,
    page::{self, Page},
    pages::{Row, Section, hint},
};
use crate::{choices::Choice, draw::Canvas, keys::Action};

/// The name, drawn by a worm.
const LOGO: [&str; 3] =
    ["┏┓╻ ╻ ┏┓  ┏┓  ╻   ┏━╸ ┏━► ●", "┃┗┫ ┃ ┣┻┓ ┣┻┓ ┃   ┣╸  ┗━┓", "╹ ╹ ╹ ┗━┛ ┗━┛ ┗━╸ ┗━╸ ╺━┛"];
const SOLID_LOGO: [&str; 3] =
    ["█▄ █ █ █▀▄ █▀▄ █   █▀▀ █▀▀▀► ●", "█ ▀█ █ █▀▄ █▀▄ █   █▀  ▀▀█", "▀  ▀ ▀ ▀▀  ▀▀  ▀▀▀ ▀▀▀ ▀▀▀"];
const ASCII_LOGO: [&str; 3] = ["", "N I B B L E S   -----@ *", ""];

impl Menu {
    pub(super) fn draw_page(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (page, theme) = (Page::new(canvas), canvas.theme);
        let mut buttons = vec![(Action::Help, "Help"), (Action::Quit, "Quit")];
        let top = if self.section == Section::Title {
            let logo =
                if theme.is_ascii { ASCII_LOGO } else { theme.solid.map_or(LOGO, |_| SOLID_LOGO) };
            for (y, line) in (0..).zip(logo) {
                let (worm, food) =
                    line.split_at(line.find(theme.glyphs.food).unwrap_or(line.len()));
                let rest = canvas.write(page.row(y), &format!("  {worm}"), theme.worms[0]);
                canvas.write(rest, food, theme.food);
            }
            canvas.write(page.row(3), "  Click where the worm should go.", theme.quiet);
            buttons
                .splice(..0, [(Action::Classic, "Classic"), (Action::Mute, context.mute_label())]);
            5
        } else {
            canvas.write(page.row(0), self.section.name(), theme.worms[0].bold());
            buttons.insert(0, (Action::Back, "Back"));
            2
        };
        for (index, row) in page.scrolled(top, self.selected, self.section.rows().len()) {
            self.draw_row(canvas, row, index, context);
        }

        let game = self.game(context);
        match &game {
            _ if self.section == Section::Looks => page.draw_preview(canvas, showpiece().board()),
            Ok(setup) => page.draw_preview(canvas, &Board::new(setup.rules())),
            Err(_) => {}
        }
        let hint = match self.row() {
            Row::Choose(Choice::Maze | Choice::DuelMaze) => {
                format!("Your own mazes go in {}", context.preferences.maze_folder)
            }
            Row::Choose(choice) => hint(choice).into(),
            _ => String::new(),
        };
        page.draw_problem(canvas, game.err());
        page.draw_footer(canvas, &buttons, context.notice(), &hint);
    }

    fn draw_row(&self, canvas: &mut Canvas<'_>, row: Rect, index: usize, context: &Context) {
        let label = match self.section.rows()[index] {
            Row::Gap => return,
            Row::Play(label) => label.into(),
            Row::Open(section) => section.name().into(),
            Row::Campaign => "The campaign".into(),
            Row::Daily => {
                let today = (context.preferences.today)();
                match context.library.as_ref().map_or(0, |library| library.streak(today)) {
                    0 => "The daily game".into(),
                    streak => format!("The daily game (streak {streak})"),
                }
            }
            Row::Demonstration => "Watch a pilot fill the board".into(),
            Row::Unfinished => {
                let count = context.library.as_ref().map_or(0, |all| all.unfinished().len());
                format!("Unfinished games ({count})")
            }
            Row::Scores => "High scores".into(),
            Row::Recent => "Recent games".into(),
            Row::Choose(choice) => {
                let mut value = context.preferences.choices.describe(choice);
                if choice == Choice::Sound && context.preferences.is_muted {
                    value += ", muted";
                }
                return page::draw_choice(
                    canvas,
                    row,
                    index,
                    self.selected,
                    choice.offer().label,
                    &value,
                );
            }
        };
        let (rest, style) = page::draw_row_start(canvas, row, index, index == self.selected);
        canvas.write(rest, &label, style);
    }
}

/// A game that is well under way, to show a look by.
fn showpiece() -> Game {
    let rules = Rules::new(Arena::classic(), 2).and_then(|rules| rules.with_growth(3));
    let (mut game, mut pilots) =
        (Game::new(&rules.unwrap_or_default(), 7), [Rival::new(), Rival::new()]);
    for _ in 0..120 {
        let worms = game.board().worms().zip(&mut pilots);
        let ways: Vec<Direction> = worms.map(|(worm, pilot)| pilot.steer(worm)).collect();
        _ = game.step_all(&ways);
    }
    game
}
