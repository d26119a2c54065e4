//! What the syntax alone says about the type of an expression.

use syn::{BinOp, Expr, Lit, Path, Type, UnOp};

use crate::syntax::{is_module_path, last_name, peel, type_path};
use crate::vocabulary::{self, INTEGERS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evident {
    Float,
    Integer,
    /// Text, a closure, a struct literal and so on.
    Other,
    Unknown,
}

impl Evident {
    pub fn of(expr: &Expr) -> Self {
        match peel(expr) {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Float(_) => Self::Float,
                Lit::Int(int) if vocabulary::is_float(int.suffix()) => Self::Float,
                Lit::Int(_) | Lit::Byte(_) => Self::Integer,
                _ => Self::Other,
            },
            Expr::Cast(cast) => Self::of_type(&cast.ty),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                Self::of(&unary.expr).number()
            }
            Expr::Binary(binary) => match binary.op {
                op if is_comparison(op) || matches!(op, BinOp::And(_) | BinOp::Or(_)) => {
                    Self::Other
                }
                // Operators on other types may give a float, as a dot product does.
                _ => match Self::of(&binary.right) {
                    Self::Integer => Self::Integer,
                    right => match Self::of(&binary.left) {
                        left if left == Self::Integer || left == right => left.number(),
                        _ => Self::Unknown,
                    },
                },
            },
            Expr::Path(path) => match path.path.segments.first() {
                Some(first)
                    if path.path.segments.len() == 2
                        && INTEGERS.iter().any(|int| first.ident == int) =>
                {
                    Self::Integer
                }
                _ if is_variant(&path.path) => Self::Other,
                _ => Self::Unknown,
            },
            Expr::Macro(call) if matches!(last_name(&call.mac.path).as_str(), "format" | "vec") => {
                Self::Other
            }
            Expr::Array(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::RawAddr(_)
            | Expr::Repeat(_) => Self::Other,
            Expr::Struct(_) | Expr::Tuple(_) => Self::Other,
            Expr::Index(index) if matches!(*index.index, Expr::Range(_)) => Self::Other,
            _ => Self::Unknown,
        }
    }

    pub fn of_type(ty: &Type) -> Self {
        match type_path(ty).map(last_name).as_deref() {
            Some(name) if vocabulary::is_float(name) => Self::Float,
            Some(name) if INTEGERS.contains(&name) => Self::Integer,
            Some("char" | "bool") | None => Self::Other,
            Some(_) => Self::Unknown,
        }
    }

    fn number(self) -> Self {
        if self == Self::Other { Self::Unknown } else { self }
    }

    pub fn may_be_float(self) -> bool {
        matches!(self, Self::Float | Self::Unknown)
    }
}

pub fn is_comparison(op: BinOp) -> bool {
    matches!(
        op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    )
}

/// `None` or `Kind::Count`, but not `Self::LIMIT`, nor the `Kp` that engineers give to a variable.
fn is_variant(path: &Path) -> bool {
    let name = last_name(path);
    let is_camel_case = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    name == "None"
        || (is_camel_case && !is_module_path(path) && !name.contains('_') && name.len() > 2)
}
