//! Carries intervals through a graph. The attribute does so with the formats of the file, to learn the
//! size of each integer and which checks it can leave out. The command does so while it chooses them.

use fixgen_definitions::Format;

use super::format::{Entry, TunedFormat};
use super::graph::{Graph, Kernel, NodeId, Op, SlotId, Stored};
use super::shape::Shape;

/// Gives formats as they are needed.
pub trait Chooser {
    /// May [round](Shapes::round) the operands of `node`, and must if it is a kernel [give](Shapes::entries)
    /// it a format.
    fn prepare(&mut self, shapes: &mut Shapes<'_>, node: NodeId);

    /// The format of a class of slots, when it is first read or else at the end.
    fn class(&mut self, shapes: &Shapes<'_>, class: SlotId) -> Entry;
}

/// A node that cannot be computed with the formats given, and why.
pub struct Unfit(pub NodeId, pub String);

/// What is known of each node and class so far.
pub struct Shapes<'a> {
    /// What it is about.
    pub graph: &'a Graph,
    /// The format of the code that the tuner cannot see through.
    pub wide: Format,
    /// For each node that is rounded, to what.
    pub entries: Vec<Option<Entry>>,
    /// For each class, its format.
    pub classes: Vec<Option<Entry>>,
    /// For each class, its slots.
    pub members: Vec<Vec<SlotId>>,
    /// For each class, the nodes that write it.
    pub stores: Vec<Vec<NodeId>>,
    /// For each node, whether it cannot overflow its format or, for a store, that of its slot.
    pub is_proved: Vec<bool>,
    /// Before and after rounding. A constant may have neither.
    exact: Vec<Option<Shape>>,
    rounded: Vec<Option<Shape>>,
    intervals: Vec<Option<Shape>>,
    /// The first node that has not been reached.
    next: NodeId,
}

impl<'a> Shapes<'a> {
    /// Goes through `graph`, whose nodes are rounded as `entries` and the `chooser` say.
    pub fn new(
        graph: &'a Graph,
        wide: Format,
        entries: Vec<Option<Entry>>,
        chooser: &mut impl Chooser,
    ) -> Result<Self, Unfit> {
        let (nodes, slots) = (graph.nodes.len(), graph.slots.len());
        let mut stores = vec![Vec::new(); slots];
        for (id, node) in graph.nodes.iter().enumerate() {
            if let Op::Store(slot, _) = node.op {
                stores[graph.class(slot)].push(id);
            }
        }
        let mut shapes = Self {
            graph,
            wide,
            entries,
            classes: vec![None; slots],
            members: graph.classes(),
            stores,
            is_proved: vec![false; nodes],
            exact: vec![None; nodes],
            rounded: vec![None; nodes],
            intervals: vec![None; slots],
            next: 0,
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            shapes.next = id;
            chooser.prepare(&mut shapes, id);
            if let Op::Read(slot) = node.op {
                shapes.settle(graph.class(slot), chooser);
            }
            shapes.exact[id] = shapes.compute(id).map_err(|reason| Unfit(id, reason))?;
            shapes.apply_entry(id);
        }
        shapes.next = nodes;
        for class in (0..slots).filter(|&slot| graph.class(slot) == slot) {
            shapes.settle(class, chooser);
        }
        (0..nodes).try_for_each(|id| shapes.check(id).map_err(|reason| Unfit(id, reason)))?;
        Ok(shapes)
    }

    /// What `node` gives before it is rounded.
    pub fn exact(&self, node: NodeId) -> Option<Shape> {
        self.exact[node]
    }

    /// What `node` gives.
    pub fn shape(&self, node: NodeId) -> Option<Shape> {
        self.rounded[node]
    }

    /// The format that `node` is rounded to.
    pub fn format(&self, node: NodeId) -> Option<TunedFormat> {
        Some(self.entries[node]?.format(self.wide))
    }

