//! The Leiden algorithm (Traag, Waltman and van Eck 2019).
//!
//! Nodes move to better groups; each group is split into well-connected parts; the parts become
//! the nodes of a coarser graph, where they move in turn. Passes are repeated while they gain.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Partition;
use super::potts::{Level, Tallies, compact};
use crate::algorithms::graph::{LARGE, gathered};
use crate::grid::{Stop, Stopped};

/// It ends when this many passes together have gained less than `LEAST_GAIN`.
const PATIENCE: usize = 3;
const LEAST_GAIN: f64 = 3e-5;
/// A larger graph goes on gaining a little for more passes, each of which misses the cache more.
/// Beyond this many nodes and edges, the least gain grows with them, up to 30 times.
const PATIENT_SIZE: f64 = 3e5;
/// Nodes are visited in runs of this many, in a random order of runs, which spares the cache.
const RUN: usize = 32;

pub fn run(level: &Level, random: &mut ChaCha8Rng, stop: &Stop) -> Result<Partition, Stopped> {
    let (mut labels, mut qualities) = (level.singletons(), Vec::new());
    let (mut regrouped, mut places) = (None, level.singletons());
    let size = (level.graph.nodes() + level.graph.edges()) as f64;
    let least_gain = LEAST_GAIN * (size / PATIENT_SIZE).clamp(1.0, 30.0);
    while qualities.len() <= PATIENCE
        || qualities[qualities.len() - 1] - qualities[qualities.len() - 1 - PATIENCE] > least_gain
    {
        let level = regrouped.as_ref().unwrap_or(level);
        improve(level, &mut labels, random, stop)?;
        qualities.push(level.quality(&labels));
        if labels.len() >= LARGE && qualities.len().is_power_of_two() {
            let (next, order, moves) = level.regrouped(&labels);
            (labels, places) = (gathered(&labels, &order), gathered(&moves, &places));
            regrouped = Some(next);
        }
    }
    Ok(Partition::new(gathered(&labels, &places), qualities.len()))
}

pub fn visiting_order(nodes: usize, random: &mut ChaCha8Rng) -> Vec<u32> {
    let run = if nodes < 100 * RUN { 1 } else { RUN };
    let mut starts: Vec<_> = (0..nodes as u32).step_by(run).collect();
    starts.shuffle(random);
    starts.into_iter().flat_map(|start| start..(nodes as u32).min(start + run as u32)).collect()
}

fn improve(
    finest: &Level,
    finest_labels: &mut [u32],
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let (mut coarse, mut labels, mut ancestries) = (None, finest_labels.to_vec(), Vec::new());
    loop {
        let level = coarse.as_ref().unwrap_or(finest);
        stop.check()?;
        move_nodes(level, &mut labels, random);
        let groups = compact(&mut labels);
        let mut parts = refine(level, &labels, random);
        let count = compact(&mut parts);
        if groups == labels.len() || count == labels.len() {
            break;
        }
        let mut inherited = vec![0; count];
        parts.iter().zip(&labels).for_each(|(&part, &label)| inherited[part as usize] = label);
        (coarse, labels) = (Some(level.merged(&parts, count)), inherited);
        ancestries.push(parts);
    }
    for mut parts in ancestries.into_iter().rev() {
        parts.iter_mut().for_each(|part| *part = labels[*part as usize]);
        labels = parts;
    }
    finest_labels.copy_from_slice(&labels);
    Ok(())
}

/// Until no node gains by a move. Only the neighbours of one that moved are looked at again.
pub fn move_nodes(level: &Level, labels: &mut [u32], random: &mut ChaCha8Rng) {
    let (mut volumes, mut sizes) = (level.volumes(labels), vec![0u32; labels.len()]);
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    let mut unused: Vec<_> =
        (0..labels.len() as u32).rev().filter(|&label| sizes[label as usize] == 0).collect();
    let (mut queue, mut is_queued) =
        (VecDeque::from(visiting_order(labels.len(), random)), vec![true; labels.len()]);
    let mut tallies = Tallies::new(labels.len());
    while let Some(node) = queue.pop_front().map(|node| node as usize) {
        is_queued[node] = false;
        let (own, strength) = (labels[node], level.strengths[node]);
        level.graph.links(node).for_each(|(other, weight)| tallies.add(labels[other], weight));
        let pull = level.repulsion * strength;
        // Rounding must not pass for a gain, or moves could go on for ever.
        let mut best = (
            own,
            tallies.get(own) - pull * (volumes[own as usize] - strength)
                + 1e-12 * (strength + pull * volumes[own as usize]),
        );
        for &label in tallies.touched.iter().filter(|&&label| label != own) {
            let gain = tallies.get(label) - pull * volumes[label as usize];
            best = if gain > best.1 { (label, gain) } else { best };
        }
        tallies.clear();
        let target = if best.1 < 0.0 && sizes[own as usize] > 1 {
            unused.pop().unwrap_or(own)
        } else {
            best.0
        };
        if target == own {
            continue;
        }
        labels[node] = target;
        (volumes[own as usize], volumes[target as usize]) =
            (volumes[own as usize] - strength, volumes[target as usize] + strength);
        (sizes[own as usize], sizes[target as usize]) =
            (sizes[own as usize] - 1, sizes[target as usize] + 1);
        unused.extend((sizes[own as usize] == 0).then_some(own));
        for &other in level.graph.neighbours(node) {
            if labels[other as usize] != target
                && !std::mem::replace(&mut is_queued[other as usize], true)
            {
                queue.push_back(other);
            }
        }
    }
}

/// Each node that is still alone joins a neighbouring part of its own group, if that gains.
fn refine(level: &Level, labels: &[u32], random: &mut ChaCha8Rng) -> Vec<u32> {
    let (mut parts, mut volumes) = (level.singletons(), level.strengths.clone());
    let (mut is_alone, mut tallies) = (vec![true; labels.len()], Tallies::new(labels.len()));
    for node in visiting_order(labels.len(), random).into_iter().map(|node| node as usize) {
        if !is_alone[node] {
            continue;
        }
        let kin = level.graph.links(node).filter(|&(other, _)| labels[other] == labels[node]);
        kin.for_each(|(other, weight)| tallies.add(parts[other], weight));
        let (pull, mut best) = (level.repulsion * level.strengths[node], (node as u32, 0.0));
        for &part in &tallies.touched {
            // A little chance, so that each pass cuts the groups differently.
            let gain = (tallies.get(part) - pull * volumes[part as usize])
                * (1.0 + 0.1 * f64::from(random.random::<f32>()));
            best = if gain > best.1 { (part, gain) } else { best };
        }
        tallies.clear();
        if best.0 as usize != node {
            (parts[node], is_alone[node], is_alone[best.0 as usize]) = (best.0, false, false);
            volumes[best.0 as usize] += level.strengths[node];
        }
    }
    parts
}
