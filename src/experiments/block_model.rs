//! One trial of community detection: a planted graph, and how many of its nodes an algorithm places.

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Outcome, stream};
use crate::algorithms::graph::communities::{Algorithm, Method, belief_propagation, detect};
use crate::data::{Graph, label_count};
use crate::grid::{Stop, Stopped};
use crate::theory::block_model::BlockModel;

#[derive(Clone, Copy)]
pub struct Planted {
    pub model: BlockModel,
    pub nodes: usize,
    pub seed: u64,
}

impl Planted {
    /// The edges and each node's group. Groups differ in size by at most one.
    pub fn instance(&self, trial: usize) -> (Vec<[u32; 2]>, Vec<u32>) {
        let BlockModel { degree, epsilon, groups } = self.model;
        let random =
            &mut stream(&[self.nodes as f64, degree, epsilon, groups as f64], self.seed, trial);
        // Shuffled, so that no algorithm can gain from the order of the nodes.
        let mut nodes: Vec<_> = (0..self.nodes as u32).collect();
        nodes.shuffle(random);
        let members =
            |group: usize| &nodes[group * self.nodes / groups..(group + 1) * self.nodes / groups];
        let (mut edges, mut labels) = (Vec::new(), vec![0; self.nodes]);
        for a in 0..groups {
            members(a).iter().for_each(|&node| labels[node as usize] = a as u32);
            for b in 0..=a {
                let (rows, columns) = (members(a), members(b));
                let chance = self.model.affinities()[usize::from(a != b)] / self.nodes as f64;
                let pairs = successes(rows.len() * columns.len(), chance, random)
                    .map(|pair| [rows[pair / columns.len()], columns[pair % columns.len()]]);
                edges.extend(pairs.filter(|[one, other]| a != b || one < other));
            }
        }
        (edges, labels)
    }

    /// The outcome's value is the share of nodes placed rightly. Belief propagation is told the model.
    pub fn trial(
        &self,
        algorithm: Algorithm,
        trial: usize,
        stop: &Stop,
    ) -> Result<Outcome, Stopped> {
        let ((edges, truth), groups) = (self.instance(trial), self.model.groups);
        stop.check()?;
        let graph = Graph::new(self.nodes, &edges, None);
        stop.check()?;
        let random = &mut stream(&[], self.seed, trial);
        let found = match algorithm {
            Algorithm::BeliefPropagation => {
                belief_propagation::infer(&graph, groups, self.model.affinities(), random, stop)?
            }
            _ => {
                detect(
                    &graph,
                    &Method {
                        algorithm,
                        groups: algorithm.takes_groups().then_some(groups),
                        resolution: None,
                        seed: random.random(),
                    },
                    stop,
                )?
                .1
            }
        };
        Ok(Outcome {
            is_success: false,
            is_finished: found.has_converged,
            value: accuracy(&graph, &found.labels, &truth),
        })
    }
}

/// Which of so many independent tries succeed, found by jumping from each to the next.
fn successes(tries: usize, chance: f64, random: &mut ChaCha8Rng) -> impl Iterator<Item = usize> {
    let (rate, mut next) = (libm::log1p(-chance.min(1.0)), 0usize);
    std::iter::from_fn(move || {
        let failures = if chance > 0.0 {
            libm::log(1.0 - random.random::<f64>()) / rate
        } else {
            f64::INFINITY
        };
        let success = next.saturating_add(failures as usize);
        next = success.saturating_add(1);
        (success < tries).then_some(success)
    })
}

/// Under the best matching of groups. A node with no edge counts as a guess.
pub fn accuracy(graph: &Graph, found: &[u32], truth: &[u32]) -> f64 {
    let groups = label_count(truth);
    let mut table = Matrix::new(groups, label_count(found).max(groups), 0i64);
    for node in (0..graph.nodes()).filter(|&node| graph.degree(node) > 0) {
        table[(truth[node] as usize, found[node] as usize)] += 1;
    }
    (kuhn_munkres(&table).0 as f64 + graph.isolated_count() as f64 / groups as f64)
        / graph.nodes() as f64
}
