//! Dividing a graph's nodes into groups.

mod algorithm;
mod annealing;
mod auto;
pub mod belief_propagation;
mod bethe_hessian;
mod betweenness;
mod description;
mod directed_modularity;
mod fixed_count;
mod greedy;
mod kmeans;
mod laplacian;
mod leiden;
pub mod mixture;
mod potts;
mod spectral;
mod tallies;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use algorithm::Algorithm;
pub use bethe_hessian::most_groups;
pub use betweenness::MAX_EDGES as MAX_BETWEENNESS_EDGES;
pub use description::saving;
pub use directed_modularity::directed_modularity;
pub use potts::modularity;

use super::{LARGE, gathered};
use crate::data::{Digraph, Graph, label_count};
use crate::grid::{Stop, Stopped};
use belief_propagation::Posterior;
use bethe_hessian::Search;

pub const MAX_GROUPS: usize = 100;

pub struct Method {
    pub algorithm: Algorithm,
    pub groups: Option<usize>,
    pub resolution: Option<f64>,
    pub seed: u64,
}

impl Method {
    pub fn resolution(&self) -> f64 {
        self.resolution.unwrap_or(1.0)
    }
}

pub struct Partition {
    /// From 0, which is the largest group.
    pub labels: Vec<u32>,
    pub iterations: usize,
    pub has_converged: bool,
    pub posterior: Option<Posterior>,
    /// The mixture's ℓ.
    pub log_likelihood: Option<f64>,
    pub notes: Vec<String>,
}

impl Partition {
    fn new(labels: Vec<u32>, iterations: usize) -> Self {
        Self {
            labels,
            iterations,
            has_converged: true,
            posterior: None,
            log_likelihood: None,
            notes: Vec::new(),
        }
    }

    fn sorted_by_size(mut self) -> Self {
        let count =
            self.posterior.as_ref().map_or(label_count(&self.labels), |posterior| posterior.groups);
        let mut sizes = vec![(0, usize::MAX); count];
        for (node, &label) in self.labels.iter().enumerate() {
            let (size, first) = &mut sizes[label as usize];
            (*size, *first) = (*size + 1, node.min(*first));
        }
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by_key(|&label| (std::cmp::Reverse(sizes[label].0), sizes[label].1));
        let mut ranks = vec![0; count];
        order.iter().zip(0..).for_each(|(&label, rank)| ranks[label] = rank);
        self.labels.iter_mut().for_each(|label| *label = ranks[*label as usize]);
        for row in
            self.posterior.iter_mut().flat_map(|posterior| posterior.marginals.chunks_mut(count))
        {
            let old = row.to_vec();
            row.iter_mut().zip(&order).for_each(|(chance, &label)| *chance = old[label]);
        }
        self
    }
}

/// Also returns the algorithm that found the groups, which is never `Auto`. The graph has weights
/// only if the method takes them.
pub fn detect(
    graph: &Graph,
    method: &Method,
    stop: &Stop,
) -> Result<(Algorithm, Partition), Stopped> {
    let Method { algorithm, groups, seed, .. } = *method;
    let resolution = method.resolution();
    let by_bethe_hessian = |graph: &Graph, random: &mut ChaCha8Rng| {
        // The sides of a bipartite graph are known, so counting them would find nothing new.
        let may_avoid = groups.is_some() || graph.sides().is_none();
        bethe_hessian::run(
            graph,
            Search { groups, may_avoid, allowance: f64::INFINITY },
            random,
            stop,
        )
    };
    let found = match algorithm {
        Algorithm::Auto => return auto::choose(graph, method, stop),
        Algorithm::BetheHessian => renumbered(graph, seed, by_bethe_hessian),
        Algorithm::BeliefPropagation => renumbered(graph, seed, |graph, random| {
            belief_propagation::learn(graph, by_bethe_hessian(graph, random)?, random, stop)
        }),
        Algorithm::Modularity => renumbered(graph, seed, |graph, random| {
            potts::best_of(graph, resolution, |level| leiden::run(level, random, stop))
        }),
        Algorithm::Annealing => {
            renumbered(graph, seed, |graph, random| annealing::run(graph, resolution, random, stop))
        }
        Algorithm::Greedy => renumbered(graph, seed, |graph, _| {
            greedy::run(&potts::Level::new(graph, resolution), groups, stop)
        }),
        Algorithm::GirvanNewman => {
            renumbered(graph, seed, |graph, _| betweenness::run(graph, groups, stop))
        }
        Algorithm::Mixture => mixture::divide(&Digraph::both_ways(graph), groups, seed, stop),
        Algorithm::Laplacian => {
            renumbered(graph, seed, |graph, random| laplacian::run(graph, groups, random, stop))
        }
    };
    Ok((algorithm, found?))
}

/// Divides the graph with its nodes in an order that suits the cache, and numbers the groups by size.
fn renumbered(
    graph: &Graph,
    seed: u64,
    divide: impl FnOnce(&Graph, &mut ChaCha8Rng) -> Result<Partition, Stopped>,
) -> Result<Partition, Stopped> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    if graph.nodes() < LARGE {
        return Ok(divide(graph, random)?.sorted_by_size());
    }
    let (graph, places) = graph.reordered(&graph.explore(|_, _| true).0);
    let mut found = divide(&graph, random)?;
    found.labels = gathered(&found.labels, &places);
    if let Some(Posterior { groups, marginals, .. }) = &mut found.posterior {
        let row = |&place: &u32| &marginals[place as usize * *groups..][..*groups];
        *marginals = places.iter().flat_map(row).copied().collect();
    }
    Ok(found.sorted_by_size())
}
