//! What the tools on graphs share.

use serde_json::Value;

use super::{Order, Part, Parts};
use crate::files::{Network, Weights, read_graph};
use crate::models::{Domain, Parameter, Refusal};

pub const GRAPH: Part = Part {
    name: "graph",
    meaning: "An edge list, with or without weights, or GML, GraphML or Matrix Market.",
};

pub const HEADER: Parameter = Parameter::new(
    "header",
    "Whether an edge list's first line is a header. Left out, it is judged.",
    Domain::Flag,
)
.without_default();

pub fn read_network(order: &Order, parts: &Parts, weights: Weights) -> Result<Network, Refusal> {
    let mut network =
        parts.read("graph", |bytes| read_graph(bytes, order.flag("header"), weights))?;
    network.notes.iter_mut().for_each(|note| note.insert_str(0, "graph: "));
    Ok(network)
}

pub fn by_name<T: Into<Value>>(names: &[Box<str>], values: impl Iterator<Item = T>) -> Value {
    names.iter().map(|name| name.to_string()).zip(values).collect()
}

/// In all formats together, if each node has so many numbers beyond its first.
pub fn result_bytes(network: &Network, extra: usize) -> u64 {
    let copies = if extra > 0 { 3 } else { 2 };
    2000 + network
        .names
        .iter()
        .map(|name| (copies * name.len() + 20 + 24 * extra) as u64)
        .sum::<u64>()
}
