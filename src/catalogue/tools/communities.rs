//! `communities`: the groups in a user's own graph, and whether there is anything to find.

use super::network::result_bytes;
use super::{SEED, applying, seed};
use crate::algorithms::graph::communities::{
    Algorithm, MAX_BETWEENNESS_EDGES, MAX_GROUPS, Method, detect, modularity, most_groups,
};
use crate::algorithms::graph::has_structure;
use crate::catalogue::{Input, InputKind, Inputs, NODE, Output, Task, Tool, ToolRequest};
use crate::data::{Array, Network, Report, Weights, label_count};
use crate::grid::{Stop, Stopped};
use crate::parameter::{Domain, Interval, Parameter, Reason, Refusal, Settings};

const INPUTS: &[Input] = &[Input::required(
    "graph",
    "An edge list, with or without weights, or GML, GraphML or Matrix Market.",
    InputKind::Graph(|settings| {
        if algorithm(settings).takes_weights() { Weights::Strengths } else { Weights::Unused }
    }),
)];

const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "algorithm",
        "auto takes modularity or bethe-hessian, whichever describes the graph better. The result says which.",
        Domain::Choice(Algorithm::NAMES),
    ),
    Parameter::new(
        "groups",
        "How many. Left out, it is found. Not for modularity or annealing.",
        Domain::Integer(Interval::closed(1.0, MAX_GROUPS as f64)),
    ),
    Parameter::new(
        "resolution",
        "γ in the modularity, which is 1 if left out. A larger one gives smaller groups. For modularity, annealing and greedy; auto then takes modularity.",
        Domain::Number(Interval::zero_or(1e-6, 1e6)),
    ),
    SEED,
];

const OUTPUTS: &[Output] = &[
    Output::integer("groups", "How many were found."),
    Output::flag(
        "significant",
        "Whether the edges, or the weights that were used, have structure beyond a random graph with the same degrees, at the 1% level.",
    ),
    Output::number(
        "modularity",
        "Of these groups, with the weights and the resolution that were used.",
    ),
    Output::integer("nodes", "How many the graph has."),
    Output::integer("edges", "How many it has, once it is simple."),
    Output::number(
        "free_energy",
        "From belief-propagation: Bethe's estimate of −ln P(graph), in nats.",
    )
    .optional(),
    NODE,
    Output::integer("labels", "Each node's group; 0 is the largest.")
        .along(&["node"])
        .labelled("group"),
    Output::number(
        "marginals",
        "From belief-propagation: each node's chance of being in each group.",
    )
    .along(&["node", "group"])
    .labelled("group")
    .optional(),
];

pub fn tool() -> Tool {
    Tool {
        name: "communities",
        summary: "Divide a graph's nodes into groups, and say whether it has any.",
        solver_version: 2,
        inputs: INPUTS,
        parameters: PARAMETERS.into(),
        outputs: OUTPUTS,
        main: "labels",
        drawn: &[],
        example: "edges.csv -o groups.csv",
        headline,
        check,
        prepare,
    }
}

fn headline(report: &Report) -> Option<String> {
    let [groups, modularity] = [report.number("groups")?, report.number("modularity")?];
    Some(format!(
        "groups: {groups}, modularity: {modularity:.4}, significant: {}",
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
    let marginals = if algorithm == Algorithm::BeliefPropagation { likely } else { 0 };
    let memory = algorithm.bytes(nodes, edges, likely) + (nodes * (400 + 100 * marginals)) as u64;
    Ok(Task {
        memory,
        result_bytes: result_bytes(&network, 1 + marginals),
        solve: Box::new(move |stop| Ok(solve(network, inputs.notes, &method, stop)?)),
    })
}

fn solve(
    network: Network,
    mut notes: Vec<String>,
    method: &Method,
    stop: &Stop,
) -> Result<Report, Stopped> {
    let Network { names, graph, has_weights, .. } = network;
    let (taken, found) = detect(&graph, method, stop)?;
    let name = taken.name();
    let is_significant = has_structure(&graph, method.seed, stop)?;
    let groups = label_count(&found.labels);
    let isolated = graph.isolated_count();
    let is_avoiding = taken == Algorithm::BetheHessian
        && groups > 1
        && modularity(&graph, &found.labels, 1.0) < 0.0;
    let remarks = [
        (has_weights && !graph.is_weighted(), format!("The weights went unused: {name} looks only at which edges there are. auto uses them.")),
        (graph.is_weighted() && !taken.takes_weights(), format!("{name} found these groups from the edges alone, and they fit the weights better than those of modularity.")),
        (graph.cycles() > 1 && graph.sides().is_some(), "The graph is bipartite, so significant compares it with random graphs that have the same two sides.".into()),
        (is_avoiding, "These groups avoid one another: edges run between them more than within. modularity finds groups that attract.".into()),
        (isolated > 0, format!("Isolated nodes, of which there are {isolated}, have labels that mean nothing.")),
        (graph.component_count() > isolated + 1, format!("The edges form {} separate components.", graph.component_count() - isolated)),
        (!found.has_converged, format!("{name} did not converge, as happens where groups are weak or absent.")),
        (!is_significant && groups > 1, "A random graph with the same degrees looks much like this one, so these groups may be noise.".into()),
    ];
    notes.extend(found.notes.into_iter().chain(applying(remarks)));

    let mut report = Report::of_run(name, found.has_converged, found.iterations, notes);
    report.put("groups", groups);
    report.put("significant", is_significant);
    report.put("modularity", modularity(&graph, &found.labels, method.resolution()));
    report.put("nodes", graph.nodes());
    report.put("edges", graph.edges());
    report.put(NODE.name, names);
    report.put("labels", found.labels);
    if let Some(posterior) = found.posterior {
        report.put("free_energy", posterior.free_energy);
        report.put("marginals", Array::from(posterior.marginals).in_rows_of(posterior.groups));
    }
    Ok(report)
}
