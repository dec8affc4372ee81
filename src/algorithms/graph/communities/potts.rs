//! Modularity, which is a Potts energy, and the coarser graphs on which it is optimised.

use std::borrow::Cow;

use super::Partition;
use super::tallies::Tallies;
use crate::algorithms::graph::gathered;
use crate::data::{Graph, label_count};
use crate::grid::{Stop, Stopped};

/// (1/2m) Σ (A_ij − γ dᵢdⱼ/2m) over pairs in the same group. 0 for a graph with no edges.
pub fn modularity(graph: &Graph, labels: &[u32], resolution: f64) -> f64 {
    Level::new(graph, resolution).quality(labels)
}

/// A graph whose nodes may each stand for several.
pub struct Level<'a> {
    pub graph: Cow<'a, Graph>,
    /// With the edges inside a node, which `graph` leaves out.
    pub strengths: Vec<f64>,
    /// 2m.
    pub total: f64,
    /// γ/2m: what two units of strength pay for sharing a group.
    pub repulsion: f64,
}

/// Numbers the labels from 0 as they appear, and returns how many there are.
pub fn compact(labels: &mut [u32]) -> usize {
    let (mut numbers, mut count) = (vec![u32::MAX; label_count(labels)], 0);
    for label in labels {
        let number = &mut numbers[*label as usize];
        if *number == u32::MAX {
            (*number, count) = (count, count + 1);
        }
        *label = *number;
    }
    count as usize
}

/// The nodes in the order of their labels, and where in that each label starts.
fn by_label(labels: &[u32], count: usize) -> (Vec<u32>, Vec<u32>) {
    let mut firsts = vec![0; count + 1];
    labels.iter().for_each(|&label| firsts[label as usize] += 1);
    (1..=count).for_each(|label| firsts[label] += firsts[label - 1]);
    let mut members = vec![0; labels.len()];
    for (node, &label) in labels.iter().enumerate().rev() {
        firsts[label as usize] -= 1;
        members[firsts[label as usize] as usize] = node as u32;
    }
    (members, firsts)
}

impl<'a> Level<'a> {
    pub fn new(graph: &'a Graph, resolution: f64) -> Self {
        let strengths = graph.strengths();
        let total = strengths.iter().sum::<f64>().max(f64::MIN_POSITIVE.sqrt());
        Self { graph: Cow::Borrowed(graph), strengths, total, repulsion: resolution / total }
    }

    pub fn singletons(&self) -> Vec<u32> {
        (0..self.strengths.len() as u32).collect()
    }

    /// With room for as many groups as there are nodes.
    pub fn volumes(&self, labels: &[u32]) -> Vec<f64> {
        let mut volumes = vec![0.0; labels.len().max(label_count(labels))];
        labels
            .iter()
            .zip(&self.strengths)
            .for_each(|(&label, strength)| volumes[label as usize] += strength);
        volumes
    }

    /// The modularity, but for the edges inside nodes.
    pub fn quality(&self, labels: &[u32]) -> f64 {
        let mut inside = 0.0;
        self.graph.visit_neighbourhoods(labels, |node, others| {
            for (arc, &other) in self.graph.arcs(node).zip(others) {
                inside += f64::from(other == labels[node]) * self.graph.weight(arc);
            }
        });
        (inside
            - self
                .volumes(labels)
                .iter()
                .map(|volume| self.repulsion * volume * volume)
                .sum::<f64>())
            / self.total
            + 0.0
    }

    /// With each group's nodes side by side. Also the order of the old nodes, and their new numbers.
    pub fn regrouped(&self, labels: &[u32]) -> (Level<'static>, Vec<u32>, Vec<u32>) {
        let is_inside =
            |node: usize, arc: usize| labels[node] == labels[self.graph.targets[arc] as usize];
        let order = self.graph.explore(is_inside).0;
        let (graph, places) = self.graph.reordered(&order);
        let strengths = gathered(&self.strengths, &order);
        (
            Level {
                graph: Cow::Owned(graph),
                strengths,
                total: self.total,
                repulsion: self.repulsion,
            },
            order,
            places,
        )
    }

    /// A node for each of `count` labels.
    pub fn merged(
        &self,
        labels: &[u32],
        count: usize,
        stop: &Stop,
    ) -> Result<Level<'static>, Stopped> {
        let (members, firsts) = by_label(labels, count);
        // Fetched all at once, so that the cache misses overlap.
        let ends = gathered(labels, &self.graph.targets);
        let (mut starts, mut strengths) = (vec![0; count + 1], vec![0.0; count]);
        let (mut targets, mut weights) =
            (Vec::with_capacity(ends.len()), Vec::with_capacity(ends.len()));
        let mut tallies = Tallies::new(count);
        for label in 0..count {
            stop.check()?;
            // The edges inside are put first, and passed over.
            tallies.add(label as u32, 1.0);
            for &member in &members[firsts[label] as usize..firsts[label + 1] as usize] {
                let member = member as usize;
                strengths[label] += self.strengths[member];
                tallies.add_arcs(
                    &self.graph,
                    member,
                    ends[self.graph.arcs(member)].iter().copied(),
                );
            }
            tallies.drain(|other, weight| {
                if other as usize != label {
                    targets.push(other);
                    weights.push(weight);
                }
            });
            starts[label + 1] = targets.len() as u32;
        }
        Ok(Level {
            graph: Cow::Owned(Graph { starts, targets, weights: Some(weights) }),
            strengths,
            total: self.total,
            repulsion: self.repulsion,
        })
    }
}

/// Many on a small graph, where one seldom finds the best, and one on a large graph. `size` counts
/// nodes and edges.
pub fn runs(size: f64) -> usize {
    (5e7 / (size * size.sqrt())).clamp(1.0, 300.0) as usize
}

pub fn best_of(
    graph: &Graph,
    resolution: f64,
    mut run: impl FnMut(&Level) -> Result<Partition, Stopped>,
) -> Result<Partition, Stopped> {
    let (level, size) = (Level::new(graph, resolution), (graph.edges() + graph.nodes()) as f64);
    let mut best = run(&level)?;
    let mut quality = level.quality(&best.labels);
    for _ in 1..runs(size) {
        let next = run(&level)?;
        let iterations = best.iterations + next.iterations;
        if level.quality(&next.labels) > quality {
            (quality, best) = (level.quality(&next.labels), next);
        }
        best.iterations = iterations;
    }
    Ok(best)
}
