//! Arbitrary choices that are the same on every machine.

/// A sequence of numbers, from its seed.
pub(super) struct Random(pub u64);

impl Random {
    /// The next number below `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = scramble(self.0);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }
}

/// A step of Knuth's 64-bit linear congruential generator.
pub(super) fn scramble(n: u64) -> u64 {
    n.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407)
}
