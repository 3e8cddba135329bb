//! From a position to a board, and back.

use super::{
    Board, Rules, Worm, bonus,
    state::{Blocker, State},
};
use crate::{
    Pose, Position, PositionError, Status, Wreck,
    limits::{MAX_GIVEN, MAX_TICKS, START_LENGTH},
};

impl Board {
    /// A given position. If it fills the board or meets the goal, the game is already won.
    ///
    /// # Errors
    ///
    /// If the position is not possible under these rules.
    pub fn from_position(rules: &Rules, position: &Position) -> Result<Self, PositionError> {
        check(position, rules)?;
        let state = State::new(&rules.blueprint.geometry, position);
        let mut board = Self { rules: rules.clone(), state };
        if board.worms().filter(|worm| worm.is_alive()).count() < rules.worms().min(2) {
            if !board.worms().any(|worm| worm.crash().is_some() && worm.length() > 0) {
                return Err(PositionError::Finished);
            }
            board.state.progress.status = Status::Over;
        }
        board.check_for_win();
        Ok(board)
    }

    /// Everything on the board but its rules, to edit or to store.
    pub fn position(&self) -> Position {
        Position {
            ticks: self.ticks(),
            worms: self.worms().map(Worm::pose).collect(),
            foods: self.foods().collect(),
            bonus: self.bonus().map(|bonus| (bonus.at, bonus.ticks_left)),
            is_bonus_due: self.is_bonus_due(),
        }
    }
}

impl Worm<'_> {
    fn pose(self) -> Pose {
        let state = self.state();
        let wreck = |blocker| Wreck {
            hit: if let Blocker::Worm(worm) = blocker { Some(worm.into()) } else { None },
            head: self.head(),
            tail: self.tail(),
            length: state.length.into(),
        };
        let mut pose = Pose {
            growing: state.growing,
            bonus_points: state.bonus_points,
            wreck: state.hit.map(wreck),
            ..Pose::new(self.body(), self.heading())
        };
        if !pose.steps(self.board.rules.arena()).eq(self.links().map(Some)) {
            pose.links = self.links().collect();
        }
        pose
    }
}

fn check(position: &Position, rules: &Rules) -> Result<(), PositionError> {
    let (given, needed) = (position.worms.len(), rules.worms());
    if given != needed {
        return Err(PositionError::WormCount { given, needed });
    }
    position.check_shape()?;
    if position.ticks > MAX_TICKS {
        return Err(PositionError::Ticks);
    }
    for (worm, pose) in position.worms.iter().enumerate() {
        check_body(worm, pose, rules)?;
        check_counts(worm, pose, rules)?;
        if pose.wreck.is_some_and(|wreck| !is_possible(wreck, pose, rules)) {
            return Err(PositionError::Wreck(worm));
        }
    }
    if position.foods.len() > rules.foods() {
        return Err(PositionError::TooMuchFood(rules.foods()));
    }
    let is_bonus_allowed = match (position.bonus, position.is_bonus_due) {
        (None, is_due) => rules.has_bonus() || !is_due,
        (Some((_, ticks_left)), is_due) => {
            rules.has_bonus() && !is_due && (1..=bonus::lifetime(rules)).contains(&ticks_left)
        }
    };
    if !is_bonus_allowed {
        return Err(PositionError::Bonus);
    }
    let stray = position.food_and_bonus().find(|&at| !rules.allows_food(at));
    stray.map_or(Ok(()), |at| Err(PositionError::NoPlaceForFood(at)))
}

fn check_body(worm: usize, pose: &Pose, rules: &Rules) -> Result<(), PositionError> {
    let (arena, Pose { body, links, .. }) = (rules.arena(), pose);
    if let Some(&at) = body.iter().find(|&&at| !arena.is_free(at)) {
        Err(PositionError::OnWall(at))
    } else if !links.is_empty() && links.len() + 1 != body.len() {
        Err(PositionError::Links(worm))
    } else if let Some(gap) = pose.steps(arena).position(|step| step.is_none()) {
        Err(PositionError::Gap(body[gap], body[gap + 1]))
    } else if pose.wreck.is_none() && pose.steps(arena).next() == Some(Some(pose.heading)) {
        Err(PositionError::HeadsBackward(worm))
    } else {
        Ok(())
    }
}

fn check_counts(worm: usize, pose: &Pose, rules: &Rules) -> Result<(), PositionError> {
    let has_played = !pose.body.is_empty() || pose.wreck.is_some();
    let most = |is_allowed: bool| if is_allowed && has_played { MAX_GIVEN } else { 0 };
    if pose.growing > most(rules.growth() > 1) {
        Err(PositionError::Growing(worm))
    } else if pose.bonus_points > most(rules.has_bonus()) {
        Err(PositionError::BonusPoints(worm))
    } else {
        Ok(())
    }
}

fn is_possible(Wreck { hit, head, tail, length }: Wreck, pose: &Pose, rules: &Rules) -> bool {
    let (arena, body) = (rules.arena(), &pose.body);
    hit.is_none_or(|worm| worm < rules.worms())
        && arena.is_free(head)
        && arena.is_free(tail)
        && (START_LENGTH..=arena.width() * arena.height()).contains(&length)
        && body.last().is_none_or(|&last| (body[0], last, body.len()) == (head, tail, length))
}
