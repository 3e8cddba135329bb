//! The `serde` forms of the types that have private fields, or must be checked on the way in. The
//! rest derive theirs.

#[macro_use]
mod macros;

use alloc::{
    borrow::Cow,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{
    Arena, Board, BonusEvent, Click, Direction, Event, Game, Point, Pose, Position, Replay,
    Reversal, Rules, Status, Tick, Wreck,
    food_source::FoodSource,
    limits::{MAX_FOODS, MAX_TICKS, MAX_WORMS},
    tick::Placed,
};

/// Far outside every arena.
const NOWHERE: Point = Point::new(i32::MIN, i32::MIN);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn reason(error: impl ToString) -> Cow<'static, str> {
    error.to_string().into()
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom("a field is missing"))
}

stored_as!(Point, (i32, i32), |point| (point.x, point.y), |pair| Ok(pair.into()));

stored_as!(Click, (f64, f64), |click| (click.x(), click.y()), |(x, y)| {
    let is_finite = x.is_finite() && y.is_finite();
    is_finite.then(|| Click::new(x, y)).ok_or("a click's coordinates must be finite".into())
});

stored_as!(Replay, String, Replay::to_string, |text| text.parse().map_err(reason));

form! {
    ArenaForm {
        width: usize, height: usize, wrap: bool, walls: Vec<Point>, starts: Vec<(Point, Direction)>
    }
    later { portals: Vec<[Point; 2]> }
    mark { width: usize = 0 }
}

stored_as!(
    Arena,
    ArenaForm,
    |arena| ArenaForm {
        width: arena.width(),
        height: arena.height(),
        wrap: arena.wraps(),
        walls: arena.walls().collect(),
        starts: arena.starts().collect(),
        portals: arena.portals().collect(),
    },
    |form| {
        let size = (form.width, form.height);
        let arena = Arena::open_or_maze(size, form.walls, &form.portals, &form.starts);
        Ok(arena.map_err(reason)?.with_wrap(form.wrap))
    }
);

form! {
    RulesForm { arena: Arena, worms: usize, reversal: Reversal }
    later { foods: Option<usize>, growth: Option<u32>, bonus: bool, goal: Option<u32> }
    mark { worms: usize = 0 }
}

stored_as!(
    Rules,
    RulesForm,
    |rules| RulesForm {
        arena: rules.arena().clone(),
        worms: rules.worms(),
        reversal: rules.reversal(),
        foods: Some(rules.foods()).filter(|&foods| foods > 1),
        growth: Some(rules.growth()).filter(|&growth| growth > 1),
        bonus: rules.has_bonus(),
        goal: rules.goal(),
    },
    |form| {
        let rules = Rules::new(form.arena, form.worms)
            .and_then(|rules| rules.with_foods(form.foods.unwrap_or(1)))
            .and_then(|rules| rules.with_growth(form.growth.unwrap_or(1)))
            .and_then(|rules| rules.with_goal(form.goal));
        Ok(rules.map_err(reason)?.with_reversal(form.reversal).with_bonus(form.bonus))
    }
);

form! {
    PoseForm { body: Vec<Point>, heading: Direction }
    later { growing: u32, bonus_points: u32, links: Vec<Direction>, wreck: Option<Wreck> }
    mark { body: Vec<Point> = alloc::vec![NOWHERE] }
}

stored_as!(
    Pose,
    PoseForm,
    |pose| {
        let Pose { body, heading, growing, bonus_points, links, wreck } = pose.clone();
        PoseForm { body, heading, growing, bonus_points, links, wreck }
    },
    |PoseForm { body, heading, growing, bonus_points, links, wreck }| {
        let pose = Pose { body, heading, growing, bonus_points, links, wreck };
        Position::new([pose.clone()], None).check_shape().map_err(reason)?;
        Ok(pose)
    }
);

