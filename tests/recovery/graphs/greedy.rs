//! `greedy`, against a search of every pair at every join.

use phaseline::algorithms::graph::communities::{Algorithm, Method, detect};
use phaseline::data::{Graph, label_count};
use phaseline::grid::Stop;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{by_pairs, divide};

/// For each pair of nodes, whether they share a group.
fn together(labels: &[u32]) -> Vec<bool> {
    labels.iter().flat_map(|a| labels.iter().map(move |b| a == b)).collect()
}

fn by_search(graph: &Graph, resolution: f64, groups: Option<usize>) -> Vec<u32> {
    let nodes = graph.nodes();
    let mut labels: Vec<_> = (0..nodes as u32).collect();
    let mut volumes = graph.strengths();
    let repulsion = resolution / volumes.iter().sum::<f64>();
    for _ in groups.unwrap_or(1)..nodes {
        let mut between = vec![0.0; nodes * nodes];
        for (ends, weight) in graph.edge_list() {
            let [a, b] = ends.map(|end| labels[end as usize] as usize);
            between[a.min(b) * nodes + a.max(b)] += if a == b { 0.0 } else { weight };
        }
        let gain =
            |pair: usize| between[pair] - repulsion * volumes[pair / nodes] * volumes[pair % nodes];
        let linked = (0..between.len()).filter(|&pair| between[pair] > 0.0);
        let best = linked.max_by(|&a, &b| gain(a).total_cmp(&gain(b)));
        let Some(pair) = best.filter(|&pair| groups.is_some() || gain(pair) > 0.0) else { break };
        let (kept, gone) = (pair / nodes, pair % nodes);
        volumes[kept] += volumes[gone];
        labels
            .iter_mut()
            .filter(|label| **label == gone as u32)
            .for_each(|label| *label = kept as u32);
    }
    labels
}

#[test]
fn each_join_is_the_best_of_all_with_or_without_hubs() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for trial in 0..120 {
        let (hubs, chance) = (trial % 4, [0.0, 0.03, 0.2][trial % 3]);
        let resolution = [0.0, 0.5, 1.0, 1.7, 5.0][trial % 5];
        // A hub's weights are nearly equal, so its offers often change places. None is tied.
        let graph = by_pairs(50, |a, b| match b < hubs {
            true => random.random_range(1.0..1.1),
            false if random.random_bool(chance) || (hubs == 0 && a == b + 1) => {
                random.random_range(0.1..2.0)
            }
            false => 0.0,
        });
        for groups in [None, Some(4), Some(25)] {
            let method = Method {
                algorithm: Algorithm::Greedy,
                groups,
                resolution: Some(resolution),
                seed: 0,
            };
            let found = detect(&graph, &method, &Stop::default()).unwrap().1.labels;
            let expected = by_search(&graph, resolution, groups);
            assert!(together(&found) == together(&expected), "{trial}, {groups:?}");
        }
    }
}

#[test]
fn each_large_star_is_one_group() {
    for hubs in [1, 2, 5] {
        let edges: Vec<_> =
            (1..30_000).map(|node| [if node < hubs { 0 } else { node % hubs }, node]).collect();
        let labels = divide(&Graph::new(30_000, &edges, None), Algorithm::Greedy, 1.0).labels;
        assert_eq!(label_count(&labels), hubs as usize);
        assert!((0..30_000).all(|node| labels[node] == labels[node % hubs as usize]));
    }
}
