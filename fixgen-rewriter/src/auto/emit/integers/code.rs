//! An integer's expression, and the ways to change its word and its scale.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::auto::emit::emitter::{Emitter, settled};
use crate::auto::format::TunedFormat;
use crate::auto::graph::NodeId;
use crate::auto::shape::Shape;
use crate::auto::shapes::Shapes;
use crate::auto::template::Tree;
use crate::syntax::hidden;

pub struct Integers<'a> {
    pub emitter: &'a Emitter<'a>,
    pub shapes: &'a Shapes<'a>,
    pub tree: &'a Tree,
}

/// An expression that is a call, a literal or a cast of one.
#[derive(Clone)]
pub(super) struct Code {
    pub tokens: TokenStream,
    /// The bits of its type.
    pub word: u32,
    pub shape: Shape,
}

/// The narrowest word that computes with all these.
pub(super) fn word_for(shapes: &[Shape]) -> u32 {
    shapes.iter().map(|shape| shape.bits().next_power_of_two()).fold(32, u32::max)
}

fn word_type(word: u32) -> Ident {
    format_ident!("i{word}", span = Span::mixed_site())
}

pub(super) fn literal(value: i128, word: u32) -> TokenStream {
    format!("{value}i{word}").parse().expect("it is an integer")
}

impl Code {
    pub(super) fn constant(shape: Shape) -> Self {
        let word = word_for(&[shape]);
        Self { tokens: literal(shape.low, word), word, shape }
    }

    pub(super) fn as_word(&self, word: u32) -> TokenStream {
        let (tokens, ty) = (&self.tokens, word_type(word));
        if word == self.word {
            tokens.clone()
        } else {
            quote_spanned!(Span::mixed_site()=> #tokens as #ty)
        }
    }
}

impl Integers<'_> {
    pub(super) fn span(&self, node: NodeId) -> Span {
        self.emitter.graph.nodes[node].span
    }

    /// Calls a function of the runtime's module for `word`.
    pub(super) fn call(
        &self,
        node: NodeId,
        word: u32,
        name: &str,
        arguments: TokenStream,
    ) -> TokenStream {
        let span = self.span(node);
        let (runtime, module, name) = (
            self.emitter.runtime(span),
            format_ident!("in_i{word}", span = span),
            format_ident!("{name}", span = span),
        );
        quote_spanned!(span=> #runtime::#module::#name(#arguments))
    }

    pub(super) fn target(&self, node: NodeId, format: TunedFormat) -> TokenStream {
        let (runtime, bits, frac) =
            (self.emitter.runtime(hidden(self.span(node))), format.bits(), format.frac_bits);
        let name = self.emitter.graph.nodes[node]
            .name
            .chars()
            .filter(char::is_ascii)
            .take(32)
            .collect::<String>();
        let name =
            if self.tree.policy == crate::options::Policy::Checked { name.as_str() } else { "" };
        quote!(#runtime::Target::new(#name, #bits, #frac))
    }

    /// What the policy makes of an `outcome` in `format`.
    pub(super) fn settle(&self, node: NodeId, outcome: TokenStream, shape: Shape) -> Code {
        Code { tokens: settled(outcome, self.tree.policy, self.span(node)), word: 64, shape }
    }

    /// `code` at a scale that is no coarser, in `word`.
    pub(super) fn lifted(&self, node: NodeId, code: &Code, frac: i32, word: u32) -> TokenStream {
        match (code.as_word(word), u32::try_from(frac - code.shape.frac)) {
            (tokens, Ok(shift @ 1..)) => self.call(node, word, "lift", quote!(#tokens, #shift)),
            (tokens, _) => tokens,
        }
    }

    /// `code` rounded to `format`, with a check unless it cannot overflow.
    pub(super) fn rounded(
        &self,
        node: NodeId,
        code: Code,
        format: TunedFormat,
        is_proved: bool,
    ) -> Code {
        let (all, shift) = (Shape::of(format), code.shape.frac - format.frac_bits);
        let result = code.shape.at(format.frac_bits).filter(|result| result.is_within(all));
        let is_proved = is_proved || result.is_some();
        let shape = result.unwrap_or(all);
        if shift == 0 && is_proved {
            return Code { shape, ..code };
        }
        let half = if (1..127).contains(&shift) { 1 << (shift - 1) } else { 0 };
        let word = word_for(&[Shape { high: code.shape.high + half, ..code.shape }, shape]);
        let value = code.as_word(word);
        if is_proved {
            return Code {
                tokens: self.call(node, word, "round", quote!(#value, #shift)),
                word,
                shape,
            };
        }
        let target = self.target(node, format);
        self.settle(node, self.call(node, word, "fit", quote!(#value, #shift, #target)), shape)
    }

    /// Calls the function `name` on both at the finer scale, in a word that also holds the `result`.
    pub(super) fn at_one_scale(
        &self,
        id: NodeId,
        name: &str,
        a: &Code,
        b: &Code,
        result: Option<Shape>,
    ) -> (TokenStream, u32) {
        let both = a.shape.aligned(b.shape).expect("the shapes have been checked");
        let word = word_for(&[both[0], both[1], result.unwrap_or(both[0])]);
        let (left, right) =
            (self.lifted(id, a, both[0].frac, word), self.lifted(id, b, both[0].frac, word));
        self.emitter
            .in_order(id, right, |right| (self.call(id, word, name, quote!(#left, #right)), word))
    }
}
