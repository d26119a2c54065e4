//! Chooses formats, given each value's range and how much precision the search allows it.
//!
//! A result stays exact for as long as it fits the word that its consumer computes in.

use fixgen_definitions::tuning::FRAC_BITS;
use fixgen_rewriter::auto::{
    Chooser, Entry, Graph, Kernel, NodeId, Op, Shape, Shapes, SlotId, TunedFormat,
};

use super::facts::{Facts, order};

/// With more fraction bits, a function's first stage is in doubt too often.
const FUNCTION_FRAC_BITS: i32 = 26;
/// A root of this many bits needs no step of Newton's method.
const SHORT_ROOT_BITS: i32 = 25;
/// A proof is worth this many bits of precision, where there are over 16.
const PROOF_BITS: i32 = 2;
/// The fewest bits that a constant keeps when it is rounded to the scale of what it is compared with.
const THRESHOLD_BITS: u32 = 12;

/// What the command line asks for.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The integer bits that a value has to spare. One of over 16 bits has another.
    pub headroom: i32,
    /// Whether a product of two words takes four multiplications.
    pub has_short_multiply: bool,
    /// The most runs for each step of the search.
    pub trials: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Short,
    Word,
    Long,
}

impl Level {
    /// Two bits short of a word, so that sums of values and of their products still fit one or two.
    fn bits(self) -> i32 {
        [16, 30, 62][self as usize]
    }

    /// What an exact value may have and stay as it is.
    fn room(self) -> i32 {
        [16, 31, 63][self as usize]
    }
}

/// A level for each node, and then for each class.
#[derive(Clone)]
pub struct Levels(pub Vec<Level>);

/// What a value would need in order to be exact and proved.
#[derive(Clone, Copy)]
struct Need {
    int_bits: Option<i32>,
    frac_bits: i32,
}

impl Need {
    const UNKNOWN: Self = Self { int_bits: None, frac_bits: *FRAC_BITS.end() };

    fn of(shape: Shape) -> Self {
        let is_zero = shape.low == 0 && shape.high == 0;
        let format = shape.format();
        match is_zero {
            true => Self { int_bits: Some(-*FRAC_BITS.end()), frac_bits: *FRAC_BITS.start() },
            false => Self { int_bits: Some(format.int_bits), frac_bits: format.frac_bits },
        }
    }

    /// The margin keeps a constant from rounding up to its format's limit.
    fn of_size(size: f64) -> Self {
        Self { int_bits: Some(order(size * 1.0001) + 2), ..Self::UNKNOWN }
    }

    fn with(self, other: Self) -> Self {
        Self {
            int_bits: self.int_bits.zip(other.int_bits).map(|(a, b)| a.max(b)),
            frac_bits: self.frac_bits.max(other.frac_bits),
        }
    }
}

/// A format that exists, with at most these fraction bits and at least these integer bits if it can.
fn valid(int_bits: i32, frac_bits: i32) -> TunedFormat {
    let frac_bits = frac_bits.clamp(*FRAC_BITS.start(), *FRAC_BITS.end());
    TunedFormat::new(int_bits.clamp(2 - frac_bits, 64 - frac_bits), frac_bits)
}

/// The node that `node` only scales, negates or limits, or else itself.
pub fn source(graph: &Graph, mut node: NodeId) -> NodeId {
    while matches!(graph.nodes[node].op, Op::Neg | Op::Scale(_) | Op::Within(_)) {
        node = graph.nodes[node].operands[0];
    }
    node
}

pub struct Choice<'a> {
    pub facts: &'a Facts,
    pub levels: &'a Levels,
    pub settings: Settings,
}

