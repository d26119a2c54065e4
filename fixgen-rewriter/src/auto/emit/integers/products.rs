//! Products and their sums, in the cheapest multiplication that fits.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::code::{Code, Integers, word_for};
use crate::auto::graph::{NodeId, Op};
use crate::auto::shape::Shape;
use crate::syntax::hidden;

impl Integers<'_> {
    /// The factors of a sum's right operand, if that is a product at the sum's own scale and may run last.
    fn factors_of_term(&self, sum: NodeId) -> Option<[NodeId; 2]> {
        let (nodes, shapes) = (&self.emitter.graph.nodes, self.shapes);
        let mut term = nodes[sum].operands[1];
        let is_aligned = shapes.shape(term)?.frac == shapes.exact(sum)?.frac;
        while matches!(nodes[term].op, Op::Scale(_)) && shapes.entries[term].is_none() {
            term = nodes[term].operands[0];
        }
        let is_last = self.emitter.template.right_first.binary_search(&sum).is_err();
        let is_product = matches!(nodes[term].op, Op::Mul) && shapes.entries[term].is_none();
        (is_aligned && is_last && is_product)
            .then(|| [0, 1].map(|index| nodes[term].operands[index]))
    }

    /// A sum of two words whose term is a product of two whole words, which Arm cores add in one go.
    pub(super) fn plus_product(&self, id: NodeId, shape: Shape) -> Option<(TokenStream, u32)> {
        let (node, factors) = (&self.emitter.graph.nodes[id], self.factors_of_term(id)?);
        let is_long = |factor: &NodeId| {
            self.shapes.shape(*factor).is_some_and(|shape| (18..32).contains(&shape.bits()))
        };
        let left = self.shapes.shape(node.operands[0])?.at(shape.frac)?;
        if !factors.iter().all(is_long) || word_for(&[left, shape]) != 64 {
            return None;
        }
        let sum = self.lifted(id, &self.number(node.operands[0]), shape.frac, 64);
        let [a, b] = factors.map(|factor| self.number(factor).as_word(32));
        // The first factor is more often a constant, whose sign is free.
        let a = if matches!(node.op, Op::Sub) { self.call(id, 32, "neg", a) } else { a };
        let runtime = self.emitter.runtime(hidden(node.span));
        Some((quote!(#runtime::add_product(#sum, #a, #b)), 64))
    }

    /// The result of a loop whose tree adds a product of half words to a total that cannot overflow.
    pub fn dot(&self, pattern: &TokenStream, source: &TokenStream) -> Option<TokenStream> {
        let (store, nodes, shapes) = (self.tree.root, &self.emitter.graph.nodes, self.shapes);
        let (&Op::Store(slot, _), sum) = (&nodes[store].op, nodes[store].operands[0]) else {
            return None;
        };
        let (format, read, factors) =
            (shapes.slot_format(slot), nodes[sum].operands[0], self.factors_of_term(sum)?);
        let is_exact = shapes.exact(sum)?.frac == format.frac_bits
            && shapes.entries[sum].or(shapes.entries[read]).is_none();
        let is_short =
            |factor: &NodeId| shapes.shape(*factor).is_some_and(|shape| shape.bits() <= 16);
        if !(is_exact
            && shapes.is_proved[store]
            && factors.iter().all(is_short)
            && self.tree.mentions.is_empty())
        {
            return None;
        }
        let span = hidden(nodes[store].span);
        let (runtime, ty, start) = (
            self.emitter.runtime(span),
            self.emitter.slot_type(slot, span),
            self.number(read).as_word(64),
        );
        let [a, b] = factors.map(|factor| self.number(factor).as_word(16));
        let total = quote_spanned!(span=> #runtime::dot_16(#start, IntoIterator::into_iter(#source).map(|#pattern| [#a, #b])));
        let total =
            Code { tokens: total, word: 64, shape: Shape::of(format) }.as_word(format.word());
        Some(quote_spanned!(span=> <#ty>::from_raw(#total)))
    }

    /// The cheapest multiplication that the sizes allow. The factors keep their order.
    pub(super) fn product(
        &self,
        id: NodeId,
        a: &Code,
        b: &Code,
        shape: Shape,
    ) -> (TokenStream, u32) {
        let is_short = |code: &Code| {
            -1 << 15 <= code.shape.low
                && (code.shape.high < 1 << 15 || code.shape.low >= 0 && code.shape.high < 1 << 16)
        };
        let words = [word_for(&[a.shape]), word_for(&[b.shape]), word_for(&[shape])];
        let (name, words) = match words {
            [32, 32, 32] => ("in_i32::mul", words),
            [32, 32, _] if is_short(b) => ("product_32_by_16", words),
            [32, 32, _] if is_short(a) => ("product_16_by_32", words),
            [32, 32, _] => ("product_32", words),
            [64, 32, 0..=64] => ("product_64_by_32", [64, 32, 64]),
            _ => ("product_64", [64, 64, 128]),
        };
        let is_signed = [("product_32_by_16", b), ("product_16_by_32", a)]
            .into_iter()
            .find(|(short, _)| *short == name)
            .map(|(_, short)| short.shape.low < 0);
        let (runtime, name) = (
            self.emitter.runtime(hidden(self.span(id))),
            name.parse::<TokenStream>().expect("it is a path"),
        );
        let left = a.as_word(words[0]);
        self.emitter.in_order(id, b.as_word(words[1]), |right| {
            (quote!(#runtime::#name(#left, #right, #is_signed)), words[2])
        })
    }
}
