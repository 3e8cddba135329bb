//! What people type and what their files say.

mod lines;
mod prompt;
mod question;
mod script;

pub use prompt::Prompt;
pub use question::ask_rounds;
pub use script::Script;
