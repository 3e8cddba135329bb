//! What a position is worth to the searching worm.

use core::cmp::Reverse;

use nibbles_core::{Board, Point, Rules, Worm};

use super::territory::Territory;

/// The unit is one point of room.
pub(super) type Value = i32;

/// Any value beyond half of this is a win or a loss by force.
pub(super) const WIN: Value = 1 << 28;
/// What a win loses, and a loss gains, for each tick that it is away.
const DELAY: Value = 10_000;
/// Being ahead in score at all, which wins a meeting of heads.
const LEAD: Value = 1500;
/// Divided by the room, this is the cost of having little.
const LITTLE_ROOM: Value = 20_000;
/// Having less room than length.
const SHUT_IN: Value = 5000;
/// Each worm that is still alive.
const WORM: Value = 5000;
/// Making a worm that is behind risk a meeting of heads. The search lets it see our move and dodge,
/// but a real one must guess, or else give way.
const GAMBLE: Value = 1000;
/// A duel in an arena of at most this many points is at close quarters, where traps decide it.
const SMALL_ARENA: usize = 13 * 13;
/// Divided by the arena's points, this is what the leader at close quarters multiplies room by.
const CROWDING: usize = 1000;
const MAX_ROOM_WEIGHT: usize = 10;

// These five are multiplied by the food weight.
const PIECE: Value = 250;
/// Being the first that can reach a piece, less a `STEP` for each tick to it.
const CLAIM: Value = 150;
const STEP: Value = 5;
/// Eating a tick sooner. Without this, the search could put eating off for ever.
const EARLY_MEAL: Value = 4;
const DRAW: Value = -500;

const FOOD_WEIGHT: Value = 8;
/// With a `SAFE_LEAD` and no goal, it is better to crowd the others than to grow.
const FOOD_WEIGHT_WHEN_AHEAD: Value = 1;
const SAFE_LEAD: Value = 3;
/// The same at close quarters, where a lead slips away sooner.
const CLOSE_FOOD_WEIGHT_WHEN_AHEAD: Value = 3;
const CLOSE_SAFE_LEAD: Value = 6;
/// Further ahead than one piece for this many points, eating on would only shut it in.
const POINTS_PER_USEFUL_LEAD: Value = 8;
/// The last two of several worms race for the lead only if it is less than this.
const HOPELESS_LEAD: Value = 6;
/// In an arena of more points than this, a piece is given up if another is this many steps nearer.
const LARGE_ARENA: usize = 64 * 64;
const HOPELESS_STEPS: Value = 40;
const TICKS_PER_STALL_LEVEL: usize = 32;
const MAX_STALL_LEVEL: usize = 16;

pub(super) struct Evaluator<'a> {
    pub territory: &'a mut Territory,
    /// Whether it is a duel at close quarters, with no goal.
    pub is_close: bool,
    /// The steps from the nearest head to the food, as the search began.
    nearest: Value,
    food_weight: Value,
    room_weight: Value,
    /// Where to wait for the next piece, if this one is out of reach.
    station: Option<Point>,
    /// It rises while nobody eats, so that games do not stall.
    stall_level: Value,
}

