//! A JSON object whose fields keep their order. Deriving one would add seconds to a first build.

use std::io::{self, Write};

use game_os::write_json;
use serde_core::Serialize;

pub struct Object(Vec<u8>);

impl Object {
    pub fn new() -> Object {
        Object(Vec::with_capacity(160))
    }

    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Object {
        let opening = if self.0.is_empty() { "{\"" } else { ",\"" };
        [opening, name, "\":"].iter().for_each(|text| self.0.extend(text.as_bytes()));
        write_json(&mut self.0, &value).expect("numbers, text and lists of them are JSON");
        self.0.pop();
        self
    }

    /// Leaves the field out if there is no value.
    pub fn with_any(self, name: &'static str, value: Option<impl Serialize>) -> Object {
        value.into_iter().fold(self, |object, value| object.with(name, value))
    }

    /// Writes it as one line.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.0).and_then(|()| out.write_all(b"}\n"))
    }
}
