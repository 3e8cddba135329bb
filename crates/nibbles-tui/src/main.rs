//! The `nibbles-tui` program.

fn main() {}
