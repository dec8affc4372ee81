//! Moving single nodes to the groups where they gain the most.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::algorithms::graph::communities::potts::Level;
use crate::algorithms::graph::communities::tallies::Tallies;
use crate::algorithms::graph::{LARGE, gathered};
use crate::grid::{Stop, Stopped};

/// Nodes are visited in runs of this many, in a random order of runs, which spares the cache.
const RUN: usize = 32;

pub fn visiting_order(nodes: usize, random: &mut ChaCha8Rng) -> Vec<u32> {
    let run = if nodes < 100 * RUN { 1 } else { RUN };
    let mut starts: Vec<_> = (0..nodes as u32).step_by(run).collect();
    starts.shuffle(random);
    starts.into_iter().flat_map(|start| start..(nodes as u32).min(start + run as u32)).collect()
}

/// Until no node gains by a move. Only the neighbours of one that moved are looked at again.
pub fn move_nodes(
    level: &Level,
    labels: &mut [u32],
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let nodes = labels.len();
    let mut groups = Groups { level, volumes: level.volumes(labels), tallies: Tallies::new(nodes) };
    let mut sizes = vec![0u32; nodes];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    let mut unused: Vec<_> =
        (0..nodes as u32).rev().filter(|&label| sizes[label as usize] == 0).collect();

    // After the first pass few nodes would move. Finding them in order misses the cache the least.
    let mut is_queued = vec![true; nodes];
    if nodes >= LARGE {
        level.graph.visit_neighbourhoods(labels, |node, others| {
            let (best, gain) = groups.best(node, labels[node], others.iter().copied());
            is_queued[node] = best != labels[node] || gain < 0.0;
        });
    }
    let restless: Vec<_> = (0..nodes as u32).filter(|&node| is_queued[node as usize]).collect();
    let mut queue = VecDeque::from(gathered(&restless, &visiting_order(restless.len(), random)));

    while let Some(node) = queue.pop_front().map(|node| node as usize) {
        stop.check()?;
        is_queued[node] = false;
        let (own, neighbours) = (labels[node], level.graph.neighbours(node));
        let others = neighbours.iter().map(|&other| labels[other as usize]);
        let (best, gain) = groups.best(node, own, others);
        let is_better_alone = gain < 0.0 && sizes[own as usize] > 1;
        let target = if is_better_alone { unused.pop().unwrap_or(own) } else { best };
        if target == own {
            continue;
        }
        labels[node] = target;
        groups.volumes[own as usize] -= level.strengths[node];
        groups.volumes[target as usize] += level.strengths[node];
        sizes[own as usize] -= 1;
        sizes[target as usize] += 1;
        unused.extend((sizes[own as usize] == 0).then_some(own));
        for &other in neighbours {
            if labels[other as usize] != target
                && !std::mem::replace(&mut is_queued[other as usize], true)
            {
                queue.push_back(other);
            }
        }
    }
    Ok(())
}

struct Groups<'a> {
    level: &'a Level<'a>,
    volumes: Vec<f64>,
    tallies: Tallies,
}

impl Groups<'_> {
    /// Of a node's own group and its neighbours', the best for it, and its gain there over being alone.
    #[inline(always)]
    fn best(&mut self, node: usize, own: u32, others: impl Iterator<Item = u32>) -> (u32, f64) {
        self.tallies.add_arcs(&self.level.graph, node, others);
        let (strength, volume) = (self.level.strengths[node], self.volumes[own as usize]);
        let pull = self.level.repulsion * strength;
        // Rounding must not pass for a gain, or moves could go on for ever.
        let rounding = 1e-12 * (strength + pull * volume);
        let mut best = (own, self.tallies.get(own) - pull * (volume - strength) + rounding);
        // Here its own group's volume includes the node, so that cannot win again.
        self.tallies.drain(|label, weight| {
            let gain = weight - pull * self.volumes[label as usize];
            best = select_unpredictable(gain > best.1, (label, gain), best);
        });
        best
    }
}
