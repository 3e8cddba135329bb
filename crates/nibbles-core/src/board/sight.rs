//! The bytes of an observation.

/// The meaning of a byte in an observation. The numbers are stable: compare with `as u8`.
///
/// An observation does not show which end of a body is the tail, the order of its points, or a
/// heading. [`Worm`](crate::Worm) has those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Sight {
    /// Nothing.
    Free = 0,
    /// A wall, or anywhere beyond an edge that does not wrap.
    Wall = 1,
    /// A piece of food.
    Food = 2,
    /// The head of the worm that is looking.
    OwnHead = 3,
    /// The rest of the worm that is looking.
    OwnBody = 4,
    /// The head of another worm.
    OtherHead = 5,
    /// The rest of another worm.
    OtherBody = 6,
    /// The bonus.
    Bonus = 7,
    /// A portal. The view does not go through it.
    Portal = 8,
}
