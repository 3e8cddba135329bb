//! The module `nibbles_gym._native`: a batch that writes into NumPy arrays. What Gymnasium asks
//! beyond that is written in Python, in the package round it.

mod options;

use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{prelude::*, sync::MutexExt, types::PyDict};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Batch, Buffers};
use options::{Options, value_error};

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

/// The arrays of the package's `Arrays`, in its order.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, bool>,
    PyReadwriteArrayDyn<'py, f64>,
    PyReadwriteArrayDyn<'py, bool>,
    PyReadwriteArrayDyn<'py, bool>,
    PyReadwriteArrayDyn<'py, u32>,
);

impl Arrays<'_> {
    fn buffers(&mut self) -> PyResult<Buffers<'_>> {
        let Self(observations, masks, rewards, terminated, truncated, scores) = self;
        Ok(Buffers::default()
            .observations(observations.as_slice_mut()?)
            .masks(masks.as_slice_mut()?)
            .rewards(rewards.as_slice_mut()?)
            .terminated(terminated.as_slice_mut()?)
            .truncated(truncated.as_slice_mut()?)
            .scores(scores.as_slice_mut()?))
    }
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

    fn observe(&self, py: Python<'_>, mut arrays: Arrays<'_>) -> PyResult<()> {
        self.batch(py).observe(arrays.buffers()?).map_err(value_error)
    }

    fn step(
        &self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        mut arrays: Arrays<'_>,
    ) -> PyResult<()> {
        let (batch, actions) = (&mut *self.batch(py), actions.as_slice()?);
        let buffers = arrays.buffers()?;
        let step = || match &self.pool {
            Some(pool) => pool.install(|| batch.par_step(actions, buffers)),
            None => batch.step(actions, buffers),
        };
        py.detach(step).map_err(value_error)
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
