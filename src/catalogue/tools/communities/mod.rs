//! `communities`: the groups in a user's own graph, and whether there is anything to find.

mod declaration;
mod drawing;
mod remarks;
mod solve;

use super::network::result_bytes;
use super::seed;
use crate::algorithms::graph::communities::{
    Algorithm, MAX_BETWEENNESS_EDGES, Method, most_groups,
};
use crate::catalogue::{Inputs, Task, Tool, ToolRequest};
use crate::data::Report;
use crate::parameter::{Reason, Refusal, Settings};
use declaration::{INPUTS, OUTPUTS, PARAMETERS};
pub use drawing::MAX_DRAWN_GROUPS;
use solve::solve;

/// For testing a directed graph's significance: the graph with each node split in two, and its copies.
const SPLIT_NODE_BYTES: usize = 150;
const SPLIT_ARC_BYTES: usize = 90;

pub fn tool() -> Tool {
    Tool {
        name: "communities",
        summary: "Divide a graph's nodes into groups, and say whether it has any.",
        solver_version: 3,
        inputs: INPUTS,
        parameters: PARAMETERS.into(),
        outputs: OUTPUTS,
        main: "labels",
        drawn: &["labels"],
        example: "edges.csv -o groups.csv",
        headline,
        check,
        prepare,
    }
}

fn headline(report: &Report) -> Option<String> {
    let linked = report.integers("linked_nodes")?;
    let groups = linked.iter().filter(|&&count| count > 0).count();
    let isolated = match report.number("nodes")? as i64 - linked.iter().sum::<i64>() {
        0 => String::new(),
        count => format!(", nodes with no edge: {count}"),
    };
    Some(format!(
        "groups: {groups}{isolated}, modularity: {:.4}, significant: {}",
        report.number("modularity")?,
        report.flag("significant")?
    ))
}

fn algorithm(settings: &Settings) -> Algorithm {
    settings.choice("algorithm").and_then(Algorithm::named).expect("one of the choices")
}

fn check(request: &mut ToolRequest) -> Result<(), Refusal> {
    request.refuse_unused(Algorithm::NAMES, |position, option| {
        let algorithm = Algorithm::ALL[position];
        (option == "groups" && algorithm.takes_groups())
            || (option == "resolution" && algorithm.takes_resolution())
            || (option == "directed" && algorithm.takes_directions())
    })
}

fn prepare(settings: &Settings, mut inputs: Inputs) -> Result<Task, Refusal> {
    let algorithm = algorithm(settings);
    let groups = settings.number("groups").map(|groups| groups as usize);
    let network = inputs.take_network("graph").expect("a required input");
    let (nodes, edges) = (network.graph.nodes(), network.graph.edges());
    let connected = nodes - network.graph.isolated_count();
    if edges == 0 {
        return Err(Refusal::new(
            Reason::InvalidValue,
            "graph",
            "graph: It has no edge between two different nodes.",
        ));
    }
    if groups.is_some_and(|groups| groups > connected) {
        return Err(Refusal::new(
            Reason::OutOfRange,
            "groups",
            format!("groups must be at most {connected}, the number of nodes that have an edge."),
        ));
    }
    let sources = network.arcs().map_or(connected, |arcs| arcs.sources().count());
    if groups.is_some_and(|groups| groups > sources) {
        let detail = format!(
            "groups must be at most {sources}, the number of nodes that have an outgoing arc."
        );
        return Err(Refusal::new(Reason::OutOfRange, "groups", detail));
    }
    if algorithm == Algorithm::GirvanNewman && edges > MAX_BETWEENNESS_EDGES {
        let detail = format!(
            "girvan-newman takes at most {MAX_BETWEENNESS_EDGES} edges, and this graph has {edges}. Use modularity."
        );
        return Err(Refusal::new(Reason::OutOfRange, "algorithm", detail));
    }
    let resolution = settings.number("resolution");
    let method = Method { algorithm, groups, resolution, seed: seed(settings) };
    // Few graphs have anything like the most groups that can be counted.
    let likely = groups.unwrap_or(most_groups(nodes).min(8));
    let marginals = if algorithm.gives_marginals() { likely } else { 0 };
    let split =
        network.arcs().map_or(0, |arcs| SPLIT_NODE_BYTES * nodes + SPLIT_ARC_BYTES * arcs.arcs());
    let memory =
        algorithm.bytes(nodes, edges, likely) + (nodes * (400 + 100 * marginals) + split) as u64;
    Ok(Task {
        memory,
        result_bytes: result_bytes(&network, 2 + marginals) + drawing::bytes(&network.graph),
        solve: Box::new(move |stop| Ok(solve(network, inputs.notes, &method, stop)?)),
    })
}
