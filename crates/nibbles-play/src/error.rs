//! The one error for a value, a file or a message that cannot be used.

use alloc::string::{String, ToString};

/// Why something was refused. It displays the cause and what would be accepted, as a sentence
/// without its full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// The reason is cut short, since it may quote whatever was sent.
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string().chars().take(500).collect())
    }
}
