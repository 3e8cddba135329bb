//! The flags for how a game looks and sounds.

use clap::Args;

use crate::{
    draw::{Look, Palette},
    sound::Mode,
};

#[derive(Args)]
#[command(next_help_heading = "Look and sound")]
pub struct LookArgs {
    /// How the game is heard [default: on, or off over SSH]
    #[arg(long, ignore_case = true)]
    pub sound: Option<Mode>,
    /// The colours [default: classic]
    #[arg(long, ignore_case = true)]
    pub theme: Option<Palette>,
    /// How the plot is drawn [default: solid, wherever it reads better]
    #[arg(long, ignore_case = true)]
    pub look: Option<Look>,
}

impl LookArgs {
    pub fn or(&self, other: &Self) -> Self {
        Self {
            sound: self.sound.or(other.sound),
            theme: self.theme.or(other.theme),
            look: self.look.or(other.look),
        }
    }
}
