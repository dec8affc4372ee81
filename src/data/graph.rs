//! A simple undirected graph.

use std::ops::Range;

/// Each edge is there twice, as an arc from each of its ends.
#[derive(Clone)]
pub struct Graph {
    /// Where each node's arcs start, and lastly their number.
    pub(crate) starts: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    /// For each arc; none if they are all 1.
    pub(crate) weights: Option<Vec<f64>>,
}

impl Graph {
    /// No edge may be a loop or a repeat.
    pub fn new(nodes: usize, edges: &[[u32; 2]], weights: Option<&[f64]>) -> Self {
        let mut starts = vec![0; nodes + 2];
        edges.iter().flatten().for_each(|&end| starts[end as usize + 2] += 1);
        (2..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let (mut targets, mut spread) =
            (vec![0; 2 * edges.len()], weights.map(|_| vec![0.0; 2 * edges.len()]));
        for (edge, &[a, b]) in edges.iter().enumerate() {
            for (from, to) in [(a, b), (b, a)] {
                let next = &mut starts[from as usize + 1];
                targets[*next as usize] = to;
                if let (Some(spread), Some(weights)) = (&mut spread, weights) {
                    spread[*next as usize] = weights[edge];
                }
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, targets, weights: spread }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edges(&self) -> usize {
        self.targets.len() / 2
    }

    #[inline]
    pub fn arcs(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    #[inline]
    pub fn degree(&self, node: usize) -> usize {
        self.arcs(node).len()
    }

    #[inline]
    pub fn neighbours(&self, node: usize) -> &[u32] {
        &self.targets[self.arcs(node)]
    }

    #[inline]
    pub fn weight(&self, arc: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[arc])
    }

    /// Each neighbour, with the weight of the edge to it.
    #[inline]
    pub fn links(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        self.arcs(node).map(|arc| (self.targets[arc] as usize, self.weight(arc)))
    }

    /// Calls `visit` for each node in turn, with its neighbours' entries of `values`.
    ///
    /// They are fetched for many nodes at once. In a loop over one node's few neighbours, whose end
    /// the processor cannot foresee, it would wait for each cache miss in turn.
    pub fn visit_neighbourhoods<T: Copy>(&self, values: &[T], mut visit: impl FnMut(usize, &[T])) {
        const BLOCK: usize = 256;
        let mut fetched = Vec::new();
        for first in (0..self.nodes()).step_by(BLOCK) {
            let end = self.nodes().min(first + BLOCK);
            let targets = &self.targets[self.starts[first] as usize..self.starts[end] as usize];
            fetched.clear();
            fetched.extend(targets.iter().map(|&other| values[other as usize]));
            let mut rest = &fetched[..];
            for node in first..end {
                let (own, later) = rest.split_at(self.degree(node));
                visit(node, own);
                rest = later;
            }
        }
    }

    pub fn strengths(&self) -> Vec<f64> {
        (0..self.nodes())
            .map(|node| self.links(node).fold(0.0, |sum, (_, weight)| sum + weight))
            .collect()
    }

    /// ⟨d²⟩/⟨d⟩, the mean degree of the node at an edge's end.
    pub fn mean_end_degree(&self) -> f64 {
        let squares: f64 = (0..self.nodes()).map(|node| (self.degree(node) as f64).powi(2)).sum();
        squares / (2 * self.edges()).max(1) as f64
    }

    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    pub fn without_weights(&self) -> Self {
        Self { starts: self.starts.clone(), targets: self.targets.clone(), weights: None }
    }

    /// Each edge once, with its weight.
    pub fn edge_list(&self) -> impl Iterator<Item = ([u32; 2], f64)> {
        (0..self.nodes()).flat_map(move |node| {
            let onward = self.links(node).filter(move |&(other, _)| node < other);
            onward.map(move |(other, weight)| ([node as u32, other as u32], weight))
        })
    }

    /// Each node's side, if the graph is bipartite: if every edge can join one side to the other.
    pub fn sides(&self) -> Option<Vec<bool>> {
        let mut sides = vec![None; self.nodes()];
        for node in self.explore(|_, _| true).0 {
            let own = *sides[node as usize].get_or_insert(false);
            for &other in self.neighbours(node as usize) {
                if *sides[other as usize].get_or_insert(!own) == own {
                    return None;
                }
            }
        }
        sides.into_iter().collect()
    }

    /// For each arc, the one that runs back.
    pub fn reverses(&self) -> Vec<u32> {
        // Visiting sources in order lists each node's incoming arcs by source.
        let (mut incoming, mut next) = (vec![0; self.targets.len()], self.starts.clone());
        for (arc, &target) in (0..).zip(&self.targets) {
            incoming[next[target as usize] as usize] = arc;
            next[target as usize] += 1;
        }
        let (mut reverses, mut own) = (vec![0; incoming.len()], Vec::new());
        for node in 0..self.nodes() {
            own.clear();
            own.extend(self.arcs(node));
            own.sort_unstable_by_key(|&arc| self.targets[arc]);
            own.iter()
                .zip(&incoming[self.arcs(node)])
                .for_each(|(&arc, &back)| reverses[arc] = back);
        }
        reverses
    }

    /// The nodes in breadth-first order, and each one's component among the edges that `joins` allows.
    pub fn explore(&self, joins: impl Fn(usize, usize) -> bool) -> (Vec<u32>, Vec<u32>) {
        let (mut order, mut components) =
            (Vec::with_capacity(self.nodes()), vec![u32::MAX; self.nodes()]);
        let (mut visited, mut count) = (0, 0);
        for root in 0..self.nodes() {
            if components[root] == u32::MAX {
                components[root] = count;
                order.push(root as u32);
                while let Some(&node) = order.get(visited) {
                    for arc in self.arcs(node as usize) {
                        let other = self.targets[arc];
                        if components[other as usize] == u32::MAX && joins(node as usize, arc) {
                            components[other as usize] = count;
                            order.push(other);
                        }
                    }
                    visited += 1;
                }
                count += 1;
            }
        }
        (order, components)
    }

    /// The same graph with its nodes in this order, and each old node's new number.
    pub fn reordered(&self, order: &[u32]) -> (Self, Vec<u32>) {
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        let arcs = || order.iter().flat_map(|&node| self.arcs(node as usize));
        let ends = order.iter().scan(0, |end, &node| {
            *end += self.degree(node as usize) as u32;
            Some(*end)
        });
        let graph = Self {
            starts: [0].into_iter().chain(ends).collect(),
            targets: arcs().map(|arc| places[self.targets[arc] as usize]).collect(),
            weights: self.weights.as_ref().map(|weights| arcs().map(|arc| weights[arc]).collect()),
        };
        (graph, places)
    }

    pub fn component_count(&self) -> usize {
        label_count(&self.explore(|_, _| true).1)
    }

    pub fn isolated_count(&self) -> usize {
        (0..self.nodes()).filter(|&node| self.degree(node) == 0).count()
    }

    /// How many edges would have to go to leave a forest.
    pub fn cycles(&self) -> usize {
        self.edges() + self.component_count() - self.nodes()
    }
}

/// Of labels that count from 0.
pub fn label_count(labels: &[u32]) -> usize {
    labels.iter().max().map_or(0, |&last| last as usize + 1)
}
