//! Asking for a name.

use nibbles_play::Save;

use crate::{
    Key,
    choices::{Edit, Field, Text},
};

pub struct NamePrompt {
    name: Text,
    /// Whether the name is still the one that was offered, which typing replaces.
    is_offered: bool,
}

impl NamePrompt {
    pub fn offering(offer: &str) -> Self {
        let mut name = Text::new(Save::MAX_NAME, "");
        name.read(offer);
        Self { name, is_offered: true }
    }

    /// Gives a key to the prompt, and closes it on Enter or Esc. It gives the name on Enter.
    pub fn take(open: &mut Option<Self>, key: Key) -> Option<String> {
        let prompt = open.as_mut()?;
        prompt.name.edit(match key {
            Key::Enter | Key::Esc => {
                return open.take().map(|it| it.name.value).filter(|_| key == Key::Enter);
            }
            Key::Backspace => Edit::Backspace,
            Key::Char(letter) if prompt.is_offered => Edit::TypeFirst(letter),
            Key::Char(letter) => Edit::Type(letter),
            _ => return None,
        });
        prompt.is_offered = false;
        None
    }

    pub fn lines(&self) -> Vec<String> {
        vec![format!("Your name: {}_", self.name.value), "Enter keeps it. Esc cancels.".into()]
    }
}
