//! `communities`: the groups in a user's own graph, and whether there is anything to find.

use std::time::Duration;

use serde_json::json;

use super::network::{GRAPH, HEADER, by_name, read_network, result_bytes};
use super::report::members;
use super::{Main, Order, Part, Parts, Report, SEED, Task, Tool};
use crate::algorithms::graph::communities::{
    Algorithm, MAX_BETWEENNESS_EDGES, MAX_GROUPS, Method, detect, modularity, most_groups,
};
use crate::algorithms::graph::{has_structure, label_count};
use crate::files::{Network, Weights};
use crate::grid::{Stop, Stopped};
use crate::models::{Demand, Domain, Halt, Interval, Parameter, Reason, Refusal};

pub static TOOL: Tool = Tool {
    name: "communities",
    summary: "Divide a graph's nodes into groups, and say whether it has any.",
    version: 1,
    parts: &[GRAPH],
    forms: &[&["graph"]],
    options: &[
        Parameter::new(
            "algorithm",
            "The first two infer groups, and count them. The others divide any graph, even noise.",
            Domain::Choice(Algorithm::NAMES),
        ),
        Parameter::new(
            "groups",
            "How many. Left out, it is found. Not for modularity or annealing.",
            Domain::Integer(Interval::closed(1.0, MAX_GROUPS as f64)),
        ),
        Parameter::new(
            "resolution",
            "For modularity, annealing and greedy: γ, which is 1 if left out. A larger one gives smaller groups.",
            Domain::Number(Interval::zero_or(1e-6, 1e6)),
        ),
        HEADER,
        SEED,
    ],
    fields: &[
        Part { name: "groups", meaning: "How many were found." },
        Part {
            name: "significant",
            meaning: "Whether the graph has structure beyond a random one with the same degrees, at the 1% level.",
        },
        Part {
            name: "modularity",
            meaning: "Of these groups, with the weights and the resolution that were used.",
        },
        Part { name: "nodes", meaning: "How many the graph has." },
        Part { name: "edges", meaning: "How many it has, once it is simple." },
        Part {
            name: "free_energy",
            meaning: "From belief-propagation: Bethe's estimate of −ln P(graph), in nats.",
        },
        Part {
            name: "labels",
            meaning: "Each node's group; 0 is the largest. It is all that CSV and NPY hold.",
        },
        Part {
            name: "marginals",
            meaning: "From belief-propagation: each node's chance of being in each group.",
        },
    ],
    check,
    prepare,
};

fn algorithm(order: &Order) -> Algorithm {
    Algorithm::named(order.choice("algorithm")).expect("one of the choices")
}

fn check(order: &Order) -> Result<(), Refusal> {
    order.refuse_unused(Algorithm::NAMES, |algorithm, option| match option {
        "groups" => Algorithm::ALL[algorithm].takes_groups(),
        "resolution" => Algorithm::ALL[algorithm].takes_resolution(),
        _ => true,
    })
}

fn prepare(order: &Order, parts: &Parts) -> Result<Task, Refusal> {
    let (algorithm, groups) =
        (algorithm(order), order.number("groups").map(|groups| groups as usize));
    let network = read_network(
        order,
        parts,
        if algorithm.takes_weights() { Weights::Strengths } else { Weights::Unused },
    )?;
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
    if algorithm == Algorithm::GirvanNewman && edges > MAX_BETWEENNESS_EDGES {
        let detail = format!(
            "girvan-newman takes at most {MAX_BETWEENNESS_EDGES} edges, and this graph has {edges}. Use modularity."
        );
        return Err(Refusal::new(Reason::OutOfRange, "algorithm", detail));
    }
    let (resolution, seed) = (order.number("resolution").unwrap_or(1.0), order.seed());
    let (method, most) =
        (Method { algorithm, groups, resolution, seed }, groups.unwrap_or(most_groups(nodes)));
    // Few graphs have anything like the most groups that can be counted.
    let likely = groups.unwrap_or(most.min(8));
    let marginals = if algorithm == Algorithm::BeliefPropagation { likely } else { 0 };
    let memory = algorithm.bytes(nodes, edges, likely) + (nodes * (400 + 100 * marginals)) as u64;
    let time =
        Duration::from_secs_f64(algorithm.micros(nodes as f64, edges as f64, likely as f64) / 1e6);
    Ok(Task {
        demand: Demand::new(memory, time),
        result_bytes: result_bytes(&network, marginals),
        solve: Box::new(move |stop| solve(network, &method, stop).map_err(|Stopped| Halt::Stopped)),
    })
}

fn solve(network: Network, method: &Method, stop: &Stop) -> Result<Report, Stopped> {
    let (Network { names, graph, has_weights, mut notes }, name) =
        (network, method.algorithm.name());
    let (found, is_significant) =
        (detect(&graph, method, stop)?, has_structure(&graph, method.seed, stop)?);
    let (groups, isolated) = (label_count(&found.labels), graph.isolated_count());
    let remarks = [
        (has_weights && !graph.is_weighted(), format!("The weights went unused: {name} looks only at which edges there are. modularity uses them.")),
        (graph.is_weighted(), "significant looks only at which edges there are, and not at their weights.".into()),
        (isolated > 0, format!("Isolated nodes, of which there are {isolated}, have labels that mean nothing.")),
        (graph.component_count() > isolated + 1, format!("The edges form {} separate components.", graph.component_count() - isolated)),
        (!found.has_converged, format!("{name} did not converge, as happens where groups are weak or absent.")),
        (!is_significant && groups > 1, "A random graph with the same degrees looks much like this one, so these groups may be noise.".into()),
    ];
    notes.extend(
        found
            .notes
            .into_iter()
            .chain(remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark))),
    );

    let quality = modularity(&graph, &found.labels, method.resolution);
    let mut fields = members(
        json!({"groups": groups, "significant": is_significant, "modularity": quality, "nodes": graph.nodes(), "edges": graph.edges()}),
    );
    fields.extend(
        found
            .posterior
            .as_ref()
            .map(|posterior| ("free_energy".into(), posterior.free_energy.into())),
    );
    fields.insert("labels".into(), by_name(&names, found.labels.iter().copied()));
    fields.extend(found.posterior.map(|posterior| {
        ("marginals".into(), by_name(&names, posterior.marginals.chunks(posterior.groups)))
    }));
    Ok(Report {
        algorithm: name,
        converged: found.has_converged,
        iterations: found.iterations,
        notes,
        headline: format!(
            "groups: {groups}, modularity: {quality:.4}, significant: {is_significant}"
        ),
        fields,
        main: Main::Labels(names, found.labels),
    })
}
