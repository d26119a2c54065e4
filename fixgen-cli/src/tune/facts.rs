//! What a run in floats says of each value: how large it may get, and what depends on it.

use fixgen_definitions::tuning::Observed;
use fixgen_rewriter::auto::{Graph, Kernel, NodeId, Op, SlotId, Stored};

/// An input with no more different values than this looks like a setting or a calibration word.
const FEW_VALUES: u32 = 12;
/// Such an input of over 16 bits is taken to grow this much. A shorter one may fill its type.
const SETTING_GROWTH: f64 = 4.0;
/// Growth that passes through a variable is held to this. Otherwise every word at its limit at once
/// would leave no bits for the values that a real chip gives.
const MAX_PASSED_GROWTH: f64 = 8.0;
/// A value is given room for a constant that limits it or is compared with it, if that is this near.
const MAX_THRESHOLD_GROWTH: f64 = 256.0;
/// A variable and its copy get one format if their peaks are this near, so that the copy is free.
const COPY_RATIO: f64 = 4.0;

/// One node, or one class of slots.
#[derive(Clone, Copy, Default)]
pub struct Fact {
    pub observed: Observed,
    /// The peak to allow for, before headroom. It is 0 if nothing is known.
    pub expected: f64,
    /// Whether an output depends on it.
    pub is_judged: bool,
}

impl Fact {
    pub fn growth(&self) -> f64 {
        if self.observed.peak > 0.0 { self.expected / self.observed.peak } else { 1.0 }
    }

    /// How many bits its usual size is below its peak.
    pub fn spread(&self) -> f64 {
        let (sum, count) = self.observed.orders;
        if count == 0 { 0.0 } else { f64::from(order(self.expected)) - sum as f64 / count as f64 }
    }

    /// Whether it had one value in all the run.
    pub fn never_varied(&self) -> bool {
        self.observed.variety.count_ones() == 1
    }

    fn has_few_values(&self) -> bool {
        let values = self.observed.variety.count_ones();
        values > 0 && values <= FEW_VALUES
    }
}

