//! Clauset, Newman and Moore (2004): join the two groups that gain the most, again and again.
//!
//! A join lowers every gain of the joined group but those whose edges changed. So only those are
//! queued anew, and any other is brought up to date when it reaches the top.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Partition;
use super::potts::Level;
use crate::grid::{Stop, Stopped};

/// An integer that sorts as the number does.
fn rank(gain: f64) -> i64 {
    let bits = gain.to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// Down to `groups`, or while modularity rises.
pub fn run(level: &Level, groups: Option<usize>, stop: &Stop) -> Result<Partition, Stopped> {
    let (mut volumes, mut parents) = (level.strengths.clone(), level.singletons());
    let links = |node: usize| {
        level.graph.links(node).map(|(other, weight)| (other as u32, weight)).collect()
    };
    let mut neighbours: Vec<FxHashMap<u32, f64>> = (0..parents.len()).map(links).collect();
    let entry = |volumes: &[f64], a: u32, b: u32, weight: f64| {
        let (a, b) = (a.min(b), a.max(b));
        (
            rank(weight - level.repulsion * volumes[a as usize] * volumes[b as usize]),
            Reverse([a, b]),
        )
    };
    let mut queue = BinaryHeap::new();
    for (node, others) in (0..).zip(&neighbours) {
        queue.extend(
            others
                .iter()
                .filter(|(other, _)| node < **other)
                .map(|(&other, &weight)| entry(&volumes, node, other, weight)),
        );
    }

    let mut joins = Vec::new();
    let wanted = groups.map_or(0, |groups| groups + level.graph.isolated_count());
    while let Some(top @ (gain, Reverse([a, b]))) =
        queue.pop().filter(|_| parents.len() - joins.len() > wanted)
    {
        stop.check()?;
        let Some(&weight) = neighbours[a as usize].get(&b) else { continue };
        let current = entry(&volumes, a, b, weight);
        if current != top {
            queue.extend((current < top).then_some(current));
            continue;
        } else if gain <= 0 && groups.is_none() {
            break;
        }
        let (kept, gone) = if neighbours[a as usize].len() >= neighbours[b as usize].len() {
            (a, b)
        } else {
            (b, a)
        };
        volumes[kept as usize] += volumes[gone as usize];
        neighbours[kept as usize].remove(&gone);
        for (other, weight) in std::mem::take(&mut neighbours[gone as usize])
            .into_iter()
            .filter(|&(other, _)| other != kept)
        {
            let joint = *neighbours[kept as usize]
                .entry(other)
                .and_modify(|sum| *sum += weight)
                .or_insert(weight);
            neighbours[other as usize].remove(&gone);
            neighbours[other as usize].insert(kept, joint);
            queue.push(entry(&volumes, kept, other, joint));
        }
        joins.push((gone, kept));
    }
    joins.iter().rev().for_each(|&(gone, kept)| parents[gone as usize] = parents[kept as usize]);
    Ok(Partition::new(parents, joins.len()))
}
