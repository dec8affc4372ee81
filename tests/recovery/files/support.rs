//! Files read as a request to a tool reads them.

use phaseline::catalogue::{Inputs, find_tool};
use phaseline::data::Tensor;
use phaseline::parameter::Refusal;
use phaseline::parse::{Pairs, read_tool_request};
use phaseline::read::Parts;

pub fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// One of the files that `make.py` there writes.
pub fn array_path(name: &str) -> String {
    format!("{}/tests/fixtures/arrays/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn array_file(name: &str) -> Vec<u8> {
    std::fs::read(array_path(name)).unwrap()
}

/// y as an operator gets it, and the notes.
pub fn image(file: impl AsRef<[u8]>, options: &str) -> Result<(Tensor, String), Refusal> {
    let options = format!("operator=samples {options}");
    let mut read = inputs("recover", &[("y", file.as_ref())], &options)?;
    Ok((read.take_tensor("y").unwrap(), read.notes.join(" ")))
}

/// What `make.py` saves: in row-major order, entry k is k + 0.5, or k + 0.5 − 2ki.
pub fn counting(entries: usize, parts: usize) -> Vec<f64> {
    (0..entries).flat_map(|k| [k as f64 + 0.5, -2.0 * k as f64].into_iter().take(parts)).collect()
}

pub fn inputs(
    tool: &str,
    files: &[(&'static str, &[u8])],
    options: &str,
) -> Result<Inputs, Refusal> {
    let folder = tempfile::tempdir().unwrap();
    let save = |&(name, bytes): &(&'static str, &[u8])| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        (name, path)
    };
    let parts = Parts(files.iter().map(save).collect());
    let pairs = Pairs::from_words(options.split_whitespace())?;
    parts.read(&read_tool_request(find_tool(tool).unwrap(), pairs, parts.names())?)
}

pub fn rows_of(inputs: &mut Inputs, name: &str) -> Vec<Vec<f64>> {
    let matrix = inputs.take_matrix(name).unwrap().into_dense();
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Refusal>, cause: &str) {
    let Err(refusal) = result else { panic!("it was read, and not refused for {cause:?}") };
    assert!(refusal.detail.contains(cause), "{cause:?} is not in: {refusal}");
}
