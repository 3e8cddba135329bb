//! Everything that was done in a game, slips included. It only ever grows.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter;

use mud_core::record::Entry;

use crate::Correction;

/// What it takes to play one [`Step`](crate::Step) again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// The seed's next throw.
    Draw,
    Entry(Entry),
    Correction(Correction),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Log {
    runs: Vec<Run>,
    len: usize,
}

/// A game can have millions of throws, so those that follow one another are held together.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Run {
    /// The seed gives these again, so a game that plays itself takes no room.
    Draws(usize),
    /// The faces of typed throws, with a 0 between one throw and the next.
    Throws(Vec<u8>),
    Other(Input),
}

impl Log {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn push(&mut self, input: Input) {
        self.len += 1;
        match (self.runs.last_mut(), input) {
            (Some(Run::Draws(count)), Input::Draw) => *count += 1,
            (_, Input::Draw) => self.runs.push(Run::Draws(1)),
            (Some(Run::Throws(run)), Input::Entry(Entry::Throw(faces))) => {
                run.extend(iter::once(0).chain(faces));
            }
            (_, Input::Entry(Entry::Throw(faces))) => self.runs.push(Run::Throws(faces)),
            (_, other) => self.runs.push(Run::Other(other)),
        }
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let throw = |faces: &[u8]| Input::Entry(Entry::Throw(faces.into()));
        self.runs.iter().flat_map(move |run| -> Box<dyn Iterator<Item = Input>> {
            match run {
                Run::Draws(count) => Box::new(iter::repeat_n(Input::Draw, *count)),
                Run::Throws(faces) => Box::new(faces.split(|&face| face == 0).map(throw)),
                Run::Other(input) => Box::new(iter::once(input.clone())),
            }
        })
    }

    pub(crate) fn has_corrections(&self) -> bool {
        self.runs.iter().any(|run| matches!(run, Run::Other(Input::Correction(_))))
    }
}
