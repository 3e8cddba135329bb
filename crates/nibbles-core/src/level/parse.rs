//! Reading a level file, in our plain form or nsnake's.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{ARROWS, Level, LevelError};
use crate::{
    Arena, ArenaError, Direction, Rules,
    limits::MAX_WORMS,
    text::{decode, excerpt, numbered_lines, yes_or_no},
};

/// A line's number and text.
type Line<'a> = (usize, &'a str);

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Plain,
    /// The grid is between the lines `start` and `end`, and what is not understood is harmless.
    Nsnake,
}

#[derive(Default)]
struct Header {
    name: Option<String>,
    wrap: bool,
}

/// The rows inside the edge.
struct Drawing<'a> {
    rows: Vec<Line<'a>>,
    width: usize,
    /// The characters before each row's first point, so that errors can name the column.
    margin: usize,
}

fn error(line: usize, reason: impl ToString) -> LevelError {
    LevelError { line: Some(line), reason: reason.to_string() }
}

pub(super) fn level(bytes: &[u8]) -> Result<Level, LevelError> {
    if bytes.len() > Level::MAX_BYTES {
        return Err(LevelError { line: None, reason: "a level file is at most 1 MiB".into() });
    }
    let text = decode(bytes);
    let lines: Vec<Line<'_>> = numbered_lines(&text).collect();
    let (dialect, header, grid) = sections(&lines)?;
    let Header { name, wrap } = read_header(&header, dialect)?;
    let Some(&(first_line, _)) = grid.iter().find(|(_, row)| !row.trim().is_empty()) else {
        return Err(error(lines.len().max(1), "there is no maze: draw one with # . and >"));
    };
    let drawing = match inside_ring(&grid) {
        Some(drawing) => drawing,
        None => without_ring(grid, dialect)?,
    };
    Ok(Level { name, arena: read_arena(&drawing, first_line, dialect, wrap)? })
}

fn sections<'a>(lines: &[Line<'a>]) -> Result<(Dialect, Vec<Line<'a>>, Vec<Line<'a>>), LevelError> {
    let find = |lines: &[Line<'_>], word| {
        lines.iter().position(|(_, text)| text.trim().eq_ignore_ascii_case(word))
    };
    let meaningful = |lines: &[Line<'a>]| -> Vec<Line<'a>> {
        let is_meaningful = |text: &str| !text.is_empty() && !is_comment(text);
        lines.iter().copied().filter(|(_, text)| is_meaningful(text.trim())).collect()
    };
    if let Some(start) = find(lines, "start") {
        let rest = &lines[start + 1..];
        let end = find(rest, "end")
            .ok_or_else(|| error(lines[start].0, "`start` has no `end` line after the maze"))?;
        let grid = rest[..end].iter().copied().filter(|(_, text)| !is_comment(text));
        return Ok((Dialect::Nsnake, meaningful(&lines[..start]), grid.collect()));
    }
    let mut header = meaningful(lines);
    let grid = header.split_off(header.iter().take_while(|(_, text)| text.contains('=')).count());
    Ok((Dialect::Plain, header, grid))
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(';')
}

fn read_header(lines: &[Line<'_>], dialect: Dialect) -> Result<Header, LevelError> {
    let mut header = Header::default();
    for &(line, text) in lines {
        let (key, value) = text.split_once('=').unwrap_or_default();
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "name" => header.name = (!value.is_empty()).then(|| value.into()),
            "wrap" => {
                let wrong = || error(line, format!("wrap is yes or no, not {}", excerpt(value)));
                header.wrap = yes_or_no(value).ok_or_else(wrong)?;
            }
            "author" | "date" | "comment" => {}
            _ if dialect == Dialect::Nsnake => {}
            _ => {
                let keys = "name, wrap, author, date or comment";
                return Err(error(line, format!("{} is not a setting: use {keys}", excerpt(key))));
            }
        }
    }
    Ok(header)
}

fn length(text: &str) -> usize {
    text.chars().count()
}

/// Drops blank lines, trailing spaces, and the indentation that all rows share.
fn trimmed<'a>(grid: &[Line<'a>]) -> Drawing<'a> {
    let rows =
        grid.iter().map(|&(line, row)| (line, row.trim_end())).filter(|row| !row.1.is_empty());
    let indent = |row: &str| row.bytes().take_while(|byte| b" \t".contains(byte)).count();
    let margin = rows.clone().map(|(_, row)| indent(row)).min().unwrap_or(0);
    let rows: Vec<Line<'_>> = rows.map(|(line, row)| (line, &row[margin..])).collect();
    Drawing { width: rows.first().map_or(0, |(_, row)| length(row)), rows, margin }
}

