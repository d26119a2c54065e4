//! Literals, `f32::consts`, and the expressions that are folded from them.

use fixgen_definitions::Format;
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, Expr, Path};

use super::site::asking;
use super::state::Rewriter;
use crate::constant::{Folded, Folder, Leaf, Value, start};
use crate::expansion::{Build, Note};
use crate::options::Number;
use crate::scope::Meaning;
use crate::syntax::{hidden, is_module_path, last_name, last_span, peel, peel_mut};
use crate::vocabulary;

/// The longest source text that a message quotes.
const QUOTED_CHARS: usize = 28;

impl Rewriter {
    pub(super) fn fold<'a>(&self, expr: &'a Expr) -> Option<Folded<'a>> {
        Folder(|path: &Path| self.leaf(path)).fold(expr)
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

    pub(super) fn constant(&mut self, expr: &mut Expr, is_consumed: bool) -> Option<TokenStream> {
        let Folded { value, presumed } = self.fold(expr)?;
        let span = start(expr);
        self.note_constant(&value, expr);
        if presumed.is_empty() {
            return Some(self.literal(&value, expr, is_consumed));
        }
        let checks = presumed.iter().map(|(path, name)| self.is_standard(path, name));
        let standard = quote!(#(#checks)&&*);
        let folded = self.rounded_if(&value, expr, standard.clone());
        let inner = hidden(span);
        let choice = match peel(expr) {
            Expr::Path(path) => {
                let named = self.named_constant(&path.path);
                quote_spanned!(inner=> const { #named.or(#folded) })
            }
            // The names may be the user's own, so the expression is needed as it stands too.
            _ => {
                let outer = self.only_if.clone();
                let unless_outer = outer.iter();
                self.only_if = Some(quote_spanned!(inner=> #(#unless_outer &&)* !(#standard)));
                let evaluated = self.unfolded(peel_mut(expr));
                self.only_if = outer;
                let (site, question) = (self.checked_site(inner), asking("may_hold", span));
                let number = self.number_type(inner);
                quote_spanned! {inner=>
                    #site.route::<#number, _, _>(
                        if const { #standard } { ::core::option::Option::None } else { ::core::option::Option::Some(#evaluated) },
                        #question,
                    ).or_folded(const { #folded })
                }
            }
        };
        Some(self.enclose(choice, span))
    }

    fn note_constant(&mut self, value: &Value, source: &Expr) {
        if self.build == Build::Audited && self.only_if.is_none() {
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
                number: self.number_type(at),
            });
        }
    }

    fn literal(&self, value: &Value, source: &Expr, is_consumed: bool) -> TokenStream {
        let span = start(source);
        if self.only_if.is_some() {
            let rounded = self.rounded_if(value, source, quote!(true));
            return self.enclose(quote_spanned!(hidden(span)=> const { #rounded }), span);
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
            Number::BuiltIn(format) => match value.raw(*format) {
                Some(raw) => Ok(raw_literal(raw, span)),
                None => Err(Error::new_spanned(peel(source), unfit(value, source, *format))),
            },
            Number::Alias(_) => {
                let (site, constant) = (self.checked_site(span), self.unrounded(value, source));
                let steps = quote_spanned!(span=> #site.steps(#constant));
                Ok(quote_spanned!(hidden(span)=> { #steps }))
            }
            Number::Invalid(error) => Err(error.clone()),
        }
    }

    /// The raw value of a constant divisor, as a const argument. Its errors are the literal's to report.
    pub(super) fn divisor(&self, expr: &Expr) -> Option<TokenStream> {
        let Folded { value, .. } = self.fold(expr).filter(|folded| folded.presumed.is_empty())?;
        let span = hidden(start(expr));
        match &self.context.options.number {
            Number::BuiltIn(format) => value.raw(*format).map(|raw| raw_literal(raw, span)),
            _ => {
                let (site, constant) = (self.checked_site(span), self.unrounded(&value, expr));
                Some(quote_spanned!(span=> { #site.steps_or_zero(#constant) }))
            }
        }
    }

    /// Rounds at compile time, and reports a value that does not fit only if `condition` holds.
    fn rounded_if(&self, value: &Value, source: &Expr, condition: TokenStream) -> TokenStream {
        let span = start(source);
        let (site, constant, outer) =
            (self.checked_site(span), self.unrounded(value, source), self.only_if.iter());
        let wanted = quote_spanned!(hidden(span)=> (#(#outer &&)* #condition));
        quote_spanned!(span=> #site.round(#constant, #wanted))
    }

    fn unrounded(&self, value: &Value, source: &Expr) -> TokenStream {
        let span = hidden(start(source));
        let (runtime, (whole, fraction)) = (self.runtime(span), value.split());
        let (text, advice) = (quoted(source), value.advice());
        let constant = quote_spanned! {span=>
            #runtime::Constant { whole: #whole, fraction_q96: #fraction, text: #text, advice: #advice }
        };
        self.witnessed(constant, span)
    }

    /// Whether `path` is the constant of `f32::consts` that its `name` suggests.
    fn is_standard(&self, path: &Path, name: &str) -> TokenStream {
        let bits = Value::named(name).map_or(0, |value| value.to_f64().to_bits());
        let named = self.named_constant(path);
        quote_spanned!(last_span(path)=> #named.is_standard(#bits))
    }

    fn named_constant(&self, path: &Path) -> TokenStream {
        let span = hidden(last_span(path));
        let (site, number, question) =
            (self.checked_site(span), self.number_type(span), asking("is_real", span));
        quote_spanned!(span=> #site.route::<#number, _, _>(#path, #question))
    }
}

fn raw_literal(raw: i64, span: Span) -> TokenStream {
    let mut literal = Literal::i64_unsuffixed(raw);
    literal.set_span(hidden(span));
    TokenTree::from(literal).into()
}

fn quoted(source: &Expr) -> String {
    let text = peel(source).to_token_stream().to_string().replace(" :: ", "::");
    let text = text.strip_prefix("- ").map_or(text.clone(), |rest| format!("-{rest}"));
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

fn unfit(value: &Value, source: &Expr, format: Format) -> String {
    let (text, advice) = (quoted(source), value.advice());
    if value.steps(format.frac_bits) == 0.into() {
        format!(
            "`{text}` rounds to zero in {format}, whose step is 2^-{}; {advice}",
            format.frac_bits
        )
    } else {
        let end = 1u64 << (format.int_bits - 1);
        format!("`{text}` is outside the range of {format} (-{end} to just under {end}); {advice}")
    }
}
