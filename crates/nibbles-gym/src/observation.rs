//! What the learner is shown.

use nibbles_core::Rules;

/// The points that an observation shows. It has a byte for each of them in each [`Plane`], plane
/// after plane, in reading order with up at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Observation {
    /// Every point inside the edge.
    #[default]
    Planes,
    /// The points within this many rows and columns of the head, so 5 gives 11 by 11. The view
    /// carries on round edges that wrap. Food or a bonus that is out of sight shows on the nearest
    /// point of the rim, at half its value.
    Window(usize),
    /// The same window, turned so that the worm heads up. No value changes, so
    /// [`Plane::Heading`] still tells the true headings. It suits [relative](crate::Actions) actions.
    Ahead(usize),
}

impl Observation {
    /// The largest radius of a window.
    pub const MAX_RADIUS: usize = 50;
}

/// One layer of an observation, which is 0 wherever it has nothing to show. It displays as its
/// name in lower case.
///
/// The first four are always there. The rest follow, in this order, if the rules have a use for
/// them. A fraction of 255 is rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Plane {
    /// 255 on a wall, and beyond an edge that does not wrap.
    Walls,
    /// The learner's worm, fading toward its tail: of n points, the k-th from the tail is
    /// 255 k / n. So the head is 255, and only in a worm longer than 255 do points share a value.
    Body,
    /// On each head, its heading: 63 for up, 127 for right, 191 for down and 255 for left.
    Heading,
    /// 255 on each piece.
    Food,
    /// The other worms that are alive, each as in [`Body`](Self::Body).
    Opponents,
    /// On each head, the length that its worm owes, up to 255.
    Growing,
    /// On the bonus, 255 as it falls, sinking toward 128 as its time runs out.
    Bonus,
    /// On both portals of a pair, 255 less 28 for each pair before it.
    Portals,
    /// On each head, 255 times the share of the goal that its worm has eaten.
    Goal,
}

impl Plane {
    /// The planes that these rules have a use for.
    pub(crate) fn for_rules(rules: &Rules) -> Vec<Self> {
        let mut planes = vec![Self::Walls, Self::Body, Self::Heading, Self::Food];
        planes.extend((rules.worms() > 1).then_some(Self::Opponents));
        planes.extend((rules.growth() > 1).then_some(Self::Growing));
        planes.extend(rules.has_bonus().then_some(Self::Bonus));
        planes.extend((rules.arena().portals().len() > 0).then_some(Self::Portals));
        planes.extend(rules.goal().map(|_| Self::Goal));
        planes
    }
}
