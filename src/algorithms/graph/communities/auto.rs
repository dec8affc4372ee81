//! The default: modularity's groups or the Bethe Hessian's, whichever describe the graph in fewer nats.
//!
//! Modularity copes with weights, hubs and any number of groups, but it cuts sparse groups into
//! pieces and joins small ones. The Bethe Hessian does neither, but expects a graph that is random
//! within its groups. Each failing lengthens the description.

use super::bethe_hessian::{self, Search, most_groups};
use super::description::saving;
use super::{Algorithm, Method, Partition, detect, fixed_count, modularity, renumbered};
use crate::algorithms::graph::has_structure;
use crate::data::{Graph, label_count};
use crate::grid::{Stop, Stopped};

/// The odds at which modularity's groups are given up for one group, or for groups that ignore the
/// weights. A graph can be too small to show that real groups are more than chance. Of 388 such
/// planted graphs of 8 to 100 nodes, in which modularity found the groups (AMI ≥ 0.7), 1 in 100 had
/// odds of over 3e7 against them and for one group.
const OVERWHELMING_ODDS: f64 = 1e8;
/// What "bipartite but for strays" means: groups hold under this share of the edges that chance would
/// put inside them. Sides and groups that avoid one another differ only in degree, so no test can
/// tell them apart, and the line is a convention that the manual states.
const STRAY_SHARE: f64 = 0.1;
/// `auto` is to take at most 5 times what modularity does. One of those is modularity's own, and one
/// is left for the error in counting work.
const SPECTRAL_TIMES: f64 = 3.0;

fn are_sides(graph: &Graph, labels: &[u32]) -> bool {
    let inside = modularity(graph, labels, 0.0);
    let by_chance = inside - modularity(graph, labels, 1.0);
    inside < STRAY_SHARE * by_chance
}

pub fn choose(
    graph: &Graph,
    method: &Method,
    stop: &Stop,
) -> Result<(Algorithm, Partition), Stopped> {
    let by_modularity = match method.groups {
        None => detect(graph, &Method { algorithm: Algorithm::Modularity, ..*method }, stop)?.1,
        Some(groups) => renumbered(graph, method.seed, |graph, random| {
            fixed_count::run(graph, groups, method.resolution(), random, stop)
        })?,
    };
    // Only modularity has a resolution.
    if method.resolution.is_some() {
        return Ok((Algorithm::Modularity, by_modularity));
    }

    let mut has_sides = graph.sides().is_some();
    let search = Search {
        groups: method.groups,
        may_avoid: !has_sides,
        allowance: match method.groups {
            None => allowance(graph, by_modularity.iterations),
            Some(_) => f64::INFINITY,
        },
    };
    let unweighted = graph.without_weights();
    let run = |search| {
        renumbered(&unweighted, method.seed, |graph, random| {
            bethe_hessian::run(graph, search, random, stop)
        })
    };
    let mut spectral = run(search)?;
    if !has_sides && are_sides(&unweighted, &spectral.labels) {
        has_sides = true;
        spectral = run(Search { may_avoid: false, ..search })?;
    }

    let count = label_count(&spectral.labels);
    // Groups that were found without the weights must be the better both with and without them.
    let lead_on = |graph| saving(graph, &spectral.labels) - saving(graph, &by_modularity.labels);
    let lead = lead_on(graph).min(lead_on(&unweighted));
    let is_spectral_better = match method.groups {
        Some(groups) => count == groups && lead > 0.0,
        None if !spectral.has_converged => false,
        // It has stopped counting, and so has not given its answer.
        None if count >= most_groups(graph.nodes()) => false,
        // In a small graph the fewer groups are the shorter to state, which is no reason to
        // prefer a method that has not seen the weights.
        None if count > 1 && graph.is_weighted() => lead > libm::log(OVERWHELMING_ODDS),
        None if count > 1 => lead > 0.0,
        // Finding nothing is evidence only where the Bethe Hessian could have found something: it
        // is blind to weights, needs cycles, and loses power if no edge can lie within a side.
        None if graph.is_weighted() || has_sides || graph.cycles() < 2 => false,
        None => lead > libm::log(OVERWHELMING_ODDS) && !has_structure(graph, method.seed, stop)?,
    };
    Ok(if is_spectral_better {
        (Algorithm::BetheHessian, spectral)
    } else {
        (Algorithm::Modularity, by_modularity)
    })
}

/// In visits to an arc. Counting work, and not time, keeps the result the same on every machine.
/// The factors are measured.
fn allowance(graph: &Graph, passes: usize) -> f64 {
    let (arcs, nodes) = (2.0 * graph.edges() as f64, graph.nodes() as f64);
    let leiden = passes as f64 * (12.0 * arcs + 200.0 * nodes);
    let significance = 1000.0 * arcs;
    SPECTRAL_TIMES * (leiden + significance)
}
