//! The native half of the Python package: a shell over `wavebits::command`.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use wavebits::command::{self, Given, Input, Source};
use wavebits::read::triton::Sidecar;

/// The report as JSON, its link, and the buffers that a run wrote.
type Reply = (String, Option<String>, Vec<(usize, Vec<u8>)>);

/// A path or bytes, and the JSON of Triton's metadata for the bytes.
type Origin = (Option<PathBuf>, Option<Vec<u8>>, Option<String>);

#[pyfunction]
fn call(
    python: Python,
    name: &str,
    options: &str,
    input: Origin,
    buffers: Vec<Vec<u8>>,
) -> PyResult<Reply> {
    let (path, data, sidecar) = input;
    python.detach(|| {
        let given = match (path, data) {
            (Some(path), _) => Some(Given::open(Some(&path))),
            (None, data) => data.map(|bytes| Given::One(in_memory(bytes, sidecar.as_deref()))),
        };
        let answer = command::call(name, options, given, buffers).map_err(|error| {
            PyTypeError::new_err(format!("in the options of {name}(): {error}"))
        })?;
        let json = serde_json::to_string(&answer);
        let json = json.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let written = answer.written().into_iter().map(|(number, bytes)| (number, bytes.to_vec()));
        Ok((json, answer.link(), written.collect()))
    })
}

fn in_memory(bytes: Vec<u8>, sidecar: Option<&str>) -> Result<Source, wavebits::Diagnostic> {
    let sidecar = sidecar.map(|json| Sidecar::parse("Triton's metadata", json)).transpose()?;
    let source = Source::of_input(Input { name: String::new(), bytes });
    Ok(Source { sidecar: sidecar.unwrap_or_default(), ..source })
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(arguments: Vec<OsString>) -> u8 {
    wavebits::cli::main(arguments)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{call, main};
}
