//! Reading a level file, in our plain form, nsnake's or GNOME Nibbles'.

use alloc::{collections::BTreeMap, format, vec::Vec};

use super::{
    Dialect, Level, LevelError, Line,
    drawing::{Drawing, length},
    marks::{self, Symbol},
    settings::{LevelSettings, is_setting},
};
use crate::{Arena, ArenaError, Direction, Point, Rules, limits::MAX_WORMS, text::numbered_lines};

/// The width and height of every level of GNOME Nibbles.
const GNOME_SIZE: (usize, usize) = (92, 66);

/// A start, and the line that it is on.
type Start = (usize, (Point, Direction));

pub(super) fn level(text: &str) -> Result<Level, LevelError> {
    let lines: Vec<Line<'_>> = numbered_lines(text.trim_start_matches('\u{feff}')).collect();
    let Sections { dialect, settings, grid, .. } = Sections::of(&lines)?;
    let LevelSettings { name, wrap, twists } = LevelSettings::read(&settings, dialect)?;
    let Some(&(first_line, _)) = grid.iter().find(|(_, row)| !row.trim().is_empty()) else {
        return Err(LevelError::at(
            lines.len().max(1),
            "there is no maze: draw one with # . and >",
        ));
    };
    if dialect == Dialect::Plain && is_old_gnome(&grid) {
        let reason = "this is a GNOME Nibbles level in the old form, which is drawn in letters: \
                      use one from version 3.38 or later";
        return Err(LevelError::at(first_line, reason));
    }
    let drawing = Drawing::find(grid, dialect)?;
    let wrap = wrap.unwrap_or(dialect == Dialect::Gnome && !drawing.has_ring);
    Ok(Level { name, arena: read_arena(&drawing, first_line, dialect, wrap)?, twists })
}

/// The lines of a file by what they are, without its comments.
pub(super) struct Sections<'a> {
    pub(super) dialect: Dialect,
    pub(super) settings: Vec<Line<'a>>,
    pub(super) grid: Vec<Line<'a>>,
    /// What follows nsnake's `end`.
    pub(super) rest: Vec<Line<'a>>,
}

impl<'a> Sections<'a> {
    pub(super) fn of(lines: &[Line<'a>]) -> Result<Self, LevelError> {
        let is_comment = |text: &str| text.trim_start().starts_with(';');
        let lines: Vec<_> = lines.iter().copied().filter(|line| !is_comment(line.1)).collect();
        let find = |lines: &[Line<'_>], word| {
            lines.iter().position(|(_, text)| text.trim().eq_ignore_ascii_case(word))
        };
        let Some(start) = find(&lines, "start") else {
            let (settings, grid): (_, Vec<_>) = lines.iter().partition(|line| is_setting(line.1));
            let dialect = if is_gnome(&grid) { Dialect::Gnome } else { Dialect::Plain };
            return Ok(Self { dialect, settings, grid, rest: Vec::new() });
        };
        let unended = || LevelError::at(lines[start].0, "`start` has no `end` line after the maze");
        let end = start + find(&lines[start..], "end").ok_or_else(unended)?;
        Ok(Self {
            dialect: Dialect::Nsnake,
            settings: lines[..start].to_vec(),
            grid: lines[start + 1..end].to_vec(),
            rest: lines[end + 1..].to_vec(),
        })
    }
}

fn drawn_rows<'a>(grid: &[Line<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    grid.iter().map(|(_, row)| row.trim()).filter(|row| !row.is_empty())
}

