//! Method calls, and the methods of floats.

use proc_macro2::Span;
use quote::{ToTokens, quote_spanned};
use syn::Expr;

use super::state::{Inference, Local, Seen, Value, unseen};
use super::text::{bracketed, shortened, span_of};
use super::types::Ty;
use crate::auto::constant::Constant;
use crate::auto::graph::{Kernel, Op};
use crate::syntax::{hidden, mentions_floats};

/// The functions of one argument that are computed in a `Qm_n`.
const FUNCTIONS: &[&str] = &[
    "acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "cos", "cosh", "exp", "exp2",
    "exp_m1", "ln_1p", "sin", "sinh", "tan", "tanh",
];
/// A larger power is not multiplied out.
const MAX_POWER: i128 = 8;
/// The methods of an integer that give its own type.
const OF_INTEGERS: &[&str] = &[
    "abs",
    "clamp",
    "clone",
    "div_ceil",
    "div_euclid",
    "max",
    "min",
    "pow",
    "rem_euclid",
    "signum",
];

impl Inference<'_> {
    pub fn method_call(&mut self, expr: &mut Expr) -> Seen<Value> {
        let span = span_of(expr);
        let Expr::MethodCall(call) = expr else { return unseen("a method was expected") };
        let receiver = match call.method == "sum" {
            true => match self.sum(expr, span)? {
                Ok(total) => return Ok(Value::Typed(total)),
                Err(receiver) => receiver,
            },
            false => self.infer(&mut call.receiver)?,
        };
        match receiver {
            Value::Typed(ty) => self.method_on(expr, ty),
            float => self.call_on_float(expr, float, span),
        }
    }

    /// A call whose receiver has been inferred.
    pub fn method_on(&mut self, expr: &mut Expr, ty: Ty) -> Seen<Value> {
        let span = span_of(expr);
        let Expr::MethodCall(call) = expr else { return unseen("a method was expected") };
        let (name, receiver) = (call.method.to_string(), Value::Typed(ty.clone()));
        let (target, is_borrowed) = self.peeled(&ty);
        let found = match &target {
            Ty::Float(_) => return self.call_on_float(expr, receiver, span),
            Ty::Variable(_) => return unseen(format!("the receiver of `{name}` is not known")),
            _ if name == "clone" => Some(target.clone()),
            Ty::Data(data) => match self.members(*data, &name)[..] {
                [index] if !mentions_floats(call.turbofish.to_token_stream()) => {
                    Some(self.call_definition(index, Some(&mut call.method), 1, &mut call.args)?)
                }
                _ => None,
            },
            Ty::Integer(_)
                if OF_INTEGERS.contains(&name.as_str())
                    || name.starts_with("wrapping_")
                    || name.starts_with("saturating_") =>
            {
                self.plain_arguments(&mut call.args, &name).map(|()| Some(target.clone()))?
            }
            _ => self.container_method(call, &target, is_borrowed)?,
        };
        if let Some(ty) = found {
            return Ok(Value::Typed(ty));
        } else if mentions_floats(call.turbofish.to_token_stream()) {
            return unseen(format!("`{name}` is given a float type"));
        }
        self.plain_arguments(&mut call.args, &name)?;
        self.unknown_use(&ty, &name).map(Value::Typed)
    }

    fn call_on_float(&mut self, expr: &mut Expr, receiver: Value, span: Span) -> Seen<Value> {
        let Expr::MethodCall(call) = expr else { return unseen("a method was expected") };
        let receiver = self.operand(&call.receiver, receiver)?;
        let (name, mut arguments): (_, Vec<Expr>) =
            (call.method.to_string(), call.args.iter().cloned().collect());
        self.float_method(expr, receiver, &name, &mut arguments, span)
    }

    /// `x.name(arguments)`, which takes the place of `expr`.
    pub fn float_method(
        &mut self,
        expr: &mut Expr,
        x: Value,
        name: &str,
        arguments: &mut [Expr],
        span: Span,
    ) -> Seen<Value> {
        let receiver = bracketed(&self.text(&x), "+-*/%a");
        if let ("powi" | "ldexp", [count]) = (name, &mut *arguments) {
            let Some(count) = self.integer_constant(count, &self.context()) else {
                let count = self.cast_to_float(count)?;
                let text = format!("{receiver}.{name}({})", self.text(&count));
                return if name == "powi" {
                    self.operation(Op::Kernel(Kernel::Method("powf")), vec![x, count], text, span)
                } else {
                    unseen("`ldexp` has a count that varies")
                };
            };
            return if name == "powi" {
                self.power(x, count, span)
            } else {
                self.operation(
                    Op::Scale(count.clamp(-96, 96) as i32),
                    vec![x],
                    format!("{receiver}.ldexp({count})"),
                    span,
                )
            };
        }
        let mut operands = vec![x.clone()];
        for argument in arguments {
            // `a.partial_cmp(&b)`
            let argument = if let Expr::Reference(reference) = argument {
                &mut *reference.expr
            } else {
                argument
            };
            operands.push(self.infer_operand(argument)?);
        }
        let listed: Vec<String> = operands[1..].iter().map(|operand| self.text(operand)).collect();
        let text = shortened(format!("{receiver}.{name}({})", listed.join(", ")));
        let whole = |whole: i128| Value::Constant(Constant::whole(whole), format!("{whole}.0"));
        let op = match (name, &operands[1..]) {
            ("clone" | "into", []) => return Ok(x),
            ("recip", []) => return self.arithmetic(whole(1), '/', x, span),
            ("rem", [y]) => return self.arithmetic(x, '%', y.clone(), span),
            ("to_radians" | "to_degrees", []) => {
                let pi = Value::Constant(
                    Constant(crate::constant::Value::named("PI").expect("it is a constant")),
                    "PI".into(),
                );
                let degree = self.arithmetic(pi, '/', whole(180), span)?;
                return self.arithmetic(
                    x,
                    if name == "to_radians" { '*' } else { '/' },
                    degree,
                    span,
                );
            }
            ("mul_add", [y, z]) => {
                return self
                    .arithmetic(x, '*', y.clone(), span)
                    .and_then(|product| self.arithmetic(product, '+', z.clone(), span));
            }
            ("midpoint", [y]) => {
                return self
                    .arithmetic(x, '+', y.clone(), span)
                    .and_then(|sum| self.arithmetic(sum, '/', whole(2), span));
            }
            ("clamp", [low, high]) => {
                let above = self.operation(
                    Op::Max,
                    vec![x, low.clone()],
                    format!("{receiver}.max({})", listed[0]),
                    span,
                )?;
                return self.operation(Op::Min, vec![above, high.clone()], text, span);
            }
            ("hypot", [y]) => {
                let squares = [self.power(x, 2, span)?, self.power(y.clone(), 2, span)?];
                let sum = self.arithmetic(squares[0].clone(), '+', squares[1].clone(), span)?;
                return self.operation(Op::Kernel(Kernel::Sqrt), vec![sum], text, span);
            }
            ("fract", []) => {
                return self.holding(x, span, |this, x| {
                    let (x, again) = (x(this)?, x(this)?);
                    let whole = this.operation(
                        Op::Whole("trunc"),
                        vec![again],
                        format!("{receiver}.trunc()"),
                        span,
                    )?;
                    this.arithmetic(x, '-', whole, span)
                });
            }
            ("sin_cos", []) => return self.sin_cos(expr, x, span).map(Value::Typed),
            ("powf", [Value::Constant(power, _)]) if power.to_f64().fract() == 0.0 => {
                return self.power(x, power.steps(0), span);
            }
            ("powf", [Value::Constant(power, _)]) if power.to_f64() == 0.5 => {
                return self.operation(Op::Kernel(Kernel::Sqrt), vec![x], text, span);
            }
            ("powf", [_]) => Op::Kernel(Kernel::Method("powf")),
            ("abs", []) => Op::Abs,
            ("signum", []) => Op::Signum,
            ("floor", []) => Op::Whole("floor"),
            ("ceil", []) => Op::Whole("ceil"),
            ("trunc", []) => Op::Whole("trunc"),
            ("round", []) => Op::Whole("round_away"),
            ("round_ties_even", []) => Op::Whole("round"),
            ("min", [_]) => Op::Min,
            ("max", [_]) => Op::Max,
            ("copysign", [_]) => Op::CopySign,
            ("sqrt", []) => Op::Kernel(Kernel::Sqrt),
            ("rem_euclid", [_]) => Op::Kernel(Kernel::RemEuclid),
            ("atan2", [_]) => Op::Kernel(Kernel::Atan2),
            ("ln", []) => Op::Kernel(Kernel::Log("ln")),
            ("log2", []) => Op::Kernel(Kernel::Log("log2")),
            ("log10", []) => Op::Kernel(Kernel::Log("log10")),
            (_, []) if FUNCTIONS.contains(&name) => Op::Kernel(Kernel::Method(
                FUNCTIONS.iter().find(|known| **known == name).unwrap_or(&""),
            )),
            _ => return self.float_test(expr, name, operands, text, span).map(Value::Typed),
        };
        self.operation(op, operands, text, span)
    }

    /// The methods that give no float.
    fn float_test(
        &mut self,
        expr: &mut Expr,
        name: &str,
        mut operands: Vec<Value>,
        text: String,
        span: Span,
    ) -> Seen<Ty> {
        let op = match (name, operands.len()) {
            ("is_nan", 1) => Op::Classify("is_nan", false),
            ("is_infinite", 1) => Op::Classify("is_infinite", false),
            ("is_finite", 1) => Op::Classify("is_finite", true),
            ("is_sign_negative" | "is_sign_positive", 1) => {
                operands.push(Value::Constant(Constant::whole(0), "0.0".into()));
                Op::Compare(if name == "is_sign_negative" { "lt" } else { "ge" })
            }
            ("partial_cmp" | "total_cmp", 2) => Op::Compare("cmp"),
            _ => return unseen(format!("`{name}` is not among the tuner's methods of floats")),
        };
        self.sink(expr, op, operands, text, span)?;
        if name == "partial_cmp" {
            *expr = Expr::Verbatim(quote_spanned!(span=> Some(#expr)));
        }
        Ok(Ty::Plain)
    }

    fn power(&mut self, x: Value, count: i128, span: Span) -> Seen<Value> {
        if count == 0 || count.abs() > MAX_POWER {
            let (text, count) = (
                format!("{}.powi({count})", bracketed(&self.text(&x), "+-*/%a")),
                Value::Constant(Constant::whole(count), count.to_string()),
            );
            return self.operation(Op::Kernel(Kernel::Method("powf")), vec![x, count], text, span);
        }
        let power = self.holding(x, span, |this, x| {
            (1..count.abs()).try_fold(x(this)?, |power, _| {
                x(this).and_then(|x| this.arithmetic(power, '*', x, span))
            })
        })?;
        if count < 0 {
            self.arithmetic(Value::Constant(Constant::whole(1), "1.0".into()), '/', power, span)
        } else {
            Ok(power)
        }
    }

    fn sin_cos(&mut self, expr: &mut Expr, angle: Value, span: Span) -> Seen<Ty> {
        let (span, ty) = (hidden(span), self.variable("angle", span));
        self.flow(expr, angle, &ty)?;
        let mut pair: Expr = syn::parse2(quote_spanned!(span=> (angle.sin(), angle.cos())))?;
        let results = Ty::Tuple(vec![self.variable("sine", span), self.variable("cosine", span)]);
        self.scoped(|this| {
            this.bind("angle".into(), Local::of(ty));
            this.check(&mut pair, &results)
        })?;
        let runtime = self.runtime();
        *expr = Expr::Verbatim(
            quote_spanned!(span=> #runtime::after((), { let angle = #expr; #pair })),
        );
        Ok(results)
    }
}
