//! The last pieces: any route will do, if a circuit is found that holds the worm at its end.
//!
//! The weights were tuned by playing. Any others would be as certain, only slower.

use alloc::{vec, vec::Vec};

use super::{
    beam,
    circuit::{Circuit, Meal},
    mend::{Mender, Scope},
    scene::Scene,
};

/// The most points of an arena on which the search is quick enough.
pub(super) const MAX_POINTS: usize = 2500;
/// One tick.
const TICK: usize = 100;
/// One tick of waiting for the furthest place.
const WAIT: usize = 80;
/// The most work on the hopes of all routes, and the same on their circuits.
const MAX_WORK: usize = 600_000;
/// The work on one circuit for each vacant place: to lengthen it, and to see how else it can run.
const LENGTHENING: usize = 1000;
const SAMPLING: usize = 500;

/// The cheapest meal found within `max_ticks`, after which the worm lies on a circuit that will do.
pub(super) fn meal(
    scene: &Scene<'_>,
    max_ticks: usize,
    will_do: impl Fn(&Scene<'_>, &Circuit) -> bool,
) -> Option<Meal> {
    let mut routes = beam::routes(scene, max_ticks).into_iter();
    if scene.vacant.len() == 1 {
        return routes.next().map(|route| Meal { route, ring: Vec::new() });
    }
    let affordable = routes.take(MAX_WORK / (1000 + 4 * scene.map.size()));
    let mut hopes: Vec<_> =
        affordable.map(|route| (scene.after(&route).arrivals(), route)).collect();
    hopes.sort_by_cached_key(|(arrivals, route)| cost(route.len(), arrivals));

    // With more room, there are more routes to list and longer circuits to compare.
    let max_work = if scene.vacant.len() > 15 { MAX_WORK / 2 } else { MAX_WORK };
    let (mut mender, mut best, mut least) = (Mender::new(0), None, usize::MAX);
    for (mut arrivals, route) in hopes {
        if cost(route.len(), &arrivals) >= least || mender.work > max_work {
            break;
        }
        let after = scene.after(&route);
        let Some(circuit) = Circuit::shortest(&after) else { continue };
        let will_do = |circuit: &Circuit| will_do(&after, circuit);
        let (scopes, vacant) = ([Scope::Ahead, Scope::Anywhere], after.vacant.len());
        let circuit =
            mender.lengthen(&after, circuit, &scopes, LENGTHENING * vacant.min(30), will_do);
        if !will_do(&circuit) {
            continue;
        }
        let ring = circuit.ring();
        // The head may be able to touch a place soon, and yet have no safe way to eat there.
        for (hoped, real) in arrivals.iter_mut().zip(soonest(&after, circuit, &mut mender, will_do))
        {
            if real > vacant {
                *hoped = real;
            }
        }
        let cost = cost(route.len(), &arrivals);
        if cost < least {
            (least, best) = (cost, Some(Meal { route, ring }));
        }
    }
    best
}

/// The fewest ticks to eat at each vacant place, over some of the circuits that will do.
fn soonest(
    scene: &Scene<'_>,
    circuit: Circuit,
    mender: &mut Mender,
    will_do: impl Fn(&Circuit) -> bool,
) -> Vec<usize> {
    let mut soonest = vec![2 * scene.map.size(); scene.vacant.len()];
    let note = |circuit: &Circuit| {
        let will_do = will_do(circuit);
        for (ticks, &at) in soonest.iter_mut().zip(&scene.vacant).filter(|_| will_do) {
            *ticks = circuit.ticks_to(scene, at).unwrap_or(*ticks).min(*ticks);
        }
        Some(will_do)
    };
    mender.improve(scene, circuit, Scope::Anywhere, SAMPLING * scene.vacant.len(), note);
    soonest
}

/// The cost of a route, given the ticks from its end to each vacant place. The next piece takes
/// their mean. A later one must wait for the furthest, unless those before it take that long anyway.
fn cost(route: usize, arrivals: &[usize]) -> usize {
    let vacant = arrivals.len();
    let wait = arrivals.iter().max().map_or(0, |ticks| ticks.saturating_sub(vacant));
    let wasted = wait * wait / (wait + vacant * vacant + 1);
    TICK * route + (TICK * arrivals.iter().sum::<usize>() + WAIT * (vacant - 1) * wasted) / vacant
}
