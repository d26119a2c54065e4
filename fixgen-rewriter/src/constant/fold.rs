//! Evaluates a constant expression.

use std::collections::BTreeMap;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprCast, ExprUnary, Lit, Path, UnOp};

use super::value::Value;
use crate::syntax::{Arithmetic, is_float_literal, last_name, last_span, peel, type_path};
use crate::vocabulary;

/// What a path is to the folder.
pub enum Leaf {
    /// A constant of `f32::consts`.
    Certain(String),
    /// It has the name of one, but its `use` cannot be seen.
    Presumed(String),
    /// A constant that the item declares with this value.
    Declared(Value),
}

/// The presumed paths of an expression by their text, each with the name of its constant.
pub type Names = BTreeMap<String, (Path, String)>;

/// The value of an expression, provided that the `presumed` paths are what their names say.
pub struct Folded {
    pub value: Value,
    pub presumed: Names,
}

pub struct Folder<F>(pub F);

impl<F: Fn(&Path) -> Option<Leaf>> Folder<F> {
    pub fn fold(&self, expr: &Expr) -> Option<Folded> {
        // Looking first keeps a long sum that is not constant from being evaluated at each level.
        let mut presumed = Names::new();
        self.is_constant(expr, &mut presumed).then_some(())?;
        Some(Folded { value: self.value(expr)?, presumed })
    }

    /// Whether a part of a constant expression has all of its `count` presumed names. It stops
    /// looking once it has, so that asking at each level of a long sum takes linear time.
    pub fn has_all_names(&self, part: &Expr, count: usize) -> bool {
        let (mut found, mut pending) = (Names::new(), vec![part]);
        while let Some(expr) = pending.pop().filter(|_| found.len() < count) {
            match peel(expr) {
                Expr::Binary(binary) => pending.extend([&*binary.left, &binary.right]),
                Expr::Cast(ExprCast { expr, .. }) | Expr::Unary(ExprUnary { expr, .. }) => {
                    pending.push(expr)
                }
                leaf => _ = self.is_constant(leaf, &mut found),
            }
        }
        found.len() == count
    }

    fn is_constant(&self, expr: &Expr, presumed: &mut Names) -> bool {
        match peel(expr) {
            Expr::Lit(literal) => is_float_literal(&literal.lit),
            Expr::Path(path) if path.qself.is_none() => match (self.0)(&path.path) {
                Some(Leaf::Presumed(name)) => {
                    let text = path.path.segments.iter().map(|part| format!("::{}", part.ident));
                    presumed.entry(text.collect()).or_insert_with(|| (path.path.clone(), name));
                    true
                }
                leaf => leaf.is_some(),
            },
            Expr::Unary(unary) => {
                matches!(unary.op, UnOp::Neg(_)) && self.is_constant(&unary.expr, presumed)
            }
            Expr::Binary(binary) => {
                symbol(binary.op).is_some()
                    && self.is_constant(&binary.right, presumed)
                    && self.is_constant(&binary.left, presumed)
            }
            Expr::Cast(cast) => {
                type_path(&cast.ty).is_some_and(|path| vocabulary::is_float(&last_name(path)))
                    && (is_integer_literal(&cast.expr) || self.is_constant(&cast.expr, presumed))
            }
            _ => false,
        }
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        match peel(expr) {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Float(float) if matches!(float.suffix(), "" | "f32" | "f64") => {
                    Value::from_decimal(float.base10_digits())
                }
                Lit::Int(int) => Value::from_decimal(int.base10_digits()),
                _ => None,
            },
            Expr::Path(path) => match (self.0)(&path.path)? {
                Leaf::Certain(name) | Leaf::Presumed(name) => Value::named(&name),
                Leaf::Declared(value) => Some(value),
            },
            Expr::Unary(unary) => self.value(&unary.expr).map(Value::negated),
            Expr::Binary(binary) => {
                self.value(&binary.left)?.combine(symbol(binary.op)?, &self.value(&binary.right)?)
            }
            Expr::Cast(cast) => self.value(&cast.expr),
            _ => None,
        }
    }
}

fn is_integer_literal(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_)) && is_integer_literal(&unary.expr),
        Expr::Lit(literal) => {
            matches!(&literal.lit, Lit::Int(int) if !vocabulary::is_float(int.suffix()))
        }
        _ => false,
    }
}

fn symbol(op: BinOp) -> Option<char> {
    Arithmetic::of(op).filter(|operator| !operator.assigns).map(|operator| operator.symbol)
}

/// Where a constant expression starts.
pub fn start(expr: &Expr) -> Span {
    match peel(expr) {
        Expr::Binary(binary) => start(&binary.left),
        Expr::Cast(cast) => start(&cast.expr),
        Expr::Lit(literal) => literal.lit.span(),
        Expr::MethodCall(call) => start(&call.receiver),
        Expr::Path(path) => last_span(&path.path),
        Expr::Unary(unary) => unary.op.span(),
        other => other.span(),
    }
}
