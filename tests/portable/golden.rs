//! The golden games of both engines, for `.ci/platforms` to run elsewhere.

#[path = "../nibbles/circuit.rs"]
mod circuit;
#[path = "../../crates/mud-core/tests/engine/golden.rs"]
mod mud;
#[path = "../nibbles/golden.rs"]
mod nibbles;
