//! The Rust library: one call for every model and tool.

mod error;
mod grid;
mod lending;

use std::fmt::Display;

pub use error::Error;

use crate::catalogue::{CATALOGUE, Data, InputKind, Inputs, Tool, find_tool};
use crate::data::{MAX_ENTRIES, Report, Scalar, Sparse, Tensor, shape_text};
use crate::grid::Stop;
use crate::parameter::{Reason, Refusal, choose};
use crate::parse::{Axes, Pairs, find_model, read_request_for, read_tool_request};
use crate::read::{Builder, Options, Stored};

/// A request to a model or a tool.
///
/// Names, defaults, limits and messages are those of the HTTP service, and so are the results, bit
/// for bit. `phaseline solve --help` lists the models, and `phaseline recover --help` a tool's
/// inputs. A mistake in any step is reported by [`run`](Self::run).
pub struct Call {
    name: String,
    pairs: Vec<(String, String)>,
    inputs: Vec<(String, Given)>,
    stop: Stop,
}

enum Given {
    Array(Result<Stored, String>),
    Edges(Vec<([String; 2], f64)>),
}

impl Call {
    /// To the model or tool of this name, as `"l1"` or `"recover"`.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), pairs: Vec::new(), inputs: Vec::new(), stop: Stop::default() }
    }

    /// Sets a parameter. A model's may be an axis: a list, `"0.1,0.2"`, or `"start:stop:count"`.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.pairs.push((name.into(), value.to_string()));
        self
    }

    /// Gives a tool a dense matrix, row after row.
    pub fn matrix(self, name: &str, shape: [usize; 2], values: &[f64]) -> Self {
        self.array(name, &shape, values)
    }

    /// Gives a tool an array of any number of dimensions, in which the last index runs fastest.
    pub fn array(self, name: &str, shape: &[usize], values: &[f64]) -> Self {
        self.given(name, Given::Array(dense(shape, values, Scalar::Real)))
    }

    /// The same for complex numbers: each entry's real part, and then its imaginary part.
    pub fn complex_array(self, name: &str, shape: &[usize], side_by_side: &[f64]) -> Self {
        self.given(name, Given::Array(dense(shape, side_by_side, Scalar::Complex)))
    }

    /// Gives a tool a sparse matrix, as the row, column and value of each entry, counting from 0.
    /// Repeated entries add up.
    pub fn sparse(
        self,
        name: &str,
        shape: [usize; 2],
        entries: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Self {
        let [rows, columns] = shape;
        let place = |(row, column, value)| match row < rows && column < columns {
            true => Ok((row as u32, column as u32, value)),
            false => Err(format!(
                "Its entry at row {row}, column {column} lies outside its shape, {rows} × {columns}."
            )),
        };
        let entries: Result<Vec<_>, _> = entries.into_iter().map(place).collect();
        let matrix = entries.and_then(|entries| {
            within_limit(entries.len().max(rows).max(columns))?;
            Ok(Stored::Sparse {
                shape: shape.into(),
                real: Sparse::new(shape, entries),
                imaginary: None,
            })
        });
        self.given(name, Given::Array(matrix))
    }

    /// Gives a tool a vector. One for a graph's nodes is in the order of the result's `node`.
    pub fn vector(self, name: &str, values: &[f64]) -> Self {
        self.array(name, &[values.len()], values)
    }

    /// Gives a tool a graph, as the two ends and the weight of each edge. Use 1 for no weight.
    /// With `directed`, each is an arc from its first end to its second.
    pub fn graph<N: Display>(
        self,
        name: &str,
        edges: impl IntoIterator<Item = (N, N, f64)>,
    ) -> Self {
        let edges =
            edges.into_iter().map(|(a, b, weight)| ([a.to_string(), b.to_string()], weight));
        self.given(name, Given::Edges(edges.collect()))
    }

    /// Lets another thread end the work, by raising a clone of `stop`.
    pub fn stopped_by(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    fn given(mut self, name: &str, given: Given) -> Self {
        self.inputs.push((name.into(), given));
        self
    }

    /// Computes the result. A model uses the threads of rayon's current pool. A large tool uses as
    /// many cores as that pool has, less those of other tools that are running. The result does not
    /// depend on their number.
    ///
    /// A grid's report has each axis under its name, and fields with a dimension for each axis, in
    /// the order of the model's parameters. Not converging is no error: see the field `converged`.
    ///
    /// # Errors
    /// If the request is not valid, the data have no solution, or the work is stopped.
    pub fn run(self) -> Result<Report, Error> {
        let pairs = Pairs::from_texts(
            self.pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())),
        )?;
        if let Some(tool) = find_tool(&self.name) {
            return lending::with_idle_cores(|| run_tool(tool, pairs, self.inputs, &self.stop));
        }
        let model = find_model(CATALOGUE, &self.name)?;
        if let Some((name, _)) = self.inputs.first() {
            let detail = format!("{} is a model, and takes no arrays or graphs.", model.name);
            return Err(Refusal::new(Reason::UnknownParameter, name, detail).into());
        }
        Ok(grid::compute(read_request_for(CATALOGUE, model, pairs, Axes::Allowed)?, &self.stop)?)
    }
}

