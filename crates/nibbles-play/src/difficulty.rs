//! How hard a campaign is.

use core::{fmt, str::FromStr};

use crate::Error;

/// How hard a campaign is. As text it is `easy`, `normal` or `hard`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Nine lives, and steps take half as long again.
    Easy,
    /// Five lives.
    #[default]
    Normal,
    /// Three lives, and steps take three quarters of the time.
    Hard,
}

impl Difficulty {
    /// Every difficulty, the easiest first.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The lives that a run begins with. Winning a stage gives one back, up to this many.
    pub fn lives(self) -> u32 {
        [9, 5, 3][self as usize]
    }

    /// The time of a step, in hundredths of a stage's own.
    pub(crate) fn percent(self) -> u32 {
        [150, 100, 75][self as usize]
    }

    fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().copied();
        all.find(|it| text.trim().eq_ignore_ascii_case(it.name()))
            .ok_or_else(|| Error::new("a difficulty is easy, normal or hard"))
    }
}
