//! What a call gives back to Python.

use nibbles_core::Obstacle;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadwriteArrayDyn, ndarray::Array2};
use pyo3::{intern, prelude::*, sync::PyOnceLock, types::PyDict};

use super::options::value_error;
use crate::{Batch, BatchError, Buffers};

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// The rewards, the terminated and truncated flags, and `info`, as a vector environment has them.
pub(super) type Output<'py> =
    (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Bound<'py, PyDict>);

/// Lets `write` fill the observations and new arrays for the rest, while other Python threads run.
/// Making those arrays in Python instead would add about a tenth to a step of 1,024 games.
pub(super) fn collect<'py>(
    mut observations: PyReadwriteArrayDyn<'py, u8>,
    batch: &mut Batch,
    write: impl FnOnce(&mut Batch, Buffers<'_>) -> Result<(), BatchError> + Send,
) -> PyResult<Output<'py>> {
    let (py, games) = (observations.py(), batch.games().len());
    let (count, actions) = (games * batch.task.learners(), batch.task.actions.count());
    let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
    let (mut rewards, mut scores) = (vec![0.0; count], vec![0; count]);
    let (mut outcomes, mut crashes) = (vec![0; count], vec![None; count]);
    let mut masks = vec![false; count * actions];
    let buffers = Buffers::default()
        .observations(observations.as_slice_mut()?)
        .masks(&mut masks)
        .rewards(&mut rewards)
        .terminated(&mut terminated)
        .truncated(&mut truncated)
        .scores(&mut scores)
        .outcomes(&mut outcomes)
        .crashes(&mut crashes);
    py.detach(|| write(batch, buffers)).map_err(value_error)?;

    let masks = masks.into_iter().map(i8::from).collect();
    let masks = Array2::from_shape_vec((count, actions), masks).map_err(value_error)?;
    let info = PyDict::new(py);
    let scores = PyArray1::from_iter(py, scores.into_iter().map(i64::from));
    let outcomes = PyArray1::from_iter(py, outcomes.into_iter().map(i64::from));
    // With each key go Gymnasium's flags for the games that have it.
    let add = |key, values: Bound<'py, PyAny>, flags| {
        info.set_item(key, values)?;
        info.set_item(flags, vec![true; games].into_pyarray(py))
    };
    add(
        intern!(py, "action_mask"),
        masks.into_pyarray(py).into_any(),
        intern!(py, "_action_mask"),
    )?;
    add(intern!(py, "score"), scores.into_any(), intern!(py, "_score"))?;
    add(intern!(py, "outcome"), outcomes.into_any(), intern!(py, "_outcome"))?;
    add(intern!(py, "crash"), names(py, &crashes)?.into_any(), intern!(py, "_crash"))?;
    Ok((rewards.into_pyarray(py), terminated.into_pyarray(py), truncated.into_pyarray(py), info))
}

/// The words that a bot's state has, or `None`.
fn names<'py>(py: Python<'py>, crashes: &[Option<Obstacle>]) -> PyResult<Column<'py, Py<PyAny>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // NumPy fills an array with `None`, and frees it, several times quicker than PyO3 does.
    let array: Column<'py, Py<PyAny>> = EMPTY
        .import(py, "numpy", "empty")?
        .call1((crashes.len(), numpy::dtype::<Py<PyAny>>(py)))?
        .cast_into()?;
    for (item, crash) in array.readwrite().as_slice_mut()?.iter_mut().zip(crashes) {
        let name = match crash {
            None => continue,
            Some(Obstacle::Wall) => intern!(py, "wall"),
            Some(Obstacle::Itself) => intern!(py, "self"),
            Some(Obstacle::Worm) => intern!(py, "worm"),
        };
        *item = name.clone().into_any().unbind();
    }
    Ok(array)
}
