//! The module `nibbles_gym._native`: a batch that writes into NumPy arrays. What Gymnasium asks
//! beyond that is written in Python, in the package round it.

mod options;
mod output;
mod pickle;
mod pool;

use std::sync::{Mutex, MutexGuard, PoisonError};

use nibbles_core::{Game, Point, Pose, Position, Replay};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{prelude::*, sync::MutexExt, types::PyDict};

use crate::{Batch, episode::Episode};
use options::{Options, value_error};
use output::Output;
use pickle::Saved;
use pool::Pool;

const MAX_THREADS: usize = 256;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{Engine, carries_on};
}

/// Whether both are replays, and the first only adds to the second.
#[pyfunction]
fn carries_on(replay: &[u8], earlier: &[u8]) -> bool {
    let [replay, earlier] = [replay, earlier].map(|bytes| Replay::from_bytes(bytes).ok());
    replay.zip(earlier).is_some_and(|(replay, earlier)| replay.carries_on(&earlier))
}

type Pair = [i32; 2];

#[pyclass(frozen, module = "nibbles_gym._native")]
struct Engine {
    batch: Mutex<Batch>,
    pool: Mutex<Option<Pool>>,
    threads: usize,
    options: Py<PyDict>,
}

fn lock<'a, T>(mutex: &'a Mutex<T>, py: Python<'_>) -> MutexGuard<'a, T> {
    mutex.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    fn of(batch: Batch, threads: usize, options: Py<PyDict>) -> PyResult<Self> {
        let pool = (threads > 1).then(|| Pool::new(threads)).transpose().map_err(value_error)?;
        Ok(Self { batch: batch.into(), pool: pool.into(), threads, options })
    }

    fn batch(&self, py: Python<'_>) -> MutexGuard<'_, Batch> {
        lock(&self.batch, py)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(given: Bound<'_, PyDict>, is_self_play: bool) -> PyResult<Self> {
        let mut options = Options::new(given.clone());
        let task = options.task(is_self_play)?;
        let games = options.get("num_envs", "a whole number from 1 up")?.unwrap_or(1);
        let accepted = format!("a whole number from 1 to {MAX_THREADS}");
        let threads = options.get("threads", &accepted)?.unwrap_or(1);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(value_error(format!("threads is {accepted}, not {threads}")));
        }
        options.finish("option")?;
        let mut batch = Batch::new(&task, games, 0).map_err(value_error)?;
        batch.episodes.iter_mut().for_each(|episode| episode.history.older = Some(Vec::new()));
        Self::of(batch, threads, given.unbind())
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: Bound<'_, PyAny>) -> PyResult<Self> {
        Self::of(self.batch(py).clone(), self.threads, self.options.clone_ref(py))
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<PyDict>, bool) {
        (self.options.clone_ref(py), self.batch(py).task.is_self_play)
    }

    fn __getstate__(&self, py: Python<'_>) -> Vec<Saved> {
        self.batch(py).episodes.iter().map(pickle::save).collect()
    }

    fn __setstate__(&self, py: Python<'_>, state: Vec<Saved>) -> PyResult<()> {
        let Batch { task, episodes, .. } = &mut *self.batch(py);
        let restore = |(episode, saved)| pickle::restore(episode, task, saved);
        let is_whole = state.len() == episodes.len()
            && py.detach(|| episodes.iter_mut().zip(state).try_for_each(restore)).is_some();
        is_whole.then_some(()).ok_or_else(|| value_error("the pickle's games are damaged"))
    }

    /// Ends the threads. Later steps use the caller's.
    fn close(&self, py: Python<'_>) {
        lock(&self.pool, py).take().into_iter().for_each(Pool::close);
    }

    /// The names of the planes, the shape of an observation, and the counts of actions and learners.
    fn layout(&self, py: Python<'_>) -> (Vec<String>, [usize; 3], usize, usize) {
        let batch = self.batch(py);
        let planes = batch.planes().iter().map(ToString::to_string).collect();
        (planes, batch.shape(), batch.task.actions.count(), batch.task.learners())
    }

    fn set_next_seeds(&self, py: Python<'_>, games: Vec<(usize, u64)>) {
        let mut batch = self.batch(py);
        for (game, seed) in games {
            batch.episodes.get_mut(game).into_iter().for_each(|episode| episode.next_seed = seed);
        }
    }

    /// Puts the first game in a position, to be observed. A worm is its body, heading and growth.
    fn set_position(
        &self,
        py: Python<'_>,
        worms: Vec<(Vec<Pair>, String, u32)>,
        foods: Vec<Pair>,
        bonus: Option<(Pair, u32)>,
    ) -> PyResult<()> {
        let point = |[x, y]: Pair| Point::new(x, y);
        let mut position = Position::new([], None);
        for (body, heading, growing) in worms {
            let mut pose =
                Pose::new(body.into_iter().map(point), heading.parse().map_err(value_error)?);
            pose.growing = growing;
            position.worms.push(pose);
        }
        position.foods = foods.into_iter().map(point).collect();
        position.bonus = bonus.map(|(at, ticks_left)| (point(at), ticks_left));
        let Batch { task, episodes, .. } = &mut *self.batch(py);
        let game = Game::from_position(&task.rules, &position, 0).map_err(value_error)?;
        episodes[0] = Episode::new(task, game);
        Ok(())
    }

    fn reset(&self, py: Python<'_>, games: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        let mut batch = self.batch(py);
        let reset = |(game, seed)| batch.reset_game(game, seed);
        games.into_iter().try_for_each(reset).map_err(value_error)
    }

    fn observe<'py>(&self, observations: PyReadwriteArrayDyn<'py, u8>) -> PyResult<Output<'py>> {
        let batch = &mut *self.batch(observations.py());
        output::collect(observations, batch, |batch, buffers| batch.observe(buffers))
    }

    fn step<'py>(
        &self,
        actions: PyReadonlyArray1<'py, i64>,
        observations: PyReadwriteArrayDyn<'py, u8>,
    ) -> PyResult<Output<'py>> {
        let (batch, actions) = (&mut *self.batch(actions.py()), actions.as_slice()?);
        let mut pool = lock(&self.pool, observations.py());
        let pool = pool.as_mut().map(Pool::ready).transpose().map_err(value_error)?;
        output::collect(observations, batch, |batch, buffers| match pool {
            Some(pool) => pool.install(|| batch.par_step(actions, buffers)),
            None => batch.step(actions, buffers),
        })
    }

    fn pilot_actions<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (batch, pilot) = (&mut *self.batch(py), name.parse().map_err(value_error)?);
        let actions = py.detach(|| batch.pilot_actions(pilot));
        Ok(PyArray1::from_iter(py, actions.into_iter().map(i64::from)))
    }

    fn seeds(&self, py: Python<'_>) -> Vec<u64> {
        self.batch(py).games().map(|game| game.seed()).collect()
    }

    fn pictures(&self, py: Python<'_>) -> Vec<String> {
        self.batch(py).games().map(|game| game.board().to_string()).collect()
    }

    fn replay(&self, py: Python<'_>, game: usize) -> Option<String> {
        self.batch(py).replay(game).map(ToString::to_string)
    }
}
