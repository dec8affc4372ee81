//! The tools, on arrays, files, and the bytes of files.

use std::collections::HashMap;

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use phaseline::catalogue::{Input, InputKind, Tool, find_tool};
use phaseline::data::Scalar;
use phaseline::numerics::cores::Spare;
use phaseline::parse::read_tool_request;
use phaseline::read::{Source, checked_size, read_inputs};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::errors::raised;
use crate::shares::every_core;
use crate::watching::watch;
use crate::{Words, arrays, pairs};

pub fn tool(name: &str) -> PyResult<&'static Tool> {
    find_tool(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
}

/// Each one's name, its kind, and whether it is required.
#[pyfunction]
pub fn inputs_of(name: &str) -> PyResult<Vec<(&'static str, &'static str, bool)>> {
    let describe = |input: &Input| {
        let kind = match input.kind {
            InputKind::Matrix | InputKind::ComplexMatrix => "matrix",
            InputKind::Vector | InputKind::Array => "array",
            InputKind::Frame | InputKind::Series | InputKind::FrameOrBundle => "table",
            InputKind::Graph(_) => "graph",
            InputKind::NodeValues => "node values",
            InputKind::Bundle => "file",
        };
        (input.name, kind, input.is_required)
    };
    Ok(tool(name)?.inputs.iter().map(describe).collect())
}

/// Each part is a path, the bytes of a file, or an array. `to_npy` gives an array's bytes.
#[pyfunction]
pub fn run<'py>(
    name: &str,
    words: Words,
    parts: Bound<'py, PyDict>,
    to_npy: Bound<'py, PyAny>,
    threads: Option<usize>,
    show: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, tool) = (parts.py(), tool(name)?);
    let mut given = Vec::new();
    for input in tool.inputs {
        given.extend(parts.get_item(input.name)?.map(|part| (input, part)));
    }
    let names = given.iter().map(|(input, _)| input.name).collect();
    let request = read_tool_request(tool, pairs(&words)?, names).map_err(raised)?;
    let sources = given.iter().map(|(input, part)| Ok((input.name, source(input, part, &to_npy)?)));
    let sources = sources.collect::<PyResult<HashMap<_, _>>>()?;
    let report = watch(py, show.as_ref(), move |stop| {
        let spare = Spare::among(threads.unwrap_or_else(every_core));
        spare.lend_to(|| Ok(request.prepare(read_inputs(sources, &request)?)?.run(stop)?))
    })?;
    let fields = PyDict::new(py);
    for (name, array) in report.into_fields() {
        fields.set_item(name, arrays::to_numpy(py, array)?)?;
    }
    Ok(fields)
}

fn source(input: &Input, part: &Bound<PyAny>, to_npy: &Bound<PyAny>) -> PyResult<Source> {
    if let Ok(bytes) = part.cast::<PyBytes>() {
        return Ok(Source::Bytes(bytes.as_bytes().into()));
    }
    let Ok(array) = part.cast::<PyUntypedArray>() else { return Ok(Source::File(part.extract()?)) };
    checked_size(array.shape(), Scalar::Real).map_err(|refusal| raised(input.blame(refusal)))?;
    let is_matrix =
        matches!(input.kind, InputKind::Matrix | InputKind::ComplexMatrix | InputKind::Frame);
    match is_matrix.then(|| arrays::matrix(array)).flatten() {
        Some(matrix) => Ok(Source::Array(matrix)),
        None => source(input, &to_npy.call1((part,))?, to_npy),
    }
}

/// What a result comes to, in a line.
#[pyfunction]
pub fn headline(name: &str, arrays: Bound<PyDict>) -> PyResult<Option<String>> {
    Ok((tool(name)?.headline)(&arrays::to_report(&arrays)?))
}
