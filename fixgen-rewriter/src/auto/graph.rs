//! The floats of annotated code: where they are kept, and how they are computed.

use std::collections::HashMap;

use fixgen_definitions::Format;
use proc_macro2::Span;

use super::constant::Constant;

/// An index into [`Graph::nodes`].
pub type NodeId = usize;
/// An index into [`Graph::slots`].
pub type SlotId = usize;

/// Expressions are trees of nodes, which begin and end at slots.
#[derive(Default)]
pub struct Graph {
    /// Each comes after its operands, and is the operand of one at most.
    pub nodes: Vec<Node>,
    /// The variables, fields, parameters and results. All the elements of an array are one slot.
    pub slots: Vec<Slot>,
    /// The functions, types and constants.
    pub sections: Vec<Section>,
    /// For each slot, another that must have the same type, or itself.
    parents: Vec<SlotId>,
    /// For [`Self::append`]: the sections by their package and name, and the slots by their section and name.
    known_sections: HashMap<(usize, String), usize>,
    known_slots: HashMap<(usize, String), SlotId>,
}

/// A table of the file.
#[derive(Clone)]
pub struct Section {
    /// Its path, within the annotated item.
    pub name: String,
    /// Where it stands.
    pub span: Span,
    /// What is known of its code.
    pub code: Code,
    /// Which package and which source file it is in, as the command numbers them.
    pub origin: [usize; 2],
    names: HashMap<String, u32>,
}

/// What the tuner makes of a section's code.
#[derive(Clone, Debug, PartialEq)]
pub enum Code {
    /// Another item declares it, and knows.
    Elsewhere,
    /// It has none, or a format of its own.
    None,
    /// It is seen through. The hash of its arithmetic tells when the file is stale.
    Seen(u32),
    /// It computes in the wide format, for this reason.
    Unseen(String),
}

/// A place that holds floats.
#[derive(Clone)]
pub struct Slot {
    /// An index into [`Graph::sections`].
    pub section: usize,
    /// Its key there.
    pub name: String,
    /// Where it is declared.
    pub span: Span,
    /// A format that is not the tuner's to choose.
    pub pin: Option<Pin>,
    /// Whether code outside the item may write it, and so use its whole word.
    pub is_exposed: bool,
    /// Whether it is the elements of an array.
    pub is_many: bool,
    /// Its declared range.
    pub range: Option<[Constant; 2]>,
}

/// Why a slot is a plain `Qm_n`. The greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pin {
    /// Code in the wide format uses it.
    Wide,
    /// The source says so.
    Written(Format),
}

/// One operation.
#[derive(Clone)]
pub struct Node {
    /// What it does.
    pub op: Op,
    /// To what.
    pub operands: Vec<NodeId>,
    /// An index into [`Graph::sections`].
    pub section: usize,
    /// Its key there, which is its source.
    pub name: String,
    /// Where it stands.
    pub span: Span,
}

