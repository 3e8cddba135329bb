//! The `nibbles-pilot` library.
