//! From nodes and edges as a file lists them to a simple graph, with a note of each change.

use std::borrow::Cow;
use std::hash::RandomState;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::repeats::{self, Edge};
use crate::data::{Graph, MAX_EDGES, Network, Weights};
use crate::parameter::{Reason, Refusal, excerpt, numeral};
use crate::read::meter::{EDGE_BYTES, NODE_BYTES, claim};
use crate::read::text::counted;
use crate::read::{Read, invalid, unreadable};

/// Weights lie between this and its inverse, so that no product of them overflows.
const MAGNITUDE: f64 = 1e40;
/// As many as the edges can have ends.
const MAX_NODES: usize = 2 * MAX_EDGES;
/// A header can declare nodes that the file never mentions, and each takes memory.
const MAX_UNMENTIONED_NODES: usize = 1_000_000;

pub struct Builder {
    purpose: Weights,
    names: IndexSet<Box<str>, RandomState>,
    edges: Vec<Edge>,
    weighted: usize,
    pub notes: Vec<String>,
}

/// macOS writes é as two characters, and Windows as one.
pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

fn checked_name(name: &str) -> Read<Box<str>> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(unreadable(format!(
            "The name {} is not UTF-8. Save the file as UTF-8.",
            excerpt(name)
        )));
    }
    Ok(normalized(name).into())
}

impl Builder {
    pub fn new(purpose: Weights) -> Self {
        Self {
            purpose,
            names: IndexSet::default(),
            edges: Vec::new(),
            weighted: 0,
            notes: Vec::new(),
        }
    }

    pub fn uses_weights(&self) -> bool {
        self.purpose != Weights::Unused
    }

    pub fn note_directions(&mut self) {
        self.notes.push("The directions of its edges were dropped.".into());
    }

    pub fn expect(&self, nodes: usize, edges: usize) -> Read<()> {
        if nodes <= MAX_NODES && edges <= MAX_EDGES {
            return Ok(());
        }
        Err(Refusal::general(
            Reason::TooLarge,
            "It is over the limit of 20 million edges, or of 40 million nodes.",
        ))
    }

    pub fn node(&mut self, name: &str) -> Read<u32> {
        if let Some(index) = self.names.get_index_of(name) {
            return Ok(index as u32);
        }
        claim(NODE_BYTES + name.len())?;
        let index = self.names.insert_full(checked_name(name)?).0;
        self.expect(self.names.len(), 0)?;
        Ok(index as u32)
    }

    /// Nodes 1 to `count`, from the header of a file that can mention at most `mentioned` of them.
    pub fn declare_numbered(&mut self, count: usize, mentioned: usize) -> Read<()> {
        if count.saturating_sub(mentioned) > MAX_UNMENTIONED_NODES {
            let detail = format!(
                "Its header declares {count} nodes, and over a million of them have no edge. Leave those out, as an edge list does."
            );
            return Err(Refusal::general(Reason::TooLarge, detail));
        }
        self.expect(count, 0)?;
        (1..=count).try_for_each(|number| self.node(&number.to_string()).map(drop))
    }

    /// For formats that declare their nodes by id: an edge's end, which must be one of them.
    pub fn declared(&self, id: &str, line: usize) -> Read<u32> {
        let unknown = || invalid(format!("\"{}\" on line {line} is not a node.", excerpt(id)));
        self.names.get_index_of(&*normalized(id)).map(|index| index as u32).ok_or_else(unknown)
    }

    pub fn declare(&mut self, id: &str, line: usize) -> Read<()> {
        match self.names.contains(&*normalized(id)) {
            true => {
                Err(invalid(format!("The node {} is declared again on line {line}.", excerpt(id))))
            }
            false => self.node(id).map(drop),
        }
    }

    /// Names the declared nodes by the first list of labels in which each has one of its own.
    pub fn rename(&mut self, lists: impl IntoIterator<Item = Vec<String>>) -> Read<()> {
        let mut has_labels = false;
        for labels in lists {
            has_labels |= !labels.is_empty();
            let given = labels.iter().filter(|label| !label.is_empty());
            let distinct =
                given.map(|label| checked_name(label)).collect::<Read<IndexSet<_, _>>>()?;
            if distinct.len() == self.names.len() {
                self.names = distinct;
                return Ok(());
            }
        }
        if has_labels {
            self.notes
                .push("Nodes are named by their id, since not each has a label of its own.".into());
        }
        Ok(())
    }

