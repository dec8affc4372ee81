//! The Leiden algorithm (Traag, Waltman and van Eck 2019).
//!
//! Nodes move to better groups; each group is split into well-connected parts; the parts become
//! the nodes of a coarser graph, where they move in turn. Passes are repeated while they gain.

mod moves;
mod refinement;

use rand_chacha::ChaCha8Rng;

use super::Partition;
use super::potts::{Level, compact};
use crate::algorithms::graph::{LARGE, gathered};
use crate::grid::{Stop, Stopped};
pub use moves::{move_nodes, visiting_order};
use refinement::refine;

/// It ends when this many passes together have gained less than `LEAST_GAIN`.
const PATIENCE: usize = 3;
const LEAST_GAIN: f64 = 3e-5;

pub fn run(level: &Level, random: &mut ChaCha8Rng, stop: &Stop) -> Result<Partition, Stopped> {
    let (mut labels, mut qualities) = (level.singletons(), Vec::new());
    let (mut regrouped, mut places) = (None, level.singletons());
    while qualities.len() <= PATIENCE
        || qualities[qualities.len() - 1] - qualities[qualities.len() - 1 - PATIENCE] > LEAST_GAIN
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

fn improve(
    finest: &Level,
    finest_labels: &mut [u32],
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let (mut coarse, mut labels, mut ancestries) = (None, finest_labels.to_vec(), Vec::new());
    loop {
        let level = coarse.as_ref().unwrap_or(finest);
        move_nodes(level, &mut labels, random, stop)?;
        let groups = compact(&mut labels);
        let mut parts = refine(level, &labels, random, stop)?;
        let count = compact(&mut parts);
        if groups == labels.len() || count == labels.len() {
            break;
        }
        let mut inherited = vec![0; count];
        parts.iter().zip(&labels).for_each(|(&part, &label)| inherited[part as usize] = label);
        (coarse, labels) = (Some(level.merged(&parts, count, stop)?), inherited);
        ancestries.push(parts);
    }
    for mut parts in ancestries.into_iter().rev() {
        parts.iter_mut().for_each(|part| *part = labels[*part as usize]);
        labels = parts;
    }
    finest_labels.copy_from_slice(&labels);
    Ok(())
}
