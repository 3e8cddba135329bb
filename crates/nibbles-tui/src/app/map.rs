//! The map of a campaign: a path through its stages, with the best result on each.

use nibbles_core::{Board, Direction};
use nibbles_play::{Campaign, Difficulty, Library};
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    Context, Play, Screen,
    page::{self, Page},
};
use crate::{
    choices::Choice,
    draw::Canvas,
    keys::Action,
    text::{clock_time, counted, counted_lives},
};

const ACROSS: usize = 5;
const NODE_WIDTH: u16 = 7;
/// The rows above the path: playing, and the difficulty.
const ROWS: usize = 2;

pub struct Map {
    campaign: Campaign,
    /// The seed of a new run, if the player chose one.
    seed: Option<u64>,
    /// One of the `ROWS`, or else a stage.
    selected: usize,
}

/// The column and the row of a stage, counted from 0. The path turns back at the end of each row.
fn place(stage: usize) -> (usize, usize) {
    let (along, row) = (stage % ACROSS, stage / ACROSS);
    (if row % 2 == 0 { along } else { ACROSS - 1 - along }, row)
}

impl Map {
    pub fn new(campaign: Campaign, seed: Option<u64>) -> Self {
        Self { campaign, seed, selected: 0 }
    }

    /// The stage that is selected, or else the next, counted from 1.
    fn stage(&self, library: &Library) -> usize {
        self.selected
            .checked_sub(ROWS)
            .map_or(library.next_stage(&self.campaign), |stage| stage + 1)
    }

    fn play(&self, context: &mut Context) -> Result<Play, String> {
        let library = context.library.as_ref().ok_or("Your games are still being read.")?;
        let stage = self.stage(library);
        if let Some(entry) =
            library.run_to_carry_on(&self.campaign).filter(|_| self.selected < ROWS)
        {
            return Play::resume(entry.clone(), context);
        }
        let setup = self.campaign.start(stage, difficulty(context));
        let setup = setup.filter(|_| library.is_open(&self.campaign, stage));
        let setup = setup.ok_or_else(|| format!("Win stage {} to open this one.", stage - 1))?;
        Ok(Play::new(setup, self.seed, context).in_campaign(&self.campaign))
    }

    fn go(&mut self, way: Direction) {
        let (count, (dx, dy)) = (self.campaign.stages().len(), way.offset());
        let Some((column, row)) = self.selected.checked_sub(ROWS).map(place) else {
            self.selected = self.selected.saturating_add_signed(-dy as isize);
            return;
        };
        let to = (column.wrapping_add_signed(dx as isize), row.wrapping_add_signed(-dy as isize));
        self.selected = match (0..count).find(|&stage| place(stage) == to) {
            Some(stage) => ROWS + stage,
            None if way == Direction::Up => ROWS - 1,
            None if way == Direction::Down => ROWS + count - 1,
            None => self.selected,
        };
    }

