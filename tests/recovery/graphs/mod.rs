//! Communities: against enumeration, planted groups and the theory.

mod auto;
mod directed;
mod greedy;
mod lattices;
mod mixture;
mod significance;

use phaseline::algorithms::graph::communities::{Algorithm, Method, Partition, detect, modularity};
use phaseline::data::{Graph, label_count};
use phaseline::experiments::block_model::{Planted, accuracy};
use phaseline::grid::Stop;
use phaseline::theory::block_model::BlockModel;

use crate::experiments::ask;

fn planted(
    nodes: usize,
    groups: usize,
    degree: f64,
    epsilon: f64,
    trial: usize,
) -> (Graph, Vec<u32>) {
    let (edges, truth) =
        Planted { model: BlockModel { degree, epsilon, groups }, nodes, seed: 0 }.instance(trial);
    (Graph::new(nodes, &edges, None), truth)
}

fn divide(graph: &Graph, algorithm: Algorithm, resolution: f64) -> Partition {
    let resolution = (algorithm != Algorithm::Auto).then_some(resolution);
    detect(graph, &Method { algorithm, groups: None, resolution, seed: 0 }, &Stop::default())
        .unwrap()
        .1
}

/// From the weight of each pair, the larger node first. A weight of 0 is no edge.
fn by_pairs(nodes: usize, mut weight: impl FnMut(usize, usize) -> f64) -> Graph {
    let pairs = (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)));
    let (edges, weights): (Vec<_>, Vec<_>) = pairs
        .map(|(a, b)| ([a as u32, b as u32], weight(a, b)))
        .filter(|&(_, weight)| weight > 0.0)
        .unzip();
    let is_weighted = weights.iter().any(|&weight| weight != 1.0);
    Graph::new(nodes, &edges, is_weighted.then_some(&weights))
}

/// The best modularity of all partitions that start with `labels`, from its definition.
fn best_modularity(matrix: &[[f64; 8]; 8], resolution: f64, labels: &[u32]) -> f64 {
    if labels.len() < 8 {
        let extend = |label| best_modularity(matrix, resolution, &[labels, &[label]].concat());
        return (0..=label_count(labels) as u32).map(extend).fold(f64::MIN, f64::max);
    }
    let strengths = matrix.map(|row| row.iter().sum::<f64>());
    let total: f64 = strengths.iter().sum();
    let together =
        (0..64).map(|pair| (pair / 8, pair % 8)).filter(|&(a, b)| labels[a] == labels[b]);
    together
        .map(|(a, b)| matrix[a][b] - resolution * strengths[a] * strengths[b] / total)
        .sum::<f64>()
        / total
}

#[test]
fn leiden_and_annealing_find_the_best_of_all_partitions_of_weighted_graphs() {
    for (trial, resolution) in [0.5, 1.0, 1.0, 2.0].into_iter().enumerate() {
        let model = BlockModel { degree: 4.0, epsilon: 0.5, groups: 2 };
        let edges = Planted { model, nodes: 8, seed: 0 }.instance(trial).0;
        let weights: Vec<_> = (0..edges.len()).map(|edge| 1.5 + (edge as f64).sin()).collect();
        let mut matrix = [[0.0; 8]; 8];
        for (&[a, b], &weight) in edges.iter().zip(&weights) {
            (matrix[a as usize][b as usize], matrix[b as usize][a as usize]) = (weight, weight);
        }
        let (graph, best) =
            (Graph::new(8, &edges, Some(&weights)), best_modularity(&matrix, resolution, &[]));
        for algorithm in [Algorithm::Modularity, Algorithm::Annealing] {
            let found =
                modularity(&graph, &divide(&graph, algorithm, resolution).labels, resolution);
            assert!((found - best).abs() < 1e-14, "{algorithm:?}: {found}, {best}");
        }
    }
}

#[test]
fn every_algorithm_counts_and_finds_clear_groups() {
    let (graph, truth) = planted(120, 4, 12.0, 0.02, 0);
    for algorithm in Algorithm::ALL {
        let found = divide(&graph, algorithm, 1.0);
        assert!(found.has_converged && label_count(&found.labels) == 4, "{algorithm:?}");
        assert!(accuracy(&graph, &found.labels, &truth) > 0.97, "{algorithm:?}");
    }
}

#[test]
fn learning_reaches_the_theory_on_sparse_graphs_whose_groups_attract_or_avoid() {
    for epsilon in [0.15, 1.0 / 0.15] {
        let (graph, truth) = planted(20_000, 2, 3.0, epsilon, 0);
        let [spectral, learned] =
            [Algorithm::BetheHessian, Algorithm::BeliefPropagation].map(|algorithm| {
                2.0 * accuracy(&graph, &divide(&graph, algorithm, 1.0).labels, &truth) - 1.0
            });
        assert!((learned - 0.663).abs() < 0.03 && spectral > 0.55, "{spectral}, {learned}");
    }
}

#[test]
fn the_experiment_agrees_with_the_theory() {
    for point in
        ["degree=3 epsilon=0.05", "degree=3 epsilon=0.15", "groups=4 degree=16 epsilon=0.25"]
    {
        let theory = ask(&format!("model=block-model {point}"));
        let measured = ask(&format!("model=block-model-experiment n=10000 trials=8 {point}"));
        let error = theory.get("overlap_stderr").hypot(measured.get("overlap_stderr"));
        assert!(
            (theory.get("overlap") - measured.get("overlap")).abs() < 3.0 * error && error < 0.01,
            "{point}"
        );
    }
}

#[test]
fn belief_propagation_keeps_many_strong_groups_apart() {
    for point in [
        "groups=8 degree=10 epsilon=0.01",
        "groups=5 degree=6 epsilon=0",
        "groups=16 degree=12 epsilon=0.005",
    ] {
        let measured = ask(&format!("model=block-model-experiment n=4000 trials=3 {point}"));
        let shortfall = measured.get("overlap_predicted") - measured.get("overlap");
        assert!(shortfall.abs() < 0.005, "{point}: {shortfall}");
    }
}

#[test]
fn the_edge_of_the_bulk_adds_no_group_to_clear_ones_at_any_size() {
    for nodes in [200, 500, 990, 2000] {
        for trial in 0..40 {
            let found =
                divide(&planted(nodes, 4, 8.0, 0.02, trial).0, Algorithm::BetheHessian, 1.0);
            assert_eq!(label_count(&found.labels), 4, "{nodes}, {trial}");
        }
    }
}

#[test]
fn a_large_graph_gets_its_answers_back_in_its_own_order() {
    let (graph, truth) = planted(20_000, 4, 8.0, 0.02, 0);
    assert!(accuracy(&graph, &divide(&graph, Algorithm::Modularity, 1.0).labels, &truth) > 0.98);
    let found = divide(&graph, Algorithm::BeliefPropagation, 1.0);
    let marginals = found.posterior.unwrap().marginals;
    assert!(accuracy(&graph, &found.labels, &truth) > 0.98);
    for (row, &label) in marginals.chunks(4).zip(&found.labels) {
        assert!(row.iter().all(|&chance| chance <= row[label as usize]));
    }
}
