//! Five dice packed into one integer, so that they are compared and added all at once.
//!
//! Each die has a lane of six bits, the first die lowest. A face needs only three of them; the
//! rest catch carries, which keeps one lane's arithmetic out of the next.

/// The dice in a hand.
pub(crate) const SIZE: usize = 5;
/// The ways in which a hand can fall.
pub(crate) const OUTCOMES: usize = 6_usize.pow(SIZE as u32);

const LANE_BITS: usize = 6;
/// A 1 in every lane. Multiplying a small number by this copies it to every lane.
const EACH_LANE: u32 = 0b000001_000001_000001_000001_000001;
const FACE_MASK: u32 = 0b111;

static ALL_HANDS: [Hand; OUTCOMES] = {
    let (mut hands, mut number) = ([Hand::EMPTY; OUTCOMES], 0);
    while number < OUTCOMES {
        hands[number] = Hand::numbered(number);
        number += 1;
    }
    hands
};

/// The faces of up to five dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hand(u32);

impl Hand {
    pub(crate) const EMPTY: Hand = Hand(0);

    /// The hand with this number, in the order 11111, 11112, … 66666.
    pub(crate) const fn numbered(mut number: usize) -> Hand {
        let (mut hand, mut place) = (Hand::EMPTY, SIZE);
        while place > 0 {
            place -= 1;
            hand = hand.with(place, (number % 6) as u8 + 1);
            number /= 6;
        }
        hand
    }

    /// The same, from a table. A browser is spared the table's download.
    #[inline(always)]
    pub(crate) fn look_up(number: usize) -> Hand {
        if cfg!(target_family = "wasm") { Hand::numbered(number) } else { ALL_HANDS[number] }
    }

    /// Puts a die in an empty place.
    pub(crate) const fn with(self, place: usize, face: u8) -> Hand {
        Hand(self.0 | (face as u32) << (place * LANE_BITS))
    }

    pub(crate) const fn face(self, place: usize) -> u8 {
        (self.0 >> (place * LANE_BITS) & FACE_MASK) as u8
    }

    /// Takes the dice in `places` from `other`.
    #[inline]
    pub(crate) const fn replace(self, places: Places, other: Hand) -> Hand {
        Hand(self.0 & !places.0 | other.0 & places.0)
    }

    /// Adds up the dice in `places`.
    #[inline]
    pub(crate) const fn sum(self, places: Places) -> u32 {
        // The product's last lane is the sum of all five, which at 30 or less fits in it. Moving
        // that lane to the very top leaves nothing above it to mask.
        let sums = (self.0 & places.0).wrapping_mul(EACH_LANE << (32 - SIZE * LANE_BITS));
        sums >> (32 - LANE_BITS)
    }

    /// The places whose die shows none of `faces`.
    #[inline]
    pub(crate) const fn avoiding(self, faces: FaceSet) -> Places {
        let mut differs = EACH_LANE * 0b1000;
        let mut rest = faces.0;
        while rest != 0 {
            // A lane is zero where it shows this face. Adding 7 carries in every other lane.
            differs &= (self.0 ^ (EACH_LANE * rest.trailing_zeros())) + EACH_LANE * FACE_MASK;
            rest &= rest - 1;
        }
        Places(differs - (differs >> 3))
    }
}

/// A hand with some of its places marked, in the bits that its faces leave spare.
#[derive(Clone, Copy)]
pub(crate) struct MarkedHand(u32);

impl MarkedHand {
    pub(crate) const fn new(hand: Hand, marked: Places) -> MarkedHand {
        MarkedHand(hand.0 | marked.0 << 3)
    }

    /// Those of `places` that are marked, and the sum of their dice.
    #[inline]
    pub(crate) const fn marked_among(self, places: Places) -> (Places, u32) {
        let marked = Places(self.0 >> 3 & places.0);
        (marked, Hand(self.0).sum(marked))
    }
}

/// Some of a hand's five places, as a mask over its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Places(u32);

impl Places {
    pub(crate) const NONE: Places = Places(0);
    pub(crate) const ALL: Places = Places(EACH_LANE * FACE_MASK);

    /// The first `count` places, or all of them if there are fewer.
    #[inline]
    pub(crate) fn first(count: usize) -> Places {
        Places(Places::ALL.0 & ((1 << (count.min(SIZE) * LANE_BITS)) - 1))
    }

    pub(crate) const fn with(self, place: usize) -> Places {
        Places(self.0 | FACE_MASK << (place * LANE_BITS))
    }

    #[inline]
    pub(crate) const fn intersection(self, other: Places) -> Places {
        Places(self.0 & other.0)
    }

    pub(crate) const fn contains(self, place: usize) -> bool {
        self.0 >> (place * LANE_BITS) & 1 == 1
    }

    pub(crate) const fn len(self) -> usize {
        (self.0 & EACH_LANE).count_ones() as usize
    }
}

/// A set of faces: bit `n` stands for face `n`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FaceSet(u8);

impl core::fmt::Debug for FaceSet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries((1..=6).filter(|&face| self.contains(face))).finish()
    }
}

impl FaceSet {
    pub(crate) const EMPTY: FaceSet = FaceSet(0);
    /// The faces that stick in the classic game.
    pub(crate) const CLASSIC: FaceSet = FaceSet::EMPTY.with(2).with(5);

    pub(crate) const fn with(self, face: u8) -> FaceSet {
        FaceSet(self.0 | 1 << face)
    }

    pub(crate) const fn contains(self, face: u8) -> bool {
        is_face(face) && self.0 >> face & 1 == 1
    }
}

pub(crate) const fn is_face(face: u8) -> bool {
    matches!(face, 1..=6)
}
