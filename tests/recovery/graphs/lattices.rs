//! The Bethe Hessian where its negative eigenvalues are many and close together.

use faer::{Mat, Side};
use phaseline::algorithms::graph::communities::{Algorithm, Method, detect};
use phaseline::data::{Graph, label_count};
use phaseline::grid::Stop;

use super::{by_pairs, divide};

/// Each node is joined to the two on either side.
fn is_on_ring(nodes: usize, a: usize, b: usize) -> bool {
    (a - b).min(nodes + b - a) <= 2
}

/// At +r, from the whole matrix: all of them, and those beyond the reach of chance.
fn negative_eigenvalues(graph: &Graph) -> [usize; 2] {
    let r = (graph.mean_end_degree() - 1.0).sqrt();
    let matrix = Mat::from_fn(graph.nodes(), graph.nodes(), |a, b| match a == b {
        true => r * r - 1.0 + graph.degree(a) as f64,
        false => -r * f64::from(graph.neighbours(a).contains(&(b as u32))),
    });
    let values = matrix.self_adjoint_eigenvalues(Side::Lower).unwrap();
    let reach = 3.27 * r * r / (graph.nodes() as f64).powf(2.0 / 3.0);
    [0.0, -reach].map(|bound| values.iter().filter(|&&value| value < bound).count())
}

#[test]
fn a_lattice_has_a_group_for_each_negative_eigenvalue() {
    let nodes = 420;
    let ring = by_pairs(nodes, |a, b| f64::from(is_on_ring(nodes, a, b)));
    // The clique's eigenvalue lies far below the rest, and is found alone first.
    let with_clique = by_pairs(nodes, |a, b| f64::from(is_on_ring(nodes, a, b) || a < 8));
    let strip = by_pairs(nodes, |a, b| f64::from(a - b == 3 || (a - b == 1 && a % 3 > 0)));
    for (name, graph) in [("ring", ring), ("with a clique", with_clique), ("strip", strip)] {
        let found = divide(&graph, Algorithm::BetheHessian, 1.0);
        assert!(found.has_converged, "{name}");
        let (count, expected) = (label_count(&found.labels), negative_eigenvalues(&graph));
        assert!(expected.contains(&count), "{name}: {count}, {expected:?}");
    }
}

#[test]
fn a_ring_is_cut_into_as_many_like_arcs_as_are_asked_for() {
    let nodes = 1500;
    let ring = by_pairs(nodes, |a, b| f64::from(is_on_ring(nodes, a, b)));
    for groups in [9, 15] {
        let method = Method {
            algorithm: Algorithm::BetheHessian,
            groups: Some(groups),
            resolution: None,
            seed: 0,
        };
        let labels = detect(&ring, &method, &Stop::default()).unwrap().1.labels;
        let cuts = (0..nodes).filter(|&node| labels[node] != labels[(node + 1) % nodes]).count();
        let largest = labels.iter().filter(|&&label| label == 0).count();
        assert_eq!((label_count(&labels), cuts), (groups, groups));
        assert!(largest * groups < nodes * 5 / 4, "{largest}");
    }
}