fn has_gnome_size(grid: &[Line<'_>]) -> bool {
    (drawn_rows(grid).next().map_or(0, length), drawn_rows(grid).count()) == GNOME_SIZE
}

/// Whether a grid has walls that are all box-drawing, and GNOME Nibbles' size or one of its warps.
fn is_gnome(grid: &[Line<'_>]) -> bool {
    drawn_rows(grid).any(|row| row.contains(|mark| marks::is_wall(mark, Dialect::Gnome)))
        && !drawn_rows(grid).any(|row| row.contains('#'))
        && (has_gnome_size(grid) || drawn_rows(grid).any(marks::has_warp))
}

fn is_old_gnome(grid: &[Line<'_>]) -> bool {
    has_gnome_size(grid)
        && drawn_rows(grid).flat_map(str::bytes).all(|mark| mark.is_ascii_alphabetic())
}

fn read_arena(
    drawing: &Drawing<'_>,
    first_line: usize,
    dialect: Dialect,
    wrap: bool,
) -> Result<Arena, LevelError> {
    let (width, height) = (drawing.width, drawing.rows.len());
    let frame = Arena::open(width, height).map_err(|size| LevelError::at(first_line, size))?;
    let (mut walls, mut starts) = (Vec::new(), Vec::<Start>::new());
    let mut portals = BTreeMap::<char, Vec<(usize, Point)>>::new();
    for (row, &(line, text)) in drawing.rows.iter().enumerate() {
        for (column, symbol) in drawing.symbols((line, text), dialect).enumerate() {
            let at = frame.point(column, row);
            match symbol? {
                (_, Symbol::Free) => {}
                (_, Symbol::Wall) => walls.push(at),
                (_, Symbol::Start(heading)) => starts.push((line, (at, heading))),
                (name, Symbol::Portal) => portals.entry(name).or_default().push((line, at)),
            }
        }
    }
    let portals = portals.into_iter().map(pair).collect::<Result<Vec<_>, _>>()?;
    starts.truncate(MAX_WORMS);
    if dialect == Dialect::Gnome {
        starts.iter_mut().for_each(|(_, start)| *start = out_of_blind_alley(*start, &walls));
    }
    let is_unmarked = starts.is_empty();
    if is_unmarked && dialect == Dialect::Plain && walls.is_empty() && portals.is_empty() {
        return Ok(frame.with_wrap(wrap));
    } else if is_unmarked {
        let start = unmarked_start(drawing, &frame, dialect);
        starts.push(start.map_err(|reason| LevelError::at(first_line, reason))?);
    }

    let (lines, starts): (Vec<usize>, Vec<_>) = starts.into_iter().unzip();
    let blame = |fault| match fault {
        ArenaError::NoRoom(_) if is_unmarked => {
            LevelError::at(lines[0], "the top left corner has no room for a start: mark one with @")
        }
        ArenaError::NoRoom(head) => LevelError::at(
            lines[starts.iter().position(|start| start.0 == head).unwrap_or(0)],
            fault,
        ),
        _ => LevelError::at(first_line, fault),
    };
    let arena = Arena::maze_with_portals(width, height, walls, &portals, &starts);
    let arena = arena.map_err(blame)?.with_wrap(wrap);
    Rules::new(arena.clone(), 1).map_err(|fault| LevelError::at(lines[0], fault))?;
    Ok(arena)
}

/// The pair of portals with this name, from the line and point of each place where it stands.
fn pair((name, places): (char, Vec<(usize, Point)>)) -> Result<[Point; 2], LevelError> {
    let kind = if name.is_ascii_digit() { "portal" } else { "warp" };
    let (line, times) = match places[..] {
        [(_, first), (_, second)] => return Ok([first, second]),
        [_, _, (line, _), ..] => (line, format!("{} times", places.len())),
        _ => (places[0].0, "once".into()),
    };
    Err(LevelError::at(line, format!("the {kind} {name} stands {times}, but must be a pair")))
}

/// GNOME Nibbles' worms grow out of their start, so it may be walled in on three sides. Ours need
/// room behind the head, so such a start moves two points forward.
fn out_of_blind_alley((at, way): (Point, Direction), walls: &[Point]) -> (Point, Direction) {
    let sides = [way.opposite(), way.turn_left(), way.turn_right()];
    let is_blind = sides.iter().all(|&side| walls.contains(&at.step(side)));
    (if is_blind { at.step(way).step(way) } else { at }, way)
}

/// With no `@`, nsnake starts in the second column of the second row, counting any ring. A maze
/// with an arrow is refused instead, since its author clearly meant to start there.
fn unmarked_start(
    drawing: &Drawing<'_>,
    frame: &Arena,
    dialect: Dialect,
) -> Result<Start, &'static str> {
    if dialect != Dialect::Nsnake {
        return Err("the maze has no start: mark one with > < ^ or v");
    }
    if drawing.rows.iter().any(|(_, row)| row.contains(|mark| marks::arrow(mark).is_some())) {
        return Err("the maze has no start: mark one with @");
    }
    let inset = usize::from(!drawing.has_ring);
    Ok((drawing.rows[inset].0, (frame.point(inset, inset), Direction::Right)))
}
