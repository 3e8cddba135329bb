//! From Python's keyword arguments to a task.

use std::{fmt::Display, io, num::NonZeroU64, path::PathBuf};

use nibbles_core::{Level, Rules};
use nibbles_pilot::PilotKind;
use nibbles_play::{Description, HouseRule, Seat, Values, find_level};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyBytes, PyDict},
};

use crate::{Actions, Observation, Rewards, Task};

const COUNT: &str = "a whole number from 1 up";

pub(super) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Named values, and the names that have been asked for.
pub(super) struct Options<'py> {
    given: Bound<'py, PyDict>,
    known: Vec<&'static str>,
}

impl<'py> Options<'py> {
    pub(super) fn new(given: Bound<'py, PyDict>) -> Self {
        Self { given, known: Vec::new() }
    }

    /// The value with this name, unless it is missing or `None`.
    pub(super) fn get<T>(&mut self, name: &'static str, accepted: &str) -> PyResult<Option<T>>
    where
        T: FromPyObjectOwned<'py>,
    {
        self.known.push(name);
        let Some(value) = self.given.get_item(name)? else { return Ok(None) };
        value.extract().map_err(|_| value_error(format!("{name} is {accepted}, not {value:?}")))
    }

    /// One of these words, the first by default.
    fn word<T: Copy>(&mut self, name: &'static str, words: &[(&str, T)]) -> PyResult<T> {
        let quoted: Vec<String> = words.iter().map(|(word, _)| format!("'{word}'")).collect();
        let accepted = quoted.join(" or ");
        let given = self.get::<String>(name, &accepted)?.unwrap_or(words[0].0.into());
        let found = words.iter().find(|&&(word, _)| word == given);
        Ok(found.ok_or_else(|| value_error(format!("{name} is {accepted}, not '{given}'")))?.1)
    }

    /// Refuses any name that nobody has asked for.
    pub(super) fn finish(self, noun: &str) -> PyResult<()> {
        let is_known = |key: &Bound<'_, PyAny>| self.known.contains(&key.to_string().as_str());
        let Some(key) = self.given.keys().iter().find(|key| !is_known(key)) else { return Ok(()) };
        let known = self.known.join(", ");
        Err(PyTypeError::new_err(format!("there is no {noun} called {key:?}: try {known}")))
    }

    pub(super) fn task(&mut self, is_self_play: bool) -> PyResult<Task> {
        let (mut names, mut learners) = (None::<Vec<String>>, 1);
        if is_self_play {
            learners = self.get::<u8>("worms", "2, 3 or 4")?.map_or(2, usize::from);
        } else {
            names = self.get("opponents", "a list of pilots' names")?;
        }
        let opponents = names.iter().flatten().map(|name| name.parse().map_err(value_error));
        let opponents: Vec<PilotKind> = opponents.collect::<PyResult<_>>()?;
        let actions = [("absolute", Actions::Absolute), ("relative", Actions::Relative)];
        let mut task = Task::new(&self.rules(learners + opponents.len())?)
            .with_self_play(is_self_play)
            .with_opponents(&opponents)
            .with_observation(self.observation()?)
            .with_actions(self.word("actions", &actions)?)
            .with_rewards(self.rewards()?)
            .with_recording(self.get("record", "True or False")?.unwrap_or(false));
        let max_hunger = self.get("max_hunger", COUNT)?;
        if self.given.contains("max_hunger")? {
            task = task.with_max_hunger(max_hunger.map_or(u64::MAX, NonZeroU64::get));
        }
        // To Gymnasium, -1 is no limit.
        match self.get::<i128>("max_episode_steps", COUNT)? {
            None | Some(-1) => Ok(task),
            Some(ticks @ 1..) => Ok(task.with_max_ticks(ticks.try_into().unwrap_or(u64::MAX))),
            Some(ticks) => Err(value_error(format!("max_episode_steps is {COUNT}, not {ticks}"))),
        }
    }

    fn rules(&mut self, worms: usize) -> PyResult<Rules> {
        let mut game = Description {
            worms: Some(vec![Seat::You; worms]),
            size: self.get("size", "(width, height), each from 5 to 250")?,
            level: self.level()?,
            ..Description::default()
        };
        for rule in HouseRule::ALL {
            self.known.push(rule.name);
            let Some(value) = self.given.get_item(rule.name)? else { continue };
            let word = match value.extract::<Option<bool>>() {
                Ok(None) if rule.values != Values::NumberOrNone => continue,
                Ok(Some(is_on)) if rule.is_switch() => if is_on { "yes" } else { "no" }.into(),
                _ => value.to_string(),
            };
            rule.set(&mut game, &word).map_err(value_error)?;
        }
        Ok(game.setup().map_err(value_error)?.rules().clone())
    }

    /// A name or a path is replaced by the level's text, so that a pickle needs no file.
    fn level(&mut self) -> PyResult<Option<Level>> {
        let (py, mut warnings) = (self.given.py(), Vec::new());
        let level =
            match self.given.get_item("level")?.and_then(|it| it.cast_into::<PyBytes>().ok()) {
                Some(text) => {
                    self.known.push("level");
                    warnings
                        .extend(Level::warnings(text.as_bytes()).iter().map(ToString::to_string));
                    Some(Level::from_bytes(text.as_bytes()).map_err(value_error)?)
                }
                None => {
                    let source =
                        self.get::<PathBuf>("level", "a maze's name, a path or a file's bytes")?;
                    let level = source.map(|it| find_level(&it, |warning| warnings.push(warning)));
                    level.transpose().map_err(|error| match error.kind() {
                        io::ErrorKind::InvalidData => value_error(error),
                        _ => error.into(),
                    })?
                }
            };
        for warning in warnings {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        // The starts of a GNOME level may be in an order that only its own file gives.
        match level.as_ref().map(|level| (level, level.to_string())) {
            Some((level, text)) if text.parse().as_ref() == Ok(level) => {
                self.given.set_item("level", text.into_bytes())?;
            }
            Some(_) => {
                let path =
                    self.given.get_item("level")?.and_then(|it| it.extract::<PathBuf>().ok());
                if let Some(path) = path.filter(|path| path.is_file()) {
                    self.given.set_item("level", std::fs::read(path)?)?;
                }
            }
            None => {}
        }
        Ok(level)
    }

    fn observation(&mut self) -> PyResult<Observation> {
        let given = self.get("radius", COUNT)?;
        let (window, ahead) =
            (Observation::Window(given.unwrap_or(5)), Observation::Ahead(given.unwrap_or(5)));
        let kinds = [("planes", Observation::Planes), ("window", window), ("ahead", ahead)];
        match self.word("observation", &kinds)? {
            Observation::Planes if given.is_some() => {
                Err(value_error("a radius needs observation='window' or 'ahead'"))
            }
            observation => Ok(observation),
        }
    }

    fn rewards(&mut self) -> PyResult<Rewards> {
        let mut rewards = Rewards::default();
        if let Some(given) = self.get("rewards", "a dict, such as {'crash': -5}")? {
            let (mut given, Rewards { point, crash, win, loss, draw, step }) =
                (Self::new(given), &mut rewards);
            let names = ["point", "crash", "win", "loss", "draw", "step"];
            for (name, part) in names.into_iter().zip([point, crash, win, loss, draw, step]) {
                *part = given.get(name, "a number")?.unwrap_or(*part);
            }
            given.finish("reward")?;
        }
        Ok(rewards)
    }
}
