//! Operators, casts and assignments.

use proc_macro2::Span;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprUnary, UnOp};

use super::state::{Inference, Seen, Value, unseen};
use super::text::{bracketed, span_of, text_of};
use super::types::{Slots, Ty, UNIT};
use crate::auto::constant::Constant;
use crate::auto::graph::{NodeId, Op, Stored};
use crate::syntax::peel;

/// The symbol of an operator that floats have, and whether it assigns.
pub fn arithmetic(op: BinOp) -> Option<(char, bool)> {
    let text = op.to_token_stream().to_string().replace(' ', "");
    text.chars()
        .next()
        .filter(|symbol| "+-*/%".contains(*symbol))
        .map(|symbol| (symbol, text.len() > 1))
}

/// The runtime's name for a comparison, and for the same with its sides swapped.
fn comparison(op: BinOp) -> Option<[&'static str; 2]> {
    Some(match op {
        BinOp::Lt(_) => ["lt", "gt"],
        BinOp::Le(_) => ["le", "ge"],
        BinOp::Gt(_) => ["gt", "lt"],
        BinOp::Ge(_) => ["ge", "le"],
        BinOp::Eq(_) => ["eq", "eq"],
        BinOp::Ne(_) => ["ne", "ne"],
        _ => return None,
    })
}

/// Whether evaluating `expr` twice, or later, changes nothing.
pub fn is_pure(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Path(_) | Expr::Lit(_) => true,
        Expr::Field(field) => is_pure(&field.base),
        Expr::Index(index) => is_pure(&index.expr) && is_pure(&index.index),
        Expr::Unary(unary) => is_pure(&unary.expr),
        Expr::Cast(cast) => is_pure(&cast.expr),
        Expr::Binary(binary) => {
            !binary.op.to_token_stream().to_string().ends_with('=')
                && is_pure(&binary.left)
                && is_pure(&binary.right)
        }
        Expr::MethodCall(call) => call.method == "len" && is_pure(&call.receiver),
        _ => false,
    }
}