    /// What the file says of `slot`, once its class has been settled.
    pub fn slot_entry(&self, slot: SlotId) -> Entry {
        self.classes[self.graph.class(slot)].expect("a class is settled before it is used")
    }

    /// The format of that entry.
    pub fn slot_format(&self, slot: SlotId) -> TunedFormat {
        self.slot_entry(slot).format(self.wide)
    }

    /// Whether code outside its item may write a slot of `class`.
    pub fn is_exposed(&self, class: SlotId) -> bool {
        self.members[class].iter().any(|&slot| self.graph.slots[slot].is_exposed)
    }

    /// Rounds a `node` that has been reached.
    pub fn round(&mut self, node: NodeId, format: TunedFormat) {
        self.entries[node] = Some(Entry::Own(format));
        self.apply_entry(node);
    }

    fn apply_entry(&mut self, node: NodeId) {
        let Some(format) = self.format(node) else {
            self.rounded[node] = self.exact[node];
            return;
        };
        let held = match self.graph.nodes[node].op {
            Op::Kernel(kernel) => self.kernel_result(node, kernel, format),
            _ => self.held(node, self.exact[node], format),
        };
        (self.is_proved[node], self.rounded[node]) =
            (held.is_some(), held.or(Some(Shape::of(format))));
    }

    /// The value of `node`, which has this `shape`, in `format`, unless it may overflow there.
    fn held(&self, node: NodeId, shape: Option<Shape>, format: TunedFormat) -> Option<Shape> {
        let (all, frac) = (Shape::of(format), format.frac_bits);
        let point = |steps| Shape { frac, low: steps, high: steps };
        let shape = match &self.graph.nodes[node].op {
            Op::Constant(constant) => point(constant.steps(frac)),
            Op::Limit { is_negative } => point(if *is_negative { -all.high } else { all.high }),
            _ => shape?.at(frac)?,
        };
        shape.is_within(all).then_some(shape)
    }

    /// A bound on the size of a kernel's result.
    pub fn kernel_bound(&self, node: NodeId) -> Option<f64> {
        let node = &self.graph.nodes[node];
        let operand = |index: usize| self.shape(node.operands[index]);
        let bound = match node.op {
            Op::Kernel(Kernel::Div) => {
                let divisor = operand(1)?.abs();
                operand(0)?.peak() / Shape { high: divisor.low, ..divisor }.peak()
            }
            Op::Kernel(Kernel::Rem | Kernel::RemEuclid) => operand(1)?.peak(),
            Op::Kernel(Kernel::Sqrt) => operand(0)?.peak().sqrt(),
            Op::Kernel(Kernel::Atan2 | Kernel::Method("acos")) => 3.15,
            Op::Kernel(Kernel::Method("asin" | "atan")) => 1.58,
            Op::Kernel(Kernel::Method("sin" | "cos" | "tanh")) => 1.0,
            _ => return None,
        };
        // The margin covers these few roundings.
        bound.is_finite().then_some(bound * (1.0 + 1e-12))
    }

    fn kernel_result(&self, node: NodeId, kernel: Kernel, format: TunedFormat) -> Option<Shape> {
        let high = ((self.kernel_bound(node)? * 2f64.powi(format.frac_bits)).min(1e30) as i128) + 1;
        let low = if matches!(kernel, Kernel::Sqrt | Kernel::RemEuclid) { 0 } else { -high };
        Some(Shape { frac: format.frac_bits, low, high })
            .filter(|shape| shape.is_within(Shape::of(format)))
    }

