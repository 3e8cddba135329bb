//! Reading the text of a settings file.

use std::{ops::Range, str::FromStr};

use nibbles_play::{Pace, text::joined};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Settings, TextError, one_of};
use crate::{
    Key,
    choices::Options,
    keys::{self, Keyboard, Keys},
};

const KEYBOARDS: Options<Keyboard> =
    &[(Keyboard::Qwerty, "qwerty", ""), (Keyboard::Azerty, "azerty", "")];

/// Where a mistake is in the text, and what it is.
type Mistake = (Range<usize>, String);
type Value<'a> = Spanned<DeValue<'a>>;

impl FromStr for Settings {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self::read(&text).map_err(|(span, reason)| {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            TextError(format!("line {line}: {reason}"))
        })
    }
}

impl Settings {
    fn read(text: &str) -> Result<Self, Mistake> {
        let table = DeTable::parse(text).map_err(|error| syntax_mistake(text, &error))?;
        let (mut settings, mut keyboard, mut own_keys) =
            (Self::default(), Keyboard::default(), None);
        for (name, value) in table.get_ref() {
            let word = value.get_ref().as_str().unwrap_or(&text[value.span()]);
            let wrong =
                |advice: String| (value.span(), format!("{name} cannot be {word:.40}: {advice}"));
            let unknown = |TextError(advice)| wrong(advice);
            match name.get_ref().to_lowercase().as_str() {
                "speed" => settings.pace = Some(pace(value.get_ref()).map_err(wrong)?),
                "theme" => settings.palette = Some(word.parse().map_err(unknown)?),
                "look" => settings.look = Some(word.parse().map_err(unknown)?),
                "sound" => settings.sound = Some(word.parse().map_err(unknown)?),
                "keyboard" => keyboard = one_of(word, KEYBOARDS).map_err(unknown)?,
                "ascii" => {
                    settings.ascii =
                        Some(word.parse().map_err(|_| wrong("use true or false".into()))?);
                }
                "listen" => {
                    let advice =
                        |_| wrong("use an address and a port, such as \"0.0.0.0:6425\"".into());
                    settings.listen = Some(word.trim().parse().map_err(advice)?);
                }
                "keys" => own_keys = Some(value),
                _ => {
                    let known = "use speed, theme, look, ascii, sound, keyboard, listen or [keys]";
                    return Err((
                        name.span(),
                        format!("there is no setting called {name}: {known}"),
                    ));
                }
            }
        }
        let usual = Keys::usual(keyboard);
        let keys = own_keys.map_or(Ok(usual.clone()), |table| read_keys(table, &usual))?;
        Ok(Self { keys: Some(keys), ..settings })
    }
}

/// The parser's own words, unless the cause is a decimal comma, which it does not recognise.
fn syntax_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or_default();
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let value = text[start..].split(['\n', '#']).next().and_then(|line| line.split_once('='));
    let mended = value.map(|(_, value)| value.trim()).filter(|value| value.contains(','));
    match mended.map(|value| value.replace(',', ".")).filter(|it| it.parse::<f64>().is_ok()) {
        Some(number) => (span, format!("a number takes a point, not a comma: write {number}")),
        None => (span, error.message().into()),
    }
}

/// Takes any of TOML's spellings of a number, or one in quotes.
fn pace(value: &DeValue<'_>) -> Result<Pace, String> {
    let pace = match value {
        DeValue::Integer(whole) => {
            let whole = i64::from_str_radix(whole.as_str(), whole.radix()).unwrap_or(i64::MAX);
            Pace::from_seconds(whole as f64)
        }
        DeValue::Float(number) => number.as_str().parse(),
        value => value.as_str().unwrap_or_default().parse(),
    };
    pace.map_err(|error| error.to_string())
}

