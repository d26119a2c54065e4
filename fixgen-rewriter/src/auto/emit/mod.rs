//! Fills the holes of an item: with integer code, with floats for the command, or with stand-ins beside an error.

mod floats;
mod integers;

use fixgen_definitions::Format;
use fixgen_definitions::tuning::RECORDED_FRAC;
use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::format::{Entry, TunedFormat};
use super::graph::{Graph, NodeId, Op, SlotId};
use super::shapes::Shapes;
use super::template::{Hole, SumLoop, Template, Tree, hole_index};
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
    pub fn fill(&self, tokens: &TokenStream) -> TokenStream {
        let mut filled = TokenStream::new();
        for token in tokens.clone() {
            match token {
                TokenTree::Group(group) => {
                    let mut inner = Group::new(group.delimiter(), self.fill(&group.stream()));
                    inner.set_span(group.span());
                    filled.extend([TokenTree::Group(inner)]);
                }
                TokenTree::Ident(name) => match hole_index(&name.to_string())
                    .and_then(|index| self.template.holes.get(index))
                {
                    Some(hole) => filled.extend(self.hole(hole, name.span())),
                    None => filled.extend([TokenTree::Ident(name)]),
                },
                other => filled.extend([other]),
            }
        }
        filled
    }

    fn hole(&self, hole: &Hole, span: Span) -> TokenStream {
        match hole {
            Hole::Type(slot) => self.slot_type(*slot, span),
            Hole::Wide => {
                format_ident!("{}", self.wide.to_string(), span = span).into_token_stream()
            }
            Hole::Site(node) => self.site(*node).into_token_stream(),
            Hole::Probed { probed, .. } if self.first_site.is_some() => self.fill(probed),
            Hole::Unseen { stub, .. } if matches!(self.numbers, Numbers::Missing(_)) => {
                self.fill(stub)
            }
            Hole::Code(code) | Hole::Probed { plain: code, .. } | Hole::Unseen { code, .. } => {
                self.fill(code)
            }
            Hole::Tree(tree) => self.tree(tree),
            Hole::Sum(sum) => self.sum_loop(sum, span),
        }
    }

    fn sum_loop(&self, sum: &SumLoop, span: Span) -> TokenStream {
        let [pattern, source, place] =
            [&sum.pattern, &sum.source, &sum.place].map(|code| self.fill(code));
        let hole = &self.template.holes[sum.tree];
        if let (Numbers::Integers(shapes), Hole::Tree(tree)) = (&self.numbers, hole)
            && let Some(total) =
                (integers::Integers { emitter: self, shapes, tree }).dot(&pattern, &source)
        {
            return quote_spanned!(hidden(span)=> { #place = #total; });
        }
        let value = self.hole(hole, span);
        quote_spanned!(span=> for #pattern in #source { #place = #value; })
    }

    fn tree(&self, tree: &Tree) -> TokenStream {
        let root = &self.graph.nodes[tree.root];
        let runtime = self.runtime(root.span);
        let mut code = match (&self.numbers, &root.op) {
            (Numbers::Integers(shapes), _) => {
                integers::Integers { emitter: self, shapes, tree }.root()
            }
            (Numbers::Floats(_), _) => floats::Floats { emitter: self, tree }.root(),
            (_, Op::Store(slot, _)) => {
                let ty = self.slot_type(*slot, root.span);
                quote!(<#ty>::from_raw(0))
            }
            (_, Op::Cast(name)) => {
                let ty = format_ident!("{name}");
                quote!(#runtime::missing::<#ty>())
            }
            _ => quote!(#runtime::missing()),
        };
        if let (Op::Cast(_), Some(_)) = (&root.op, self.first_site) {
            let site = self.site(tree.root);
            code = quote!(#runtime::cast(#site, #code));
        }
        match &tree.mentions {
            mentions if mentions.is_empty() => code,
            mentions => quote!(#runtime::after({ #mentions }, #code)),
        }
    }

    fn site(&self, node: NodeId) -> Literal {
        Literal::u32_suffixed(self.first_site.unwrap_or(0) + node as u32)
    }

    /// The path of `fixgen`. It has the user's own span, so that a panic names their line.
    fn fixgen(&self, span: Span) -> TokenStream {
        let respanned = respan(&self.template.fixgen, span).into_iter().map(|mut token| {
            if !matches!(&token, TokenTree::Ident(name) if name == "crate" || name == "$crate") {
                token.set_span(span);
            }
            token
        });
        respanned.collect()
    }

    fn runtime(&self, span: Span) -> TokenStream {
        let fixgen = self.fixgen(span);
        quote_spanned!(span=> #fixgen::__private::tuned)
    }

    fn source(&self, node: NodeId) -> TokenStream {
        self.fill(&self.template.sources[&node])
    }

    /// What the file says of a slot, unless it is in floats.
    fn entry(&self, slot: SlotId) -> Option<Entry> {
        match self.numbers {
            Numbers::Integers(shapes) => Some(shapes.slot_entry(slot)),
            Numbers::Floats(pins) | Numbers::Missing(pins) => pins[self.graph.class(slot)],
        }
    }

    fn built_in_type(&self, format: TunedFormat, span: Span) -> TokenStream {
        let (fixgen, name) = (self.fixgen(span), format_ident!("{format}", span = span));
        quote_spanned!(span=> #fixgen::#name)
    }

    fn slot_type(&self, slot: SlotId, span: Span) -> TokenStream {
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
    fn in_order<T>(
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
fn settled(outcome: TokenStream, policy: Policy, span: Span) -> TokenStream {
    let policy = format_ident!("{}", policy.word(), span = span);
    quote_spanned!(span=> #outcome.#policy())
}
