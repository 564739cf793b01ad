//! Event graphs, their maximum common subgraph and their similarity: formulas 1 to 7 of Liu, Li and Ji (2013).

mod dot;
pub(crate) mod svg;

use std::collections::{BTreeMap, BTreeSet};

use crate::tagger::{Event, Role};
use crate::text::Text;

/// The weight of nodes against edges that the paper chose.
pub const DEFAULT_BETA: f64 = 0.6;

/// An edge of formula 2: from a predicate to an argument, labelled with the role.
pub type Edge<'a> = (&'a str, &'a str, Role);

/// The triple (Node, Edge, Weight). Nodes are folded words, so one that recurs is one node.
///
/// ```
/// use yunhan::Analysis;
/// let text = Analysis::with_events("巩俐1965年生于沈阳。", "[巩俐 Th][1965年 T][生 EP][沈阳 L]")?;
/// let hypothesis = Analysis::with_events("巩俐1965年生。", "[巩俐 Th][1965年 T][生 EP]")?;
/// let similarity = text.graph().similarity(&hypothesis.graph(), 0.5);
/// assert_eq!(similarity, 0.5 * 3.0 / 4.0 + 0.5 * 2.0 / 3.0);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventGraph<'a> {
    /// Formula 1.
    pub nodes: BTreeSet<&'a str>,
    /// Formulas 2 and 3: each edge with its weight.
    pub edges: BTreeMap<Edge<'a>, f64>,
    predicates: BTreeSet<&'a str>,
}

impl<'a> EventGraph<'a> {
    pub(crate) fn new(text: &'a Text, events: &[Event]) -> Self {
        let folded = text.folded();
        let mut graph = Self::default();
        let mut holders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, event) in events.iter().enumerate() {
            let predicate = &folded[event.predicate];
            graph.predicates.insert(predicate);
            graph.edges.extend(
                event
                    .arguments
                    .iter()
                    .map(|a| ((predicate, &folded[a.extent], a.role), 0.0)),
            );
            for word in event
                .arguments
                .iter()
                .map(|argument| &folded[argument.extent])
                .chain([predicate])
            {
                let events = holders.entry(word).or_default();
                if events.last() != Some(&index) {
                    events.push(index);
                }
            }
        }
        // Formula 4, with a word's frequency taken as the number of events that hold it.
        for ((from, to, _), weight) in &mut graph.edges {
            let (a, b) = (&holders[from], &holders[to]);
            let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
            let both = fewer
                .iter()
                .filter(|event| more.binary_search(event).is_ok())
                .count();
            *weight = both as f64 / (a.len() + b.len() - both) as f64;
        }
        graph.nodes = holders.into_keys().collect();
        graph
    }

    /// The maximum common subgraph of algorithm 3.1, with the weights of formula 6.
    pub fn common(&self, other: &Self) -> Self {
        let shared = |(edge, &a): (&Edge<'a>, &f64)| {
            other.edges.get(edge).map(|&b| (*edge, a.min(b) / a.max(b)))
        };
        Self {
            nodes: &self.nodes & &other.nodes,
            edges: self.edges.iter().filter_map(shared).collect(),
            predicates: &self.predicates & &other.predicates,
        }
    }

    /// Formula 7. Graphs with no events share nothing, so their similarity is zero.
    pub fn similarity(&self, other: &Self, beta: f64) -> f64 {
        self.common(other).share_of(
            self.nodes.len().max(other.nodes.len()),
            self.edges.len().max(other.edges.len()),
            beta,
        )
    }

    /// Formula 7 for this common subgraph, over the given numbers of nodes and edges.
    pub(crate) fn share_of(&self, nodes: usize, edges: usize, beta: f64) -> f64 {
        let weight = self.edges.values().fold(0.0, |sum, weight| sum + weight);
        beta * self.nodes.len() as f64 / nodes.max(1) as f64
            + (1.0 - beta) * weight / edges.max(1) as f64
    }
}