    fn compute(&self, id: NodeId) -> Result<Option<Shape>, String> {
        let node = &self.graph.nodes[id];
        let operand = |index: usize| {
            let name = &self.graph.nodes[node.operands[index]].name;
            self.shape(node.operands[index]).ok_or_else(|| format!("`{name}` needs a format"))
        };
        let shape = match &node.op {
            Op::Constant(constant) => return Ok(constant.exactly()),
            Op::Limit { .. } | Op::Store(..) | Op::Output(_) => return Ok(None),
            Op::Cast(_) | Op::Classify(..) => return operand(0).map(|_| None),
            Op::Compare(_) if self.is_against_constant(id) => return operand(0).map(|_| None),
            Op::Compare(_) => match operand(0)?.aligned(operand(1)?) {
                Some(_) => return Ok(None),
                None => None,
            },
            Op::Kernel(kernel) => {
                let operands: Vec<_> =
                    (0..node.operands.len()).map(operand).collect::<Result<_, _>>()?;
                return self.check_kernel(id, *kernel, &operands).map(|()| None);
            }
            Op::Read(slot) => self.intervals[self.graph.class(*slot)],
            &Op::Integer([low, high]) => Some(Shape { frac: 0, low, high }),
            Op::Scale(power) => Some(Shape { frac: operand(0)?.frac - power, ..operand(0)? }),
            Op::Neg => Some(operand(0)?.negated()),
            Op::Abs => Some(operand(0)?.abs()),
            Op::Signum => operand(0).map(|_| Some(Shape { frac: 0, low: -1, high: 1 }))?,
            Op::Whole(_) if operand(0)?.frac <= 0 => Some(operand(0)?),
            Op::Whole(_) => operand(0)?.at(0).map(|near| Shape {
                low: near.low - 1,
                high: near.high + 1,
                ..near
            }),
            Op::Within(_) => {
                let (shape, [low, high]) = (operand(0)?, self.declared_steps(id));
                Some(Shape {
                    low: shape.low.clamp(low, high),
                    high: shape.high.clamp(low, high),
                    ..shape
                })
            }
            Op::Let => Some(operand(1)?),
            Op::Add => operand(0)?.rising(operand(1)?, |a, b| a + b),
            Op::Sub => operand(0)?.rising(operand(1)?.negated(), |a, b| a + b),
            Op::Min => operand(0)?.rising(operand(1)?, i128::min),
            Op::Max => operand(0)?.rising(operand(1)?, i128::max),
            Op::CopySign => {
                operand(1).and(operand(0)).map(|size| Some(size.hull(size.negated())))?
            }
            Op::Mul if operand(0)?.bits().max(operand(1)?.bits()) > 64 => None,
            Op::Mul => operand(0)?.times(operand(1)?),
        };
        let too_long =
            || format!("`{}` has too many bits; give its operands shorter formats", node.name);
        shape.map(Some).ok_or_else(too_long)
    }

    /// Whether a comparison has a constant on its right that is taken as it is written.
    pub(super) fn is_against_constant(&self, comparison: NodeId) -> bool {
        let node = &self.graph.nodes[comparison];
        let right = node.operands[1];
        !matches!(node.op, Op::Compare("cmp"))
            && self.graph.nodes[right].constant().is_some()
            && self.entries[right].is_none()
    }

    /// The ends of the range that a node enforces, in the steps of its operand.
    pub(super) fn declared_steps(&self, within: NodeId) -> [i128; 2] {
        let node = &self.graph.nodes[within];
        match (&node.op, self.shape(node.operands[0])) {
            // Outward, so that nothing is refused for having been rounded.
            (Op::Within(range), Some(Shape { frac, .. })) => {
                [range[0].neighbours(frac).0, range[1].neighbours(frac).1]
            }
            _ => [0; 2],
        }
    }