/// The `n` with `2^n <= size < 2^(n + 1)`.
pub fn order(size: f64) -> i32 {
    (size.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

pub struct Facts {
    pub nodes: Vec<Fact>,
    pub classes: Vec<Fact>,
    /// For each class, the first of those that are its copies or its originals.
    pub leaders: Vec<SlotId>,
    /// For each class, whether there are any such.
    pub is_copied: Vec<bool>,
    /// For each node, the one that takes its result.
    pub consumers: Vec<Option<NodeId>>,
    /// For each class, whether it only ever holds the terms of a sum.
    pub is_term: Vec<bool>,
}

impl Facts {
    pub fn new(graph: &Graph, sites: &[Observed]) -> Self {
        let mut facts = Self {
            nodes: sites
                .iter()
                .map(|&observed| Fact { observed, expected: observed.peak, is_judged: false })
                .collect(),
            classes: vec![Fact::default(); graph.slots.len()],
            leaders: (0..graph.slots.len()).collect(),
            is_copied: vec![false; graph.slots.len()],
            consumers: vec![None; graph.nodes.len()],
            is_term: vec![true; graph.slots.len()],
        };
        let mut is_written = vec![false; graph.slots.len()];
        for (id, node) in graph.nodes.iter().enumerate() {
            node.operands.iter().for_each(|&operand| facts.consumers[operand] = Some(id));
            if let Op::Read(slot) | Op::Store(slot, _) = node.op {
                let class = &mut facts.classes[graph.class(slot)];
                class.observed.merge(sites[id]);
                node.operands
                    .first()
                    .and_then(|&value| graph.nodes[value].constant())
                    .into_iter()
                    .for_each(|constant| class.observed.add(constant.to_f64()));
                class.expected = class.observed.peak;
                is_written[graph.class(slot)] |= !node.operands.is_empty();
            }
        }
        for (class, fact) in facts.classes.iter_mut().enumerate() {
            fact.expected *=
                if !is_written[class] && fact.has_few_values() { SETTING_GROWTH } else { 1.0 };
        }
        for (slot, range) in
            graph.slots.iter().enumerate().filter_map(|(id, slot)| Some((id, slot.range.as_ref()?)))
        {
            facts.classes[graph.class(slot)].expected =
                range[0].to_f64().abs().max(range[1].to_f64().abs());
        }
        (0..graph.nodes.len()).for_each(|id| facts.expect(graph, id));
        facts.link_copies(graph);
        facts.mark_judged(graph);
        facts
    }

    fn expect(&mut self, graph: &Graph, id: NodeId) {
        let (node, own) = (&graph.nodes[id], self.nodes[id]);
        let (peak, operands): (_, Vec<Fact>) =
            (own.observed.peak, node.operands.iter().map(|&operand| self.nodes[operand]).collect());
        let excess = |fact: &Fact| fact.expected - fact.observed.peak;
        self.nodes[id].expected = match &node.op {
            Op::Constant(constant) => constant.to_f64().abs(),
            &Op::Integer([low, high]) if own.has_few_values() => match high - low < 1 << 16 {
                true => high.max(-low) as f64,
                false => peak * SETTING_GROWTH,
            },
            Op::Read(slot) => {
                let class = graph.class(*slot);
                let sum =
                    self.consumers[id].filter(|&sum| graph.nodes[sum].operands.get(1) == Some(&id));
                let store = sum.and_then(|sum| self.consumers[sum]);
                self.is_term[class] &= store.is_some_and(|store| {
                    matches!(graph.nodes[store].op, Op::Store(_, Stored::Term(_)))
                });
                if peak > 0.0 {
                    peak * self.classes[class].growth().min(MAX_PASSED_GROWTH)
                } else {
                    self.classes[class].expected
                }
            }
            Op::Store(slot, _) => {
                let is_declared = graph.slots[*slot].range.is_some()
                    || matches!(graph.nodes[node.operands[0]].op, Op::Limit { .. });
                let class = &mut self.classes[graph.class(*slot)];
                class.expected =
                    class.expected.max(if is_declared || operands[0].expected >= 1e38 {
                        0.0
                    } else {
                        operands[0].expected
                    });
                operands[0].expected
            }
            Op::Within(range) => range[0].to_f64().abs().max(range[1].to_f64().abs()),
            Op::Scale(power) => operands[0].expected * 2f64.powi(*power),
            Op::Neg | Op::Abs | Op::CopySign | Op::Whole(_) => operands[0].expected.max(peak),
            Op::Let => operands[1].expected,
            Op::Mul if peak == 0.0 => operands[0].expected * operands[1].expected,
            Op::Mul => peak * operands[0].growth().max(operands[1].growth()),
            Op::Add | Op::Sub if own.observed.count == 0 => {
                operands[0].expected + operands[1].expected
            }
            Op::Add | Op::Sub => peak + operands.iter().map(excess).sum::<f64>(),
            Op::Kernel(Kernel::Div) => peak * operands[0].growth(),
            Op::Kernel(Kernel::Sqrt) => peak * operands[0].growth().sqrt(),
            Op::Min | Op::Max | Op::Compare(_) => {
                let threshold = graph.nodes[node.operands[1]]
                    .constant()
                    .map(|constant| constant.to_f64().abs());
                let threshold = threshold
                    .filter(|&threshold| {
                        threshold <= MAX_THRESHOLD_GROWTH * operands[0].observed.peak
                    })
                    .unwrap_or(0.0);
                self.reach(graph, node.operands[0], threshold);
                (peak * operands[0].growth().min(MAX_PASSED_GROWTH)).max(threshold)
            }
            _ => peak,
        };
    }

    /// Gives room for `size` to a node, and to the variable that it reads.
    fn reach(&mut self, graph: &Graph, node: NodeId, size: f64) {
        self.nodes[node].expected = self.nodes[node].expected.max(size);
        match graph.nodes[node].op {
            Op::Read(slot) if graph.slots[slot].range.is_none() => {
                let class = &mut self.classes[graph.class(slot)];
                class.expected = class.expected.max(size);
            }
            Op::Abs | Op::Neg | Op::Min | Op::Max => {
                self.reach(graph, graph.nodes[node].operands[0], size)
            }
            _ => {}
        }
    }

    fn leader(&mut self, class: SlotId) -> SlotId {
        let mut leader = class;
        while self.leaders[leader] != leader {
            leader = self.leaders[leader];
        }
        self.leaders[class] = leader;
        leader
    }

    /// A copy in a `const fn` is not observed, so its other end speaks for it.
    fn link_copies(&mut self, graph: &Graph) {
        for node in &graph.nodes {
            let source = node.operands.first().map(|&value| &graph.nodes[value].op);
            let (&Op::Store(to, _), Some(&Op::Read(from))) = (&node.op, source) else { continue };
            let [a, b] = [to, from].map(|slot| self.leader(graph.class(slot)));
            let [small, large] = [f64::min, f64::max]
                .map(|pick| pick(self.classes[a].expected, self.classes[b].expected));
            if small == 0.0 || large <= COPY_RATIO * small {
                self.leaders[a.max(b)] = a.min(b);
                (self.is_copied[graph.class(to)], self.is_copied[graph.class(from)]) = (true, true);
                self.classes[a.min(b)].expected = large;
            }
        }
        for class in 0..self.classes.len() {
            let leader = self.leader(class);
            self.classes[class].expected = self.classes[leader].expected;
        }
    }

    fn mark_judged(&mut self, graph: &Graph) {
        let mut stores = vec![Vec::new(); graph.slots.len()];
        let mut left = Vec::new();
        for (id, node) in graph.nodes.iter().enumerate() {
            match node.op {
                Op::Store(slot, _) => stores[graph.class(slot)].push(id),
                Op::Cast(_) | Op::Output(_) => left.push(id),
                _ => {}
            }
        }
        while let Some(id) = left.pop() {
            if std::mem::replace(&mut self.nodes[id].is_judged, true) {
                continue;
            }
            left.extend(&graph.nodes[id].operands);
            if let Op::Read(slot) | Op::Output(Some(slot)) = graph.nodes[id].op {
                self.classes[graph.class(slot)].is_judged = true;
                left.append(&mut stores[graph.class(slot)]);
            }
        }
    }
}
