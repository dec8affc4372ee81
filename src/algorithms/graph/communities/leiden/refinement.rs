//! Splitting each group into small, well-connected parts.

use std::hint::select_unpredictable;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::visiting_order;
use crate::algorithms::graph::communities::potts::Level;
use crate::algorithms::graph::communities::tallies::Tallies;
use crate::algorithms::graph::{LARGE, gathered};
use crate::grid::{Stop, Stopped};

/// A large graph's nodes are shuffled within blocks of this many, whose data fit the second-level cache.
const BLOCK: usize = 2048;

/// Each node that is still alone joins a neighbouring part of its own group, if that gains.
pub fn refine(
    level: &Level,
    labels: &[u32],
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Vec<u32>, Stopped> {
    let (graph, nodes) = (&*level.graph, labels.len());
    let (mut parts, mut volumes) = (level.singletons(), level.strengths.clone());
    let (mut is_alone, mut tallies) = (vec![true; nodes], Tallies::new(nodes));
    // Fetched all at once, so that the cache misses overlap.
    let ends = gathered(labels, &graph.targets);
    for node in order(nodes, random).into_iter().map(|node| node as usize) {
        if !is_alone[node] {
            continue;
        }
        stop.check()?;
        // Arcs that leave the group count for the node's own part, which is put first and passed over.
        let part = |(&other, &label): (&u32, &u32)| {
            parts[select_unpredictable(label == labels[node], other as usize, node)]
        };
        let neighbours = graph.neighbours(node).iter().zip(&ends[graph.arcs(node)]);
        tallies.add(node as u32, 1.0);
        tallies.add_arcs(graph, node, neighbours.map(part));

        let (pull, mut best) = (level.repulsion * level.strengths[node], (node as u32, 0.0));
        for &part in &tallies.touched()[1..] {
            // A little chance, so that each pass cuts the groups differently.
            let gain = (tallies.get(part) - pull * volumes[part as usize])
                * (1.0 + 0.1 * f64::from(random.random::<f32>()));
            best = select_unpredictable(gain > best.1, (part, gain), best);
        }
        tallies.clear();
        if best.0 as usize != node {
            (parts[node], is_alone[node], is_alone[best.0 as usize]) = (best.0, false, false);
            volumes[best.0 as usize] += level.strengths[node];
        }
    }
    Ok(parts)
}

fn order(nodes: usize, random: &mut ChaCha8Rng) -> Vec<u32> {
    if nodes < LARGE {
        return visiting_order(nodes, random);
    }
    let mut order: Vec<_> = (0..nodes as u32).collect();
    order.chunks_mut(BLOCK).for_each(|block| block.shuffle(random));
    order
}
