//! What a tree ends in: a store, a comparison or a cast.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::code::{Code, Integers, literal, word_for};
use crate::auto::format::Entry;
use crate::auto::graph::{NodeId, Op, SlotId};
use crate::auto::shape::Shape;

impl Integers<'_> {
    pub fn root(&self) -> TokenStream {
        let id = self.tree.root;
        let (node, runtime) = (&self.emitter.graph.nodes[id], self.emitter.runtime(self.span(id)));
        match node.op {
            Op::Store(slot, _) => self.store(id, slot),
            Op::Compare(name) => self.compare(id, name),
            Op::Cast(name) => self.cast(id, name),
            Op::Classify(_, answer) => {
                let value = self.number(node.operands[0]).tokens;
                quote!(#runtime::after({ let _ = #value; }, #answer))
            }
            _ => self.number(id).tokens,
        }
    }

    pub(super) fn store(&self, id: NodeId, slot: SlotId) -> TokenStream {
        let (value, format) =
            (self.emitter.graph.nodes[id].operands[0], self.shapes.slot_format(slot));
        let word = if matches!(self.shapes.slot_entry(slot), Entry::Own(_)) {
            format.word()
        } else {
            format.bits()
        };
        let raw = match &self.emitter.graph.nodes[value].op {
            Op::Constant(constant) => literal(constant.steps(format.frac_bits), word),
            Op::Limit { is_negative } => {
                literal(Shape::of(format).high * if *is_negative { -1 } else { 1 }, word)
            }
            _ => self
                .rounded(id, self.number(value), format, self.shapes.is_proved[id])
                .as_word(word),
        };
        let ty = self.emitter.slot_type(slot, self.span(id));
        quote_spanned!(self.span(id)=> <#ty>::from_raw(#raw))
    }

    fn compare(&self, id: NodeId, name: &str) -> TokenStream {
        let operands = &self.emitter.graph.nodes[id].operands;
        let a = self.number(operands[0]);
        let b = match self.emitter.graph.nodes[operands[1]]
            .constant()
            .filter(|_| self.shapes.is_against_constant(id))
        {
            // A whole number of steps is below a constant exactly if it is below the next step up.
            Some(constant) => {
                let (below, above) = constant.neighbours(a.shape.frac);
                let steps = match name {
                    "lt" | "ge" => above,
                    "le" | "gt" => below,
                    _ if below == above => below,
                    _ => a.shape.high + 1,
                };
                let steps = steps.clamp(a.shape.low - 1, a.shape.high + 1);
                Code::constant(Shape { low: steps, high: steps, ..a.shape })
            }
            None => self.number(operands[1]),
        };
        self.at_one_scale(id, name, &a, &b, None).0
    }

    /// As Rust does, this rounds toward zero and saturates under every policy.
    fn cast(&self, id: NodeId, name: &str) -> TokenStream {
        let value = self.number(self.emitter.graph.nodes[id].operands[0]);
        let shift = value.shape.frac;
        let mut whole = match u32::try_from(shift) {
            Ok(shift @ 1..) => {
                let (word, toward_zero) = (word_for(&[value.shape]), |end: i128| {
                    end.signum() * end.abs().unbounded_shr(shift)
                });
                let (tokens, shape) = (
                    value.as_word(word),
                    Shape {
                        frac: 0,
                        low: toward_zero(value.shape.low),
                        high: toward_zero(value.shape.high),
                    },
                );
                Code {
                    tokens: self.call(
                        id,
                        word,
                        if value.shape.low < 0 { "trunc" } else { "floor" },
                        quote!(#tokens, #shift),
                    ),
                    word,
                    shape,
                }
            }
            _ => {
                let (shape, limit) =
                    (value.shape, i128::MAX.unbounded_shr(shift.unsigned_abs() + 2));
                let held = self.clamped(id, value, [shape.low.max(-limit), shape.high.min(limit)]);
                let shape = held.shape.at(0).unwrap_or(held.shape);
                let word = word_for(&[shape]);
                Code { tokens: self.lifted(id, &held, 0, word), word, shape }
            }
        };
        let (ty, runtime) = (format_ident!("{name}"), self.emitter.runtime(self.span(id)));
        let [low, high] =
            match (name.starts_with('i'), name[1..].parse::<u32>().unwrap_or(64).min(127)) {
                (true, bits) => [-1 << (bits - 1), (1 << (bits - 1)) - 1],
                (false, bits) => [0, i128::MAX >> (127 - bits)],
            };
        whole = self.clamped(id, whole, [low, high]);
        let mut tokens = whole.tokens.clone();
        // A pointer has 16 bits or more.
        if name.ends_with("size") && whole.shape.bits() > 16 {
            let wide = whole.as_word(128);
            tokens = self.call(
                id,
                128,
                "max",
                self.call(id, 128, "min", quote!(#wide, #ty::MAX as i128))
                    .into_iter()
                    .chain(quote!(, #ty::MIN as i128))
                    .collect(),
            );
        }
        quote!(#runtime::after::<#ty>((), #tokens as #ty))
    }

    fn clamped(&self, id: NodeId, mut code: Code, [low, high]: [i128; 2]) -> Code {
        let shape = code.shape;
        let word = word_for(&[shape]);
        for (name, end, is_needed) in
            [("max", low, shape.low < low), ("min", high, shape.high > high)]
        {
            if is_needed {
                let (value, end) = (code.as_word(word), literal(end, word));
                code =
                    Code { tokens: self.call(id, word, name, quote!(#value, #end)), word, shape };
            }
        }
        Code {
            shape: Shape {
                low: shape.low.clamp(low, high),
                high: shape.high.clamp(low, high),
                ..shape
            },
            ..code
        }
    }
}
