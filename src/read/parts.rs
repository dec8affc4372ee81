//! From the files of a request to a tool's inputs.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::PathBuf;

use flate2::read::MultiGzDecoder;

use super::binary::broken;
use super::meter::{claim, go_on};
use super::{
    Bundle, Options, Parsed, Read, Wanted, first_row, read_array, read_fields, read_graph,
    unreadable,
};
use crate::catalogue::{Data, Input, InputKind, Inputs, ToolRequest};
use crate::data::Matrix;
use crate::parameter::{Reason, Refusal, excerpt, list};

pub const MAX_UPLOAD_BYTES: u64 = 520 << 20;

/// Where each input's file is.
pub struct Parts(pub Vec<(&'static str, PathBuf)>);

impl Parts {
    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(name, _)| name).collect()
    }

    pub fn read(&self, request: &ToolRequest) -> Result<Inputs, Refusal> {
        let ToolRequest { tool, settings, given } = request;
        let mut inputs = Inputs::default();
        let mut arrays: Vec<(&Input, Parsed)> = Vec::new();
        let options = Options::of(settings);
        for input in tool.inputs.iter().filter(|input| given.contains(&input.name)) {
            let name = input.name;
            match input.kind {
                InputKind::Matrix
                | InputKind::ComplexMatrix
                | InputKind::Vector
                | InputKind::Array => {
                    // After a table, `header` is about that one, and a vector's length shows if it has one too.
                    let follows_table = arrays.first().is_some_and(|(_, matrix)| matrix.is_table);
                    let own =
                        if follows_table { Options { header: None, ..options } } else { options };
                    let array =
                        self.parse(name, |bytes| read_array(bytes, name, wanted(input), own))?;
                    arrays.push((input, array));
                }
                InputKind::Bundle => {
                    arrays.extend(self.parse(name, |bytes| read_bundle(bytes, tool.inputs))?)
                }
                InputKind::Graph(weights) => {
                    let network =
                        self.parse(name, |bytes| read_graph(bytes, options, weights(settings)))?;
                    inputs.add(input, Data::Network(network))?;
                }
                InputKind::NodeValues => {
                    let names = &inputs.network().expect("a graph before its nodes' values").names;
                    let mut notes = Vec::new();
                    let values =
                        self.parse(name, |bytes| read_fields(bytes, names, options, &mut notes))?;
                    inputs.notes.extend(notes);
                    inputs.add(input, Data::Matrix(Matrix::column(&values)))?;
                }
            }
        }
        first_row::settle(&mut arrays, options.header == Some(true))?;
        check_row_order(&arrays)?;
        for (input, array) in arrays {
            inputs.note(input, &array.notes);
            let data = match input.kind {
                InputKind::Array => {
                    let dense = array.matrix.into_dense();
                    let values = dense.row_iter().flat_map(|row| row.iter().copied()).collect();
                    let shape = vec![dense.nrows(), dense.ncols()];
                    Data::Tensor(crate::data::Tensor::new(shape, values, crate::data::Scalar::Real))
                }
                _ => Data::Matrix(array.matrix),
            };
            inputs.add(input, data)?;
        }
        Ok(inputs)
    }

    /// Gives a part's bytes to `parse`, and blames the part for whatever goes wrong.
    fn parse<T>(&self, name: &str, parse: impl FnOnce(&[u8]) -> Read<T>) -> Result<T, Refusal> {
        let path = &self.0.iter().find(|(part, _)| *part == name).expect("a part that was given").1;
        let too_large = || {
            Refusal::new(Reason::TooLarge, name, format!("{name} is over the limit of 520 MiB."))
        };
        let size = path.metadata().map_or(0, |file| file.len());
        if size > MAX_UPLOAD_BYTES {
            return Err(too_large());
        }
        claim(size as usize)?;
        let mut bytes = Vec::with_capacity(size as usize);
        let read = match File::open(path) {
            Ok(file) => read_in_steps(file, &mut bytes, |_| go_on())?,
            Err(error) => Err(error),
        };
        match read {
            Ok(()) if bytes.len() as u64 > MAX_UPLOAD_BYTES => Err(too_large()),
            Ok(()) => unpacked(bytes).and_then(|bytes| parse(&bytes)).map_err(|refusal| {
                Refusal::new(refusal.reason, name, format!("{name}: {refusal}"))
            }),
            Err(error) => Err(Refusal::new(
                Reason::Unreadable,
                name,
                format!("Cannot read {name} from {}: {error}.", path.display()),
            )),
        }
    }
}

/// Rows are paired by position, so a vector must not have the matrix's names in another order.
fn check_row_order(arrays: &[(&Input, Parsed)]) -> Result<(), Refusal> {
    let Some(((first, matrix), vectors)) = arrays.split_first() else { return Ok(()) };
    let names = |array: &Parsed| array.row_names.iter().cloned().collect::<BTreeSet<_>>();
    for (Input { name, .. }, vector) in vectors {
        let unlike =
            matrix.row_names.iter().zip(&vector.row_names).find(|(own, other)| own != other);
        if let Some((own, other)) = unlike.filter(|_| names(matrix) == names(vector)) {
            let detail = format!(
                "{name}: Its rows have the names of {}'s, but in another order: {} stands where that has {}. Save both in the same order.",
                first.name,
                excerpt(other),
                excerpt(own)
            );
            return Err(Refusal::new(Reason::MismatchedShapes, name, detail));
        }
    }
    Ok(())
}

/// A gzipped file may hold as much as a plain one.
fn unpacked(bytes: Vec<u8>) -> Read<Vec<u8>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    let mut inflated = Vec::new();
    read_in_steps(MultiGzDecoder::new(&bytes[..]), &mut inflated, claim)?.map_err(broken)?;
    if inflated.len() as u64 > MAX_UPLOAD_BYTES {
        let detail = "Unpacked, it is over the limit of 520 MiB.";
        return Err(Refusal::general(Reason::TooLarge, detail));
    }
    Ok(inflated)
}

/// To the end, or to just past the limit. `after_step` is told how many bytes each has added.
fn read_in_steps(
    mut source: impl io::Read,
    bytes: &mut Vec<u8>,
    after_step: impl Fn(usize) -> Read<()>,
) -> Read<io::Result<()>> {
    const STEP_BYTES: u64 = 1 << 20;
    while bytes.len() as u64 <= MAX_UPLOAD_BYTES {
        match source.by_ref().take(STEP_BYTES).read_to_end(bytes) {
            Ok(0) => break,
            Ok(count) => after_step(count)?,
            Err(error) => return Ok(Err(error)),
        }
    }
    Ok(Ok(()))
}

fn wanted(input: &Input) -> Wanted {
    if matches!(input.kind, InputKind::Matrix | InputKind::ComplexMatrix) {
        Wanted::Matrix
    } else {
        Wanted::Vector
    }
}

fn read_bundle(bytes: &[u8], inputs: &'static [Input]) -> Read<Vec<(&'static Input, Parsed)>> {
    let required = inputs.iter().filter(|input| input.is_required);
    let Some(mut bundle) = Bundle::open(bytes)? else {
        let names = list(&required.map(|input| input.name).collect::<Vec<_>>(), "and");
        return Err(unreadable(format!(
            "It is not a .mat or .npz file. From Octave, use save -v7; or send {names} apart."
        )));
    };
    let take = |input: &'static Input| match bundle.take(input.name, wanted(input)) {
        Ok(array) => Ok((input, array)),
        Err(refusal) => {
            Err(Refusal::general(refusal.reason, format!("in reading {}: {refusal}", input.name)))
        }
    };
    required.map(take).collect()
}
