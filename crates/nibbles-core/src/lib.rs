//! The `nibbles-core` library.
