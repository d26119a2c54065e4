//! The constants that a chain or a comparison can take at their written value.

use fixgen_definitions::Format;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprPath, Ident, Item, Lit, Path};

use super::shapes::may_be_constant;
use crate::constant::{Declaration, Folded, Fraction, Names, Value, start, values};
use crate::context::Context;
use crate::guess::Guess;
use crate::meaning::Meaning;
use crate::names::Namespace;
use crate::options::Number;
use crate::rewrite::state::{Rewriter, Usage};
use crate::scope::Origin;
use crate::syntax::{hidden, peel, peel_mut};

/// A constant operand.
pub(super) struct Known {
    value: Value,
    /// It has that value only if these are the standard constants.
    presumed: Names,
    /// Whether it is a `const` of the item. A `Qm_n` has already refused one that it does not hold.
    pub is_named: bool,
}

/// Whether the format lacks a constant.
pub(super) enum Lack {
    No,
    Yes,
    /// The compiler evaluates this.
    If(TokenStream),
}

/// What the operands of an expression are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Compared,
    /// In a chain, where an integer `may_overflow` to an infinity.
    Scales {
        may_overflow: bool,
    },
}

impl Known {
    /// The bits of its fraction, above and below the line.
    pub(super) fn bits(&self) -> u64 {
        let Fraction { numerator, denominator, exponent, .. } = self.value.fraction();
        numerator.bits() + denominator.bits() + u64::from(exponent.unsigned_abs())
    }
}

impl Rewriter {
    pub(super) fn known(&self, expr: &Expr) -> Option<Known> {
        may_be_constant(expr).then_some(())?;
        if let Some(value) = self.named_value(expr) {
            return Some(Known { value, presumed: Names::new(), is_named: true });
        }
        let Folded { value, presumed } = self.fold(expr)?;
        Some(Known { value, presumed, is_named: false })
    }

    /// The written value of the `const` that `expr` names, in a format that may replace it.
    fn named_value(&self, expr: &Expr) -> Option<Value> {
        let Expr::Path(ExprPath { qself: None, path, .. }) = peel(expr) else { return None };
        let value = match self.context.options.number {
            Number::BuiltIn(format) if format.is_extended => {
                self.declared(path).filter(|value| value.raw(format).is_none())
            }
            Number::Alias(_) => self.declared(path),
            _ => None,
        };
        value.filter(|value| !value.is_zero())
    }

    fn declared(&self, path: &Path) -> Option<Value> {
        let Context { scope, survey, .. } = &self.context;
        let self_type = match &self.declarations.self_type {
            Guess::Named(name) => Some(name.as_str()),
            _ => None,
        };
        let name = path.get_ident().map(Ident::to_string);
        match name.and_then(|name| scope.get(Namespace::Constant, &name)) {
            _ if self.declarations.variable(path).is_some() => None,
            Some(Origin::Written(word)) => Value::from_word(word),
            Some(_) => None,
            None => survey
                .value(path, self_type)
                .filter(|_| matches!(scope.resolve(path), Meaning::Own | Meaning::Unknown)),
        }
    }

