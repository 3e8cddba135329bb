//! Names in a record that has been through a spreadsheet.
//!
//! A name may hold commas and quotes of its own. The record's first line holds none, so it shows
//! what a spreadsheet has added to every row.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// How the rows of a record were saved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spreadsheet {
    separator: Option<char>,
    /// The empty cells that fill a row up to the widest.
    padding: usize,
}

impl Spreadsheet {
    pub(super) fn of(first_line: &str) -> Spreadsheet {
        let line = first_line.split('#').next().unwrap_or_default();
        let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
        let cells = cells(line, separator);
        let padding = cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        Spreadsheet { separator, padding }
    }

    /// The line that starts with `keyword`, as it was before the spreadsheet had it.
    pub(super) fn restore(self, row: &str, keyword: &str) -> String {
        // A separator straight after the keyword is never part of a name.
        let after_keyword = row.split_once(keyword).map_or("", |(_, rest)| rest);
        let own = after_keyword.trim_start_matches('"').chars().next();
        let separator = own.filter(|own| SEPARATORS.contains(own)).or(self.separator);
        let mut cells = cells(row.trim(), separator);
        for _ in 0..self.padding {
            cells.pop_if(|cell| cell.trim().is_empty());
        }
        // A keyword with a cell to itself means that the line was split at its spaces.
        let is_by_words = cells.first().is_some_and(|cell| !cell.contains(char::is_whitespace));
        cells.join(&separator.filter(|_| !is_by_words).unwrap_or(' ').to_string())
    }
}

/// Splits a row of CSV, where a cell that starts with a quote may hold separators and `""`.
fn cells(row: &str, separator: Option<char>) -> Vec<String> {
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut characters = row.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' if is_quoted && characters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if is_quoted || cell.is_empty() => is_quoted = !is_quoted,
            _ if Some(character) == separator && !is_quoted => {
                cells.push(core::mem::take(&mut cell));
            }
            _ => cell.push(character),
        }
    }
    cells.push(cell);
    cells
}