fn inside_ring<'a>(grid: &[Line<'a>]) -> Option<Drawing<'a>> {
    let Drawing { rows, width, margin } = trimmed(grid);
    let [top, middle @ .., bottom] = &rows[..] else { return None };
    let is_wall = |(_, row): &Line<'_>| row.len() == width && row.bytes().all(|byte| byte == b'#');
    let inside = |&(line, row): &Line<'a>| {
        Some((line, row.strip_prefix('#')?.strip_suffix('#').filter(|_| length(row) == width)?))
    };
    let rows = middle.iter().map(inside).collect::<Option<_>>()?;
    (is_wall(top) && is_wall(bottom)).then(|| Drawing {
        rows,
        width: width.saturating_sub(2),
        margin: margin + 1,
    })
}

fn without_ring(grid: Vec<Line<'_>>, dialect: Dialect) -> Result<Drawing<'_>, LevelError> {
    let drawing = trimmed(&grid);
    if dialect == Dialect::Nsnake {
        return Ok(with_blank_rows(grid, drawing));
    }
    for &(line, row) in &drawing.rows {
        for (column, mark) in row.chars().enumerate() {
            read_mark(mark, dialect)
                .ok_or_else(|| unknown_mark(line, drawing.margin + column, mark))?;
        }
        if length(row) != drawing.width {
            let (found, width) = (length(row), drawing.width);
            let advice = "make them equal, with . for free points at a row's end";
            return Err(error(
                line,
                format!("this row is {found} wide and the first is {width}: {advice}"),
            ));
        }
    }
    Ok(drawing)
}

/// nsnake draws free points as spaces, so a row can be blank. Walls in all four corners show where
/// such a maze ends. Without them, every space and row between `start` and `end` is part of it.
fn with_blank_rows<'a>(mut grid: Vec<Line<'a>>, drawn: Drawing<'a>) -> Drawing<'a> {
    let spans = |(_, row): &&Line<'_>| {
        row.starts_with('#') && row.ends_with('#') && length(row) == drawn.width
    };
    let mut margin = 0;
    if let (Some(top), Some(bottom)) =
        (drawn.rows.first().filter(spans), drawn.rows.last().filter(spans))
    {
        margin = drawn.margin;
        grid.retain(|(line, _)| (top.0..=bottom.0).contains(line));
        grid.iter_mut().for_each(|(_, row)| *row = row.trim_end().get(margin..).unwrap_or(""));
    }
    Drawing {
        width: grid.iter().map(|(_, row)| length(row)).max().unwrap_or(0),
        rows: grid,
        margin,
    }
}

enum Mark {
    Free,
    Wall,
    Start(Direction),
}

fn read_mark(mark: char, dialect: Dialect) -> Option<Mark> {
    match mark {
        '#' => Some(Mark::Wall),
        '@' => Some(Mark::Start(Direction::Right)),
        '.' | ' ' | '\u{A0}' => Some(Mark::Free),
        _ if dialect == Dialect::Nsnake => Some(Mark::Free),
        _ => {
            let arrow = ARROWS.iter().position(|arrow| arrow.eq_ignore_ascii_case(&mark))?;
            Some(Mark::Start(Direction::ALL[arrow]))
        }
    }
}

fn unknown_mark(line: usize, column: usize, mark: char) -> LevelError {
    let marks = "use # for a wall, . for a free point and > < ^ v for a start";
    error(line, format!("{mark:?} in column {} is not part of a maze: {marks}", column + 1))
}

fn read_arena(
    drawing: &Drawing<'_>,
    first_line: usize,
    dialect: Dialect,
    wrap: bool,
) -> Result<Arena, LevelError> {
    let (width, height) = (drawing.width, drawing.rows.len());
    let frame = Arena::open(width, height).map_err(|size| error(first_line, size))?;
    let (mut walls, mut starts, mut start_lines) = (Vec::new(), Vec::new(), Vec::new());
    for (row, &(line, text)) in drawing.rows.iter().enumerate() {
        for (column, mark) in text.chars().enumerate() {
            let unknown = || unknown_mark(line, drawing.margin + column, mark);
            match read_mark(mark, dialect).ok_or_else(unknown)? {
                Mark::Free => {}
                Mark::Wall => walls.push(frame.point(column, row)),
                Mark::Start(_) if starts.len() == MAX_WORMS => {
                    return Err(error(line, format!("a maze has at most {MAX_WORMS} starts")));
                }
                Mark::Start(heading) => {
                    starts.push((frame.point(column, row), heading));
                    start_lines.push(line);
                }
            }
        }
    }
    let arena = Arena::maze(width, height, walls, &starts).map_err(|fault| match fault {
        ArenaError::NoRoom(head) => {
            let start = starts.iter().position(|start| start.0 == head).unwrap_or(0);
            error(start_lines[start], fault)
        }
        _ if dialect == Dialect::Nsnake => {
            error(first_line, "the maze has no start: mark one with @")
        }
        _ => error(first_line, "the maze has no start: mark one with > < ^ or v"),
    })?;
    let arena = arena.with_wrap(wrap);
    Rules::new(arena.clone(), 1).map_err(|fault| error(start_lines[0], fault))?;
    Ok(arena)
}
