//! Everything that can be chosen in the menu.

mod fields;
mod games;
mod maze;
mod memory;

use std::sync::Arc;

pub use fields::{Edit, Field, Options, Text, named};
use fields::{Number, OneOf, RuleField};
use maze::{Maze, MazeField};
pub use memory::{Memory, Remembered};
use nibbles_core::{Arena, Level, Rules};
use nibbles_pilot::PilotKind::{Greedy, Master, Perfect, Rival};
use nibbles_play::{Difficulty, HouseRule, Pace, Save, Seat};

use crate::{Look, Palette, Settings, Sound, draw::Theme};

/// Makes two things from one table: `Choices`, with a field for each line, and `Choice`, which
/// names a field. A line ends with the field's key in a file and its label in the menu.
macro_rules! choices {
    ($($choice:ident => $field:ident: $kind:ty = $default:expr, $key:literal, $label:literal;)*) => {
        #[derive(Clone)]
        pub struct Choices {
            $(pub $field: $kind,)*
            /// One for each of `HouseRule::ALL`.
            pub house_rules: Vec<RuleField>,
            pub maze_folder: String,
            pub has_network: bool,
            pub has_unicode_names: bool,
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Choice { $($choice,)* HouseRule(usize) }

        impl Default for Choices {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    house_rules: HouseRule::ALL.iter().map(RuleField::new).collect(),
                    maze_folder: String::new(),
                    has_network: false,
                    has_unicode_names: true,
                }
            }
        }

        impl Choice {
            fn all() -> impl Iterator<Item = Self> {
                [$(Self::$choice),*].into_iter().chain(Self::house_rules())
            }

            pub fn house_rules() -> impl Iterator<Item = Self> {
                (0..HouseRule::ALL.len()).map(Self::HouseRule)
            }

            fn key(self) -> &'static str {
                match self { $(Self::$choice => $key,)* Self::HouseRule(it) => HouseRule::ALL[it].name }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$choice => $label,)* Self::HouseRule(it) => HouseRule::ALL[it].label }
            }
        }

        impl Choices {
            pub fn field(&self, choice: Choice) -> &dyn Field {
                match choice { $(Choice::$choice => &self.$field,)* Choice::HouseRule(it) => &self.house_rules[it] }
            }

            fn field_mut(&mut self, choice: Choice) -> &mut dyn Field {
                match choice { $(Choice::$choice => &mut self.$field,)* Choice::HouseRule(it) => &mut self.house_rules[it] }
            }
        }
    };
}

choices! {
    Speed => speed: Pace = Pace::default(), "speed", "Speed";
    SpeedUp => speed_up: OneOf<bool> = switch(false), "speed-up", "Speed-up";
    Maze => maze: MazeField = MazeField::default(), "maze", "Maze";
    Width => width: Number = side(), "width", "Width";
    Height => height: Number = side(), "height", "Height";
    Worm1 => worm1: OneOf<Option<Seat>> = OneOf::new(Some(Seat::You), &SEATS[1..]), "worm1", "Worm 1";
    Worm2 => worm2: OneOf<Option<Seat>> = OneOf::new(None, SEATS), "worm2", "Worm 2";
    Worm3 => worm3: OneOf<Option<Seat>> = OneOf::new(None, SEATS), "worm3", "Worm 3";
    Worm4 => worm4: OneOf<Option<Seat>> = OneOf::new(None, SEATS), "worm4", "Worm 4";
    Match => wins: OneOf<Option<u32>> = OneOf::new(None, MATCHES), "match", "Match";
    Seed => seed: Number = Number::optional(None, 0, u64::MAX, "Fresh"), "seed", "Seed";

    Opponent => opponent: OneOf<Option<Seat>> = OneOf::new(Some(Seat::Pilot(Greedy)), &SEATS[2..]), "opponent", "Against";
    DuelMaze => duel_maze: MazeField = MazeField::default(), "duel-maze", "Maze";
    DuelGoal => duel_goal: Number = Number::optional(Some(10), 1, 9999, "None"), "duel-goal", "Goal";
    DuelMatch => duel_wins: OneOf<Option<u32>> = OneOf::new(Some(2), MATCHES), "duel-match", "Match";
    Difficulty => difficulty: OneOf<Difficulty> = OneOf::new(Difficulty::Normal, DIFFICULTIES), "difficulty", "New runs";

    Name => name: Text = name(), "name", "Your name";
    Player1 => player1: Text = name(), "player1", "Player 1";
    Player2 => player2: Text = name(), "player2", "Player 2";
    Player3 => player3: Text = name(), "player3", "Player 3";
    Player4 => player4: Text = name(), "player4", "Player 4";
    NamesAsked => were_names_asked: OneOf<bool> = switch(false), "names-asked", "";
    Players => players: Number = Number::new(2, 2, Rules::MAX_WORMS as u64), "players", "Players";
    Link => link: Text = Text::new(200, "(paste it)"), "link", "Link";

    Theme => palette: OneOf<Palette> = OneOf::new(Palette::Classic, Palette::OPTIONS), "theme", "Theme";
    Look => look: OneOf<Option<Look>> = OneOf::new(None, LOOKS), "look", "Look";
    Characters => ascii: OneOf<bool> = OneOf::new(false, CHARACTERS), "ascii", "Letters";
    Sound => heard_by: OneOf<Sound> = OneOf::new(Sound::On, &Sound::OPTIONS[..2]), "sound", "Sound";
    Muted => muted: OneOf<bool> = switch(false), "muted", "Muted";
    Ghost => ghost: OneOf<bool> = switch(true), "ghost", "Ghosts";
}