form! {
    PositionForm { worms: Vec<Pose>, food: Option<Point> }
    later { more_food: Vec<Point>, bonus: Option<(Point, u32)>, bonus_due: bool, ticks: u64 }
    mark { food: Option<Point> = Some(NOWHERE) }
}

stored_as!(
    Position,
    PositionForm,
    |position| {
        let Position { ticks, worms, foods, bonus, is_bonus_due: bonus_due } = position.clone();
        let (food, more_food) = (foods.first().copied(), foods.into_iter().skip(1).collect());
        PositionForm { worms, food, more_food, bonus, bonus_due, ticks }
    },
    |PositionForm { worms, food, more_food, bonus, bonus_due: is_bonus_due, ticks }| {
        let foods = food.into_iter().chain(more_food).collect();
        let position = Position { ticks, worms, foods, bonus, is_bonus_due };
        position.check_shape().map_err(reason)?;
        Ok(position)
    }
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardForm {
    rules: Rules,
    position: Position,
}

stored_as!(
    Board,
    BoardForm,
    |board| BoardForm { rules: board.rules().clone(), position: board.position() },
    |form| Board::from_position(&form.rules, &form.position).map_err(reason)
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameForm {
    board: Board,
    /// As text, since many readers of JSON round a large number.
    seed: String,
    words_used: u64,
}

stored_as!(
    Game,
    GameForm,
    |Game { board, food }| GameForm {
        board: board.clone(),
        seed: food.seed.to_string(),
        words_used: food.words_used,
    },
    |GameForm { board, seed, words_used }| {
        let seed = seed.parse().map_err(|_| "a seed is a whole number, as text")?;
        if board.food().is_none() && board.is_food_due() || board.is_bonus_due() {
            return Err("a running game has food, and no bonus that has yet to fall".into());
        } else if words_used > MAX_TICKS {
            return Err("no game has used that many words".into());
        }
        Ok(Game { board, food: FoodSource::after(seed, words_used) })
    }
);

form! {
    TickForm { events: Vec<(usize, Event)>, new_food: Option<Point>, status: Status }
    later { new_food_count: Option<u8>, bonus: Vec<BonusEvent> }
    mark { new_food: Option<Point> = Some(NOWHERE) }
}

stored_as!(
    Tick,
    TickForm,
    |tick| TickForm {
        events: tick.events().collect(),
        new_food: tick.new_food(),
        status: tick.status,
        new_food_count: Some(tick.placed.pieces).filter(|&pieces| pieces > 1),
        bonus: tick.bonus_events().collect(),
    },
    |mut form| {
        let pieces = form.new_food_count.unwrap_or(form.new_food.is_some().into());
        if form.new_food.is_some() != (pieces > 0) || usize::from(pieces) > MAX_FOODS {
            return Err("the count of new food must be 1 to 32, with the first piece".into());
        }
        let mut placed = Placed { first_piece: form.new_food, pieces, bonus: None };
        if let Some(&BonusEvent::Fell { at }) = form.bonus.last() {
            placed.bonus = Some(at);
            form.bonus.pop();
        }
        let bonus_gone = match form.bonus[..] {
            [] => None,
            [
                gone @ (BonusEvent::Taken { worm: 0..MAX_WORMS, .. } | BonusEvent::Expired { .. }),
            ] => Some(gone),
            _ => return Err("in a tick one bonus may go, and then one may fall".into()),
        };
        let mut tick = Tick { events: [None; MAX_WORMS], bonus_gone, placed, status: form.status };
        for (worm, event) in form.events {
            let slot = tick.events.get_mut(worm).filter(|slot| slot.is_none());
            *slot.ok_or("each event must be for a different worm, from 0 to 3")? = Some(event);
        }
        if tick.events().next().is_none() {
            return Err("a tick has at least one event".into());
        }
        if placed != Placed::default() && !tick.ate() {
            return Err("new food falls only when a worm has eaten".into());
        }
        Ok(tick)
    }
);
