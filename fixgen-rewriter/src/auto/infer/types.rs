//! Types, as far as floats go.

use std::rc::Rc;

use proc_macro2::Span;

use crate::auto::graph::SlotId;

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// Not known yet. An index into the inference's variables.
    Variable(usize),
    Float(SlotId),
    /// An integer, and its type if that is known.
    Integer(Option<&'static str>),
    /// Anything else that holds no float of ours, unless in a [`Ty::Data`].
    Plain,
    /// Something that holds floats in a way that cannot be followed.
    Hidden,
    Reference(Rc<Ty>),
    /// An array, a slice or a vector, and its length if its type has one.
    List(Rc<Ty>, Option<u64>),
    /// An iterator, and the most items that it has.
    Iterator(Rc<Ty>, Option<u64>),
    /// An `Option`, or a `Result` whose error is plain.
    Optional(Rc<Ty>),
    Tuple(Vec<Ty>),
    /// A struct or an enum, by its index among the declarations.
    Data(usize),
    Closure(Vec<Ty>, Rc<Ty>),
}

pub const UNIT: Ty = Ty::Tuple(Vec::new());
pub const USIZE: Ty = Ty::Integer(Some("usize"));

impl Ty {
    pub fn reference(self) -> Self {
        Self::Reference(Rc::new(self))
    }

    pub fn optional(self) -> Self {
        Self::Optional(Rc::new(self))
    }

    pub fn list(self, length: Option<u64>) -> Self {
        Self::List(Rc::new(self), length)
    }

    pub fn iterator(self, length: Option<u64>) -> Self {
        Self::Iterator(Rc::new(self), length)
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Reference(part)
            | Self::List(part, _)
            | Self::Iterator(part, _)
            | Self::Optional(part) => vec![part],
            Self::Tuple(parts) => parts.iter().collect(),
            Self::Closure(inputs, output) => inputs.iter().chain([&**output]).collect(),
            _ => Vec::new(),
        }
    }
}

pub struct Variable {
    pub bound: Option<Ty>,
    /// What its slot is called, should it turn out to be a float.
    pub name: String,
    pub span: Span,
    pub is_many: bool,
}

/// Where the floats of a type get their slots.
#[derive(Clone)]
pub enum Slots {
    /// New ones in the current section, under this name.
    Named(String),
    Shared(SlotId),
    /// None: they have the wide format.
    Wide,
}

impl Slots {
    pub fn part(&self, suffix: usize) -> Self {
        match self {
            Self::Named(name) => Self::Named(format!("{name}.{suffix}")),
            other => other.clone(),
        }
    }
}
