//! The module `nibbles_gym._native`: a batch that writes into NumPy arrays. What Gymnasium asks
//! beyond that is written in Python, in the package round it.

mod options;
mod output;

use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{prelude::*, sync::MutexExt, types::PyDict};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Batch;
use options::{Options, value_error};
use output::Output;

const MAX_THREADS: usize = 256;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::Engine;
}

#[pyclass(frozen, module = "nibbles_gym._native")]
struct Engine {
    batch: Mutex<Batch>,
    pool: Option<ThreadPool>,
    #[pyo3(get)]
    shape: [usize; 3],
    #[pyo3(get)]
    planes: Vec<String>,
    #[pyo3(get)]
    action_count: usize,
}

impl Engine {
    fn batch(&self, py: Python<'_>) -> MutexGuard<'_, Batch> {
        self.batch.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: Bound<'_, PyDict>) -> PyResult<Self> {
        let mut options = Options::new(options);
        let task = options.task()?;
        let games = options.get("num_envs", "a whole number from 1 up")?.unwrap_or(1);
        let accepted = format!("a whole number from 1 to {MAX_THREADS}");
        let threads = options.get("threads", &accepted)?.unwrap_or(1);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(value_error(format!("threads is {accepted}, not {threads}")));
        }
        options.finish("option")?;
        let batch = Batch::new(&task, games, 0).map_err(value_error)?;
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self {
            pool: pool.transpose().map_err(value_error)?,
            shape: batch.shape(),
            planes: batch.planes().iter().map(ToString::to_string).collect(),
            action_count: task.actions.count(),
            batch: Mutex::new(batch),
        })
    }

    fn reset(&self, py: Python<'_>, games: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        let mut batch = self.batch(py);
        let reset = |(game, seed)| batch.reset_game(game, seed);
        games.into_iter().try_for_each(reset).map_err(value_error)
    }

    fn observe<'py>(&self, observations: PyReadwriteArrayDyn<'py, u8>) -> PyResult<Output<'py>> {
        let batch = &mut *self.batch(observations.py());
        let size = (batch.games().len(), self.action_count);
        output::collect(observations, size, move |buffers| batch.observe(buffers))
    }

    fn step<'py>(
        &self,
        actions: PyReadonlyArray1<'py, i64>,
        observations: PyReadwriteArrayDyn<'py, u8>,
    ) -> PyResult<Output<'py>> {
        let (batch, actions) = (&mut *self.batch(actions.py()), actions.as_slice()?);
        let size = (batch.games().len(), self.action_count);
        output::collect(observations, size, |buffers| match &self.pool {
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
