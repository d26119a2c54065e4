//! Loops, and the sums among them: `sum += a * b` in a `for`, and `.sum()`.

use proc_macro2::Span;
use quote::{ToTokens, quote_spanned};
use syn::{BinOp, Expr, ExprForLoop, ReturnType, Stmt};

use super::operators::is_pure;
use super::state::{Inference, Local, Seen, Value, unseen};
use super::types::{Ty, UNIT};
use crate::auto::graph::{Op, Stored};
use crate::auto::template::{Hole, SumLoop};
use crate::syntax::{hidden, words};

impl Inference<'_> {
    pub fn for_loop(&mut self, expr: &mut Expr) -> Seen<Ty> {
        let Expr::ForLoop(repeated) = expr else { return unseen("a loop was expected") };
        let source = self.typed(&mut repeated.expr, "array")?;
        self.loop_over(expr, &source).map(|()| UNIT)
    }

    /// A `for` whose source has been inferred.
    fn loop_over(&mut self, expr: &mut Expr, source: &Ty) -> Seen<()> {
        let Expr::ForLoop(ExprForLoop { attrs, label, pat, expr: items, body, for_token, .. }) =
            expr
        else {
            return Ok(());
        };
        let place = match &body.stmts[..] {
            [Stmt::Expr(Expr::Binary(sum), _)]
                if matches!(sum.op, BinOp::AddAssign(_)) && is_pure(&sum.right) =>
            {
                Some(sum.left.to_token_stream())
            }
            _ => None,
        };
        let (item, rounds) = self.items_of(source)?;
        self.repeated(rounds, |this| {
            this.bind_pattern(pat, &item, false)?;
            this.unit_block(body)
        })?;
        let is_term = |hole: &Hole| {
            let Hole::Tree(tree) = hole else { return false };
            tree.root + 1 == self.graph.nodes.len()
                && matches!(self.graph.nodes[tree.root].op, Op::Store(_, Stored::Term(_)))
        };
        if let Some(place) = place.filter(|_| {
            attrs.is_empty() && label.is_none() && self.template.holes.last().is_some_and(is_term)
        }) && body.to_token_stream().to_string().contains(
            &crate::auto::template::hole_name(self.template.holes.len() - 1, for_token.span)
                .to_string(),
        ) {
            let sum = SumLoop {
                pattern: pat.to_token_stream(),
                source: items.to_token_stream(),
                place,
                tree: self.template.holes.len() - 1,
            };
            *expr = Expr::Verbatim(self.hole(Hole::Sum(sum.into()), for_token.span));
        }
        Ok(())
    }

    /// `.sum()` of floats becomes a loop, whose total is wider than its terms. A `map` before it joins
    /// that loop. If the terms are no floats, this gives the receiver's value instead.
    pub fn sum(&mut self, expr: &mut Expr, span: Span) -> Seen<Result<Ty, Value>> {
        let Expr::MethodCall(call) = expr else { return unseen("a method was expected") };
        let span = hidden(span);
        let mut step: Option<Expr> = None;
        let terms = match &mut *call.receiver {
            Expr::MethodCall(map)
                if map.method == "map" && map.args.len() == 1 && is_formula(&map.args[0]) =>
            {
                let source = self.typed(&mut map.receiver, "array")?;
                match (self.resolved(&source), &map.args[0]) {
                    (Ty::Iterator(item, _), Expr::Closure(closure)) if self.has_floats(&item) => {
                        let (pattern, body, items) =
                            (&closure.inputs[0], &closure.body, &map.receiver);
                        step = Some(syn::parse2(
                            quote_spanned!(span=> for #pattern in #items { __sum += #body; }),
                        )?);
                        source
                    }
                    _ => self.method_on(&mut call.receiver, source).and_then(|value| {
                        if let Value::Typed(ty) = value {
                            Ok(ty)
                        } else {
                            unseen("`map` gives a float")
                        }
                    })?,
                }
            }
            receiver => self.typed(receiver, "array")?,
        };
        let mut step = match (step, self.resolved(&terms)) {
            (Some(step), _) => step,
            (None, Ty::Iterator(item, _)) if self.is_number(&Value::Typed((*item).clone())) => {
                let items = &call.receiver;
                syn::parse2(quote_spanned!(span=> for term in #items { __sum += term; }))?
            }
            _ => return Ok(Err(Value::Typed(terms))),
        };
        let (total, mut start): (_, Expr) =
            (self.variable("sum", span), syn::parse2(quote_spanned!(span=> 0.0))?);
        self.check(&mut start, &total)?;
        self.scoped(|this| {
            this.bind(
                "__sum".into(),
                Local { loops: Some(this.frame.loops.len()), ..Local::of(total.clone()) },
            );
            this.loop_over(&mut step, &terms)
        })?;
        let runtime = self.runtime();
        *expr = Expr::Verbatim(
            quote_spanned!(span=> #runtime::after((), { let mut __sum = #start; #step __sum })),
        );
        Ok(Ok(total))
    }
}

/// Whether `function` is a closure of one untyped pattern that only does arithmetic on floats.
fn is_formula(function: &Expr) -> bool {
    let Expr::Closure(closure) = function else { return false };
    let is_plain = closure.inputs.len() == 1
        && !matches!(closure.inputs[0], syn::Pat::Type(_))
        && matches!(closure.output, ReturnType::Default);
    let is_product = matches!(crate::syntax::peel(&closure.body), Expr::Binary(product) if matches!(product.op, BinOp::Mul(_)));
    is_plain
        && is_product
        && is_pure(&closure.body)
        && !words(closure.body.to_token_stream()).iter().any(|word| word == "as" || word == "len")
}
