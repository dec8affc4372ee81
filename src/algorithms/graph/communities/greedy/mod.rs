//! Clauset, Newman and Moore (2004): join the two groups that gain the most, again and again.
//!
//! A join lowers every gain of the joined group but those whose edges changed. So only those are
//! offered anew, and any other is brought up to date when it reaches the top. Of two groups, the
//! larger holds the offer, and its own growth outdates none that it holds. So a hub can take in its
//! neighbours one by one, without a look at all the others each time.

mod offers;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Partition;
use super::potts::Level;
use crate::grid::{Stop, Stopped};
use offers::{Holder, Offer, Offers};

/// The greater is the better join. Of equal gains, that is the one with the lower numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bid {
    /// An integer that sorts as the gain does.
    gain: i64,
    pair: Reverse<[u32; 2]>,
    holder: u32,
}

struct Groups {
    repulsion: f64,
    volumes: Vec<f64>,
    neighbours: Vec<FxHashMap<u32, f64>>,
    offers: Vec<Offers>,
    /// Each group's bid in the queue, which none of its offers beats. Any other there is void.
    standing: Vec<Option<Bid>>,
    queue: BinaryHeap<Bid>,
}

/// Down to `groups`, or while modularity rises.
pub fn run(level: &Level, groups: Option<usize>, stop: &Stop) -> Result<Partition, Stopped> {
    let (mut state, mut parents) = (Groups::new(level, stop)?, level.singletons());
    let mut joins = Vec::new();
    let wanted = groups.map_or(0, |groups| groups + level.graph.isolated_count());
    while parents.len() - joins.len() > wanted
        && let Some(best) = state.best_bid(stop)?
        && (best.gain > 0 || groups.is_some())
    {
        joins.push(state.join(best.pair.0));
    }
    joins.iter().rev().for_each(|&(gone, kept)| parents[gone as usize] = parents[kept as usize]);
    Ok(Partition::new(parents, joins.len()))
}

impl Groups {
    fn new(level: &Level, stop: &Stop) -> Result<Self, Stopped> {
        let nodes = level.graph.nodes();
        let mut groups = Self {
            repulsion: level.repulsion,
            volumes: level.strengths.clone(),
            neighbours: Vec::with_capacity(nodes),
            offers: vec![Offers::default(); nodes],
            standing: vec![None; nodes],
            queue: BinaryHeap::new(),
        };
        for node in 0..nodes {
            stop.check()?;
            let links = || level.graph.links(node).map(|(other, weight)| (other as u32, weight));
            groups.neighbours.push(links().collect());
            for (other, weight) in links().filter(|&(other, _)| node < other as usize) {
                groups.offer([node as u32, other], weight);
            }
        }
        Ok(groups)
    }

    fn holder(&self, group: u32) -> Holder {
        Holder { volume: self.volumes[group as usize], repulsion: self.repulsion }
    }

    fn bid(&self, holder: u32, offer: Offer) -> Bid {
        let bits = self.holder(holder).gain(offer).to_bits().cast_signed();
        let pair = Reverse([holder.min(offer.other), holder.max(offer.other)]);
        Bid { gain: if bits < 0 { bits ^ i64::MAX } else { bits }, pair, holder }
    }

    fn offer(&mut self, [a, b]: [u32; 2], weight: f64) {
        let is_first_larger = self.volumes[a as usize] >= self.volumes[b as usize];
        let (holder, other) = if is_first_larger { (a, b) } else { (b, a) };
        let offer = Offer { other, weight, volume: self.volumes[other as usize] };
        self.offers[holder as usize].add(offer);
        let bid = self.bid(holder, offer);
        if Some(bid) > self.standing[holder as usize] {
            self.standing[holder as usize] = Some(bid);
            self.queue.push(bid);
        }
    }

    /// The best of all joins, if any two groups are neighbours.
    fn best_bid(&mut self, stop: &Stop) -> Result<Option<Bid>, Stopped> {
        while let Some(&top) = self.queue.peek() {
            stop.check()?;
            let group = top.holder as usize;
            if self.standing[group] != Some(top) {
                self.queue.pop();
                continue;
            }
            let holder = self.holder(top.holder);
            let offer = self.offers[group].best(holder);
            let bid = offer.map(|offer| self.bid(top.holder, offer));
            let Some(offer) = offer.filter(|_| bid >= Some(top)) else {
                self.queue.pop();
                self.queue.extend(bid);
                self.standing[group] = bid;
                continue;
            };
            // If the edges have changed, a later offer says so.
            let has_same_edges = self.neighbours[group].get(&offer.other) == Some(&offer.weight);
            if has_same_edges && self.volumes[offer.other as usize] == offer.volume {
                return Ok(bid);
            }
            self.offers[group].remove_best();
            if has_same_edges {
                self.offer([top.holder, offer.other], offer.weight);
            }
        }
        Ok(None)
    }

    /// Returns the number that is gone and the one that is kept, which had more neighbours.
    fn join(&mut self, [a, b]: [u32; 2]) -> (u32, u32) {
        let count = |group: u32| self.neighbours[group as usize].len();
        let (kept, gone) = if count(a) >= count(b) { (a, b) } else { (b, a) };
        self.volumes[kept as usize] += self.volumes[gone as usize];
        self.neighbours[kept as usize].remove(&gone);
        (self.offers[gone as usize], self.standing[gone as usize]) = (Offers::default(), None);
        let moved = std::mem::take(&mut self.neighbours[gone as usize]);
        for (other, weight) in moved.into_iter().filter(|&(other, _)| other != kept) {
            let sum = self.neighbours[kept as usize].entry(other).or_insert(0.0);
            *sum += weight;
            let joint = *sum;
            self.neighbours[other as usize].remove(&gone);
            self.neighbours[other as usize].insert(kept, joint);
            self.offer([kept, other], joint);
        }
        (gone, kept)
    }
}