fn read_keys(table: &Value<'_>, usual: &Keys) -> Result<Keys, Mistake> {
    let not_a_table = || (table.span(), "keys must be a table, headed [keys]".into());
    let mut entries: Vec<_> = table.get_ref().as_table().ok_or_else(not_a_table)?.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let (mut keys, mut taken, mut spans, mut given) =
        (usual.clone(), Vec::new(), Vec::new(), Vec::new());
    for (name, value) in entries {
        let action = keys::action_named(name.get_ref()).ok_or_else(|| {
            let known = joined(keys::action_names(), ", ");
            (name.span(), format!("there is no action called {name}: use one of {known}"))
        })?;
        let names =
            value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| &list[..]);
        let first = taken.len();
        for name in names {
            let key = read_key(name)?;
            if taken.contains(&key) {
                return Err((
                    name.span(),
                    format!("the key {} is given twice", keys::key_name(key)),
                ));
            }
            taken.push(key);
            spans.push(name.span());
        }
        keys.bind(action, &taken[first..]);
        given.push(action);
    }
    if let Some((name, action)) = keys.unbound().find(|(_, action)| !given.contains(action)) {
        let taker = taken.iter().rposition(|&key| usual.action(key) == Some(action));
        let span = taker.map_or(table.span(), |place| spans[place].clone());
        return Err((span, format!("this leaves {name} with no key: give it another")));
    }
    Ok(keys)
}

fn read_key(name: &Value<'_>) -> Result<Key, Mistake> {
    name.get_ref().as_str().and_then(keys::key_named).ok_or_else(|| {
        let known = joined(keys::key_names(), ", ");
        (name.span(), format!("a key is one character in quotes, or one of {known}"))
    })
}

#[cfg(test)]
mod tests {
    use nibbles_core::{Direction, text::decode};

    use super::*;
    use crate::{Palette, Sound, keys::Action};

    const SAMPLE: &str = include_str!("../../tests/samples/settings.toml");

    #[test]
    fn the_sample_sets_everything() {
        let Settings { pace, palette, ascii, sound, keys, .. } = SAMPLE.parse().unwrap();
        let keys = keys.unwrap();
        assert_eq!(
            (pace.unwrap().seconds(), palette, ascii, sound),
            (0.15, Some(Palette::Colorblind), Some(true), Some(Sound::Bell))
        );
        assert_eq!(keys.action(Key::Char('I')), Some(Action::Steer(0, Direction::Up)));
        assert_eq!(keys.action(Key::Char('q')), Some(Action::Pause), "taken from quit");
        assert_eq!(keys.action(Key::Char('p')), None, "replaced");
        assert_eq!(keys.label(Action::Quit), "Backspace");
    }

    #[test]
    fn the_way_that_it_was_saved_makes_no_difference() {
        let utf16 = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', " \r\n")).into_bytes();
        let shouted = SAMPLE.to_uppercase().replace("TRUE", "true").into_bytes();
        for bytes in [utf16, windows, shouted] {
            assert_eq!(Settings::from_str(&decode(&bytes)), Settings::from_str(SAMPLE));
        }
    }

    #[test]
    fn every_spelling_of_a_number_is_a_speed() {
        let spellings = ["1", "+1", "0x1", "0o1", "0b1", "1.0", "1.0_0", "1e0", "1_0E-1", "'1'"];
        for number in spellings {
            let pace =
                Settings::from_str(&format!("speed = {number}")).map(|settings| settings.pace);
            assert_eq!(pace, Ok("1".parse().ok()), "{number}");
        }
    }

    #[test]
    fn azerty_is_one_setting_and_own_keys_go_on_top() {
        let keys =
            Settings::from_str("keyboard = 'azerty'\n[keys]\npause = 'b'").unwrap().keys.unwrap();
        assert_eq!([keys.steering_label(1), keys.label(Action::Quit)], ["zqsd", "a"]);
        assert_eq!(keys.label(Action::Pause), "b");
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        let mistakes = [
            "speed = 2",
            "# mine\nspeed = 0,15 # quick",
            "\nspeed = \"fast\"",
            "\n\ntheme = \"neon\"",
            "sound = true",
            "ascii = 1",
            "# hello\nsped = 0.2",
            "\ntheme = mono",
            "keys = 3",
            "[keys]\ndown = \"k\"\nup = \"q\"",
            "[keys]\njump = \"j\"",
            "[keys]\nup = \"ctrl-u\"",
            "[keys]\nup = \"i\"\ndown = [\"k\",\n  \"I\"]",
        ];
        insta::assert_snapshot!(
            mistakes.map(|text| Settings::from_str(text).unwrap_err().0).join("\n")
        );
    }
}