fn dense(shape: &[usize], values: &[f64], scalar: Scalar) -> Result<Stored, String> {
    let count = values.len();
    if shape.iter().copied().try_fold(scalar.parts(), usize::checked_mul) != Some(count) {
        let each = if scalar == Scalar::Complex { ", with two for each entry" } else { "" };
        return Err(format!(
            "It has {count} values, but its shape is {}{each}.",
            shape_text(shape)
        ));
    }
    if count == 0 {
        return Err(format!("It is empty: its shape is {}.", shape_text(shape)));
    }
    within_limit(count / scalar.parts())?;
    Ok(Stored::ByRows(Tensor::new(shape.into(), values.into(), scalar)))
}

fn within_limit(entries: usize) -> Result<(), String> {
    match entries <= MAX_ENTRIES {
        true => Ok(()),
        false => Err(format!("It has {entries} entries, and the limit is 2²⁶ = {MAX_ENTRIES}.")),
    }
}

fn run_tool(
    tool: &'static Tool,
    pairs: Pairs,
    given: Vec<(String, Given)>,
    stop: &Stop,
) -> Result<Report, Error> {
    let names: Vec<_> = tool.inputs.iter().map(|input| input.name).collect();
    let declared =
        given.iter().map(|(name, _)| Ok(&tool.inputs[choose("An input", name, &names)?]));
    let declared = declared.collect::<Result<Vec<_>, Refusal>>()?;
    let request =
        read_tool_request(tool, pairs, declared.iter().map(|input| input.name).collect())?;
    if let Some(name) = Options::NAMES.into_iter().find(|name| request.settings.has(name)) {
        let detail = format!("{name} says how to read a file, and a call has none. Leave it out.");
        return Err(Refusal::new(Reason::UnknownParameter, name, detail).into());
    }
    let mut inputs = Inputs::default();
    for (input, (_, given)) in declared.into_iter().zip(given) {
        let invalid = |detail: String| Refusal::general(Reason::InvalidValue, detail);
        let data = match (given, input.kind) {
            (Given::Array(array), kind) => {
                array.map_err(invalid).and_then(|array| array.into_data(kind))
            }
            (Given::Edges(edges), InputKind::Graph(weights)) => {
                Builder::new(weights(&request.settings), Options::of(&request.settings).is_directed)
                    .of_edges(&edges)
                    .map(Data::Network)
            }
            (Given::Edges(_), _) => Err(invalid("It must be an array of numbers.".into())),
        };
        inputs.add(input, data.map_err(|refusal| input.blame(refusal))?)?;
    }
    Ok(request.prepare(inputs)?.run(stop)?)
}
