//! What a level file's author is unlikely to have meant.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use super::{
    Dialect, Level, LevelError, Line,
    marks::{self, Symbol},
    parse::Sections,
    settings::{FOR_CAMPAIGNS, NOTES, is_setting},
};
use crate::{
    limits::MAX_WORMS,
    text::{excerpt, numbered_lines, setting},
};

const MAX_WARNINGS: usize = 10;

/// One reason for each line.
type Warnings = BTreeMap<usize, String>;

pub(super) fn find(bytes: &[u8]) -> Vec<LevelError> {
    if bytes.len() > Level::MAX_BYTES {
        return Vec::new();
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let lines: Vec<Line<'_>> = numbered_lines(&text).collect();
    let mut warnings = Warnings::new();
    if let Ok(sections) = Sections::of(&lines) {
        unused_marks(&sections, &mut warnings);
        unused_settings(&sections, &mut warnings);
    }
    for &(line, text) in &lines {
        if has_bad_bytes && text.contains(char::REPLACEMENT_CHARACTER) {
            warnings.insert(line, "this line is not UTF-8: save the file as UTF-8".into());
        }
    }
    let first = warnings.into_iter().take(MAX_WARNINGS);
    first.map(|(line, reason)| LevelError::at(line, reason)).collect()
}

fn unused_settings(
    Sections { dialect, settings, grid, rest }: &Sections<'_>,
    warnings: &mut Warnings,
) {
    let misplaced = grid.iter().filter(|line| is_setting(line.1)).chain(rest);
    let lines = settings.iter().map(|line| (line, true)).chain(misplaced.map(|line| (line, false)));
    let mut used = BTreeMap::new();
    for (&(line, text), is_in_place) in lines.filter(|(line, _)| !line.1.trim().is_empty()) {
        let key = setting(text).unwrap_or_default().0;
        let why = match key.as_str() {
            key if NOTES.contains(&key) => continue,
            key if FOR_CAMPAIGNS.contains(&key) => None,
            "name" | "wrap" => (!is_in_place).then_some("move it above `start`"),
            _ if *dialect != Dialect::Nsnake => None,
            // nsnake's own comment.
            _ if text.trim_start().starts_with('#') && is_in_place => continue,
            "foods" | "growth" | "bonus" | "goal" => {
                Some("a maze between `start` and `end` has no twists, so delete those two lines")
            }
            _ => Some("it is not a setting, and a comment begins with ;"),
        };
        let unused = |text, why| format!("{} is not used: {why}", excerpt(text));
        if let Some(why) = why {
            warnings.insert(line, unused(text, why.into()));
        } else if let Some((earlier, text)) = used.insert(key, (line, text)) {
            warnings.insert(earlier, unused(text, format!("line {line} sets it again")));
        }
    }
}

fn unused_marks(&Sections { dialect, ref grid, .. }: &Sections<'_>, warnings: &mut Warnings) {
    // GNOME Nibbles' own levels have six starts.
    if dialect == Dialect::Gnome {
        return;
    }
    let mut starts = 0;
    for &(line, row) in grid.iter().filter(|line| !is_setting(line.1)) {
        for mark in row.chars() {
            let why = match [dialect, Dialect::Plain].map(|dialect| marks::symbol(mark, dialect)) {
                [Some(Symbol::Start(_)), _] if starts >= MAX_WORMS => "only four starts are used",
                [Some(Symbol::Start(_)), _] => {
                    starts += 1;
                    continue;
                }
                [Some(Symbol::Free), Some(Symbol::Wall | Symbol::Start(_) | Symbol::Portal)] => {
                    "between `start` and `end`, only # and @ have a meaning"
                }
                _ => continue,
            };
            warnings.entry(line).or_insert_with(|| format!("{mark:?} is a free point: {why}"));
        }
    }
}
