//! Quotients, roots and functions, which the runtime rounds to the node's format.

use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::code::{Code, Integers};
use crate::auto::emit::emitter::settled;
use crate::auto::format::{Entry, TunedFormat};
use crate::auto::graph::{Kernel, NodeId};
use crate::auto::shape::Shape;

impl Integers<'_> {
    pub(super) fn kernel(&self, id: NodeId, kernel: Kernel, format: TunedFormat) -> Code {
        let (span, all) = (self.span(id), Shape::of(format));
        let (runtime, target) = (self.emitter.runtime(span), self.target(id, format));
        let operands: Vec<Code> = self.emitter.graph.nodes[id]
            .operands
            .iter()
            .map(|&operand| self.number(operand))
            .collect();
        let (name, rest) = match kernel {
            Kernel::Div => ("quotient", quote!()),
            Kernel::Rem => ("remainder", quote!(false,)),
            Kernel::RemEuclid => ("remainder", quote!(true,)),
            Kernel::Sqrt => ("root", quote!()),
            Kernel::Log(name) => (name, quote!()),
            Kernel::Atan2 | Kernel::Method(_) => return self.method(id, kernel, format, operands),
        };
        let mut operands = operands.iter().map(|code| {
            let (raw, bits, frac) = (code.as_word(64), code.shape.bits(), code.shape.frac);
            quote!(#runtime::Operand::new(#raw, #bits, #frac))
        });
        let (name, first, second) = (
            format_ident!("{name}", span = span),
            operands.next(),
            operands.next().unwrap_or_default(),
        );
        let comma = (!second.is_empty()).then(|| quote!(,));
        let (outcome, ()) = self.emitter.in_order(id, second, |second| {
            (quote_spanned!(span=> #runtime::#name(#first, #second #comma #rest #target)), ())
        });
        self.settle(id, outcome, all)
    }

    /// A method of the `Qm_n` that is the node's format.
    fn method(&self, id: NodeId, kernel: Kernel, format: TunedFormat, operands: Vec<Code>) -> Code {
        let (span, word) = (self.span(id), format.bits());
        let (fixgen, ty) = (self.emitter.fixgen(span), self.emitter.built_in_type(format, span));
        let shared = operands.get(1).and_then(|second| operands[0].shape.aligned(second.shape));
        let arguments = operands.iter().map(|code| {
            let raw = match (kernel, shared) {
                (Kernel::Atan2, Some([shape, _])) => {
                    let wide = word.max(32);
                    Code { tokens: self.lifted(id, code, shape.frac, wide), word: wide, shape }
                        .as_word(word)
                }
                _ => self.rounded(id, code.clone(), format, false).as_word(word),
            };
            quote!(#ty::from_raw(#raw))
        });
        let name = format_ident!(
            "{}",
            if let Kernel::Method(name) = kernel { name } else { "atan2" },
            span = span
        );
        let outcome = match self.shapes.entries[id] {
            Some(Entry::Lut(_)) => {
                quote_spanned!(span=> #fixgen::__private::ops::lut::#name(#(#arguments,)* #fixgen::__private::ops::lut::SIN))
            }
            _ => quote_spanned!(span=> #fixgen::__private::ops::#name(#(#arguments),*)),
        };
        let result = settled(outcome, self.tree.policy, span).into_token_stream();
        Code { tokens: quote_spanned!(span=> #ty::to_raw(#result)), word, shape: Shape::of(format) }
    }
}
