//! The games that the menu's choices add up to.

use nibbles_core::{Arena, Level, Reversal, Rules};
use nibbles_play::{Seat, Setup};

use super::{Choice, Choices};
use crate::recipe::{Place, Recipe};

/// Marks the name of a file, which may also be that of a built-in maze.
const OWN: &str = "file:";

/// A file in the player's folder of mazes.
pub struct OwnMaze {
    pub file_name: String,
    /// Or why it cannot be played.
    pub level: Result<Level, String>,
}

fn yes_or_no(yes: bool) -> String {
    if yes { "yes" } else { "no" }.into()
}

impl Choices {
    /// No maze, the built-in ones, and then the player's own.
    pub(super) fn maze_words(&self) -> Vec<String> {
        let own = self.own_mazes.iter().map(|maze| format!("{OWN}{}", maze.file_name));
        [""].into_iter().chain(Level::built_in_names()).map(String::from).chain(own).collect()
    }

    fn level(&self, word: &str) -> Result<Level, String> {
        let name = word.trim_start_matches(OWN);
        let own = || self.own_mazes.iter().find(|maze| maze.file_name == name);
        let level = if word == name {
            Level::built_in(name).map(Ok)
        } else {
            own().map(|it| it.level.clone())
        };
        let level = level.unwrap_or_else(|| Err("there is no such maze".into()));
        level.map_err(|reason| format!("{name}: {reason}"))
    }

    pub(super) fn maze_name(&self, word: &str) -> String {
        let name = self.level(word).ok().and_then(|level| level.name().map(String::from));
        name.unwrap_or(if word.is_empty() { "None" } else { word.trim_start_matches(OWN) }.into())
    }

    /// The rules of the maze that is chosen, or else the classic ones.
    fn maze_rules(&self) -> Rules {
        let level = self.level(self.word(Choice::Maze)).ok();
        level.and_then(|level| level.rules(1).ok()).unwrap_or_default()
    }

    /// Also sets the rows that a level has settings for, which can then be changed again.
    pub(super) fn set_maze(&mut self, word: String) {
        let twists = |rules: &Rules| {
            let goal = rules.goal().map_or(String::new(), |goal| goal.to_string());
            [
                (Choice::Foods, rules.foods().to_string()),
                (Choice::Growth, rules.growth().to_string()),
                (Choice::Bonus, yes_or_no(rules.has_bonus())),
                (Choice::Goal, goal),
            ]
        };
        let before = twists(&self.maze_rules());
        self.set(Choice::Maze, word);
        let rules = self.maze_rules();
        self.set(Choice::Width, rules.arena().width());
        self.set(Choice::Height, rules.arena().height());
        self.set(Choice::Edges, yes_or_no(rules.arena().wraps()));
        // Where two mazes agree, the player's own choice stands.
        for (choice, word) in twists(&rules).into_iter().filter(|twist| !before.contains(twist)) {
            self.set(choice, word);
        }
    }

    fn place(&self, maze: Choice, open: Result<Arena, String>) -> Result<Place, String> {
        match self.word(maze) {
            "" => open.map(Place::Open),
            word => Ok(Place::Maze(self.level(word)?, self.maze_name(word))),
        }
    }

    fn game(
        &self,
        recipe: Recipe,
        place: Place,
        seats: &[Seat],
        wins: Choice,
    ) -> Result<Setup, String> {
        let setup = recipe.setup(place, seats).map_err(|error| error.to_string())?;
        Ok(setup.with_pace(self.pace()).with_match(self.get(wins)))
    }

    /// The error is for the player.
    pub fn own_game(&self) -> Result<Setup, String> {
        let [width, height] =
            [Choice::Width, Choice::Height].map(|side| self.get(side).unwrap_or(0));
        let open = Arena::open(width, height).map_err(|error| error.to_string());
        let seats: Vec<Seat> =
            (0..Rules::MAX_WORMS).filter_map(|at| self.get(Choice::Worm(at))).collect();
        let crashes = self.word(Choice::Reversal) == "crash";
        let recipe = Recipe {
            wrap: Some(self.is_on(Choice::Edges)),
            reversal: if crashes { Reversal::Crash } else { Reversal::Ignore },
            foods: self.get(Choice::Foods),
            growth: self.get(Choice::Growth),
            bonus: Some(self.is_on(Choice::Bonus)),
            goal: Some(self.get(Choice::Goal)),
        };
        let setup = self.game(recipe, self.place(Choice::Maze, open)?, &seats, Choice::Match)?;
        Ok(setup.with_speed_up(self.is_on(Choice::SpeedUp)))
    }

    pub fn duel(&self) -> Result<Setup, String> {
        let recipe = Recipe { goal: Some(self.get(Choice::DuelGoal)), ..Recipe::default() };
        let seats = [Seat::You, self.get(Choice::Opponent).unwrap_or(Seat::You)];
        let place = self.place(Choice::DuelMaze, Ok(Arena::classic()))?;
        self.game(recipe, place, &seats, Choice::DuelMatch)
    }
}