impl<'a> Evaluator<'a> {
    /// For one search, after this many ticks in which nobody ate.
    pub fn new(territory: &'a mut Territory, me: Worm<'_>, hunger: usize) -> Self {
        let (board, ahead_by) = (me.board(), lead(me, Worm::score));
        let (arena, is_duel) = (board.rules().arena(), others(me).count() == 1);
        let points = arena.width() * arena.height();
        let is_close = is_duel && points <= SMALL_ARENA && !is_race(board);
        territory.measure_food_distances(board);
        let steps = |worm: Worm<'_>| Value::from(territory.food_distance(worm.head()));
        let nearest = living(board).map(steps).min().unwrap_or(0);
        // A little nearer the middle than the worm that eats is the nearer to most of the arena.
        let station =
            board.food().filter(|_| points > LARGE_ARENA && steps(me) - nearest > HOPELESS_STEPS);
        let station = station.map(|food| Point::new(food.x * 4 / 5, food.y * 4 / 5));

        let (food_weight, hunger) = appetite(me, hunger, points, is_close);
        let stall_level = (hunger / TICKS_PER_STALL_LEVEL).min(MAX_STALL_LEVEL) as Value;
        let crowds = is_close && ahead_by > 0;
        let room_weight =
            if crowds { (CROWDING / points).min(MAX_ROOM_WEIGHT) } else { 1 } as Value;
        let food_weight = food_weight + 2 * stall_level;
        Self { territory, is_close, nearest, food_weight, room_weight, station, stall_level }
    }

    /// The value of a game that is over for the worm, this many ticks from now.
    pub fn ending(&self, me: Worm<'_>, ticks: usize) -> Value {
        let win = WIN - DELAY * ticks as Value;
        let winners = me.board().winners();
        match (winners.clone().any(|worm| worm == me.index()), winners.count()) {
            (true, 1) => win,
            (true, _) => DRAW * self.food_weight.max(1),
            (false, _) => -win,
        }
    }

    /// What a tick is worth in itself, this many ticks before the search's last.
    pub fn gain(&self, before: Worm<'_>, after: Worm<'_>, earliness: usize) -> Value {
        let arena = before.board().rules().arena();
        let gambled = |other: Worm<'_>| {
            let could_meet = |way| arena.neighbour(before.head(), way) == Some(other.head());
            before.score() > other.score() && before.safe_moves().any(could_meet)
        };
        let is_gamble = self.is_close && others(after).any(gambled);
        let scored = Value::from(after.score() > before.score());
        GAMBLE * Value::from(is_gamble)
            + scored * EARLY_MEAL * self.food_weight * earliness as Value
    }

    /// The value of a running game, and the work that it took. `extra_ticks` is how much longer its
    /// line is than most.
    pub fn evaluate(&mut self, me: Worm<'_>, extra_ticks: Value) -> (Value, usize) {
        let (mut worms, count) = ([me; Rules::MAX_WORMS], living(me.board()).count());
        worms.iter_mut().zip(living(me.board())).for_each(|(slot, worm)| *slot = worm);
        // Only the leader of the last two can afford to meet a head. Otherwise we give way.
        let right_of_way = |worm: &Worm<'_>| if count == 2 { worm.score() } else { 0 };
        worms[..count]
            .sort_by_key(|worm| (Reverse(right_of_way(worm)), worm.index() == me.index()));
        let work = self.territory.share(&worms[..count]);

        let opponents = count as Value - 1;
        let theirs =
            others(me).map(|worm| self.share_value(worm, extra_ticks)).sum::<Value>() / opponents;
        let pieces = lead(me, if is_race(me.board()) { Worm::eaten } else { Worm::score });
        let standing = PIECE * self.food_weight * pieces + LEAD * lead(me, Worm::score).signum();
        let arena = me.board().rules().arena();
        let astray = self.station.map_or(0, |at| arena.distance(me.head(), at)) as Value;
        let mine = self.share_value(me, extra_ticks) - STEP * self.food_weight * astray;
        (mine - theirs + standing - WORM * (opponents - 1) + self.stall_breaker(me), work)
    }

    /// What a worm's share of the board is worth.
    fn share_value(&self, worm: Worm<'_>, extra_ticks: Value) -> Value {
        let room = self.territory.room(worm);
        let is_shut_in = room < worm.length() && !self.territory.has_more(worm);
        let danger = LITTLE_ROOM / (room as Value + 3) + SHUT_IN * Value::from(is_shut_in);
        let food = self.next_piece(worm, extra_ticks) + self.bonus(worm);
        self.room_weight * room as Value - danger + self.food_weight * food
    }

    fn next_piece(&self, worm: Worm<'_>, extra_ticks: Value) -> Value {
        let (board, territory) = (worm.board(), &*self.territory);
        let claimed = board.foods().filter_map(|at| territory.claim(worm, at)).min();
        // On a large board, the food may lie beyond all that was shared out.
        let distant = || {
            let steps = territory.food_distance(worm.head());
            let is_nearest =
                others(worm).all(|other| territory.food_distance(other.head()) >= steps);
            (territory.has_more(worm) && board.food().is_some() && is_nearest).then_some(steps)
        };
        // Counting ticks from `nearest` keeps far food attractive. The upper limit keeps a claim
        // worth less than eating.
        let worth = |ticks: u16| CLAIM - STEP * (Value::from(ticks) + extra_ticks - self.nearest);
        claimed.or_else(distant).map_or(0, |ticks| worth(ticks).clamp(STEP, (CLAIM + PIECE) / 2))
    }

    fn bonus(&self, worm: Worm<'_>) -> Value {
        let Some(bonus) = worm.board().bonus().filter(|_| !is_race(worm.board())) else { return 0 };
        let ticks = self.territory.claim(worm, bonus.at);
        let in_time = ticks.filter(|&ticks| u32::from(ticks) <= bonus.ticks_left);
        let worth = in_time.map_or(0, |ticks| (CLAIM - STEP * Value::from(ticks)).max(0));
        worth * bonus.points as Value
    }

    /// A pull toward food that it has no claim to, and some noise to break repeating moves.
    fn stall_breaker(&self, me: Worm<'_>) -> Value {
        let (board, head) = (me.board(), me.head());
        let steps = board.food().map_or(0, |_| self.territory.food_distance(head).min(999));
        let moment = board.ticks() as u32 ^ (head.x * 0x100 + head.y * 0x1_0000) as u32;
        let noise = moment.wrapping_mul(0x9E37_79B9) >> 28;
        self.stall_level * (noise as Value - 4 * Value::from(steps))
    }
}

