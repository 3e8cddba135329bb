//! What the environment says about the terminal.

use std::env;

fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into())
}

/// Whether it cannot move its cursor, and so cannot show a game.
pub fn is_dumb() -> bool {
    variable("TERM").is_some_and(|name| name == "dumb")
}

pub fn asks_for_no_colour() -> bool {
    variable("NO_COLOR").is_some()
}

pub fn is_remote() -> bool {
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(|name| variable(name).is_some())
}

/// The locale names another character set, or this is Linux's console, whose fonts are sure to
/// have nothing else.
pub fn needs_ascii() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.is_some_and(|locale| names_another_character_set(&locale))
        || variable("TERM").is_some_and(|name| name.split('-').next() == Some("linux"))
}

fn names_another_character_set(locale: &str) -> bool {
    let set = locale.split('@').next().and_then(|name| Some(name.split_once('.')?.1));
    set.is_some_and(|set| !set.replace('-', "").eq_ignore_ascii_case("utf8"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_character_set_rules_out_unicode() {
        let unicode = ["C", "POSIX", "de_DE", "C.UTF-8", "de_DE.utf8@euro", "UTF-8"];
        assert!(!unicode.into_iter().any(names_another_character_set));
        let others = ["de_DE.ISO-8859-1", "ru_RU.KOI8-R", "de_DE.iso885915@euro"];
        assert!(others.into_iter().all(names_another_character_set));
    }
}
