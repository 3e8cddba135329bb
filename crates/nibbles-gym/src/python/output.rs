//! What a call gives back to Python.

use numpy::{IntoPyArray, PyArray1, PyReadwriteArrayDyn, ndarray::Array2};
use pyo3::{intern, prelude::*, types::PyDict};

use super::options::value_error;
use crate::{BatchError, Buffers};

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// The rewards, the terminated and truncated flags, and `info`, as a vector environment has them.
pub(super) type Output<'py> =
    (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Bound<'py, PyDict>);

/// Lets `write` fill the observations and new arrays for the rest, while other Python threads run.
/// Making those arrays in Python instead would add about a tenth to a step of 1,024 games.
pub(super) fn collect<'py>(
    mut observations: PyReadwriteArrayDyn<'py, u8>,
    (games, actions): (usize, usize),
    write: impl FnOnce(Buffers<'_>) -> Result<(), BatchError> + Send,
) -> PyResult<Output<'py>> {
    let py = observations.py();
    let (mut terminated, mut truncated) = (vec![false; games], vec![false; games]);
    let (mut rewards, mut scores) = (vec![0.0; games], vec![0; games]);
    let mut masks = vec![false; games * actions];
    let buffers = Buffers::default()
        .observations(observations.as_slice_mut()?)
        .masks(&mut masks)
        .rewards(&mut rewards)
        .terminated(&mut terminated)
        .truncated(&mut truncated)
        .scores(&mut scores);
    py.detach(|| write(buffers)).map_err(value_error)?;

    let masks = masks.into_iter().map(i8::from).collect();
    let masks = Array2::from_shape_vec((games, actions), masks).map_err(value_error)?;
    let info = PyDict::new(py);
    info.set_item(intern!(py, "action_mask"), masks.into_pyarray(py))?;
    info.set_item(intern!(py, "_action_mask"), vec![true; games].into_pyarray(py))?;
    info.set_item(
        intern!(py, "score"),
        PyArray1::from_iter(py, scores.into_iter().map(i64::from)),
    )?;
    info.set_item(intern!(py, "_score"), vec![true; games].into_pyarray(py))?;
    Ok((rewards.into_pyarray(py), terminated.into_pyarray(py), truncated.into_pyarray(py), info))
}
