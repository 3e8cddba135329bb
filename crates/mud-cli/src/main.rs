//! The `mud-cli` program.

fn main() {}
