//! What a bot writes to its standard error, kept within bounds and made safe to show.

use std::{collections::VecDeque, sync::Mutex};

use game_os::{locked, warn};
use nibbles_play::text::counted;

const FIRST_LINES: usize = 1000;
const LAST_LINES: usize = 200;
const LONGEST_LINE: usize = 1000;

/// The state that a process was last asked about.
#[derive(Clone, Copy)]
pub struct Moment {
    pub seed: Option<u64>,
    pub tick: u64,
}

pub struct Log {
    name: String,
    held: Mutex<Held>,
}

struct Held {
    /// How many more lines are shown as they come.
    live: usize,
    last: VecDeque<String>,
    left_out: u64,
}

impl Log {
    /// The first lines are shown at once, unless it is `quiet`. Of the rest, the last are held for
    /// `flush`.
    pub fn new(name: String, quiet: bool) -> Self {
        let live = if quiet { 0 } else { FIRST_LINES };
        Self { name, held: Mutex::new(Held { live, last: VecDeque::new(), left_out: 0 }) }
    }

    pub fn add(&self, moment: Option<Moment>, line: &str) {
        let line: String = line.chars().take(LONGEST_LINE).collect();
        let when = match moment {
            Some(Moment { seed: Some(seed), tick }) => format!(", seed {seed}, tick {tick}"),
            Some(Moment { seed: None, tick }) => format!(", tick {tick}"),
            None => String::new(),
        };
        let line = format!("{}{when}: {}", self.name, line.trim_end().replace('\t', "    "));
        let mut held = locked(&self.held);
        if held.live > 0 {
            held.live -= 1;
            return warn(line);
        }
        if held.last.len() == LAST_LINES {
            held.last.pop_front();
            held.left_out += 1;
        }
        held.last.push_back(line);
    }

    pub fn flush(&self) {
        let mut held = locked(&self.held);
        if held.left_out > 0 {
            warn(format_args!("{}: ({} left out)", self.name, counted(held.left_out, "line")));
        }
        held.left_out = 0;
        held.last.drain(..).for_each(warn);
    }
}