pub(super) fn living(board: &Board) -> impl Iterator<Item = Worm<'_>> {
    board.worms().filter(|worm| worm.is_alive())
}

pub(super) fn others(me: Worm<'_>) -> impl Iterator<Item = Worm<'_>> {
    living(me.board()).filter(move |worm| worm.index() != me.index())
}

fn is_race(board: &Board) -> bool {
    board.rules().goal().is_some()
}

/// How far a worm is ahead of the best other, within bounds that keep a value short of a win.
fn lead<'a>(me: Worm<'a>, count: fn(Worm<'a>) -> u32) -> Value {
    let best = others(me).map(count).max().unwrap_or(0);
    (i64::from(count(me)) - i64::from(best)).clamp(-9999, 9999) as Value
}

/// What a piece is worth with the worm's present lead, and the ticks without one that count as a stall.
fn appetite(me: Worm<'_>, hunger: usize, points: usize, is_close: bool) -> (Value, usize) {
    // Among several, it pays to stay short while another grows until it is easy to trap.
    let hopeless_lead = if others(me).count() == 1 { HOPELESS_LEAD } else { 1 };
    match lead(me, Worm::score) {
        _ if is_race(me.board()) => (FOOD_WEIGHT, hunger),
        lead if me.board().rules().worms() > 2 && lead <= -hopeless_lead => {
            (0, hunger.saturating_sub(points))
        }
        CLOSE_SAFE_LEAD.. if is_close => (CLOSE_FOOD_WEIGHT_WHEN_AHEAD, hunger),
        _ if is_close => (FOOD_WEIGHT, hunger),
        lead if lead > points as Value / POINTS_PER_USEFUL_LEAD => (0, 0),
        SAFE_LEAD.. => (FOOD_WEIGHT_WHEN_AHEAD, hunger),
        _ => (FOOD_WEIGHT, hunger),
    }
}