/// What a node does. All is exact unless the file rounds it, but for a [`Kernel`].
#[derive(Clone)]
#[allow(missing_docs, reason = "most are named as the methods of floats are")]
pub enum Op {
    Constant(Constant),
    /// `f32::MAX` or an infinity, which is stored as its slot's limit.
    Limit {
        is_negative: bool,
    },
    Read(SlotId),
    /// An integer of this range that becomes a float.
    Integer([i128; 2]),
    /// Times a power of two.
    Scale(i32),
    Neg,
    Abs,
    Signum,
    /// `floor` and its kin, by the name of the runtime's function.
    Whole(&'static str),
    /// Enforces a declared range.
    Within(Box<[Constant; 2]>),
    /// Its second operand, which reads what its first has stored.
    Let,
    Add,
    Sub,
    Mul,
    Min,
    Max,
    CopySign,
    Kernel(Kernel),
    Store(SlotId, Stored),
    /// By the name of the runtime's function.
    Compare(&'static str),
    /// A test that every fixed-point number passes or fails, such as `is_nan`.
    Classify(&'static str, bool),
    /// To the integer type of this name.
    Cast(&'static str),
    /// Where a value leaves annotated code in another way: from its slot, or else as an integer.
    Output(Option<SlotId>),
}

/// An operation that has no exact result, so that it needs a format.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named as the methods of floats are")]
pub enum Kernel {
    Div,
    Rem,
    RemEuclid,
    Sqrt,
    /// `ln`, `log2` or `log10`.
    Log(&'static str),
    /// Its operands may have any scale that they share.
    Atan2,
    /// Another method of `Qm_n`, to whose format the operands are converted.
    Method(&'static str),
}

/// What a store does to its slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// Anything.
    Value,
    /// Adds a term to a local variable in a loop, at most this often if that is known.
    Term(Option<u64>),
}

impl Graph {
    pub(super) fn section(&mut self, name: String, span: Span, code: Code) -> usize {
        self.sections.push(Section { name, span, code, origin: [0; 2], names: HashMap::new() });
        self.sections.len() - 1
    }

    /// `name`, with a number if the section has it already.
    pub(super) fn unique(&mut self, section: usize, name: &str) -> String {
        let count = self.sections[section].names.entry(name.into()).or_default();
        *count += 1;
        if *count == 1 { name.into() } else { format!("{name} #{count}") }
    }

    pub(super) fn slot(&mut self, section: usize, name: &str, span: Span) -> SlotId {
        let name = self.unique(section, name);
        self.slots.push(Slot {
            section,
            name,
            span,
            pin: None,
            is_exposed: false,
            is_many: false,
            range: None,
        });
        self.parents.push(self.parents.len());
        self.slots.len() - 1
    }

    /// The slot that stands for all those that share a type with this one.
    pub fn class(&self, mut slot: SlotId) -> SlotId {
        while self.parents[slot] != slot {
            slot = self.parents[slot];
        }
        slot
    }

    /// Gives two slots one type. The older stands for both, which keeps the chains short.
    pub(super) fn join(&mut self, a: SlotId, b: SlotId) {
        let [first, second] = [self.class(a), self.class(b)];
        for slot in [a, b, first, second] {
            self.parents[slot] = first.min(second);
        }
    }

    /// For the slot that stands for each class, the class's slots.
    pub fn classes(&self) -> Vec<Vec<SlotId>> {
        let mut classes = vec![Vec::new(); self.slots.len()];
        (0..self.slots.len()).for_each(|slot| classes[self.class(slot)].push(slot));
        classes
    }

    /// Adds the graph of another item, from this `origin`. What both name becomes one, unless both
    /// declare it: then its name is the error.
    pub fn append(&mut self, other: Self, origin: [usize; 2]) -> Result<(), String> {
        let mut sections = Vec::new();
        for section in other.sections {
            let key = (origin[0], section.name.clone());
            let index = *self.known_sections.entry(key).or_insert(self.sections.len());
            match self.sections.get_mut(index) {
                None => self.sections.push(Section { origin, ..section }),
                Some(_) if section.code == Code::Elsewhere => {}
                Some(known) if known.code == Code::Elsewhere => {
                    *known = Section { origin, ..section }
                }
                Some(_) => return Err(section.name),
            }
            sections.push(index);
        }
        let mut slots = Vec::new();
        for slot in other.slots {
            let section = sections[slot.section];
            let index =
                *self.known_slots.entry((section, slot.name.clone())).or_insert(self.slots.len());
            match self.slots.get_mut(index) {
                Some(known) => {
                    known.pin = known.pin.max(slot.pin);
                    if self.sections[section].origin == origin {
                        known.span = slot.span;
                    }
                }
                None => {
                    self.slots.push(Slot { section, ..slot });
                    self.parents.push(index);
                }
            }
            slots.push(index);
        }
        other
            .parents
            .iter()
            .enumerate()
            .for_each(|(slot, &parent)| self.join(slots[slot], slots[parent]));
        let base = self.nodes.len();
        for mut node in other.nodes {
            node.section = sections[node.section];
            node.operands.iter_mut().for_each(|operand| *operand += base);
            if let Op::Read(slot) | Op::Store(slot, _) | Op::Output(Some(slot)) = &mut node.op {
                *slot = slots[*slot];
            }
            self.nodes.push(node);
        }
        Ok(())
    }
}

impl Node {
    /// Its value, if it is a constant.
    pub fn constant(&self) -> Option<&Constant> {
        match &self.op {
            Op::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// Whether it gives a float, which the file may round.
    pub fn is_number(&self) -> bool {
        !matches!(
            self.op,
            Op::Store(..) | Op::Compare(_) | Op::Classify(..) | Op::Cast(_) | Op::Output(_)
        )
    }
}
