//! The settings that every property test shares.

use std::cell::Cell;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner, contextualize_config};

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

/// Runs a check that returns whether its input was accepted. One in twenty must be, so that it cannot
/// pass by refusing them all.
#[allow(dead_code, reason = "not every suite has inputs to refuse")]
pub fn accepts_some<S: Strategy>(cases: u32, inputs: S, check: impl Fn(S::Value) -> bool) {
    let (mut runner, accepted) = (TestRunner::new(config(cases)), Cell::new(0));
    let result = runner.run(&inputs, |input| {
        accepted.set(accepted.get() + u32::from(check(input)));
        Ok(())
    });
    result.unwrap();
    assert!(accepted.get() >= runner.config().cases / 20, "only {} were accepted", accepted.get());
}
