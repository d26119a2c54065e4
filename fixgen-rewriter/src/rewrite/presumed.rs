//! Constant expressions with a name such as `PI`, whose `use` is outside the item.
//!
//! The name may be the standard constant or the user's own, and only the compiler can tell. So the
//! expression is written both folded and step by step: `if standard { folded } else { evaluated }`.
//!
//! That is slow to compile by the thousand. Where the user's own could only be a number too, the
//! steps become a recipe for the runtime to follow, and the whole is one call.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprArray, Path};

use super::site::asking;
use super::state::{Evaluation, Rewriter, Usage};
use crate::constant::{Names, Value, start};
use crate::expansion::Build;
use crate::options::{Number, Policy, Rounding};
use crate::syntax::{Arithmetic, Attributed, hidden, last_span, peel, peel_mut};

/// A name that one function uses more often than this beside literals is taken for a number.
const USES_OF_A_NUMBER: u32 = 16;

impl Rewriter {
    /// Rewrites an expression that has this `value` if its `presumed` names are the standard ones.
    pub(super) fn presumed_constant(
        &mut self,
        expr: &mut Expr,
        value: &Value,
        presumed: Names,
        usage: Usage,
    ) -> TokenStream {
        let (span, inner) = (start(expr), hidden(start(expr)));
        if let Expr::Path(path) = peel(expr) {
            let name = self.name(&path.path, value, &presumed, usage);
            return self.enclose(name, span);
        }
        if let Some(call) = self.by_recipe(expr, value, &presumed) {
            return call;
        }
        let standard = self.are_standard(&presumed, self.context.body.constant);
        let (folded, runtime) =
            (self.rounded_if(value, expr, || standard.clone()), self.runtime(inner));
        let folded = match self.context.body.constant {
            true => {
                let site = self.checked_site(inner);
                quote_spanned!(inner=> #site.folded(#folded))
            }
            false => quote_spanned!(inner=> #runtime::folded(#folded)),
        };
        let condition = self.at_compile_time(&standard, inner);
        let evaluation = Some(Evaluation { names: presumed, standard });
        let evaluated = self.with(
            |this| &mut this.evaluation,
            evaluation,
            |this| this.unfolded(peel_mut(expr)),
        );
        self.enclose(quote_spanned!(inner=> if #condition { #folded } else { #evaluated }), span)
    }

    fn by_recipe(&mut self, expr: &Expr, value: &Value, presumed: &Names) -> Option<TokenStream> {
        let (text, (path, _)) = presumed.first_key_value().filter(|_| presumed.len() == 1)?;
        let mut recipe = Vec::new();
        // The profiler needs each operator at its own column.
        if self.is_profiled()
            || !has_literal(expr)
            || self.write_recipe(expr, &mut recipe).is_none()
        {
            return None;
        }
        let uses = self.named_uses.entry(text.clone()).or_default();
        let is_first = *uses == 0;
        *uses += count_paths(expr);
        if !self.context.body.is_compile_time && *uses <= USES_OF_A_NUMBER {
            return None;
        }
        let (span, recipe) = (start(expr), Literal::byte_string(&recipe));
        let site = self.site(span);
        let folded = match self.raw(value) {
            Some(raw) => Literal::i128_unsuffixed(raw).into_token_stream(),
            None => {
                let rounded = self.rounded_if(value, expr, || self.are_standard(presumed, true));
                quote_spanned!(hidden(span)=> #rounded.to_raw() as i128)
            }
        };
        let folded =
            if is_first { self.after_asking(presumed, true, folded, span) } else { folded };
        let call = quote_spanned!(span=> #site.fold(#path, #folded, #recipe));
        Some(self.settle(call, span))
    }

    /// A long array of expressions with one name, as a single call.
    pub(super) fn table_by_recipes(&mut self, array: &mut ExprArray) -> Option<TokenStream> {
        let is_candidate = array.elems.len() > USES_OF_A_NUMBER as usize
            && !self.context.body.is_compile_time
            && self.context.policy() != Policy::Fallible
            && self.build == Build::Ordinary
            && array.elems.iter().any(|entry| has_literal(entry) && self.has_names(entry, 1));
        if !is_candidate || array.elems.iter_mut().any(Attributed::has_attributes) {
            return None;
        }
        let (mut presumed, mut raws, mut recipes) = (Names::new(), Vec::new(), Vec::new());
        for entry in &array.elems {
            let mut folded = self.fold(entry)?;
            presumed.append(&mut folded.presumed);
            raws.push(Literal::i128_unsuffixed(self.raw(&folded.value)?));
            self.write_recipe(entry, &mut recipes)?;
            recipes.push(b',');
        }
        let (_, (path, _)) = presumed.first_key_value().filter(|_| presumed.len() == 1)?;
        let (span, recipes) = (last_span(path), Literal::byte_string(&recipes));
        let folded = self.after_asking(&presumed, true, quote!(&[#(#raws),*]), span);
        let site = self.site(span);
        Some(quote_spanned!(span=> #site.fold_table(#path, #folded, #recipes)))
    }

    /// Appends the steps of `expr`, unless the name is cast. `expansion/recipes.rs` in the runtime
    /// has their meanings.
    fn write_recipe(&self, expr: &Expr, recipe: &mut Vec<u8>) -> Option<()> {
        if matches!(peel(expr), Expr::Lit(_)) || !self.has_names(expr, 1) {
            let (whole, fraction) = self.fold(expr)?.value.split();
            recipe.push(b'#');
            recipe.extend([whole, fraction].map(i128::to_le_bytes).as_flattened());
            return Some(());
        }
        let step = match peel(expr) {
            Expr::Binary(binary) => {
                self.write_recipe(&binary.left, recipe)?;
                self.write_recipe(&binary.right, recipe)?;
                match (Arithmetic::of(binary.op)?.symbol, self.context.options.rounding) {
                    ('*', Rounding::Truncate) => b'x',
                    ('/', Rounding::Truncate) => b':',
                    (symbol, _) => symbol as u8,
                }
            }
            Expr::Path(_) => b'n',
            Expr::Unary(unary) => self.write_recipe(&unary.expr, recipe).map(|()| b'~')?,
            _ => return None,
        };
        recipe.push(step);
        Some(())
    }

    /// The one name of an expression that is evaluated only if that name is the user's own.
    pub(super) fn own_name(&self, path: &Path) -> TokenStream {
        let span = hidden(last_span(path));
        let number = self.number_type(span);
        self.enclose(self.term(path, quote_spanned!(span=> <#number>::ZERO)), last_span(path))
    }

    /// A name by itself: the user's own constant, of any type, or else the standard one's `value`.
    fn name(&mut self, path: &Path, value: &Value, presumed: &Names, usage: Usage) -> TokenStream {
        let (span, body) = (hidden(last_span(path)), self.context.body);
        let is_number = body.constant && (usage == Usage::Number || self.evaluation.is_some());
        let source =
            Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: path.clone() });
        let mut rounded =
            self.rounded_if(value, &source, || self.are_standard(presumed, is_number));
        let key = presumed.keys().map(|text| format!("alone{text}")).collect();
        if self.named_uses.insert(key, 1).is_none() {
            rounded = self.after_asking(presumed, is_number, rounded, span);
        }
        if is_number || !body.constant {
            return self.term(path, rounded);
        }
        let (site, number, question) =
            (self.checked_site(span), self.number_type(span), asking("is_real", span));
        quote_spanned!(span=> #site.route::<#number, _, _>(#path, #question).or(#rounded))
    }

    /// `value`, with the question that refuses a real float of another value. Once is enough, since
    /// the compiler evaluates a `const` block even in a branch that is not taken.
    fn after_asking(
        &self,
        presumed: &Names,
        are_numbers: bool,
        value: TokenStream,
        span: Span,
    ) -> TokenStream {
        let standard = self.are_standard(presumed, are_numbers);
        quote_spanned!(hidden(span)=> (const { #standard }, #value).1)
    }

    /// [`Self::name`] without a closure, which in a constant limits it to the types with arithmetic.
    fn term(&self, path: &Path, rounded: TokenStream) -> TokenStream {
        let span = hidden(last_span(path));
        let runtime = self.runtime(span);
        match self.context.body.constant {
            true => quote_spanned!(span=> #runtime::term(#path, #rounded)),
            false => quote_spanned!(span=> #runtime::ask(#path).or(#path, #rounded)),
        }
    }

    /// The constant `source`, which is refused for not fitting only if the `condition` holds and the
    /// code around it is evaluated.
    pub(super) fn rounded_if(
        &self,
        value: &Value,
        source: &Expr,
        condition: impl FnOnce() -> TokenStream,
    ) -> TokenStream {
        if self.raw(value).is_some() {
            return self.literal(value, source, true);
        }
        let (span, inner) = (start(source), hidden(start(source)));
        let (site, constant) = (self.checked_site(span), self.unrounded(value, source));
        let (outer, condition) = (self.evaluation.iter().map(|outer| &outer.standard), condition());
        let is_optional = self.is_taken_exactly && self.evaluation.is_none() && !value.is_zero();
        let has_number =
            is_optional.then(|| self.in_format("HAS_NUMBER", value, inner)).into_iter();
        let wanted = quote_spanned!(inner=> (#(!(#outer) &&)* #condition #(& #has_number)*));
        let rounded = quote_spanned!(span=> #site.round(#constant, #wanted));
        if self.context.body.is_compile_time || self.is_profiled() {
            return self.at_compile_time(&rounded, inner);
        }
        // Unlike a `const` block, a const argument adds nothing to the function that it stands in.
        let (runtime, number) = (self.runtime(span), self.number_type(span));
        let steps = quote_spanned!(inner=> { #rounded.to_raw() as i128 });
        quote_spanned!(span=> #runtime::Literal::<#number, #steps>::VALUE)
    }

    /// The raw value of a constant, if the format can be seen and takes it.
    fn raw(&self, value: &Value) -> Option<i128> {
        match self.context.options.number {
            Number::BuiltIn(format) => value.raw_or_stand_in(format),
            Number::Alias(_) => None,
            Number::Invalid(_) => Some(0),
        }
    }

    pub(super) fn at_compile_time(&self, expr: &TokenStream, span: Span) -> TokenStream {
        match self.context.body.is_compile_time {
            true => expr.clone(),
            false => quote_spanned!(span=> const { #expr }),
        }
    }

    /// Whether all of the `presumed` names are the constants of `f32::consts`. If they surely
    /// `are_numbers`, their tags need not be left open.
    pub(super) fn are_standard(&self, presumed: &Names, are_numbers: bool) -> TokenStream {
        let checks = presumed.values().map(|(path, name)| {
            let (span, inner) = (last_span(path), hidden(last_span(path)));
            let (runtime, bits) = (self.runtime(span), Value::bits_of(name));
            let tag =
                if are_numbers { quote_spanned!(inner=> 0i32) } else { quote_spanned!(inner=> 0) };
            quote_spanned!(span=> #runtime::is_standard(#path, #bits, #tag))
        });
        // Not `&&`: each must be asked, to refuse a real float of another value.
        quote!(#(#checks)&*)
    }
}

fn has_literal(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Binary(binary) => has_literal(&binary.right) || has_literal(&binary.left),
        Expr::Unary(unary) => has_literal(&unary.expr),
        other => !matches!(other, Expr::Path(_)),
    }
}

fn count_paths(expr: &Expr) -> u32 {
    match peel(expr) {
        Expr::Binary(binary) => count_paths(&binary.left) + count_paths(&binary.right),
        Expr::Unary(unary) => count_paths(&unary.expr),
        other => matches!(other, Expr::Path(_)).into(),
    }
}