impl Choice<'_> {
    /// What never ran gets all the bits that there are.
    fn level(&self, node: NodeId) -> Level {
        if self.facts.nodes[node].observed.count == 0 { Level::Long } else { self.levels.0[node] }
    }

    fn int_bits(&self, expected: f64, level: Level) -> Option<i32> {
        (expected > 0.0).then(|| {
            order(expected) + 2 + self.settings.headroom + i32::from(level != Level::Short)
        })
    }

    fn format(&self, need: Need, expected: f64, level: Level) -> TunedFormat {
        let slack = if level == Level::Short { 0 } else { PROOF_BITS };
        let int_bits = match (need.int_bits, self.int_bits(expected, level)) {
            (Some(proved), _) if proved + need.frac_bits <= level.room() => {
                return valid(proved, need.frac_bits);
            }
            (Some(proved), Some(observed)) if proved <= observed + slack => proved,
            (_, Some(observed)) => observed,
            (proved, None) => proved.unwrap_or(i32::MAX).min(level.bits() / 2 + 1),
        };
        valid(int_bits, need.frac_bits.min(level.bits() - int_bits))
    }

    fn need(shapes: &Shapes<'_>, node: NodeId) -> Need {
        match (shapes.shape(node), shapes.graph.nodes[node].constant()) {
            (Some(shape), _) => Need::of(shape),
            (_, Some(constant)) => {
                constant.exactly().map_or(Need::of_size(constant.to_f64().abs()), Need::of)
            }
            _ => Need::UNKNOWN,
        }
    }

    /// Rounds `node` unless it has few enough bits for `level`.
    fn narrow(&self, shapes: &mut Shapes<'_>, node: NodeId, level: Level) {
        let is_constant = shapes.graph.nodes[node].constant().is_some();
        // An unsigned half word multiplies as cheaply as a signed one.
        let fits = |shape: Shape| {
            shape.bits() as i32 <= level.room() + i32::from(level == Level::Short && shape.low >= 0)
        };
        if shapes.shape(node).is_some_and(fits) {
            return;
        }
        let (need, expected) = (Self::need(shapes, node), self.facts.nodes[node].expected);
        let format = match need.int_bits.filter(|_| is_constant) {
            Some(int_bits) => valid(int_bits, level.bits() - int_bits),
            None => self.format(need, expected, level),
        };
        Self::round(shapes, node, format);
    }

    /// A function keeps the `Qm_n` that it computes in, and is short enough as it is.
    fn round(shapes: &mut Shapes<'_>, node: NodeId, format: TunedFormat) {
        if !matches!(shapes.graph.nodes[node].op, Op::Kernel(Kernel::Method(_) | Kernel::Atan2)) {
            shapes.round(node, format);
        }
    }

    /// Rounds `node` to fewer fraction bits, keeping its range.
    fn coarsen(shapes: &mut Shapes<'_>, node: NodeId, frac_bits: i32) {
        let rounded = shapes
            .shape(node)
            .filter(|shape| shape.frac > frac_bits)
            .and_then(|shape| shape.at(frac_bits));
        if let Some(shape) = rounded {
            let excess = (shape.bits() as i32 - 64).max(0);
            Self::round(
                shapes,
                node,
                valid(
                    shape.format().int_bits + i32::from(excess > 0),
                    frac_bits - excess - i32::from(excess > 0),
                ),
            );
        }
    }

    /// Brings the operands of a sum, a minimum or a comparison to scales that meet in one word or two.
    fn align(&self, shapes: &mut Shapes<'_>, node: NodeId) {
        let (level, graph) = (self.level(node).max(Level::Word), shapes.graph);
        let (op, [a, b]) =
            (&graph.nodes[node].op, [0, 1].map(|index| graph.nodes[node].operands[index]));
        let needed = self
            .int_bits(self.facts.nodes[node].expected, level)
            .map(|int_bits| level.bits() - int_bits);
        for operand in
            [a, b].into_iter().filter(|&operand| graph.nodes[operand].constant().is_none())
        {
            // An integer's type may be far wider than its values.
            let observed = self.int_bits(self.facts.nodes[operand].expected, level);
            let is_loose = shapes
                .shape(operand)
                .zip(observed)
                .is_some_and(|(shape, observed)| shape.format().int_bits > observed + 8);
            if is_loose && matches!(graph.nodes[source(graph, operand)].op, Op::Integer(_))
                || matches!(op, Op::Min | Op::Max)
            {
                self.narrow(shapes, operand, level);
            }
        }
        for (constant, other) in [(a, b), (b, a)] {
            let Some(value) = graph.nodes[constant].constant() else { continue };
            let frac =
                shapes.shape(other).map(|shape| shape.frac).max(needed).unwrap_or(level.bits());
            if shapes.shape(constant).is_none_or(|shape| shape.frac > frac) {
                let int_bits = Need::of_size(value.to_f64().abs()).int_bits.unwrap_or(1);
                shapes.round(constant, valid(int_bits, frac.min(62 - int_bits)));
            }
        }
        let (Some(left), Some(right)) = (shapes.shape(a), shapes.shape(b)) else { return };
        let fine = left.frac.max(right.frac);
        let int_bits = Need::of(left).with(Need::of(right)).int_bits.unwrap_or(1)
            + i32::from(matches!(op, Op::Add | Op::Sub));
        let is_in_words = left.bits().max(right.bits()) <= 32 && level == Level::Word;
        let frac = match needed {
            Some(needed)
                if is_in_words
                    && 32 - int_bits >= needed.min(fine) - 1
                    && !matches!(op, Op::Compare(_)) =>
            {
                32 - int_bits
            }
            Some(needed) if level == Level::Word && 63 - int_bits >= needed.min(fine) => {
                // If one must be rounded, then to the other's scale, which saves a shift.
                Some(left.frac.min(right.frac))
                    .filter(|&coarse| int_bits + fine > 63 && coarse >= needed)
                    .map_or(63 - int_bits, |coarse| coarse.min(63 - int_bits))
            }
            _ => Shape::MAX_BITS as i32 - 1 - int_bits,
        };
        [a, b].into_iter().for_each(|operand| Self::coarsen(shapes, operand, frac));
    }

    /// A threshold gets the scale of what it is compared with, so that a value that was set to it equals
    /// it. If that leaves too few bits, it is taken as it is written.
    fn compare(&self, shapes: &mut Shapes<'_>, node: NodeId) {
        let operands = &shapes.graph.nodes[node].operands;
        match (
            shapes.shape(operands[0]),
            shapes.graph.nodes[operands[1]].constant(),
            &shapes.graph.nodes[node].op,
        ) {
            (_, _, Op::Compare("cmp")) | (_, None, _) => self.align(shapes, node),
            (None, ..) => self.narrow(shapes, operands[0], Level::Long),
            (Some(shape), Some(threshold), _) => {
                let steps = threshold.steps(shape.frac);
                let bits = Shape { low: steps, high: steps, ..shape }.bits();
                let is_exact = threshold.exactly().is_some_and(|exact| exact.frac <= shape.frac);
                if !is_exact
                    && (THRESHOLD_BITS..=64).contains(&bits)
                    && FRAC_BITS.contains(&shape.frac)
                {
                    shapes
                        .round(operands[1], TunedFormat::new(bits as i32 - shape.frac, shape.frac));
                }
            }
        }
    }

    fn kernel(&self, shapes: &mut Shapes<'_>, node: NodeId, kernel: Kernel) -> Entry {
        let (level, operands) = (self.level(node), &shapes.graph.nodes[node].operands);
        let expected = self.facts.nodes[node].expected;
        if let Kernel::Method(_) | Kernel::Atan2 = kernel {
            return self.function(shapes, node, kernel);
        }
        for &operand in operands {
            self.narrow(
                shapes,
                operand,
                if kernel == Kernel::Sqrt { Level::Long } else { level.max(Level::Word) },
            );
        }
        let finest = operands
            .iter()
            .filter_map(|&operand| shapes.shape(operand))
            .map(|shape| shape.frac)
            .max()
            .unwrap_or(0);
        let mut need = shapes.kernel_bound(node).map_or(Need::UNKNOWN, Need::of_size);
        match kernel {
            Kernel::Rem | Kernel::RemEuclid => need.frac_bits = finest,
            Kernel::Log(_) => {
                need.frac_bits = if level == Level::Long { 44 } else { FUNCTION_FRAC_BITS }
            }
            _ => {}
        }
        let is_short_root = kernel == Kernel::Sqrt && level == Level::Short;
        let format = self.format(need, expected, if is_short_root { Level::Word } else { level });
        Entry::Own(if is_short_root {
            valid(format.int_bits, SHORT_ROOT_BITS - format.int_bits)
        } else {
            format
        })
    }

    /// The `Qm_n` that holds a function's result and, but for `atan2`, its operands.
    fn function(&self, shapes: &mut Shapes<'_>, node: NodeId, kernel: Kernel) -> Entry {
        let (level, operands) = (self.level(node), &shapes.graph.nodes[node].operands);
        let of_operand = |&operand: &NodeId| {
            self.format(
                Self::need(shapes, operand),
                self.facts.nodes[operand].expected,
                level.max(Level::Word),
            )
            .int_bits
        };
        let of_operands = operands.iter().map(of_operand).max().unwrap_or(1);
        let bound = shapes.kernel_bound(node).map_or(Need::UNKNOWN, Need::of_size);
        let of_result =
            self.format(bound, self.facts.nodes[node].expected, level.max(Level::Word)).int_bits;
        let int_bits = if kernel == Kernel::Atan2 { of_result } else { of_result.max(of_operands) }
            .clamp(1, 64);
        let is_wave = matches!(kernel, Kernel::Method("sin" | "cos"));
        let (word, most_frac_bits) = match level {
            _ if level == Level::Long || int_bits > 32 => (64, 48),
            Level::Short if !is_wave => (32, 16),
            _ => (32, FUNCTION_FRAC_BITS),
        };
        let frac_bits = most_frac_bits.min(word - int_bits);
        let format = TunedFormat::new(word - frac_bits, frac_bits);
        let aligned = operands
            .get(1)
            .and_then(|&second| shapes.shape(operands[0])?.aligned(shapes.shape(second)?));
        for &operand in operands {
            let shape = shapes.shape(operand);
            let is_function = matches!(
                shapes.graph.nodes[operand].op,
                Op::Kernel(Kernel::Method(_) | Kernel::Atan2)
            );
            match kernel {
                Kernel::Atan2
                    if aligned
                        .is_some_and(|both| both.iter().all(|side| side.bits() as i32 <= word)) => {
                }
                // A function's result has no other format to take, but it has under 27 fraction bits in a word.
                Kernel::Atan2 if is_function => {}
                Kernel::Atan2 => shapes.round(operand, valid(of_operands, word - 2 - of_operands)),
                _ if shape.is_none_or(|shape| shape.frac > frac_bits) => {
                    Self::round(shapes, operand, format)
                }
                _ => {}
            }
        }
        let aligned = operands
            .get(1)
            .and_then(|&second| shapes.shape(operands[0])?.aligned(shapes.shape(second)?));
        match aligned {
            Some(both)
                if kernel == Kernel::Atan2 && both.iter().any(|side| side.bits() as i32 > word) =>
            {
                Entry::Own(TunedFormat::new(16, 48))
            }
            _ if level == Level::Short && is_wave && word == 32 => Entry::Lut(format),
            _ => Entry::Own(format),
        }
    }

    /// A variable that a loop adds products to keeps all their bits.
    fn accumulator(&self, shapes: &Shapes<'_>, class: SlotId) -> Option<TunedFormat> {
        let is_product = |&store: &NodeId| {
            let sum = &shapes.graph.nodes[shapes.graph.nodes[store].operands[0]];
            shapes.term(store).filter(|(term, _)| {
                term.bits() > 32 || matches!(shapes.graph.nodes[sum.operands[1]].op, Op::Mul)
            })
        };
        let (term, repeats) = shapes.stores[class].iter().find_map(is_product)?;
        let observed = self.int_bits(self.facts.classes[class].expected, Level::Long)?;
        let proved = repeats.map(|repeats| {
            term.format().int_bits + (repeats + 1).next_power_of_two().ilog2() as i32
        });
        Some(match proved.map(|proved| proved.max(observed - 2)) {
            Some(proved) if proved + term.frac <= 62 => valid(proved, term.frac),
            _ => {
                let frac_bits = term.frac.min(62 - observed);
                valid(62 - frac_bits, frac_bits)
            }
        })
    }
}