    fn draw_path(
        &self,
        canvas: &mut Canvas<'_>,
        page: &Page,
        library: &Library,
        context: &Context,
    ) {
        let (theme, count, current) =
            (canvas.theme, self.campaign.stages().len(), self.stage(library));
        let lines = theme.glyphs.bodies[0];
        let rows = page.scrolled(5, 3 * place(current - 1).1 + 1, 3 * count.div_ceil(ACROSS));
        let is_in_view = |stage: &usize| rows.iter().any(|(line, _)| line / 3 == place(*stage).1);
        for stage in (0..count).filter(is_in_view) {
            let ((column, row), number) = (place(stage), stage + 1);
            let cell = |line: usize, skip: u16, width: u16| {
                let row = rows
                    .iter()
                    .find(|(index, _)| *index == 3 * row + line)
                    .map_or(Rect::ZERO, |it| it.1);
                Rect { x: row.x + 2 + column as u16 * NODE_WIDTH + skip, width, ..row }
            };
            let best = library.stage_best(&self.campaign, difficulty(context), number);
            let is_open = library.is_open(&self.campaign, number);
            let style = if is_open { theme.worms[0].bold() } else { theme.quiet };
            let label = if is_open { format!("({number:02})") } else { format!(" {number:02} ") };
            let is_selected = self.selected == ROWS + stage;
            canvas.write(cell(0, 0, 5), &label, if is_selected { style.reversed() } else { style });
            canvas.targets.add(cell(0, 0, 5), Action::Row(ROWS + stage));
            let result = best.map(|best| {
                if best.was_assisted() { "pilot".into() } else { clock_time(best.duration()) }
            });
            canvas.write(cell(1, 0, 6), &result.unwrap_or_default(), Style::new());

            let is_passed = library.is_open(&self.campaign, number + 1) && is_open;
            let link = |way| if is_passed { lines.along(way) } else { theme.glyphs.path };
            let style = if is_passed { theme.worms[0] } else { theme.quiet };
            let (area, text) = match place(stage + 1) {
                _ if number == count => continue,
                (_, next) if next > row => {
                    let line = link(Direction::Down).to_string();
                    canvas.write(
                        if best.is_some() { Rect::ZERO } else { cell(1, 1, 1) },
                        &line,
                        style,
                    );
                    (cell(2, 1, 1), line)
                }
                (next, _) if next > column => {
                    let taken = label.len() as u16;
                    (
                        cell(0, taken, NODE_WIDTH - taken),
                        link(Direction::Right).to_string().repeat(3),
                    )
                }
                _ => (
                    Rect { x: cell(0, 0, 3).x - 3, ..cell(0, 0, 3) },
                    link(Direction::Left).to_string().repeat(3),
                ),
            };
            canvas.write(area, &text, style);
        }
    }
}

fn difficulty(context: &Context) -> Difficulty {
    context.preferences.choices.get(Choice::Difficulty).unwrap_or_default()
}

impl Screen for Map {
    fn needed_size(&self, _: &Context) -> Size {
        page::NEEDED
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (page, Some(library)) = (Page::new(canvas), &context.library) else { return };
        let (number, run) = (self.stage(library), library.run_to_carry_on(&self.campaign));
        let rest = canvas.write(page.row(0), "The campaign", canvas.theme.worms[0].bold());
        if let Some(best) = library.best_run(&self.campaign, difficulty(context)) {
            canvas.write(rest, &format!("   best run: {}", best.score), canvas.theme.quiet);
        }

        let label = match run.and_then(|entry| entry.save().setup().run()) {
            Some(run) => format!(
                "Carry on: stage {}, {}, {}",
                run.stage,
                run.difficulty,
                counted_lives(run.lives)
            ),
            None => format!("Play stage {}", library.next_stage(&self.campaign)),
        };
        let (rest, style) = page::draw_row_start(canvas, page.row(2), 0, self.selected == 0);
        canvas.write(rest, &label, style);
        let value = context.preferences.choices.describe(Choice::Difficulty);
        page::draw_choice(canvas, page.row(3), 1, self.selected, "New runs", &value);
        self.draw_path(canvas, &page, library, context);

        let stage = &self.campaign.stages()[number - 1];
        page.draw_preview(canvas, &Board::new(stage.setup().rules()));
        let best = library
            .stage_best(&self.campaign, difficulty(context), number)
            .filter(|_| self.selected >= ROWS);
        let about = best.map_or(stage.intro().into(), |best| {
            format!(
                "Best: {} in {}.",
                counted(best.score().into(), "point"),
                clock_time(best.duration())
            )
        });
        let hint = format!("{}: {about}", stage.setup().level_name().unwrap_or_default());
        let buttons = [(Action::Select, "Play"), (Action::Back, "Back"), (Action::Quit, "Quit")];
        page.draw_footer(canvas, &buttons, context.notice(), &hint);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        match (action, self.selected) {
            (Action::Adjust(_, way), _)
            | (Action::Steer(_, way @ (Direction::Left | Direction::Right)), ..ROWS) => {
                context.change(Choice::Difficulty, way == Direction::Right);
            }
            (Action::Steer(_, way), _) => self.go(way),
            // A first click on a stage shows it, and a second plays it.
            (Action::Row(row @ 1..), _) if row != self.selected || row < ROWS => {
                self.selected = row
            }
            (Action::Select | Action::Pause | Action::Row(_), _) => {
                self.selected = if action == Action::Row(0) { 0 } else { self.selected };
                return Play::open(self.play(context), context);
            }
            _ => {}
        }
        None
    }

    fn scrolls(&self) -> bool {
        true
    }
}