    pub fn edge(&mut self, [a, b]: [u32; 2], weight: Option<f64>, line: usize) -> Read<()> {
        self.expect(0, self.edges.len() + 1)?;
        claim(EDGE_BYTES)?;
        self.weighted += usize::from(weight.is_some());
        let weight = weight.unwrap_or(1.0);
        let mistake = match self.purpose {
            _ if weight.is_nan() || weight.abs() > MAGNITUDE => {
                "A weight is a number of at most 1e40 in size."
            }
            Weights::Strengths if weight < 0.0 => {
                "This algorithm takes no negative weights. To ignore them all, set weight=none."
            }
            _ => {
                self.edges.push(Edge { ends: [a, b], line: line as u32, weight });
                return Ok(());
            }
        };
        Err(invalid(format!("The weight on line {line} is {}. {mistake}", numeral(weight))))
    }

    /// From edges in memory. Each counts as a line, from 1.
    pub fn of_edges(mut self, edges: &[([String; 2], f64)]) -> Read<Network> {
        for (line, ([a, b], weight)) in (1..).zip(edges) {
            let ends = [self.node(a)?, self.node(b)?];
            self.edge(ends, Some(*weight), line)?;
        }
        self.finish()
    }

    pub fn finish(mut self) -> Read<Network> {
        if self.edges.is_empty() && (self.purpose != Weights::Couplings || self.names.is_empty()) {
            return Err(invalid(
                "It has no edges. An edge list has two names on a line; with curl, put @ before the file's name.",
            ));
        }
        let listed = self.edges.len();
        if (1..listed).contains(&self.weighted) && self.purpose != Weights::Unused {
            self.notes.push(format!(
                "{} without a weight, and got 1.",
                counted(listed - self.weighted, "edge")
            ));
        }
        self.drop_edges("self-loop", |edge| edge.ends[0] == edge.ends[1]);
        self.drop_edges("edge of weight 0", |edge| edge.weight == 0.0);
        self.drop_negligible()?;
        let names = self.order_nodes();
        self.notes.extend(repeats::merge(&mut self.edges, self.purpose, &names)?);
        let has_weights = self.weighted > 0 && self.edges.iter().any(|edge| edge.weight != 1.0);
        let ends: Vec<_> = self.edges.iter().map(|edge| edge.ends).collect();
        let weights: Option<Vec<_>> = (has_weights && self.purpose != Weights::Unused)
            .then(|| self.edges.iter().map(|edge| edge.weight).collect());
        drop(self.edges);
        Ok(Network {
            graph: Graph::new(names.len(), &ends, weights.as_deref()),
            names,
            has_weights,
            notes: self.notes,
        })
    }

    /// As the far pairs of a Gaussian kernel are.
    fn drop_negligible(&mut self) -> Read<()> {
        let top = self.edges.iter().map(|edge| edge.weight.abs()).fold(0.0, f64::max);
        if self.purpose == Weights::Unused || top == 0.0 {
            return Ok(());
        }
        if top < MAGNITUDE.recip() {
            return Err(invalid(format!(
                "Its largest weight is {}. Rescale them to above 1e-40.",
                numeral(top)
            )));
        }
        self.drop_edges("edge below 1e-40 of the heaviest", |edge| {
            edge.weight.abs() < top / MAGNITUDE
        });
        Ok(())
    }

    fn drop_edges(&mut self, noun: &str, is_dropped: impl Fn(&Edge) -> bool) {
        let before = self.edges.len();
        self.edges.retain(|edge| !is_dropped(edge));
        let (count, (head, tail)) =
            (before - self.edges.len(), noun.split_at(noun.find(' ').unwrap_or(noun.len())));
        if count > 0 {
            self.notes.push(format!(
                "{count} {head}{}{tail} {} dropped.",
                if count == 1 { "" } else { "s" },
                if count == 1 { "was" } else { "were" }
            ));
        }
    }

    fn order_nodes(&mut self) -> Vec<Box<str>> {
        let mut names: Vec<_> = std::mem::take(&mut self.names).into_iter().collect();
        let numbered = names
            .iter()
            .zip(0u32..)
            .map(|(name, old)| name.parse::<i64>().ok().map(|number| (number, old)));
        let Some(mut order) = numbered.collect::<Option<Vec<_>>>() else { return names };
        order.sort_unstable();
        let mut places = vec![0; names.len()];
        order.iter().zip(0..).for_each(|(&(_, old), new)| places[old as usize] = new);
        self.edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|end| places[end as usize]));
        order.into_iter().map(|(_, old)| std::mem::take(&mut names[old as usize])).collect()
    }
}
