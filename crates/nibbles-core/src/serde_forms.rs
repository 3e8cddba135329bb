//! The `serde` feature. Each type is stored through a form that is spelled out here, so that its
//! private fields can change, and is checked on the way in.

use alloc::{
    borrow::Cow,
    string::{String, ToString},
    vec::Vec,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Arena, Click, Crash, Direction, Event, Input, Obstacle, Point, Pose, Position, Replay,
    Reversal, Rules, Status, Tick, limits::MAX_WORMS,
};

/// Stores a type as another, with a conversion each way. The way in may refuse.
macro_rules! stored_as {
    ($type:ty, $form:ty, $to_form:expr, $from_form:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to_form: fn(&$type) -> $form = $to_form;
                to_form(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from_form: fn($form) -> Result<$type, Cow<'static, str>> = $from_form;
                from_form(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

/// Stores a type as a twin of the same shape, where every value is valid.
macro_rules! stored_like {
    ($($type:ty: $twin:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$twin>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$twin>::deserialize(deserializer)
            }
        }
    )*};
}

fn reason(error: impl ToString) -> Cow<'static, str> {
    error.to_string().into()
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Direction", rename_all = "lowercase")]
enum DirectionForm {
    Up,
    Right,
    Down,
    Left,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reversal", rename_all = "lowercase")]
enum ReversalForm {
    Ignore,
    Crash,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status", rename_all = "lowercase")]
enum StatusForm {
    Running,
    Won,
    Over,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Obstacle", rename_all = "lowercase")]
enum ObstacleForm {
    Wall,
    #[serde(rename = "self")]
    Itself,
    Worm,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Input", rename_all = "lowercase")]
enum InputForm {
    Nothing,
    Steer(Direction),
    Click(Click),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Crash", deny_unknown_fields)]
struct CrashForm {
    obstacle: Obstacle,
    at: Point,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event", rename_all = "lowercase", deny_unknown_fields)]
enum EventForm {
    Moved { head: Point, vacated: Point },
    Ate { head: Point },
    Crashed(Crash),
}

stored_like!(
    Direction: DirectionForm,
    Reversal: ReversalForm,
    Status: StatusForm,
    Obstacle: ObstacleForm,
    Input: InputForm,
    Crash: CrashForm,
    Event: EventForm
);

stored_as!(Point, (i32, i32), |point| (point.x, point.y), |pair| Ok(pair.into()));

stored_as!(Click, (f64, f64), |click| (click.x(), click.y()), |(x, y)| {
    let is_finite = x.is_finite() && y.is_finite();
    is_finite.then(|| Click::new(x, y)).ok_or("a click's coordinates must be finite".into())
});

stored_as!(Replay, String, Replay::to_string, |text| text.parse().map_err(reason));

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaForm {
    width: usize,
    height: usize,
    wrap: bool,
    walls: Vec<Point>,
    starts: Vec<(Point, Direction)>,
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
    },
    |form| {
        let arena = Arena::open_or_maze((form.width, form.height), form.walls, &form.starts);
        Ok(arena.map_err(reason)?.with_wrap(form.wrap))
    }
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesForm {
    arena: Arena,
    worms: usize,
    reversal: Reversal,
}

stored_as!(
    Rules,
    RulesForm,
    |rules| RulesForm {
        arena: rules.arena().clone(),
        worms: rules.worms(),
        reversal: rules.reversal()
    },
    |form| Ok(Rules::new(form.arena, form.worms).map_err(reason)?.with_reversal(form.reversal))
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PoseForm {
    body: Vec<Point>,
    heading: Direction,
}

stored_as!(
    Pose,
    PoseForm,
    |pose| PoseForm { body: pose.body.clone(), heading: pose.heading },
    |form| {
        let alone = Position::new([Pose::new(form.body.iter().copied(), form.heading)], None);
        alone.check_shape().map_err(reason)?;
        Ok(Pose::new(form.body, form.heading))
    }
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionForm {
    worms: Vec<Pose>,
    food: Option<Point>,
}

stored_as!(
    Position,
    PositionForm,
    |position| PositionForm { worms: position.worms.clone(), food: position.food },
    |form| {
        let position = Position::new(form.worms, form.food);
        position.check_shape().map_err(reason)?;
        Ok(position)
    }
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TickForm {
    /// Each worm's index and event.
    events: Vec<(usize, Event)>,
    new_food: Option<Point>,
    status: Status,
}

stored_as!(
    Tick,
    TickForm,
    |tick| TickForm {
        events: tick.events().collect(),
        new_food: tick.new_food,
        status: tick.status
    },
    |form| {
        let mut tick =
            Tick { events: [None; MAX_WORMS], new_food: form.new_food, status: form.status };
        for (worm, event) in form.events {
            let slot = tick.events.get_mut(worm).filter(|slot| slot.is_none());
            *slot.ok_or("each event must be for a different worm, from 0 to 3")? = Some(event);
        }
        if tick.events().next().is_none() {
            return Err("a tick has at least one event".into());
        }
        if tick.new_food.is_some() && !tick.ate() {
            return Err("new food falls only when a worm has eaten".into());
        }
        Ok(tick)
    }
);
