//! Everything that can be chosen in the menu, and the values that each can take.

use nibbles_core::{Arena, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Speed,
    SpeedUp,
    Maze,
    Width,
    Height,
    Edges,
    Reversal,
    /// Who steers the worm with this index.
    Worm(usize),
    Foods,
    Growth,
    Bonus,
    Goal,
    Match,
    Seed,
    Opponent,
    DuelMaze,
    DuelGoal,
    DuelMatch,
    Theme,
    Look,
    Characters,
    Sound,
    Ghost,
    Difficulty,
}

pub enum Values {
    /// Each as it is stored, and as it is shown. They go round.
    Words(&'static [(&'static str, &'static str)]),
    /// The least and the most, which can be typed. With a word, it can also be left empty.
    Number(u64, u64, Option<&'static str>),
    Paces,
    Mazes,
}

pub struct Offer {
    /// Its name in the file that remembers it.
    pub key: &'static str,
    pub label: &'static str,
    pub default: &'static str,
    pub values: Values,
}

const OFF_OR_ON: Values = Values::Words(&[("no", "Off"), ("yes", "On")]);
const GOAL: Values = Values::Number(1, 9999, Some("None"));
const SIDE: Values = Values::Number(Arena::MIN_SIDE as u64, Arena::MAX_SIDE as u64, None);
const MATCH: Values = Values::Words(&[
    ("", "Single games"),
    ("2", "First to 2 wins"),
    ("3", "First to 3 wins"),
    ("5", "First to 5 wins"),
]);
const SEATS: &[(&str, &str)] = &[
    ("", "Nobody"),
    ("perfect", "Pilot: perfect"),
    ("you", "A person"),
    ("greedy", "Easy: greedy"),
    ("rival", "Medium: rival"),
    ("master", "Hard: master"),
];

impl Choice {
    pub fn offer(self) -> Offer {
        use Values::{Mazes, Number, Paces, Words};
        let (key, label, default, values) = match self {
            Self::Speed => ("speed", "Speed", "0.25", Paces),
            Self::SpeedUp => ("speed-up", "Speed-up", "no", OFF_OR_ON),
            Self::Ghost => ("ghost", "Ghosts", "yes", OFF_OR_ON),
            Self::Difficulty => {
                let values = Words(&[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")]);
                ("difficulty", "Difficulty", "normal", values)
            }
            Self::Maze => ("maze", "Maze", "", Mazes),
            Self::Width => ("width", "Width", "19", SIDE),
            Self::Height => ("height", "Height", "19", SIDE),
            Self::Edges => {
                ("wrap", "Edges", "no", Words(&[("no", "Walls"), ("yes", "Wrap round")]))
            }
            Self::Reversal => {
                let values = Words(&[("ignore", "Ignored"), ("crash", "Crashes")]);
                ("reversal", "Reversing", "ignore", values)
            }
            Self::Worm(0) => ("worm1", "Worm 1", "you", Words(&SEATS[1..])),
            Self::Worm(1) => ("worm2", "Worm 2", "", Words(SEATS)),
            Self::Worm(2) => ("worm3", "Worm 3", "", Words(SEATS)),
            Self::Worm(_) => ("worm4", "Worm 4", "", Words(SEATS)),
            Self::Foods => ("foods", "Foods", "1", Number(1, Rules::MAX_FOODS as u64, None)),
            Self::Growth => ("growth", "Growth", "1", Number(1, Rules::MAX_GROWTH.into(), None)),
            Self::Bonus => ("bonus", "Bonus", "no", OFF_OR_ON),
            Self::Goal => ("goal", "Goal", "", GOAL),
            Self::Match => ("match", "Match", "", MATCH),
            Self::Seed => ("seed", "Seed", "", Number(0, u64::MAX, Some("Fresh"))),
            Self::Opponent => ("opponent", "Against", "greedy", Words(&SEATS[2..])),
            Self::DuelMaze => ("duel-maze", "Maze", "", Mazes),
            Self::DuelGoal => ("duel-goal", "Goal", "10", GOAL),
            Self::DuelMatch => ("duel-match", "Match", "2", MATCH),
            Self::Theme => {
                let themes = &[
                    ("classic", "Classic"),
                    ("colorblind", "Colour-blind"),
                    ("mono", "No colour"),
                ];
                ("theme", "Theme", "classic", Words(themes))
            }
            Self::Look => (
                "look",
                "Look",
                "",
                Words(&[("", "Best fit"), ("solid", "Solid"), ("line", "Line")]),
            ),
            Self::Characters => {
                ("ascii", "Letters", "no", Words(&[("no", "Unicode"), ("yes", "ASCII")]))
            }
            Self::Sound => ("sound", "Sound", "on", Words(&[("on", "Speaker"), ("bell", "Bell")])),
        };
        Offer { key, label, default, values }
    }
}
