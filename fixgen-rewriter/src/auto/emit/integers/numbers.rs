//! The nodes that give a float.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::code::{Code, Integers, literal, word_for};
use crate::auto::emit::emitter::settled;
use crate::auto::format::Entry;
use crate::auto::graph::{NodeId, Op};
use crate::auto::shape::Shape;

impl Integers<'_> {
    /// A node that gives a float, rounded if the file says so.
    pub(super) fn number(&self, id: NodeId) -> Code {
        let shape = self.shapes.shape(id).expect("the shapes have been checked");
        match (&self.emitter.graph.nodes[id].op, self.shapes.format(id)) {
            (Op::Constant(_), _) => Code::constant(shape),
            (Op::Kernel(kernel), Some(format)) => {
                Code { shape, ..self.kernel(id, *kernel, format) }
            }
            (_, Some(format)) => self.rounded(id, self.exact(id), format, false),
            (_, None) => self.exact(id),
        }
    }

    fn exact(&self, id: NodeId) -> Code {
        let (node, shape) = (
            &self.emitter.graph.nodes[id],
            self.shapes.exact(id).expect("the shapes have been checked"),
        );
        let (span, operand) = (node.span, |index: usize| self.number(node.operands[index]));
        let unary = |name: &str, rest: TokenStream| {
            let a = operand(0);
            // `ceil` and `round_away` look one step below their operand, and `round` half a unit above.
            let margin = if rest.is_empty() { 0 } else { 1i128 << a.shape.frac.clamp(0, 125) };
            let word = word_for(&[
                Shape { low: a.shape.low - margin.min(1), high: a.shape.high + margin, ..a.shape },
                shape,
            ]);
            let value = a.as_word(word);
            (self.call(id, word, name, quote!(#value #rest)), word)
        };
        let binary =
            |name: &str| self.at_one_scale(id, name, &operand(0), &operand(1), Some(shape));
        let (tokens, word) = match &node.op {
            Op::Read(slot) => {
                let (ty, source, format) = (
                    self.emitter.slot_type(*slot, span),
                    self.emitter.source(id),
                    self.shapes.slot_format(*slot),
                );
                let is_own = matches!(self.shapes.slot_entry(*slot), Entry::Own(_));
                (
                    quote_spanned!(span=> <#ty>::to_raw(#source)),
                    if is_own { format.word() } else { format.bits() },
                )
            }
            Op::Integer(_) => {
                let (source, word) = (self.emitter.source(id), word_for(&[shape]));
                (Code { tokens: source, word: 0, shape }.as_word(word), word)
            }
            Op::Whole(_)
                if self.shapes.shape(node.operands[0]).is_some_and(|shape| shape.frac <= 0) =>
            {
                return operand(0);
            }
            Op::Scale(_) => return Code { shape, ..operand(0) },
            Op::Neg => unary("neg", quote!()),
            Op::Abs => unary("abs", quote!()),
            Op::Signum => unary("signum", quote!()),
            Op::Whole(name) => {
                let shift = Literal::i32_unsuffixed(
                    self.shapes.shape(node.operands[0]).map_or(0, |shape| shape.frac),
                );
                unary(name, quote!(, #shift))
            }
            Op::Within(_) => {
                let (a, [low, high]) = (operand(0), self.shapes.declared_steps(id));
                if a.shape == shape && (low..=high).contains(&shape.low) {
                    return a;
                }
                let (word, ends) = (
                    word_for(&[a.shape, shape]),
                    if a.shape.high < low || a.shape.low > high {
                        [shape.low; 2]
                    } else {
                        [shape.low, shape.high]
                    },
                );
                let (value, [low, high], target) = (
                    a.as_word(word),
                    ends.map(|end| literal(end, word)),
                    self.target(id, shape.format()),
                );
                (
                    settled(
                        self.call(id, word, "within", quote!(#value, #low, #high, #target)),
                        self.tree.policy,
                        span,
                    ),
                    word,
                )
            }
            Op::Let => {
                let Op::Store(slot, _) = self.emitter.graph.nodes[node.operands[0]].op else {
                    unreachable!("a `Let` begins with a store")
                };
                let (runtime, name, value, body) = (
                    self.emitter.runtime(span),
                    &self.emitter.template.variables[&id],
                    self.store(node.operands[0], slot),
                    operand(1),
                );
                let tokens = &body.tokens;
                (quote!(#runtime::after((), { let #name = #value; #tokens })), body.word)
            }
            Op::Add => self.plus_product(id, shape).unwrap_or_else(|| binary("add")),
            Op::Sub => self.plus_product(id, shape).unwrap_or_else(|| binary("sub")),
            Op::Min => binary("min"),
            Op::Max => binary("max"),
            Op::CopySign => {
                let (a, b) = (operand(0), operand(1));
                self.at_one_scale(
                    id,
                    "copysign",
                    &a,
                    &Code { shape: Shape { frac: a.shape.frac, ..b.shape }, ..b },
                    Some(shape),
                )
            }
            _ => self.product(id, &operand(0), &operand(1), shape),
        };
        Code { tokens, word, shape }
    }
}
