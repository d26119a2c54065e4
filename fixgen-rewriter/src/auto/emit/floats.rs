//! A tree in `f64`, for the command. Each result passes through the recorder, which may round it.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::emitter::{Emitter, settled};
use crate::auto::graph::{Kernel, NodeId, Op};
use crate::auto::template::Tree;
use crate::options::Policy;
use crate::syntax::hidden;

pub struct Floats<'a> {
    pub emitter: &'a Emitter<'a>,
    pub tree: &'a Tree,
}

fn literal(value: f64) -> Literal {
    Literal::f64_suffixed(value.clamp(f64::MIN, f64::MAX))
}

impl Floats<'_> {
    pub fn root(&self) -> TokenStream {
        self.code(self.tree.root)
    }

    fn recorded(&self, id: NodeId, value: TokenStream) -> TokenStream {
        let (runtime, site) = (
            self.emitter.runtime(hidden(self.emitter.graph.nodes[id].span)),
            self.emitter.site(id),
        );
        if self.tree.is_const {
            quote!(#runtime::after((), #value))
        } else {
            quote!(#runtime::at(#site, #value))
        }
    }

    fn code(&self, id: NodeId) -> TokenStream {
        let node = &self.emitter.graph.nodes[id];
        let span = hidden(node.span);
        let mut operands = node.operands.iter().map(|&operand| self.code(operand));
        let (a, b) = (operands.next().unwrap_or_default(), operands.next().unwrap_or_default());
        let (runtime, fixgen) = (self.emitter.runtime(span), self.emitter.fixgen(span));
        let method = |name: &str, b: TokenStream| {
            let name = format_ident!("{name}", span = span);
            quote_spanned!(span=> f64::#name(#a, #b))
        };
        let (value, ()) = self.emitter.in_order(id, b, |b| {
            let value = match &node.op {
                Op::Constant(constant) => quote::ToTokens::into_token_stream(literal(constant.to_f64())),
                Op::Limit { is_negative: true } => quote!(f64::MIN),
                Op::Limit { .. } | Op::Output(_) => quote!(f64::MAX),
                Op::Read(slot) => {
                    let (ty, source) = (self.emitter.slot_type(*slot, span), self.emitter.source(id));
                    quote!(<#ty>::to_f64(#source))
                }
                Op::Integer(_) => {
                    let source = self.emitter.source(id);
                    quote!(#source as f64)
                }
                Op::Scale(power) => {
                    let factor = literal(2f64.powi(*power));
                    quote!(#a * #factor)
                }
                Op::Within(range) => {
                    let [low, high] = range.each_ref().map(|end| literal(end.to_f64()));
                    let is_checked = self.tree.policy == Policy::Checked;
                    quote_spanned!(node.span=> #runtime::within(#a, #low, #high, #is_checked))
                }
                Op::Let => {
                    let name = &self.emitter.template.variables[&id];
                    quote!({ let #name = #a; #b })
                }
                Op::Neg => quote!(-#a),
                Op::Add => quote!(#a + #b),
                Op::Sub => quote!(#a - #b),
                Op::Mul => quote!(#a * #b),
                Op::Kernel(Kernel::Div) => quote!(#a / #b),
                Op::Kernel(Kernel::Rem) => quote!(#a % #b),
                Op::Abs => method("abs", b),
                Op::Signum => method("signum", b),
                Op::Whole("round") => method("round_ties_even", b),
                Op::Whole("round_away") => method("round", b),
                Op::Min => method("min", b),
                Op::Max => method("max", b),
                Op::CopySign => method("copysign", b),
                Op::Kernel(Kernel::RemEuclid) => method("rem_euclid", b),
                Op::Kernel(Kernel::Sqrt) => method("sqrt", b),
                Op::Kernel(Kernel::Atan2) => method("atan2", b),
                Op::Whole(name) | Op::Classify(name, _) | Op::Kernel(Kernel::Log(name) | Kernel::Method(name)) => method(name, b),
                Op::Compare("cmp") => quote!(f64::total_cmp(&(#a + 0.0), &(#b + 0.0))),
                Op::Compare(name) => {
                    let name = format_ident!("{name}");
                    quote!(f64::#name(&#a, &#b))
                }
                Op::Cast(name) => {
                    let ty = format_ident!("{name}");
                    quote!(#runtime::after((), #a as #ty))
                }
                Op::Store(slot, _) => {
                    let (ty, value) = (self.emitter.slot_type(*slot, span), self.recorded(id, a.clone()));
                    match self.emitter.entry(*slot) {
                        None => quote!(<#ty>::from_f64(#value)),
                        Some(_) => settled(quote!(#runtime::after::<#fixgen::mixed::Outcome<#ty>>((), #fixgen::__private::ops::from_f64(#value))), Policy::Saturating, span),
                    }
                }
            };
            (value, ())
        });
        if node.is_number() { self.recorded(id, value) } else { value }
    }
}
