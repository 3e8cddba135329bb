//! Text that has to fit a terminal.

use std::path::Path;

use game_os::printable;
use unicode_width::UnicodeWidthStr;

/// The most columns that a name takes in a table or a prompt.
pub const NAME_COLUMNS: usize = 20;

/// `text` in exactly `columns` terminal columns: padded, or cut short with dots.
pub fn fit(text: &str, columns: usize) -> String {
    let mut fitted = text.to_owned();
    let mut kept = text.chars();
    while fitted.width() > columns && kept.next_back().is_some() {
        fitted = format!("{}..", kept.as_str());
    }
    let padding = " ".repeat(columns.saturating_sub(fitted.width()));
    fitted + &padding
}

/// A name that is safe to print, and leaves room for the rest of its line.
pub fn short_name(name: &str) -> String {
    fit(&printable(name), NAME_COLUMNS).trim_end().into()
}

/// A path as one word of a command, which cannot be taken for a flag.
pub fn quoted(path: &Path) -> String {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = Path::new(if is_like_a_flag { "." } else { "" }).join(path).display().to_string();
    // No name on Windows has a double quote, and cmd knows no other kind.
    if cfg!(windows) { format!("\"{path}\"") } else { shell_words::quote(&path).into() }
}

/// The smallest of 1, 2, 5, 10, 20, 50, … that is at least `least`.
pub fn round_step(least: u64) -> u64 {
    let power = 10_u64.pow(least.max(1).ilog10());
    [1, 2, 5].map(|digit| digit * power).into_iter().find(|&s| s >= least).unwrap_or(10 * power)
}

#[cfg(test)]
mod tests {
    use mud_play::words::{grouped, ordinal};

    use super::*;

    #[test]
    fn any_script_fits_its_column() {
        assert_eq!(fit("Ann", 5), "Ann  ");
        assert_eq!(fit("花子", 5), "花子 ");
        assert_eq!(fit("山田花子", 5), "山.. ");
        assert_eq!(fit("Zoe\u{308}", 4), "Zoe\u{308} ");
    }

    #[test]
    fn numbers_read_naturally() {
        assert_eq!([0_u32, 999, 1_000, 1_002_030].map(grouped), ["0", "999", "1,000", "1,002,030"]);
        assert_eq!(
            [1, 2, 3, 11, 12, 21].map(ordinal),
            ["1st", "2nd", "3rd", "11th", "12th", "21st"]
        );
        assert_eq!([0, 1, 3, 6, 10, 11, 501].map(round_step), [1, 1, 5, 10, 10, 20, 1_000]);
    }
}
