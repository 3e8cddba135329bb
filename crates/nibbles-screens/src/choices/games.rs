//! The games that the menu's choices add up to. Each error is for the player.

use nibbles_core::Rules;
use nibbles_play::{Description, Seat, Setup};

use super::{Choices, Field, MazeField};

impl Choices {
    pub fn own_game(&self) -> Result<Setup, String> {
        let seats = [&self.worm1, &self.worm2, &self.worm3, &self.worm4].map(|worm| worm.value);
        let mut game = self.game(&self.maze, &seats, self.wins.value)?;
        let size = [&self.width, &self.height].map(|side| side.get().unwrap_or(0));
        (game.size, game.speed_up) = (game.level.is_none().then_some(size), self.speed_up.value);
        // A number that has been rubbed out is as the maze has it.
        for field in self.house_rules.iter().filter(|field| !field.word().is_empty()) {
            field.rule.set(&mut game, &field.word()).map_err(|error| error.to_string())?;
        }
        game.setup().map_err(|error| error.to_string())
    }

    pub fn duel(&self) -> Result<Setup, String> {
        self.race(&[Some(Seat::You), self.opponent.value], self.duel_wins.value)
    }

    /// It has the duel's maze and goal.
    pub fn room(&self) -> Result<Setup, String> {
        let players = self.players.get().unwrap_or(2).clamp(1, Rules::MAX_WORMS);
        self.race(&vec![Some(Seat::You); players], None)
    }

    fn race(&self, seats: &[Option<Seat>], wins: Option<u32>) -> Result<Setup, String> {
        let mut game = self.game(&self.duel_maze, seats, wins)?;
        game.rules.goal = Some(self.duel_goal.get());
        game.setup().map_err(|error| error.to_string())
    }

    /// The row for a match waits until there are several worms.
    fn game(
        &self,
        maze: &MazeField,
        seats: &[Option<Seat>],
        wins: Option<u32>,
    ) -> Result<Description, String> {
        let (worms, level): (Vec<Seat>, _) =
            (seats.iter().flatten().copied().collect(), maze.level()?);
        Ok(Description {
            wins: wins.filter(|_| worms.len() > 1),
            worms: Some(worms),
            speed: Some(self.speed),
            level_name: level.as_ref().map_or(String::new(), |_| maze.shown()),
            level,
            ..Description::default()
        })
    }

    /// The rules of the maze that is chosen, or else the classic ones.
    pub(super) fn maze_rules(&self) -> Rules {
        self.maze.level().ok().flatten().and_then(|level| level.rules(1).ok()).unwrap_or_default()
    }

    /// Sets the rows to a newly chosen maze's own settings. A twist that the last maze had too is
    /// left alone, since the player may have changed it.
    pub(super) fn follow_maze(&mut self, last: &Rules) {
        let rules = self.maze_rules();
        self.width.value = Some(rules.arena().width() as u64);
        self.height.value = Some(rules.arena().height() as u64);
        for field in &mut self.house_rules {
            let word = field.rule.word(&rules);
            if word != field.rule.word(last) {
                field.read(&word);
            }
        }
    }
}
