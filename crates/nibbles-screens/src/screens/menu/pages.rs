//! The pages of the menu, row by row.

use crate::{
    Role,
    choices::Choice::{self, *},
    screens::list::Kind,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Title,
    Duel,
    Friends,
    OwnGame,
    Looks,
    /// Of so many people at one keyboard.
    Names(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Gap,
    /// Starts the page's game.
    Play(&'static str),
    Choose(Choice),
    Open(Section),
    Campaign,
    Daily,
    Demonstration,
    List(Kind),
    Host,
    Join(Role),
    /// Leaves the page of names, for the game that asked for them if one did.
    Done,
}

impl Section {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Nibbles",
            Self::Duel => "A duel",
            Self::Friends => "Play with friends",
            Self::OwnGame => "A game of your own",
            Self::Looks => "Look and sound",
            Self::Names(_) => "Who is playing?",
        }
    }

    pub fn rows(self) -> Vec<Row> {
        use Row::*;
        match self {
            Self::Names(people) => [Player1, Player2, Player3, Player4]
                .map(Choose)
                .into_iter()
                .take(people)
                .chain([Gap, Done])
                .collect(),
            Self::Title => vec![
                Play("Play the classic game"),
                Choose(Speed),
                Gap,
                Campaign,
                Daily,
                Open(Self::Duel),
                Open(Self::Friends),
                Open(Self::OwnGame),
                Demonstration,
                Gap,
                List(Kind::Unfinished),
                List(Kind::Scores),
                List(Kind::Recent),
                Open(Self::Looks),
            ],
            Self::Duel => vec![
                Play("Play"),
                Gap,
                Choose(Opponent),
                Choose(DuelGoal),
                Choose(DuelMatch),
                Choose(DuelMaze),
                Choose(Speed),
            ],
            Self::Friends => vec![
                Host,
                Choose(Players),
                Choose(DuelMaze),
                Choose(DuelGoal),
                Choose(Speed),
                Gap,
                Choose(Link),
                Join(Role::Player),
                Join(Role::Watcher),
                Gap,
                Choose(Name),
            ],
            Self::OwnGame => {
                let before = [Speed, SpeedUp, Maze, Width, Height, Worm1, Worm2, Worm3, Worm4];
                let choices = before.into_iter().chain(Choice::house_rules()).chain([Match, Seed]);
                [Play("Play with these choices")].into_iter().chain(choices.map(Choose)).collect()
            }
            Self::Looks => {
                vec![Choose(Theme), Choose(Look), Choose(Characters), Choose(Sound), Choose(Ghost)]
            }
        }
    }
}

/// A line about the choice that is selected.
pub fn hint(choice: Choice) -> &'static str {
    match choice {
        Width | Height => "The free points along that side. Type a number, or use the arrows.",
        SpeedUp => "Each piece makes the step a little shorter.",
        Ghost => "When a seed is played again, your best run moves faintly alongside.",
        HouseRule(place) => nibbles_play::HouseRule::ALL[place].help,
        DuelGoal => "The first worm to eat this many pieces wins.",
        Match | DuelMatch => "With several worms, games are played until one has won this many.",
        Seed => "The same seed puts the food in the same places. Type one, or delete it.",
        Look => "Solid needs colour and Unicode. Best fit takes it wherever it reads better.",
        Link => "Paste the link that the host sent you.",
        Name => "What the others will see.",
        Player1 | Player2 | Player3 | Player4 => {
            "Type a name, or leave it empty. It is remembered."
        }
        Sound => "The bell works over SSH too.",
        _ => "",
    }
}
