//! The golden games of both engines, for `.ci/platforms` to run elsewhere.

#[path = "../../crates/nibbles-core/tests/nibbles/circuit.rs"]
mod circuit;
#[path = "../../crates/mud-core/tests/engine/golden.rs"]
mod mud;
#[path = "../../crates/nibbles-core/tests/nibbles/golden.rs"]
mod nibbles;
