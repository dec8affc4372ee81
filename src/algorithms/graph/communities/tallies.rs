//! Totals of weight by label, for one node at a time.

use crate::data::Graph;

pub struct Tallies {
    sums: Vec<f64>,
    /// The first `count` are the labels that have a total. There is room for one more.
    order: Vec<u32>,
    count: usize,
}

impl Tallies {
    pub fn new(labels: usize) -> Self {
        Self { sums: vec![0.0; labels], order: vec![0; labels + 1], count: 0 }
    }

    /// `weight` is above 0.
    #[inline]
    pub fn add(&mut self, label: u32, weight: f64) {
        self.add_all([(label, weight)].into_iter());
    }

    /// Adds the weight of each of a node's arcs to its label, which are in the arcs' order.
    #[inline(always)]
    pub fn add_arcs(&mut self, graph: &Graph, node: usize, labels: impl Iterator<Item = u32>) {
        match &graph.weights {
            None => self.add_all(labels.map(|label| (label, 1.0))),
            Some(weights) => self.add_all(labels.zip(weights[graph.arcs(node)].iter().copied())),
        }
    }

    #[inline(always)]
    fn add_all(&mut self, entries: impl Iterator<Item = (u32, f64)>) {
        let (sums, order, mut count) = (&mut self.sums[..], &mut self.order[..], self.count);
        for (label, weight) in entries {
            // Without a branch, since the processor cannot foresee whether a label is new.
            let sum = &mut sums[label as usize];
            order[count] = label;
            count += usize::from(sum.to_bits() == 0);
            *sum += weight;
        }
        self.count = count;
    }

    /// The labels that have a total, in the order in which they came.
    #[inline]
    pub fn touched(&self) -> &[u32] {
        &self.order[..self.count]
    }

    #[inline]
    pub fn get(&self, label: u32) -> f64 {
        self.sums[label as usize]
    }

    /// Gives `visit` each label that has a total, in that order, and clears them.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(u32, f64)) {
        for &label in &self.order[..std::mem::take(&mut self.count)] {
            visit(label, std::mem::take(&mut self.sums[label as usize]));
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.drain(|_, _| ());
    }
}
