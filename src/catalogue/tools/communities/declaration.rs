//! What `communities` takes and gives.

use super::algorithm;
use crate::algorithms::graph::communities::{Algorithm, MAX_GROUPS};
use crate::catalogue::tools::SEED;
use crate::catalogue::{Input, InputKind, NODE, Output};
use crate::data::Weights;
use crate::parameter::{Domain, Interval, Parameter};

pub const INPUTS: &[Input] = &[Input::required(
    "graph",
    "An edge list, with or without weights, an adjacency table, or GML, GraphML, Pajek or Matrix Market.",
    InputKind::Graph(|settings| {
        if algorithm(settings).takes_weights() { Weights::Strengths } else { Weights::Unused }
    }),
)];

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "algorithm",
        "auto takes modularity or bethe-hessian, whichever describes the graph better. The result says which. mixture groups nodes by whom they link to.",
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
    Parameter::new(
        "directed",
        "Whether each edge is an arc from its first end to its second, or from row to column. For mixture.",
        Domain::Flag,
    ),
    SEED,
];

pub const OUTPUTS: &[Output] = &[
    Output::integer("groups", "How many labels there are. A node with no edge may have one to itself."),
    Output::flag(
        "significant",
        "Whether the edges, or the weights that were used, have structure beyond a random graph with the same degrees, at the 1% level. With directed, the same in- and out-degrees.",
    ),
    Output::number(
        "modularity",
        "Of these groups, with the weights and the resolution that were used. With directed, Leicht and Newman's, for arcs.",
    ),
    Output::integer("nodes", "How many the graph has."),
    Output::integer("edges", "How many it has, once it is simple. With directed, its arcs."),
    Output::integer("linked_nodes", "For each group: how many of its nodes have an edge.")
        .along(&["label"]),
    Output::number(
        "free_energy",
        "From belief-propagation: Bethe's estimate of −ln P(graph), in nats.",
    )
    .optional(),
    Output::number(
        "log_likelihood",
        "From mixture: ln of the chance of the arcs' targets, in nats. An undirected edge is two arcs.",
    )
    .optional(),
    Output::number(
        "drawing.between",
        "For the picture, and in JSON only if fields names it: the edges' weight from each group to each, with that inside a group counted twice. The last of 16 rows stands for all further groups.",
    )
    .along(&["drawn_group", "drawn_group"])
    .on_request(),
    Output::integer(
        "drawing.edges",
        "Likewise, up to 25,000 edges among 2,000 nodes: each edge's two ends, as positions in node.",
    )
    .along(&["edge", "end"])
    .on_request(),
    Output::number("drawing.weights", "With them: the weights that were used.")
        .along(&["edge"])
        .on_request(),
    NODE,
    Output::integer("labels", "Each node's group; 0 is the largest.")
        .along(&["node"])
        .labelled("group"),
    Output::number(
        "marginals",
        "From belief-propagation and mixture: each node's chance of being in each group.",
    )
    .along(&["node", "group"])
    .labelled("group")
    .optional(),
];
