//! `marginals`: belief propagation for Ising spins on a user's own graph.

use std::time::Duration;

use serde_json::json;

use super::network::{GRAPH, HEADER, by_name, read_network, result_bytes};
use super::report::members;
use super::{MAX_ITERATIONS, Main, Order, Part, Parts, Report, Task, Tool};
use crate::algorithms::Clock;
use crate::algorithms::graph::ising::{Symmetry, marginals};
use crate::files::{Network, Weights, read_fields};
use crate::grid::Stopped;
use crate::models::{Demand, Domain, Halt, Interval, Parameter, Refusal};

pub static TOOL: Tool = Tool {
    name: "marginals",
    summary: "Magnetisations of spins σ = ±1 with the weight exp[(ΣJσσ′ + ΣHσ)/T], by belief propagation.",
    version: 1,
    parts: &[
        Part {
            meaning: "The couplings J as a graph's weights; 1 if it has none. A positive one aligns spins.",
            ..GRAPH
        },
        Part {
            name: "external_fields",
            meaning: "H: lines of a name and its field, or a JSON object. A node that is left out has 0.",
        },
    ],
    forms: &[&["graph"]],
    options: &[
        Parameter::new(
            "temperature",
            "T, in the units of the couplings.",
            Domain::Number(Interval::closed(1e-40, 1e40)),
        )
        .or(1.0),
        Parameter::new(
            "external_fields",
            "H, the same for every spin.",
            Domain::Number(Interval::closed(-1e40, 1e40)),
        ),
        HEADER,
        MAX_ITERATIONS,
    ],
    fields: &[
        Part {
            name: "free_energy",
            meaning: "Bethe's, for the whole graph. It is exact on a tree.",
        },
        Part {
            name: "stable",
            meaning: "Whether it converged to a solution that no small perturbation leaves.",
        },
        Part {
            name: "stability",
            meaning: "The factor by which a perturbation's variance grows in one step.",
        },
        Part {
            name: "magnetizations",
            meaning: "Each node's mean spin. It is all that CSV and NPY hold.",
        },
    ],
    check: |_| Ok(()),
    prepare,
};

fn prepare(order: &Order, parts: &Parts) -> Result<Task, Refusal> {
    let mut network = read_network(order, parts, Weights::Couplings)?;
    let (nodes, edges) = (network.graph.nodes(), network.graph.edges());
    let fields = match order.parts.contains(&"external_fields") {
        true => parts.read("external_fields", |bytes| {
            read_fields(bytes, &network.names, &mut network.notes)
        })?,
        false => vec![order.number("external_fields").unwrap_or(0.0); nodes],
    };
    let (temperature, limit) = (order.number("temperature").unwrap_or(1.0), order.max_iterations());
    Ok(Task {
        demand: Demand::new(
            (400 * nodes + 150 * edges) as u64,
            Duration::from_secs_f64(1e-7 * (limit * edges) as f64),
        ),
        result_bytes: result_bytes(&network, 2),
        solve: Box::new(move |stop| {
            solve(network, &fields, temperature, &mut Clock::new(stop, limit))
                .map_err(|Stopped| Halt::Stopped)
        }),
    })
}

fn solve(
    network: Network,
    fields: &[f64],
    temperature: f64,
    clock: &mut Clock,
) -> Result<Report, Stopped> {
    let Network { names, graph, mut notes, .. } = network;
    let found = marginals(&graph, fields, temperature, clock)?;
    let is_stable =
        found.has_converged && found.stability < 1.0 && found.symmetry != Symmetry::Unstable;
    let remark = match found.symmetry {
        _ if !found.has_converged => Some(
            "Belief propagation did not converge, as happens in a spin glass. Raise the temperature, or max_iterations.",
        ),
        Symmetry::Broken => Some(
            "With no field the spins order by themselves. This is one of two mirror images, whose exact average is 0.",
        ),
        _ if !is_stable => Some(
            "This solution is unstable, as in a spin glass or at a transition, and so only a rough guide.",
        ),
        _ => None,
    };
    notes.extend(remark.map(String::from));
    notes.extend(
        (graph.cycles() > 0)
            .then(|| "The graph has cycles, so the Bethe approximation is not exact.".into()),
    );
    let mut fields = members(
        json!({"free_energy": found.free_energy, "stable": is_stable, "stability": found.stability}),
    );
    fields.insert("magnetizations".into(), by_name(&names, found.magnetisations.iter().copied()));
    Ok(Report {
        algorithm: "belief-propagation",
        converged: found.has_converged,
        iterations: clock.iterations,
        notes,
        headline: format!("free energy: {}, stable: {is_stable}", found.free_energy),
        fields,
        main: Main::Magnetisations(names, found.magnetisations),
    })
}
