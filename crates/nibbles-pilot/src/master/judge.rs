//! What a position is worth to the searching worm.

use core::cmp::Reverse;

use nibbles_core::{Board, Rules, Worm};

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
const CRAMP: Value = 20_000;
/// Having less room than length.
const SHUT_IN: Value = 5000;
/// Each worm that is still alive.
const WORM: Value = 5000;

// These are multiplied by the appetite.
const PIECE: Value = 250;
/// Being the first that can reach a piece, less a `STEP` for each tick to it.
const CLAIM: Value = 150;
const STEP: Value = 5;
/// Eating a tick sooner. Without it, eating could always be put off to the last tick in sight.
const HASTE: Value = 4;
const DRAW: Value = -500;

const HUNGRY: Value = 8;
/// The appetite with a `SAFE_LEAD` and no goal, when it is better to crowd the others than to grow.
const SATED: Value = 1;
const SAFE_LEAD: Value = 3;
/// The ticks without a meal that add one to the restlessness.
const PATIENCE: usize = 32;
const MOST_RESTLESS: usize = 16;

pub(super) struct Judge<'a> {
    pub territory: &'a mut Territory,
    /// The steps from the nearest head to the food, as the search began.
    nearest: Value,
    appetite: Value,
    /// It rises while nobody eats, so that games do not stall.
    restlessness: Value,
}

impl<'a> Judge<'a> {
    /// For one search, after this many ticks in which nobody ate.
    pub fn new(territory: &'a mut Territory, me: Worm<'_>, hunger: usize) -> Self {
        territory.sniff(me.board());
        let nearest = living(me.board()).map(|worm| territory.scent(worm.head())).min();
        let restlessness = (hunger / PATIENCE).min(MOST_RESTLESS) as Value;
        let is_sated = !is_race(me.board()) && lead(me, Worm::score) >= SAFE_LEAD;
        let appetite = if is_sated { SATED } else { HUNGRY } + 2 * restlessness;
        Self { territory, nearest: nearest.unwrap_or(0).into(), appetite, restlessness }
    }

    /// The value of a game that is over for the worm, this many ticks from now.
    pub fn ending(&self, me: Worm<'_>, ticks: usize) -> Value {
        let win = WIN - DELAY * ticks as Value;
        let winners = me.board().winners();
        match (winners.clone().any(|worm| worm == me.index()), winners.count()) {
            (true, 1) => win,
            (true, _) => DRAW * self.appetite,
            (false, _) => -win,
        }
    }

    /// What it adds to have scored this many ticks before the last one in sight.
    pub fn haste(&self, ticks: usize) -> Value {
        HASTE * self.appetite * ticks as Value
    }

    /// The value of a running game, and the work that it took.
    pub fn weigh(&mut self, me: Worm<'_>) -> (Value, usize) {
        let (mut worms, count) = ([me; Rules::MAX_WORMS], living(me.board()).count());
        worms.iter_mut().zip(living(me.board())).for_each(|(slot, worm)| *slot = worm);
        // Only the leader of the last two can afford to meet a head. Otherwise we give way.
        let right_of_way = |worm: &Worm<'_>| if count == 2 { worm.score() } else { 0 };
        worms[..count]
            .sort_by_key(|worm| (Reverse(right_of_way(worm)), worm.index() == me.index()));
        let work = self.territory.share(&worms[..count]);

        let opponents = count as Value - 1;
        let theirs = others(me).map(|worm| self.prospects(worm)).sum::<Value>() / opponents;
        let pieces = lead(me, if is_race(me.board()) { Worm::eaten } else { Worm::score });
        let standing = PIECE * self.appetite * pieces + LEAD * lead(me, Worm::score).signum();
        (self.prospects(me) - theirs + standing - WORM * (opponents - 1) + self.fidget(me), work)
    }

    /// What a worm's share of the board is worth.
    fn prospects(&self, worm: Worm<'_>) -> Value {
        let room = self.territory.room(worm);
        let is_shut_in = room < worm.length() && !self.territory.has_more(worm);
        let danger = CRAMP / (room as Value + 3) + SHUT_IN * Value::from(is_shut_in);
        room as Value - danger + self.appetite * (self.next_piece(worm) + self.bonus(worm))
    }

    fn next_piece(&self, worm: Worm<'_>) -> Value {
        let (board, territory) = (worm.board(), &*self.territory);
        let claimed = board.foods().filter_map(|at| territory.claim(worm, at)).min();
        // On a large board, the food may lie beyond all that was shared out.
        let scented = || {
            let steps = territory.scent(worm.head());
            let is_nearest = others(worm).all(|other| territory.scent(other.head()) >= steps);
            (territory.has_more(worm) && board.food().is_some() && is_nearest).then_some(steps)
        };
        // Ticks count from `nearest`, so that far food still draws the worm, yet no claim is worth
        // as much as the piece.
        let worth = |ticks: u16| CLAIM - STEP * (Value::from(ticks) - self.nearest);
        claimed.or_else(scented).map_or(0, |ticks| worth(ticks).clamp(STEP, (CLAIM + PIECE) / 2))
    }

    fn bonus(&self, worm: Worm<'_>) -> Value {
        let Some(bonus) = worm.board().bonus().filter(|_| !is_race(worm.board())) else { return 0 };
        let ticks = self.territory.claim(worm, bonus.at);
        let in_time = ticks.filter(|&ticks| u32::from(ticks) <= bonus.ticks_left);
        let worth = in_time.map_or(0, |ticks| (CLAIM - STEP * Value::from(ticks)).max(0));
        worth * bonus.points as Value
    }

    /// A pull toward food that it has no claim to, and a whim that breaks a repeating dance.
    fn fidget(&self, me: Worm<'_>) -> Value {
        let (board, head) = (me.board(), me.head());
        let steps = board.food().map_or(0, |_| self.territory.scent(head).min(999));
        let moment = board.ticks() as u32 ^ (head.x * 0x100 + head.y * 0x1_0000) as u32;
        let whim = moment.wrapping_mul(0x9E37_79B9) >> 28;
        self.restlessness * (whim as Value - 4 * Value::from(steps))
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
