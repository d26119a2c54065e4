//! Literals, `f32::consts`, and the expressions that are folded from them.

use fixgen_definitions::Format;
use fixgen_definitions::audit::IfUnheld;
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, Expr, Path};

use super::state::{Rewriter, Usage};
use crate::constant::{Folded, Folder, Leaf, Value, start};
use crate::expansion::{Build, Note};
use crate::meaning::Meaning;
use crate::options::Number;
use crate::syntax::{hidden, is_module_path, last_name, peel};
use crate::vocabulary;

/// The longest source text that a message quotes.
const QUOTED_CHARS: usize = 28;

impl Rewriter {
    pub(super) fn fold(&self, expr: &Expr) -> Option<Folded> {
        Folder(|path: &Path| self.leaf(path)).fold(expr)
    }

    /// Whether `part` of a constant expression has `count` presumed names or more.
    pub(super) fn has_names(&self, part: &Expr, count: usize) -> bool {
        Folder(|path: &Path| self.leaf(path)).has_all_names(part, count)
    }

    fn leaf(&self, path: &Path) -> Option<Leaf> {
        match self.context.scope.resolve(path) {
            Meaning::Constant(name) => Some(Leaf::Certain(name)),
            Meaning::Unknown if is_module_path(path) => Some(last_name(path))
                .filter(|name| vocabulary::is_constant(name))
                .map(Leaf::Presumed),
            _ => None,
        }
    }

    pub(super) fn constant(&mut self, expr: &mut Expr, usage: Usage) -> Option<TokenStream> {
        // With the same names as the whole, a part would be folded only where the whole is.
        if let Some(count) = self.evaluation.as_ref().map(|outer| outer.names.len())
            && self.has_names(expr, count)
        {
            return if let Expr::Path(path) = peel(expr) {
                Some(self.own_name(&path.path))
            } else {
                None
            };
        }
        let Folded { value, presumed } = self.fold(expr)?;
        self.note_constant(&value, expr);
        Some(if !presumed.is_empty() {
            self.presumed_constant(expr, &value, presumed, usage)
        } else if self.evaluation.is_some() {
            self.enclose(self.rounded_if(&value, expr, || quote!(true)), start(expr))
        } else {
            self.literal(&value, expr, usage != Usage::Unknown)
        })
    }

    pub(super) fn note_constant(&mut self, value: &Value, source: &Expr) {
        let is_exact = self.context.is_ported && self.is_taken_exactly && self.is_beside_number;
        if self.build == Build::Audited && self.evaluation.is_none() && !is_exact {
            let (at, text, value) = (start(source), quoted(source), value.to_f64());
            let format = match self.context.options.number {
                Number::BuiltIn(format) => Some(format),
                _ => None,
            };
            self.notes.push(Note::Constant {
                at,
                text,
                value,
                format,
                if_unheld: match (self.is_taken_exactly, self.is_beside_number) {
                    (false, _) => IfUnheld::Replaced,
                    (true, false) => IfUnheld::ExactForNumbers,
                    (true, true) => IfUnheld::Exact,
                },
                number: self.number_type(at),
            });
        }
    }

    pub(super) fn literal(&self, value: &Value, source: &Expr, is_consumed: bool) -> TokenStream {
        let span = start(source);
        if self.is_taken_exactly
            && !value.is_zero()
            && matches!(self.context.options.number, Number::Alias(_))
        {
            return self.witnessed(self.in_format("NUMBER", value, span), hidden(span));
        }
        match self.steps(value, source) {
            Ok(steps) if self.is_profiled() => self.exact_literal(value, &steps, span),
            // A call compiles faster than a path with a const argument, but cannot be promoted.
            Ok(raw) if is_consumed && matches!(self.context.options.number, Number::BuiltIn(_)) => {
                let number = self.number_type(span);
                quote_spanned!(span=> #number::from_raw(#raw))
            }
            Ok(steps) => {
                let (runtime, number) = (self.runtime(span), self.number_type(span));
                quote_spanned!(span=> #runtime::Literal::<#number, #steps>::VALUE)
            }
            Err(error) => self.refuse(error),
        }
    }

    /// The raw value, as a const argument.
    pub(super) fn steps(&self, value: &Value, source: &Expr) -> syn::Result<TokenStream> {
        let span = start(source);
        match &self.context.options.number {
            Number::BuiltIn(format) => match value.raw_or_stand_in(*format) {
                Some(raw) => Ok(raw_literal(raw, span)),
                None if self.is_taken_exactly => Ok(raw_literal(0, span)),
                None => Err(Error::new_spanned(peel(source), unfit(value, source, *format))),
            },
            Number::Alias(_) => {
                let (site, constant) = (self.checked_site(span), self.unrounded(value, source));
                let steps = quote_spanned!(span=> #site.steps(#constant));
                Ok(quote_spanned!(hidden(span)=> { #steps }))
            }
            Number::Invalid(_) => Ok(raw_literal(0, span)),
        }
    }

    /// The raw value of a constant divisor, as a const argument. Its errors are the literal's to report.
    pub(super) fn divisor(&self, expr: &Expr) -> Option<TokenStream> {
        // Dividing in the usual way gives the same bits, and compiles faster.
        if self.evaluation.is_some() {
            return None;
        }
        let Folded { value, .. } = self.fold(expr).filter(|folded| folded.presumed.is_empty())?;
        let span = hidden(start(expr));
        match &self.context.options.number {
            Number::BuiltIn(format) if format.width() > 64 => None,
            Number::BuiltIn(format) => value.raw(*format).map(|raw| raw_literal(raw, span)),
            _ => {
                let (site, constant) = (self.checked_site(span), self.unrounded(&value, expr));
                Some(quote_spanned!(span=> { #site.steps_or_zero(#constant) }))
            }
        }
    }

    pub(super) fn unrounded(&self, value: &Value, source: &Expr) -> TokenStream {
        let span = hidden(start(source));
        let (runtime, (whole, fraction)) = (self.runtime(span), value.split());
        let (text, advice) = (quoted(source), value.advice());
        let constant = quote_spanned! {span=>
            #runtime::Constant { whole: #whole, fraction_q96: #fraction, text: #text, advice: #advice }
        };
        self.witnessed(constant, span)
    }
}

fn raw_literal(raw: i128, span: Span) -> TokenStream {
    let mut literal = Literal::i128_unsuffixed(raw);
    literal.set_span(hidden(span));
    TokenTree::from(literal).into()
}

pub fn quoted(source: &Expr) -> String {
    let text = peel(source).to_token_stream().to_string().replace(" :: ", "::");
    let text = text.strip_prefix("- ").map_or(text.clone(), |rest| format!("-{rest}"));
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

fn unfit(value: &Value, source: &Expr, format: Format) -> String {
    let (text, advice) = (quoted(source), value.advice());
    if value.vanishes_in(format) {
        format!(
            "`{text}` rounds to zero in {format}, whose step is 2^-{}; {advice}",
            format.frac_bits
        )
    } else {
        let end = 1u64 << (format.int_bits - 1);
        format!("`{text}` is outside the range of {format} (-{end} to just under {end}); {advice}")
    }
}
