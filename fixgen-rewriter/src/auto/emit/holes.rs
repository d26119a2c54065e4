//! The code of each kind of hole.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::emitter::{Emitter, Numbers};
use super::{floats, integers};
use crate::auto::graph::Op;
use crate::auto::template::{Hole, SumLoop, Tree, hole_index};
use crate::syntax::hidden;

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
}
