//! From a date to its game. This mapping can never change: a test pins it.

use alloc::{format, string::String, vec::Vec};
use core::{str::FromStr, time::Duration};

use jiff::civil::date;
use nibbles_core::Level;

use crate::{
    Date, Error, Library, Pace, Save, Setup,
    occasion::Occasion,
    text::{clock_time, counted},
};

/// This list is separate from the built-in mazes, so adding one of those changes no daily game.
/// Every pairing of a maze and a weekday comes up once in 70 days.
const MAZES: [&str; 10] = [
    "pillars", "rooms", "diamond", "stadium", "lanes", "garden", "cross", "tunnels", "corners",
    "combs",
];

struct Weekday {
    foods: usize,
    growth: u32,
    wraps: bool,
    goal: u32,
}

/// From Monday. Every day has the bonus, so that two wins can differ in score.
const WEEK: [Weekday; 7] = [
    Weekday { foods: 1, growth: 1, wraps: false, goal: 30 },
    Weekday { foods: 2, growth: 1, wraps: false, goal: 45 },
    Weekday { foods: 1, growth: 1, wraps: true, goal: 35 },
    Weekday { foods: 1, growth: 2, wraps: false, goal: 30 },
    Weekday { foods: 4, growth: 1, wraps: false, goal: 60 },
    Weekday { foods: 2, growth: 2, wraps: true, goal: 40 },
    Weekday { foods: 1, growth: 3, wraps: true, goal: 30 },
];

/// The game of one day, which is the same for everyone. It parses from its date.
///
/// ```
/// use std::time::Duration;
/// use nibbles_play::{Daily, Session};
///
/// let daily = Daily::on("2027-01-01".parse()?);
/// assert_eq!((daily.maze(), daily.setup().rules().goal()), ("rooms", Some(60)));
/// let session = Session::new(daily.setup(), None, 0x5EED, Duration::ZERO);
/// assert_eq!(session.round().seed(), daily.seed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Daily(Date);

impl Daily {
    /// The game of this day.
    pub fn on(date: Date) -> Self {
        Self(date)
    }

    /// Its day.
    pub fn date(self) -> Date {
        self.0
    }

    /// Its seed, which is the date as the number `YYYYMMDD`.
    pub fn seed(self) -> u64 {
        let (year, month, day) = (self.0.year(), self.0.month(), self.0.day());
        u64::from(year.unsigned_abs()) * 10_000 + month as u64 * 100 + day as u64
    }

    /// The name of its [built-in maze](Level::built_in).
    pub fn maze(self) -> &'static str {
        MAZES[days_between(date(1, 1, 1), self.0).rem_euclid(MAZES.len() as i64) as usize]
    }

    /// Its rules and pace. A [`Session`](crate::Session) of these always has the day's seed.
    pub fn setup(self) -> Setup {
        let Weekday { foods, growth, wraps, goal } =
            WEEK[self.0.weekday().to_monday_zero_offset() as usize];
        let setup = || {
            let level = Level::built_in(self.maze())?;
            let rules = level.clone().with_wrap(wraps || level.arena().wraps()).rules(1).ok()?;
            let rules = rules.with_foods(foods).ok()?.with_growth(growth).ok()?.with_bonus(true);
            let setup =
                Setup::new(rules.with_goal(Some(goal)).ok()?).with_level_name(level.name()?);
            Some(setup.with_pace(Pace::from_seconds(0.2).ok()?))
        };
        setup().expect("the tables hold playable games").on(Occasion::Daily(self.0))
    }

    /// Whether it is this day in some time zone, at this time since 1970.
    pub(crate) fn is_somewhere_at(self, time: Duration) -> bool {
        let begins = 24 * days_between(date(1970, 1, 1), self.0);
        (begins - 14..begins + 24 + 12).contains(&((time.as_secs() / 3600) as i64))
    }

    /// A line to share about a game of this day, or the day's best if that is better, such as
    /// `Nibbles 2027-01-01: 92 points, all 60 pieces in 2:41. Streak: 3.`
    ///
    /// There is none unless it was played to its end unaided. The library need not hold it yet.
    pub fn share(self, game: &Save, library: &Library) -> Option<String> {
        game.setup()
            .date()
            .filter(|&date| date == self.0 && !game.is_unfinished() && !game.was_assisted())?;
        let is_on_the_day = game.time().is_none_or(|time| self.is_somewhere_at(time));
        let is_new = library.daily_best(self.0).is_none() && game.score() > 0 && is_on_the_day;
        let streak = library.streak(self.0) + usize::from(is_new);
        let streak = if streak > 0 { format!(" Streak: {streak}.") } else { String::new() };
        let game =
            library.daily_best(self.0).filter(|best| best.merit() > game.merit()).unwrap_or(game);
        let board = game.replay().end().board();
        let (eaten, goal) = (board.first_worm().eaten(), board.rules().goal().unwrap_or(0));
        let pieces =
            if eaten >= goal { format!("all {goal}") } else { format!("{eaten} of {goal}") };
        let (points, time) = (counted(game.score().into(), "point"), clock_time(game.duration()));
        Some(format!("Nibbles {}: {points}, {pieces} pieces in {time}.{streak}", self.0))
    }
}

impl FromStr for Daily {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Not with `strptime`, which would be a tenth of the site's download.
        let date = || {
            let [year, month, day] = Vec::from_iter(text.trim().split('-')).try_into().ok()?;
            // A shorter year is more likely a slip than a wish for antiquity.
            let year = year.parse().ok().filter(|&number| number > 0 && year.len() == 4)?;
            Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
        };
        date().filter(|_| !text.contains('+')).map(Self).ok_or_else(|| {
            Error::new("a date is a day of the calendar as YYYY-MM-DD, such as 2027-01-31")
        })
    }
}

fn days_between(earlier: Date, later: Date) -> i64 {
    later.duration_since(earlier).as_hours() / 24
}

/// Days in a row on which the daily game was played.
#[derive(Clone, Copy)]
pub(crate) struct Streak {
    pub days: u32,
    /// The day after the last of them, which is the last on which it can be carried on.
    pub until: Date,
}

impl Streak {
    /// With one more day's game, which is no earlier than those that it counts.
    pub fn after(streak: Option<Self>, day: Date) -> Self {
        let until = day.tomorrow().unwrap_or(day);
        match streak {
            Some(streak) if day < streak.until => streak,
            Some(streak) if day == streak.until => {
                Self { days: streak.days.saturating_add(1), until }
            }
            _ => Self { days: 1, until },
        }
    }
}
