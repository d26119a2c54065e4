//! What every kind of hole needs: the types of slots, and the paths of the runtime.

use fixgen_definitions::Format;
use fixgen_definitions::tuning::RECORDED_FRAC;
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{format_ident, quote_spanned};

use crate::auto::format::{Entry, TunedFormat};
use crate::auto::graph::{Graph, NodeId, SlotId};
use crate::auto::shapes::Shapes;
use crate::auto::template::Template;
use crate::options::Policy;
use crate::syntax::{hidden, respan};

/// What the trees become.
pub enum Numbers<'a> {
    Integers(&'a Shapes<'a>),
    /// `f64`, but for the classes that have an entry.
    Floats(&'a [Option<Entry>]),
    /// Nothing that runs.
    Missing(&'a [Option<Entry>]),
}

pub struct Emitter<'a> {
    pub graph: &'a Graph,
    pub template: &'a Template,
    pub numbers: Numbers<'a>,
    pub wide: Format,
    /// The number of the item's first site, in a build for the command.
    pub first_site: Option<u32>,
}

impl Emitter<'_> {
    pub(super) fn site(&self, node: NodeId) -> Literal {
        Literal::u32_suffixed(self.first_site.unwrap_or(0) + node as u32)
    }

    /// The path of `fixgen`. It has the user's own span, so that a panic names their line.
    pub(super) fn fixgen(&self, span: Span) -> TokenStream {
        let respanned = respan(&self.template.fixgen, span).into_iter().map(|mut token| {
            if !matches!(&token, TokenTree::Ident(name) if name == "crate" || name == "$crate") {
                token.set_span(span);
            }
            token
        });
        respanned.collect()
    }

    pub(super) fn runtime(&self, span: Span) -> TokenStream {
        let fixgen = self.fixgen(span);
        quote_spanned!(span=> #fixgen::__private::tuned)
    }

    pub(super) fn source(&self, node: NodeId) -> TokenStream {
        self.fill(&self.template.sources[&node])
    }

    /// What the file says of a slot, unless it is in floats.
    pub(super) fn entry(&self, slot: SlotId) -> Option<Entry> {
        match self.numbers {
            Numbers::Integers(shapes) => Some(shapes.slot_entry(slot)),
            Numbers::Floats(pins) | Numbers::Missing(pins) => pins[self.graph.class(slot)],
        }
    }

    pub(super) fn built_in_type(&self, format: TunedFormat, span: Span) -> TokenStream {
        let (fixgen, name) = (self.fixgen(span), format_ident!("{format}", span = span));
        quote_spanned!(span=> #fixgen::#name)
    }

    pub(super) fn slot_type(&self, slot: SlotId, span: Span) -> TokenStream {
        let (word, frac) = match self.entry(slot) {
            Some(Entry::Own(format)) => (format.word(), format.frac_bits),
            Some(entry) => return self.built_in_type(entry.format(self.wide), span),
            None => (64, RECORDED_FRAC),
        };
        let (fixgen, word, frac) = (
            self.fixgen(span),
            format_ident!("i{word}", span = hidden(span)),
            Literal::i32_unsuffixed(frac),
        );
        quote_spanned!(span=> #fixgen::Shifted<#word, #frac>)
    }

    /// `combine` of the code of a node's operands, of which the second may have to run first.
    pub(super) fn in_order<T>(
        &self,
        node: NodeId,
        right: TokenStream,
        combine: impl FnOnce(TokenStream) -> (TokenStream, T),
    ) -> (TokenStream, T) {
        if self.template.right_first.binary_search(&node).is_err() {
            return combine(right);
        }
        let span = hidden(self.graph.nodes[node].span);
        let (runtime, (code, rest)) = (self.runtime(span), combine(quote_spanned!(span=> right)));
        (quote_spanned!(span=> #runtime::after((), { let right = #right; #code })), rest)
    }
}

/// Takes the result of `policy` from an `Outcome`.
pub(super) fn settled(outcome: TokenStream, policy: Policy, span: Span) -> TokenStream {
    let policy = format_ident!("{}", policy.word(), span = span);
    quote_spanned!(span=> #outcome.#policy())
}
