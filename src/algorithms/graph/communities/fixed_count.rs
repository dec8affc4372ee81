//! High modularity with a given number of groups: Leiden's groups, joined until so many are left.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;

use super::potts::{Level, best_of, compact};
use super::tallies::Tallies;
use super::{Partition, leiden};
use crate::algorithms::graph::gathered;
use crate::data::Graph;
use crate::grid::{Stop, Stopped};

/// `groups` is at most the number of nodes that have an edge.
pub fn run(
    graph: &Graph,
    groups: usize,
    resolution: f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Partition, Stopped> {
    let level = Level::new(graph, resolution);
    let mut finer = resolution;
    loop {
        let mut found = best_of(graph, finer, |level| leiden::run(level, random, stop))?;
        let count = compact(&mut found.labels);
        // Leiden leaves each isolated node alone, and in the end every other node too.
        if count - graph.isolated_count() >= groups || count == graph.nodes() {
            let joined = join(&level.merged(&found.labels, count, stop)?, groups, stop)?;
            found.labels = gathered(&joined, &found.labels);
            return Ok(found);
        }
        finer = (2.0 * finer).max(1.0);
    }
}

/// The smallest group joins the one that costs the least modularity, again and again. Going by size
/// keeps a stray component from ending as one of the few groups.
fn join(level: &Level, groups: usize, stop: &Stop) -> Result<Vec<u32>, Stopped> {
    let mut labels = level.singletons();
    let mut volumes = level.strengths.clone();
    let mut members: Vec<_> = (0..labels.len()).map(|node| vec![node]).collect();
    let mut tallies = Tallies::new(labels.len());
    // Numbers that are not negative sort as their bits do.
    let mut by_volume: BTreeSet<_> =
        volumes.iter().map(|volume| volume.to_bits()).zip(0..).collect();
    while by_volume.len() > groups
        && let Some((_, smallest)) = by_volume.pop_first()
        && let Some(&(_, next_smallest)) = by_volume.first()
    {
        stop.check()?;
        let mut moving = std::mem::take(&mut members[smallest as usize]);
        for (other, weight) in moving.iter().flat_map(|&node| level.graph.links(node)) {
            tallies.add(labels[other], weight);
        }
        let pull = level.repulsion * volumes[smallest as usize];
        let gain = |group: u32| tallies.get(group) - pull * volumes[group as usize];
        let neighbours = tallies.touched().iter().copied().filter(|&group| group != smallest);
        let target = neighbours
            .fold(next_smallest, |best, group| if gain(group) > gain(best) { group } else { best });
        tallies.clear();

        by_volume.remove(&(volumes[target as usize].to_bits(), target));
        volumes[target as usize] += volumes[smallest as usize];
        by_volume.insert((volumes[target as usize].to_bits(), target));
        moving.iter().for_each(|&node| labels[node] = target);
        members[target as usize].append(&mut moving);
    }
    Ok(labels)
}
