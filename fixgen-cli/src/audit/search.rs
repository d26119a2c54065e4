//! The shortest ways from annotated code to each hazard.
//!
//! A hazard is reported at the last line on the way that the user can change. So one search goes
//! forward from the annotated lines, and one for each kind of hazard goes backward, through other
//! people's code only. Each visits an edge once.

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use super::code::Location;
use super::finding::Kind;
use super::graph::{Edge, Graph, Hazard, Side, Target};

/// A way from an annotated line to a hazard.
pub struct Way<'a> {
    pub kind: Kind,
    pub hazard: Hazard<'a>,
    pub edges: Vec<&'a Edge<'a>>,
    /// The index of the edge to report.
    pub culprit: usize,
}

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    /// By node: the edge by which the shortest way from annotated code arrives.
    arrivals: Vec<Option<Link<'a>>>,
}

/// One edge of a way, and the number of edges up to that way's far end.
#[derive(Clone, Copy)]
struct Link<'a> {
    edge: &'a Edge<'a>,
    length: u32,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let mut leaving = vec![Vec::new(); graph.node_count];
        graph.edges.iter().for_each(|edge| leaving[edge.from as usize].push(edge));
        let mut roots: Vec<_> =
            graph.edges.iter().filter(|it| it.side == Side::Annotated).collect();
        roots.sort_by_key(|edge| edge.at);

        let mut arrivals = vec![None; graph.node_count];
        let mut pending: VecDeque<_> =
            roots.into_iter().map(|edge| Link { edge, length: 1 }).collect();
        while let Some(link) = pending.pop_front() {
            let Target::Node(node) = link.edge.to else { continue };
            if arrivals[node as usize].is_none() {
                arrivals[node as usize] = Some(link);
                let length = link.length + 1;
                pending.extend(leaving[node as usize].iter().map(|&edge| Link { edge, length }));
            }
        }
        Self { graph, arrivals }
    }

    /// One way for each place and kind, in no order.
    pub fn ways(&self) -> Vec<Way<'a>> {
        let mut arriving = vec![Vec::new(); self.graph.node_count];
        for edge in self.graph.edges.iter().filter(|edge| self.is_reached(edge)) {
            if let Target::Node(node) = edge.to {
                arriving[node as usize].push(edge);
            }
        }
        let kinds = [Kind::Float, Kind::BitCast, Kind::Unfollowed];
        kinds.into_iter().flat_map(|kind| self.ways_to(kind, &arriving)).collect()
    }

    fn is_reached(&self, edge: &Edge<'_>) -> bool {
        edge.side == Side::Annotated || self.arrivals[edge.from as usize].is_some()
    }

    fn ways_to(&self, kind: Kind, arriving: &[Vec<&'a Edge<'a>>]) -> Vec<Way<'a>> {
        let is_end = |edge: &&Edge<'_>| {
            matches!(edge.to, Target::Hazard(it) if kind_of(it) == kind) && self.is_reached(edge)
        };
        let ends = self.graph.edges.iter().filter(is_end);
        let mut pending: VecDeque<_> = ends.map(|edge| Link { edge, length: 1 }).collect();
        // By node: the edge by which the shortest way to a hazard leaves.
        let mut departures = vec![None; self.graph.node_count];
        let mut culprits = HashMap::<Option<Location>, Link<'a>>::new();
        while let Some(Link { edge, length }) = pending.pop_front() {
            let node = edge.from as usize;
            match edge.side {
                Side::Annotated | Side::Plain => {
                    let length = length + self.arrival(edge).map_or(0, |link| link.length);
                    let known = culprits.entry(edge.at).or_insert(Link { edge, length });
                    if length < known.length {
                        *known = Link { edge, length };
                    }
                }
                Side::DataFormat => {}
                // Beneath the runtime, only arithmetic can be the user's.
                Side::Runtime if kind != Kind::Float => {}
                Side::Runtime | Side::Foreign if departures[node].is_none() => {
                    departures[node] = Some(edge);
                    let length = length + 1;
                    pending.extend(arriving[node].iter().map(|&edge| Link { edge, length }));
                }
                Side::Runtime | Side::Foreign => {}
            }
        }
        culprits.into_values().filter_map(|link| self.way(kind, link.edge, &departures)).collect()
    }

    /// How the function of `edge` is reached, unless the edge is itself annotated.
    fn arrival(&self, edge: &Edge<'_>) -> Option<Link<'a>> {
        self.arrivals[edge.from as usize].filter(|_| edge.side != Side::Annotated)
    }

    fn way(
        &self,
        kind: Kind,
        culprit: &'a Edge<'a>,
        departures: &[Option<&'a Edge<'a>>],
    ) -> Option<Way<'a>> {
        let mut edges: Vec<_> =
            successors(Some(culprit), |edge| Some(self.arrival(edge)?.edge)).collect();
        edges.reverse();
        let next = |edge: &&Edge<'_>| match edge.to {
            Target::Node(node) => departures[node as usize],
            Target::Hazard(_) => None,
        };
        let index = edges.len() - 1;
        edges.extend(successors(next(&culprit), next));
        let Target::Hazard(hazard) = edges.last()?.to else { return None };
        Some(Way { kind, hazard, edges, culprit: index })
    }
}

fn kind_of(hazard: Hazard<'_>) -> Kind {
    match hazard {
        Hazard::Operation(_) | Hazard::FloatFunction => Kind::Float,
        Hazard::BitCast => Kind::BitCast,
        Hazard::ForeignFunction | Hazard::Assembly | Hazard::UnknownCallee => Kind::Unfollowed,
    }
}