impl Inference<'_> {
    pub fn unary(&mut self, unary: &mut ExprUnary) -> Seen<Value> {
        let (span, value) = (unary.op.span(), self.infer(&mut unary.expr)?);
        if let (Value::Typed(ty), false) = (&value, self.is_number(&value)) {
            return Ok(Value::Typed(match self.peeled(ty).0 {
                integer @ Ty::Integer(_) => integer,
                Ty::Variable(_) => return unseen("the type of a negated value is not known"),
                _ => match self.overload(
                    if matches!(unary.op, UnOp::Neg(_)) { "neg" } else { "not" },
                    std::slice::from_ref(&value),
                ) {
                    Some(method) => self.original(method)?.output.clone(),
                    None => self.unknown_use(ty, "neg")?,
                },
            }));
        }
        let value = self.operand(&unary.expr, value)?;
        let text = format!("-{}", bracketed(&self.text(&value), "+-*/%"));
        match value {
            Value::Constant(constant, _) => {
                Ok(Value::Constant(Constant(constant.0.negated()), text))
            }
            Value::Number(node) if matches!(self.graph.nodes[node].op, Op::Limit { .. }) => {
                if let Op::Limit { is_negative } = &mut self.graph.nodes[node].op {
                    *is_negative = !*is_negative;
                }
                Ok(value)
            }
            value => self.operation(Op::Neg, vec![value], text, span),
        }
    }

    pub fn cast(&mut self, expr: &mut Expr) -> Seen<Value> {
        let span = span_of(expr);
        let Expr::Cast(cast) = expr else { return unseen("a cast was expected") };
        let context = self.context();
        if self.is_float_type(&cast.ty, &context) {
            return self.cast_to_float(&mut cast.expr);
        }
        let target = self.lower(&mut cast.ty, &Slots::Wide, &context);
        self.escape(&target, "a cast")?;
        let value = self.infer(&mut cast.expr)?;
        match (&value, self.resolved(&target)) {
            (Value::Typed(ty), target) if !self.is_number(&value) => {
                self.escape(ty, "a cast").map(|()| Value::Typed(target))
            }
            (_, Ty::Integer(Some(name))) => {
                let value = self.operand(&cast.expr, value)?;
                let text = format!("{} as {name}", bracketed(&self.text(&value), "+-*/%"));
                self.sink(expr, Op::Cast(name), vec![value], text, span)?;
                Ok(Value::Typed(target))
            }
            _ => unseen("a float is cast to a type that is not known"),
        }
    }

    /// Replaces `expr` by an operation on floats that gives none.
    pub fn sink(
        &mut self,
        expr: &mut Expr,
        op: Op,
        operands: Vec<Value>,
        text: String,
        span: Span,
    ) -> Seen<()> {
        let root =
            self.operation(op, operands, text, span).and_then(|root| self.node_of(root, span))?;
        *expr = self.tree(root);
        Ok(())
    }

    pub fn binary(&mut self, expr: &mut Expr) -> Seen<Value> {
        let span = span_of(expr);
        let Expr::Binary(binary) = expr else { return unseen("an operator was expected") };
        let (op, is_right_pure) = (binary.op, is_pure(&binary.right));
        let is_place_pure =
            arithmetic(op).is_some_and(|(_, assigns)| assigns) && is_pure(&binary.left);
        let (left, right) = (self.infer(&mut binary.left)?, self.infer(&mut binary.right)?);
        let sides = [left.clone(), right.clone()];
        let is_data = |side: &Value| matches!(side, Value::Typed(ty) if matches!(self.peeled(ty).0, Ty::Data(_)));
        if let (Some((symbol, assigns)), true) = (arithmetic(op), sides.iter().any(is_data)) {
            let name = ["add", "sub", "mul", "div", "rem"]["+-*/%".find(symbol).unwrap_or(0)];
            if let Some(method) =
                self.overload(&if assigns { format!("{name}_assign") } else { name.into() }, &sides)
            {
                let method = self.original(method)?.clone();
                if !assigns {
                    self.flow(&mut binary.left, left, &method.inputs[0].0)?;
                }
                return self
                    .flow(&mut binary.right, right, &method.inputs[1].0)
                    .map(|()| Value::Typed(method.output));
            }
        }
        if let (Value::Typed(a), Value::Typed(b), false) =
            (&left, &right, sides.iter().any(|side| self.is_number(side)))
        {
            return self.plain_binary(a, op, b).map(Value::Typed);
        }
        if let Some((operator, true)) = arithmetic(op) {
            let Value::Typed(place) = &left else { return unseen("a constant is assigned to") };
            let (Some(slot), true) = (self.float_slot(place), is_place_pure) else {
                return unseen(format!(
                    "`{}` is assigned to, and is no simple place for a float",
                    text_of(&binary.left)
                ));
            };
            let result = self.combined(
                &binary.left,
                left,
                operator,
                &binary.right,
                right,
                is_right_pure,
                span,
            )?;
            let store = self.store(result, slot, self.how_stored(&binary.left, result))?;
            let (place, value) = (binary.left.clone(), self.tree(store));
            *expr = Expr::Verbatim(quote!(#place = #value));
            return Ok(Value::Typed(UNIT));
        }
        let (mut left, mut right) =
            (self.operand(&binary.left, left)?, self.operand(&binary.right, right)?);
        match (arithmetic(op), comparison(op)) {
            (Some((operator, _)), _) => self.arithmetic(left, operator, right, span),
            (_, Some(mut names)) => {
                let text = format!("{} {} {}", self.text(&left), text_of(&op), self.text(&right));
                if matches!(left, Value::Constant(..)) {
                    (left, right) = (right, left);
                    names.reverse();
                }
                self.sink(expr, Op::Compare(names[0]), vec![left, right], text, span)
                    .map(|()| Value::Typed(Ty::Plain))
            }
            _ => unseen("floats have no such operator"),
        }
    }

    /// An operator of which neither side is known to be a float.
    fn plain_binary(&mut self, a: &Ty, op: BinOp, b: &Ty) -> Seen<Ty> {
        let (a, b) = (self.peeled(a).0, self.peeled(b).0);
        match (&a, &b) {
            (Ty::Variable(_), Ty::Variable(_)) => {
                return unseen("the types of an operator's operands are not known");
            }
            _ if comparison(op).is_some() => return self.unify(&a, &b).map(|()| Ty::Plain),
            (Ty::Variable(_), Ty::Integer(_)) => self.unify(&a, &Ty::Integer(None))?,
            (Ty::Integer(_), Ty::Variable(_)) => self.unify(&b, &Ty::Integer(None))?,
            (Ty::Integer(_), Ty::Integer(_)) => {}
            _ => return self.unknown_use(&Ty::Tuple(vec![a, b]), "operator"),
        }
        Ok(if matches!(op, BinOp::Shl(_) | BinOp::Shr(_)) {
            a
        } else {
            self.integer_result(&a, &b)
        })
    }

    /// The type of an operation on two integers of one type.
    pub fn integer_result(&self, a: &Ty, b: &Ty) -> Ty {
        match (self.peeled(a).0, self.peeled(b).0) {
            (Ty::Integer(a), Ty::Integer(b)) => Ty::Integer(a.or(b)),
            _ => Ty::Plain,
        }
    }

    /// The method of an operator's trait that takes these operands.
    fn overload(&mut self, name: &str, operands: &[Value]) -> Option<usize> {
        self.namesakes(name).into_iter().find(|&index| {
            let is_of_trait = self.declarations.definitions[index]
                .context
                .owner
                .as_ref()
                .is_some_and(|owner| owner.shared.is_some());
            let Some(inputs) = is_of_trait
                .then(|| self.original(index).ok().map(|method| method.inputs.clone()))
                .flatten()
            else {
                return false;
            };
            let suits = |(index, ((input, _), operand)): (usize, (&(Ty, _), &Value))| match (
                self.peeled(input),
                operand,
            ) {
                ((Ty::Float(_), _), operand) => self.is_number(operand),
                ((ty, is_borrowed), Value::Typed(operand)) => {
                    let (other, is_other_borrowed) = self.peeled(operand);
                    let is_receiver = index == 0 && name.ends_with("_assign");
                    (ty == other || matches!((ty, other), (Ty::Integer(_), Ty::Integer(_))))
                        && (is_receiver || is_borrowed == is_other_borrowed)
                }
                _ => false,
            };
            inputs.len() == operands.len() && inputs.iter().zip(operands).enumerate().all(suits)
        })
    }

    /// What `left operator= right` makes of `left`.
    pub fn compound(
        &mut self,
        left: &mut Expr,
        operator: char,
        right: &mut Expr,
        span: Span,
    ) -> Seen<NodeId> {
        let is_right_pure = is_pure(right);
        let (a, b) = (self.infer(left)?, self.infer(right)?);
        self.combined(left, a, operator, right, b, is_right_pure, span)
    }

    /// The same once both are inferred. Rust takes the right side first.
    #[expect(clippy::too_many_arguments, reason = "each side is its syntax and its value")]
    fn combined(
        &mut self,
        left: &Expr,
        a: Value,
        operator: char,
        right: &Expr,
        b: Value,
        is_right_pure: bool,
        span: Span,
    ) -> Seen<NodeId> {
        let mut b = self.operand(right, b)?;
        let is_constant = matches!(b, Value::Constant(..));
        if is_constant && "+-".contains(operator) {
            b = Value::Number(self.node_of(b, span)?);
        }
        let a = self.operand(left, a)?;
        let result =
            self.arithmetic(a, operator, b, span).and_then(|result| self.node_of(result, span))?;
        self.template.right_first.extend((!is_right_pure && !is_constant).then_some(result));
        Ok(result)
    }

    /// Whether storing `value` in `place` adds a term to a variable that was declared outside a loop.
    fn how_stored(&self, place: &Expr, value: NodeId) -> Stored {
        let local = match place {
            Expr::Path(path) => {
                path.path.get_ident().and_then(|name| self.local(&name.to_string()))
            }
            _ => None,
        };
        match local.and_then(|local| local.loops) {
            Some(outer)
                if outer < self.frame.loops.len()
                    && matches!(self.graph.nodes[value].op, Op::Add | Op::Sub) =>
            {
                Stored::Term(
                    self.frame.loops[outer..]
                        .iter()
                        .try_fold(1, |total: u64, rounds| total.checked_mul((*rounds)?)),
                )
            }
            _ => Stored::Value,
        }
    }

    pub fn assign(&mut self, expr: &mut Expr) -> Seen<Ty> {
        let Expr::Assign(assign) = expr else { return Ok(UNIT) };
        // `sum = sum + term` is `sum += term`.
        if let (Expr::Path(_), Expr::Binary(sum)) = (&*assign.left, &*assign.right)
            && matches!(sum.op, BinOp::Add(_))
            && text_of(&sum.left) == text_of(&assign.left)
            && is_pure(&sum.right)
            && self.local(&text_of(&assign.left)).is_some_and(|local| local.loops.is_some())
        {
            *expr = Expr::Binary(syn::ExprBinary {
                op: BinOp::AddAssign(syn::Token![+=](sum.op.span())),
                ..sum.clone()
            });
            return self.binary(expr).map(|_| UNIT);
        }
        let place = self.place(&mut assign.left)?;
        self.check(&mut assign.right, &place).map(|()| UNIT)
    }

    /// The type of the left side of `=`, which may take a tuple or an array apart.
    fn place(&mut self, place: &mut Expr) -> Seen<Ty> {
        match place {
            Expr::Tuple(tuple) => tuple
                .elems
                .iter_mut()
                .map(|part| self.place(part))
                .collect::<Seen<_>>()
                .map(Ty::Tuple),
            Expr::Array(array) => {
                let element = self.variable("value", array.bracket_token.span.open());
                array.elems.iter_mut().try_for_each(|part| {
                    self.place(part).and_then(|ty| self.unify(&element, &ty))
                })?;
                Ok(element.list(None))
            }
            Expr::Struct(_) | Expr::Call(_) | Expr::Range(_) => {
                unseen("an assignment takes a struct apart, or has `..`")
            }
            _ => self.typed(place, "value"),
        }
    }
}
