//! The flags for how a game looks and sounds.

use std::str::FromStr;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use nibbles_screens::{Look, Palette, Settings, Sound, TextError};

#[derive(Args)]
#[command(next_help_heading = "Look and sound")]
pub struct LookArgs {
    /// How the game is heard [default: on, or off over SSH]
    #[arg(long, ignore_case = true, value_parser = one_of::<Sound>(&["on", "bell", "off"]))]
    sound: Option<Sound>,
    /// The colours [default: classic]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of::<Palette>(&["classic", "colorblind", "mono"]))]
    theme: Option<Palette>,
    /// How the plot is drawn [default: solid, wherever it reads better]
    #[arg(long, ignore_case = true, value_parser = one_of::<Look>(&["solid", "line"]))]
    look: Option<Look>,
}

impl LookArgs {
    /// The same settings, with these flags on top.
    pub fn over(&self, mut settings: Settings) -> Settings {
        settings.sound = self.sound.or(settings.sound);
        settings.palette = self.theme.or(settings.palette);
        settings.look = self.look.or(settings.look);
        settings
    }
}

fn one_of<T>(words: &'static [&str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = TextError> + Clone + Send + Sync + 'static,
{
    let value =
        |&word| PossibleValue::new(word).aliases((word == "colorblind").then_some("colourblind"));
    PossibleValuesParser::new(words.iter().map(value)).try_map(|word| word.parse())
}