    /// Brings the values of the constants among the `items` of a block or a module into scope.
    pub(in crate::rewrite) fn declare_constants<'a>(
        &mut self,
        items: impl Iterator<Item = &'a Item>,
    ) {
        let declarations: Vec<_> =
            items.filter_map(|item| Declaration::of_item(item, &self.context.survey)).collect();
        let values = values(&declarations, None, |path| self.declared(path));
        for Declaration { name, .. } in declarations {
            let origin =
                values.get(&name).map_or(Origin::Own, |value| Origin::Written(value.to_word()));
            self.context.scope.insert(Namespace::Constant, name, origin);
        }
    }

    /// [`Self::lack`], which is quick for the commonest operands.
    pub(super) fn lack_of(&self, expr: &Expr, usage: Use) -> Option<Lack> {
        match self.context.options.number {
            Number::BuiltIn(format) if is_well_within(expr, format) => Some(Lack::No),
            _ => self.known(expr).map(|known| self.lack(&known, expr, usage)),
        }
    }

    fn lack(&self, known: &Known, source: &Expr, usage: Use) -> Lack {
        let ask = |answer| self.in_format(answer, &known.value, hidden(start(source)));
        let lack = match self.context.options.number {
            _ if known.value.is_zero() => return Lack::No,
            Number::BuiltIn(format) if known.value.raw(format).is_none() => None,
            Number::Alias(_) if known.is_named => Some(ask("IS_REPLACED")),
            Number::Alias(_) if self.context.is_ported && usage != Use::Compared => {
                Some(ask("IS_COARSE"))
            }
            Number::Alias(_) => Some(ask("IS_LACKED")),
            _ => return Lack::No,
        };
        match (lack, self.standard(known)) {
            (None, None) => Lack::Yes,
            (Some(lack), Some(standard)) => Lack::If(quote!(#lack & #standard)),
            (Some(condition), None) | (None, Some(condition)) => Lack::If(condition),
        }
    }

    /// The condition that its presumed names are the standard constants, if it has any.
    fn standard(&self, known: &Known) -> Option<TokenStream> {
        (!known.presumed.is_empty())
            .then(|| self.are_standard(&known.presumed, self.context.body.constant))
    }

    /// The `answer` that the runtime's `InFormat` gives about a `value` that is not zero.
    pub(in crate::rewrite) fn in_format(
        &self,
        answer: &str,
        value: &Value,
        span: Span,
    ) -> TokenStream {
        let (runtime, number, (whole, fraction)) =
            (self.runtime(span), self.number_type(span), value.split());
        let answer = Ident::new(answer, span);
        quote_spanned!(span=> #runtime::InFormat::<#number, #whole, #fraction>::#answer)
    }

    /// The part for the constant `expr`.
    pub(super) fn constant_part(&mut self, expr: &mut Expr, known: &Known) -> TokenStream {
        let (span, inner) = (start(expr), hidden(start(expr)));
        let (runtime, standard) = (self.runtime(inner), self.standard(known));
        let has_number = match self.context.options.number {
            _ if known.is_named || known.value.is_zero() => quote!(true),
            Number::BuiltIn(format) if known.value.raw_or_stand_in(format).is_none() => {
                quote!(false)
            }
            Number::Alias(_) => self.in_format("HAS_NUMBER", &known.value, inner),
            _ => quote!(true),
        };
        let has_number = match &standard {
            Some(standard) => quote_spanned!(inner=> { #has_number | !(#standard) }),
            None if matches!(self.context.options.number, Number::Alias(_)) => {
                quote_spanned!(inner=> { #has_number })
            }
            None => has_number,
        };
        let Fraction { is_negative, numerator, denominator, exponent } = known.value.fraction();
        let [numerator, denominator] = [numerator, denominator]
            .map(|part| part.to_u64_digits().into_iter().map(Literal::u64_unsuffixed));
        let is_named = known.is_named;
        let condition = match is_named.then(|| self.lack(known, expr, Use::Compared)) {
            Some(Lack::If(is_replaced)) => Some(is_replaced),
            _ => standard,
        };
        let applies = condition.map_or(quote!(true), |it| self.at_compile_time(&it, inner));
        let written = quote_spanned! {inner=>
            #runtime::Written::<#has_number, _, _> {
                is_negative: #is_negative,
                numerator: [#(#numerator),*],
                denominator: [#(#denominator),*],
                exponent: #exponent,
                is_named: #is_named,
                applies: #applies,
            }
        };
        let (value, runtime) = (self.stand_in(peel_mut(expr), known), self.runtime(span));
        quote_spanned!(span=> #runtime::constant(#value, #written))
    }

    /// The number that stands for the constant, or zero if there is none.
    fn stand_in(&mut self, expr: &mut Expr, known: &Known) -> TokenStream {
        if known.is_named {
            return self.number_operand(expr);
        }
        let usage = if self.context.body.constant { Usage::Number } else { Usage::Consumed };
        self.with(|this| &mut this.is_taken_exactly, true, |this| this.constant(expr, usage))
            .unwrap_or_default()
    }
}

/// Whether `expr` is a literal so far from both ends of the `format` that an `f64` can tell it is held.
fn is_well_within(expr: &Expr, format: Format) -> bool {
    let literal = match peel(expr) {
        Expr::Lit(literal) => literal,
        Expr::Unary(unary) => return is_well_within(&unary.expr, format),
        _ => return false,
    };
    let Lit::Float(float) = &literal.lit else { return false };
    let quarter_of_range = format.step() * (format.max_raw() / 2) as f64;
    float.base10_digits() == "0.0"
        || float
            .base10_parse()
            .is_ok_and(|size: f64| (format.step()..quarter_of_range).contains(&size))
}
