//! What every pilot does.

use alloc::boxed::Box;

use nibbles_core::{Direction, Point, Worm};

/// A computer player. It sees the board, but not where food will fall.
///
/// ```
/// use nibbles_core::{Direction, Worm};
/// use nibbles_pilot::Pilot;
///
/// struct Timid;
///
/// impl Pilot for Timid {
///     fn steer(&mut self, worm: Worm<'_>) -> Direction {
///         worm.safe_moves().next().unwrap_or(worm.heading())
///     }
/// }
/// ```
pub trait Pilot {
    /// The way that this worm should go on the next tick.
    ///
    /// It may be any worm in any position: the game may be a new one, and the last answer may not
    /// have been followed.
    fn steer(&mut self, worm: Worm<'_>) -> Direction;

    /// The points that the pilot means to visit, starting with the one that its last answer moves
    /// to. It is empty if the pilot does not say, or saw no safe move.
    fn plan(&self) -> &[Point] {
        &[]
    }

    /// For a pilot that has a guarantee, why it did not apply at the last answer.
    fn caveat(&self) -> Option<Caveat> {
        None
    }

    /// Whether the pilot has given up this game, as a program that failed to answer does. It is
    /// asked before and after [`steer`](Self::steer), and once true must stay so for the game.
    ///
    /// From then on its answers do not count: its worm carries straight on, and cannot win.
    /// [`Outcome::decided`](crate::Outcome::decided) says when that ends the game.
    fn has_resigned(&self) -> bool {
        false
    }
}

/// A closure as a pilot.
///
/// ```
/// use nibbles_core::Rules;
/// use nibbles_pilot::{Trial, from_fn};
///
/// let straight_on = |_| from_fn(|worm| worm.heading());
/// assert_eq!(Trial::new(&Rules::classic()).play(7, straight_on).ticks(), 10);
/// ```
pub fn from_fn(steer: impl FnMut(Worm<'_>) -> Direction) -> impl Pilot {
    struct Closure<F>(F);

    impl<F: FnMut(Worm<'_>) -> Direction> Pilot for Closure<F> {
        fn steer(&mut self, worm: Worm<'_>) -> Direction {
            self.0(worm)
        }
    }
    Closure(steer)
}

macro_rules! pilot_behind {
    ($($pointer:ty),*) => {$(
        impl<P: Pilot + ?Sized> Pilot for $pointer {
            fn steer(&mut self, worm: Worm<'_>) -> Direction {
                (**self).steer(worm)
            }

            fn plan(&self) -> &[Point] {
                (**self).plan()
            }

            fn caveat(&self) -> Option<Caveat> {
                (**self).caveat()
            }

            fn has_resigned(&self) -> bool {
                (**self).has_resigned()
            }
        }
    )*};
}

pilot_behind!(Box<P>, &mut P);

/// Why [`Perfect`](crate::Perfect) is not certain to fill the board.
///
/// ```
/// use nibbles_core::{Arena, Game, Rules};
/// use nibbles_pilot::{Caveat, Perfect, Pilot};
///
/// let game = Game::new(&Rules::new(Arena::classic(), 2)?, 7);
/// let mut pilot = Perfect::new();
/// pilot.steer(game.board().first_worm());
/// assert_eq!(pilot.caveat(), Some(Caveat::OtherWorms));
/// assert_eq!(Caveat::OtherWorms.to_string(), "no guarantee with other worms");
/// # Ok::<(), nibbles_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Caveat {
    /// The arena has walls inside its edge, and the pilot knows no way to fill it. This passes if
    /// it finds one.
    #[strum(to_string = "no guarantee in a maze")]
    Maze,
    /// The game has more than one worm.
    #[strum(to_string = "no guarantee with other worms")]
    OtherWorms,
    /// Someone else laid the worm where it is. This passes if the pilot can get it back on track.
    #[strum(to_string = "no guarantee yet: handed over midway")]
    HandedOver,
    /// The arena has portals, and the pilot knows no way to fill it. This passes if it finds one.
    #[strum(to_string = "no guarantee with portals")]
    Portals,
    /// A piece adds more than one point, so the tail may not leave in time.
    #[strum(to_string = "no guarantee with extra growth")]
    Growth,
    /// Several pieces lie on a board with two odd sides.
    #[strum(to_string = "no guarantee with several foods on an odd board")]
    SeveralFoods,
}