    fn check_kernel(&self, node: NodeId, kernel: Kernel, operands: &[Shape]) -> Result<(), String> {
        let name = &self.graph.nodes[node].name;
        let format = self.format(node).ok_or_else(|| format!("`{name}` needs a format"))?;
        let fits = |shape: &Shape, bits: u32| shape.bits() <= bits;
        let suits = match kernel {
            Kernel::Atan2 | Kernel::Method(_)
                if format.built_in().is_none() || format.bits() < 16 =>
            {
                return Err(format!(
                    "`{name}` needs a `Qm_n` of 16, 32 or 64 bits, such as `Q16_16`"
                ));
            }
            Kernel::Atan2 => operands[0]
                .aligned(operands[1])
                .is_some_and(|both| both.iter().all(|side| fits(side, format.bits()))),
            Kernel::Method(_) => true,
            _ => operands.iter().all(|operand| fits(operand, 64)),
        };
        suits.then_some(()).ok_or_else(|| {
            format!("the operands of `{name}` have too many bits; give them shorter formats")
        })
    }

    /// What a store adds to its slot each time, and how often at most, if it has been reached.
    pub fn term(&self, store: NodeId) -> Option<(Shape, Option<u64>)> {
        let Op::Store(_, Stored::Term(repeats)) = self.graph.nodes[store].op else { return None };
        let sum = &self.graph.nodes[self.graph.nodes[store].operands[0]];
        let term = self.shape(sum.operands[1])?;
        Some((if matches!(sum.op, Op::Sub) { term.negated() } else { term }, repeats))
    }

    /// Whether the value of a store is known by now.
    pub fn is_reached(&self, store: NodeId) -> bool {
        let value = &self.graph.nodes[self.graph.nodes[store].operands[0]];
        store < self.next || matches!(value.op, Op::Constant(_) | Op::Limit { .. })
    }

    fn settle(&mut self, class: SlotId, chooser: &mut impl Chooser) {
        if self.classes[class].is_some() {
            return;
        }
        let entry = chooser.class(self, class);
        let format = entry.format(self.wide);
        let is_sealed = matches!(entry, Entry::Own(_)) && !self.is_exposed(class);
        let interval = is_sealed.then(|| self.all_stored(class, format)).flatten();
        if interval.is_some() {
            self.stores[class].iter().for_each(|&store| self.is_proved[store] = true);
        }
        (self.classes[class], self.intervals[class]) =
            (Some(entry), interval.or(Some(Shape::of(format))));
    }

    /// All that `class` is ever given, if that is known by now and `format` holds it. `Default` gives 0.
    fn all_stored(&self, class: SlotId, format: TunedFormat) -> Option<Shape> {
        let zero = Shape { frac: format.frac_bits, low: 0, high: 0 };
        let (mut start, mut growth) = (zero, zero);
        for &store in &self.stores[class] {
            let value = self.graph.nodes[store].operands[0];
            if self.is_reached(store) {
                start = start.hull(self.held(value, self.shape(value), format)?);
                continue;
            }
            let (term, repeats) = self.term(store)?;
            let read = self.graph.nodes[value].operands[0];
            let is_exact =
                term.frac <= zero.frac && self.entries[value].or(self.entries[read]).is_none();
            let times = Shape {
                frac: 0,
                low: 0,
                high: repeats.filter(|_| is_exact && self.members[class].len() == 1)?.into(),
            };
            growth = growth.rising(term.at(zero.frac)?.times(times)?, |a, b| a + b)?;
        }
        start
            .rising(growth, |a, b| a + b)?
            .at(zero.frac)
            .filter(|total| total.is_within(Shape::of(format)))
    }

    /// Completes the proofs of stores, and refuses a constant that its format does not hold.
    fn check(&mut self, id: NodeId) -> Result<(), String> {
        let node = &self.graph.nodes[id];
        let (value, format) = match (&node.op, self.format(id)) {
            (&Op::Store(slot, _), _) => (node.operands[0], self.slot_format(slot)),
            (Op::Constant(_), Some(format)) => (id, format),
            _ => return Ok(()),
        };
        self.is_proved[id] |= self.held(value, self.shape(value), format).is_some();
        let value = &self.graph.nodes[value];
        match value.constant() {
            Some(_) if !self.is_proved[id] => {
                Err(format!("`{}` does not fit `{format}`", value.name))
            }
            _ => Ok(()),
        }
    }
}