const CHARACTERS: Options<bool> = &[(false, "no", "Unicode"), (true, "yes", "ASCII")];
const LOOKS: Options<Option<Look>> = &[
    (None, "", "Best fit"),
    (Some(Look::Solid), "solid", "Solid"),
    (Some(Look::Line), "line", "Line"),
];
const MATCHES: Options<Option<u32>> = &[
    (None, "", "Single games"),
    (Some(2), "2", "First to 2 wins"),
    (Some(3), "3", "First to 3 wins"),
    (Some(5), "5", "First to 5 wins"),
];
const DIFFICULTIES: Options<Difficulty> = &[
    (Difficulty::Easy, "easy", "Easy"),
    (Difficulty::Normal, "normal", "Normal"),
    (Difficulty::Hard, "hard", "Hard"),
];
const SEATS: Options<Option<Seat>> = &[
    (None, "", "Nobody"),
    (Some(Seat::Pilot(Perfect)), "perfect", "Loop (patient)"),
    (Some(Seat::You), "you", "A person"),
    (Some(Seat::Pilot(Greedy)), "greedy", "Gobble (easy)"),
    (Some(Seat::Pilot(Rival)), "rival", "Sly (medium)"),
    (Some(Seat::Pilot(Master)), "master", "Viper (hard)"),
];

fn switch(is_on: bool) -> OneOf<bool> {
    OneOf::new(is_on, &[(false, "no", "Off"), (true, "yes", "On")])
}

fn name() -> Text {
    Text::new(Save::MAX_NAME, "(type it)")
}

fn side() -> Number {
    Number::new(19, Arena::MIN_SIDE as u64, Arena::MAX_SIDE as u64)
}

impl Choices {
    pub fn apply(&mut self, settings: &Settings) {
        self.speed = settings.pace.unwrap_or(self.speed);
        self.palette.value = settings.palette.unwrap_or(self.palette.value);
        self.look.value = settings.look.or(self.look.value);
        self.ascii.value = settings.ascii.unwrap_or(self.ascii.value);
        self.difficulty.value = settings.difficulty.unwrap_or(self.difficulty.value);
        self.has_network = settings.network.unwrap_or(self.has_network);
        self.has_unicode_names = settings.unicode_names.unwrap_or(self.has_unicode_names);
        settings.name.iter().for_each(|name| self.name.read(name));
        match settings.sound {
            Some(Sound::Off) => self.muted.value = true,
            Some(sound) => (self.heard_by.value, self.muted.value) = (sound, false),
            None => {}
        }
    }

    pub fn offer_mazes(&mut self, folder: String, files: Vec<(String, Result<Level, String>)>) {
        (self.maze_folder, self.maze.own) = (folder, files.into());
        self.duel_maze.own = Arc::clone(&self.maze.own);
    }

    pub fn set(&mut self, choice: Choice, word: &str) {
        self.field_mut(choice).read(word);
    }

    pub fn edit(&mut self, choice: Choice, edit: Edit) {
        let last_maze = (choice == Choice::Maze).then(|| self.maze_rules());
        self.field_mut(choice).edit(edit);
        if let Some(last_maze) = last_maze {
            self.follow_maze(&last_maze);
        } else if matches!(choice, Choice::Width | Choice::Height) {
            // A maze has a size of its own.
            self.maze.value = Maze::None;
        }
    }

    pub fn theme(&self) -> Theme {
        Theme::new(self.palette.value, self.look.value, self.ascii.value, self.has_unicode_names)
    }

    /// The names of several people at one keyboard. One that was not given is empty.
    pub fn people(&self) -> [String; 4] {
        [&self.player1, &self.player2, &self.player3, &self.player4]
            .map(|it| it.value.trim().into())
    }

    /// Who has been picked to steer, if this row picks that.
    pub fn seat(&self, choice: Choice) -> Option<Seat> {
        match choice {
            Choice::Opponent => self.opponent.value,
            Choice::Worm1 => self.worm1.value,
            Choice::Worm2 => self.worm2.value,
            Choice::Worm3 => self.worm3.value,
            Choice::Worm4 => self.worm4.value,
            _ => None,
        }
    }

    pub fn sound(&self) -> Sound {
        if self.muted.value { Sound::Off } else { self.heard_by.value }
    }

    pub fn mute_label(&self) -> &'static str {
        if self.muted.value { "Unmute" } else { "Mute" }
    }
}
