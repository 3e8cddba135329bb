//! The settings that every property test shares.

use proptest::test_runner::{Config, RngAlgorithm, RngSeed, contextualize_config};

/// A fixed seed, so that every run tries the same cases and a failure repeats by itself.
///
/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the count and the seed.
pub fn config(cases: u32) -> Config {
    contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        // In a debug build, the default generator takes longer than the games that it makes.
        rng_algorithm: RngAlgorithm::XorShift,
        failure_persistence: None,
        // A game has many parts to shrink.
        max_shrink_iters: 20_000,
        // These count over a whole run, so a long one would give up on its own length.
        max_local_rejects: u32::MAX,
        max_global_rejects: u32::MAX,
        ..Config::default()
    })
}