impl Chooser for Choice<'_> {
    fn prepare(&mut self, shapes: &mut Shapes<'_>, node: NodeId) {
        let operands = &shapes.graph.nodes[node].operands;
        match shapes.graph.nodes[node].op {
            Op::Add | Op::Sub | Op::Min | Op::Max => self.align(shapes, node),
            Op::Compare(_) => self.compare(shapes, node),
            Op::Kernel(kernel) => shapes.entries[node] = Some(self.kernel(shapes, node, kernel)),
            Op::Mul => operands
                .iter()
                .for_each(|&operand| self.narrow(shapes, operand, self.level(operand))),
            Op::Store(..) | Op::Let => {}
            _ => {
                for &operand in operands
                    .iter()
                    .filter(|&&operand| shapes.shape(operand).is_none())
                    .collect::<Vec<_>>()
                {
                    self.narrow(shapes, operand, Level::Long);
                }
            }
        }
    }

    fn class(&mut self, shapes: &Shapes<'_>, class: SlotId) -> Entry {
        let (graph, fact) = (shapes.graph, &self.facts.classes[class]);
        let slots = || shapes.members[class].iter().map(|&slot| &graph.slots[slot]);
        if let Some(pin) = slots().filter_map(|slot| slot.pin).max() {
            return pin.entry();
        }
        let (stores, is_exposed) = (&shapes.stores[class], shapes.is_exposed(class));
        let is_known = !is_exposed && stores.iter().all(|&store| shapes.is_reached(store));
        if let Some(format) =
            (!is_known && !is_exposed).then(|| self.accumulator(shapes, class)).flatten()
        {
            return Entry::Own(format);
        }
        let stored = stores
            .iter()
            .map(|&store| Self::need(shapes, graph.nodes[store].operands[0]))
            .reduce(Need::with);
        let need = match (stored.filter(|_| is_known), slots().any(|slot| slot.range.is_some())) {
            (Some(need), _) => need,
            (None, true) => Need::of_size(fact.expected),
            (None, false) => Need::UNKNOWN,
        };
        let is_term = is_known
            && self.facts.is_term[class]
            && stores.len() == 1
            && graph.nodes[graph.nodes[stores[0]].operands[0]].constant().is_none();
        let is_unobserved = fact.expected == 0.0
            && need.int_bits.is_none_or(|int_bits| int_bits + need.frac_bits > 31);
        let level = if is_term || is_unobserved {
            Level::Long
        } else {
            self.levels.0[graph.nodes.len() + self.facts.leaders[class]]
        };
        // A proof is not worth another format than its copies have.
        let observed = self.int_bits(fact.expected, level).filter(|_| self.facts.is_copied[class]);
        let is_inexact = |&proved: &i32| proved + need.frac_bits > level.room();
        let int_bits = need.int_bits.filter(|proved| {
            !is_inexact(proved) || observed.is_none_or(|observed| *proved <= observed)
        });
        let format = self.format(Need { int_bits, ..need }, fact.expected, level);
        let word = [16, 32, 64][level as usize];
        let frac_bits = valid(format.int_bits, word - format.int_bits).frac_bits;
        Entry::Own(if is_exposed { valid(word - frac_bits, frac_bits) } else { format })
    }
}
