//! The `mud-core` library.
