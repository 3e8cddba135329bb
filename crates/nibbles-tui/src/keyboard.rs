//! Where keys lie on keyboards other than the English one. A terminal reports only what a key types.

use clap::ValueEnum;
use crossterm::event::KeyCode;

/// Key for key, row by row.
const ENGLISH: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";
/// A space is a key that types nothing of its own.
const OTHER_ALPHABETS: [&str; 3] = [
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "           ї і", // Ukrainian, where it differs from Russian.
    ";ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",
];

/// A keyboard with Latin letters. These have to be told apart by a setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Keyboard {
    #[default]
    Qwerty,
    Azerty,
}

impl Keyboard {
    /// What this keyboard has in the place of a key round `wasd`.
    pub fn key_at(self, english: KeyCode) -> KeyCode {
        match (self, english.as_char()) {
            (Self::Azerty, Some('w')) => KeyCode::Char('z'),
            (Self::Azerty, Some('a')) => KeyCode::Char('q'),
            (Self::Azerty, Some('q')) => KeyCode::Char('a'),
            _ => english,
        }
    }
}

/// Caps Lock makes no difference.
pub fn caseless(key: KeyCode) -> KeyCode {
    key.as_char().and_then(|typed| typed.to_lowercase().next()).map_or(key, KeyCode::Char)
}

/// The English key in the place of a Russian, Ukrainian or Greek one. Any other stays itself.
pub fn latin(key: KeyCode) -> KeyCode {
    let key = caseless(key);
    let mut pairs = OTHER_ALPHABETS.iter().flat_map(|keys| keys.chars().zip(ENGLISH.chars()));
    let found = pairs.find(|&(other, _)| other != ' ' && key == KeyCode::Char(other));
    found.map_or(key, |(_, english)| KeyCode::Char(english))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_work_where_they_lie() {
        for typed in ["wasd qprm", "WASD QPRM", "цфыв йзкь", "ЦФІВ ЙЗКЬ", "ςασδ ;πρμ"]
        {
            let keys = typed.chars().map(|typed| latin(KeyCode::Char(typed)));
            assert!(keys.eq("wasd qprm".chars().map(KeyCode::Char)), "{typed}");
        }
    }
}
