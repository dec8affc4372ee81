//! The methods by name, with what each takes and costs.

use super::{mixture, potts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Auto,
    BetheHessian,
    BeliefPropagation,
    Modularity,
    Annealing,
    Greedy,
    GirvanNewman,
    Laplacian,
    Mixture,
}

impl Algorithm {
    pub const NAMES: &[&str] = &[
        "auto",
        "bethe-hessian",
        "belief-propagation",
        "modularity",
        "annealing",
        "greedy",
        "girvan-newman",
        "laplacian",
        "mixture",
    ];
    pub const ALL: [Self; 9] = [
        Self::Auto,
        Self::BetheHessian,
        Self::BeliefPropagation,
        Self::Modularity,
        Self::Annealing,
        Self::Greedy,
        Self::GirvanNewman,
        Self::Laplacian,
        Self::Mixture,
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    pub fn takes_groups(self) -> bool {
        !matches!(self, Self::Modularity | Self::Annealing)
    }

    pub fn takes_resolution(self) -> bool {
        matches!(self, Self::Auto | Self::Modularity | Self::Annealing | Self::Greedy)
    }

    pub fn takes_weights(self) -> bool {
        self.takes_resolution() || self == Self::Laplacian
    }

    pub fn takes_directions(self) -> bool {
        self == Self::Mixture
    }

    pub fn gives_marginals(self) -> bool {
        matches!(self, Self::BeliefPropagation | Self::Mixture)
    }

    /// Roughly the microseconds that it takes.
    pub fn micros(self, nodes: f64, edges: f64, groups: f64) -> f64 {
        let size = nodes + edges;
        match self {
            Self::Auto => {
                Self::Modularity.micros(nodes, edges, groups)
                    + Self::BetheHessian.micros(nodes, edges, groups)
            }
            Self::BetheHessian | Self::Laplacian => size * groups,
            Self::BeliefPropagation => 3.0 * size * groups,
            // On a sparse graph with weak groups, where the passes grow in number with the size.
            Self::Modularity => potts::runs(size) as f64 * 0.4 * size * size.sqrt().sqrt(),
            Self::Annealing => 1e5 + 40.0 * size,
            Self::Greedy => 0.05 * size * size.sqrt(),
            Self::GirvanNewman => 0.003 * nodes * edges * edges,
            Self::Mixture => mixture::micros(nodes, 2.0 * edges, groups),
        }
    }

    /// The most bytes that it holds, the graph included.
    pub fn bytes(self, nodes: usize, edges: usize, groups: usize) -> u64 {
        let (per_node, per_edge) = match self {
            Self::Auto => (100 + 24 * groups, 200),
            Self::BetheHessian | Self::Laplacian => (24 * groups, 0),
            Self::BeliefPropagation => (24 * groups, 16 * groups),
            // The best fit, the one under way, and its θ.
            Self::Mixture => (24 * groups, 8),
            Self::Modularity | Self::Annealing | Self::Greedy | Self::GirvanNewman => (100, 200),
        };
        (nodes * (100 + per_node) + edges * (80 + per_edge)) as u64
    }
}
