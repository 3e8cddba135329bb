//! Checking that a worm lies on the streets, which is all that the guarantee needs.

use alloc::vec::Vec;

use nibbles_core::{Point, Worm};

use super::net::{Lane, Place, Streets, lane_on};

/// A position in terms of the streets.
pub(super) struct Fit {
    /// Tail first.
    pub body: Vec<Lane>,
    pub spare: Place,
    /// The nearest piece.
    pub food: Option<Place>,
}

/// The position of this worm, if every step of its body follows a street.
pub(super) fn fit(streets: &Streets, worm: Worm<'_>) -> Option<Fit> {
    let place = |point| streets.place(worm.board().rules().arena(), point);
    let distance = |&food: &Point| worm.board().rules().arena().distance(worm.head(), food);
    let food = worm.board().foods().min_by_key(distance).map(place);
    let mut body = Vec::with_capacity(worm.length());

    // A crossing on the lower of its two places has the spare above it, and the other way round.
    let (mut lowest, mut highest) = (0, streets.last_spare());
    for from in worm.body().map(place) {
        if let Some(&to) = body.last() {
            let on_diagonal = Place::min(from, to);
            if streets.crossings() == 0 || on_diagonal > streets.crossings() {
                streets.leads(from, to, streets.last_spare()).then_some(())?;
            } else if streets.leads(from, to, streets.last_spare()) {
                lowest = lowest.max(on_diagonal + 1);
            } else if streets.leads(from, to, 0) {
                highest = highest.min(on_diagonal - 1);
            } else {
                return None;
            }
        }
        body.push(from);
    }
    if lowest > highest {
        return None;
    }

    // Food on the spare place can be reached from the crossings on both sides of it.
    let spare = match food {
        Some(food) if streets.crossings() > 0 => food.clamp(lowest, highest),
        _ => highest,
    };
    Some(Fit { body: body.iter().rev().map(|&place| lane_on(place, spare)).collect(), spare, food })
}
