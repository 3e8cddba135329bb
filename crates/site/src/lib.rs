//! The libraries as WebAssembly, for the pages in `page/`. Structured values cross as JSON, and an
//! error is thrown with its message.

#[cfg(feature = "mud")]
mod mud;
#[cfg(feature = "nibbles")]
mod nibbles;
