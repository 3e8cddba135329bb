//! From a position to a board, and back.

use super::{Board, Rules, Worm, state::State};
use crate::{Pose, Position, PositionError};

impl Board {
    /// A given position, at tick 0. If it leaves no point for food, the game is already won.
    ///
    /// # Errors
    ///
    /// If the position is not possible under these rules.
    pub fn from_position(rules: &Rules, position: &Position) -> Result<Self, PositionError> {
        check(position, rules)?;
        let state = State::new(&rules.blueprint.geometry, position);
        let mut board = Self { rules: rules.clone(), state };
        board.win_if_full();
        Ok(board)
    }

    /// The food and the worms, to edit or to store. A crashed worm has an empty body there, so its
    /// score is left behind.
    pub fn position(&self) -> Position {
        let pose =
            |worm: Worm<'_>| Pose::new(worm.body().filter(|_| worm.is_alive()), worm.heading());
        Position::new(self.worms().map(pose), self.food())
    }
}

fn check(position: &Position, rules: &Rules) -> Result<(), PositionError> {
    let (given, needed) = (position.worms.len(), rules.worms());
    if given != needed {
        return Err(PositionError::WormCount { given, needed });
    }
    position.check_shape()?;
    if position.worms.iter().filter(|pose| !pose.body.is_empty()).count() < needed.min(2) {
        return Err(PositionError::Finished);
    }
    let arena = rules.arena();
    for (worm, Pose { body, heading }) in position.worms.iter().enumerate() {
        if let Some(&at) = body.iter().find(|&&at| !arena.is_free(at)) {
            return Err(PositionError::OnWall(at));
        }
        if let Some(gap) = body.windows(2).find(|two| arena.direction(two[0], two[1]).is_none()) {
            return Err(PositionError::Gap(gap[0], gap[1]));
        }
        if matches!(body[..], [head, neck, ..] if arena.neighbour(head, *heading) == Some(neck)) {
            return Err(PositionError::HeadsBackward(worm));
        }
    }
    match position.food {
        Some(at) if !rules.allows_food(at) => Err(PositionError::NoPlaceForFood(at)),
        _ => Ok(()),
    }
}
