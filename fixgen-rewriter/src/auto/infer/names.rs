//! What a path names, and the values of constants.
//!
//! A wrong guess at a function or a type is a compile error, since every float has its type spelled out.
//! The value of a constant is taken only where the path can mean nothing else.

use syn::spanned::Spanned;
use syn::{BinOp, Error, Expr, Lit, Path, Result, Type, UnOp};

use super::declarations::{Context, Syntax};
use super::lowering::integer_named;
use super::state::Inference;
use crate::auto::constant::Constant;
use crate::constant::Value;
use crate::syntax::{is_float_literal, last_name, peel, type_path};
use crate::vocabulary::is_float;

/// Constants that name each other are an error of the compiler's to give.
const MAX_DEPTH: usize = 200;

pub fn integer_range(name: &str) -> [i128; 2] {
    let bits = name[1..].parse().unwrap_or(64).min(64);
    let is_long = name.ends_with("128");
    match name.starts_with('i') {
        true if is_long => [i64::MIN.into(), u64::MAX.into()],
        true => [-1 << (bits - 1), (1 << (bits - 1)) - 1],
        false => [0, (1 << bits) - 1],
    }
}

/// The one of `candidates` that is in `module`, or else the only one.
fn nearest<T: Copy>(candidates: &[(T, &str)], module: &str) -> Option<T> {
    let near: Vec<_> = candidates.iter().filter(|(_, other)| *other == module).collect();
    match (&near[..], candidates) {
        ([(only, _)], _) | ([], [(only, _)]) => Some(*only),
        _ => None,
    }
}

impl Inference<'_> {
    pub fn context(&self) -> Context {
        self.declarations.definitions[self.frame.definition].context.clone()
    }

    /// The segments of `path`, with its first one spelled out if it is imported.
    pub fn segments(&self, path: &Path, context: &Context) -> Vec<String> {
        let mut segments = path.segments.iter().map(|segment| segment.ident.to_string());
        let first = segments.next().unwrap_or_default();
        let import = self.declarations.imports.get(&(context.module.clone(), first.clone()));
        import.cloned().unwrap_or(vec![first]).into_iter().chain(segments).collect()
    }

    /// Whether `path` may lead to something that was declared in `module`.
    fn may_reach(path: &[String], module: &str) -> bool {
        match path {
            [_] | [] => true,
            [first, .., _] if matches!(first.as_str(), "core" | "std" | "alloc" | "libm") => false,
            [.., before, _] => {
                module.is_empty()
                    || matches!(before.as_str(), "self" | "super" | "crate")
                    || module.rsplit("::").next() == Some(before)
            }
        }
    }

    fn choose<T: Copy>(
        path: &[String],
        mut candidates: Vec<(T, &str)>,
        context: &Context,
    ) -> Option<T> {
        candidates.retain(|(_, module)| Self::may_reach(path, module));
        nearest(&candidates, if path.len() == 1 { &context.module } else { "?" })
    }

    /// The struct or enum at `path` without its last `dropped` segments.
    pub fn data_at(&self, path: &Path, dropped: usize, context: &Context) -> Option<usize> {
        let segments = self.segments(path, context);
        let path = &segments[..segments.len().checked_sub(dropped)?];
        let name = path.last()?;
        if name == "Self" {
            return match self.peeled(&context.owner.as_ref()?.ty).0 {
                super::types::Ty::Data(data) => Some(data),
                _ => None,
            };
        }
        let all = self.declarations.data.iter().enumerate().filter(|(_, data)| data.name == *name);
        Self::choose(
            path,
            all.map(|(index, data)| (index, data.module.as_str())).collect(),
            context,
        )
    }

    pub fn alias(&self, path: &Path, context: &Context) -> Option<Type> {
        let path = self.segments(path, context);
        let all = self.declarations.aliases.get(path.last()?)?;
        Self::choose(&path, all.iter().map(|(module, ty)| (ty, module.as_str())).collect(), context)
            .cloned()
    }

    pub fn namesakes(&self, name: &str) -> Vec<usize> {
        self.declarations.definitions_by_name.get(name).cloned().unwrap_or_default()
    }

    /// The members of this name of the `impl`s for a struct or an enum.
    pub fn members(&self, data: usize, name: &str) -> Vec<usize> {
        let is_member = |index: &usize| {
            let owner = self.declarations.definitions[*index].context.owner.as_ref();
            owner.is_some_and(|owner| self.peeled(&owner.ty).0 == super::types::Ty::Data(data))
        };
        self.namesakes(name).into_iter().filter(is_member).collect()
    }

    /// The function or the constant at `path`.
    pub fn definition_at(&self, path: &Path, context: &Context) -> Option<usize> {
        let segments = self.segments(path, context);
        let name = segments.last()?;
        if let Some(data) = self.data_at(path, 1, context) {
            return <[usize; 1]>::try_from(self.members(data, name)).ok().map(|[only]| only);
        }
        let owner =
            segments.len().checked_sub(2).map(|index| segments[index].as_str()).filter(|name| {
                name.starts_with(char::is_uppercase)
                    || is_float(name)
                    || integer_named(name).is_some()
            });
        let owner = if owner == Some("Self") {
            context.owner.as_ref().map(|owner| owner.name.as_str())
        } else {
            owner
        };
        let candidates = self
            .namesakes(name)
            .into_iter()
            .map(|index| (index, &self.declarations.definitions[index].context));
        let candidates = candidates.filter(|(_, context)| {
            context.owner.as_ref().map(|owner| owner.name.as_str()) == owner
        });
        let path = if owner.is_some() { &segments[..1] } else { &segments };
        Self::choose(
            path,
            candidates.map(|(index, context)| (index, context.module.as_str())).collect(),
            context,
        )
    }

    /// The type and the expression of the constant that `path` certainly names, and what stands around it.
    fn certain_constant(&self, path: &Path, context: &Context) -> Option<(&Type, &Expr, &Context)> {
        let definition = &self.declarations.definitions[self.definition_at(path, context)?];
        let is_certain = definition.context.module == context.module
            && !definition.context.is_borrowed
            && definition.context.format.is_none()
            && self.segments(path, context).len()
                == 1 + usize::from(definition.context.owner.is_some());
        match &definition.syntax {
            Syntax::Const(item) if is_certain => Some((&item.ty, &item.expr, &definition.context)),
            _ => None,
        }
    }

    /// The value of an expression of integer constants.
    pub fn integer_constant(&self, expr: &Expr, context: &Context) -> Option<i128> {
        self.integer_within(expr, context, 0)
    }

    fn integer_within(&self, expr: &Expr, context: &Context, depth: usize) -> Option<i128> {
        let value = |expr: &Expr| self.integer_within(expr, context, depth + 1);
        match peel(expr) {
            _ if depth > MAX_DEPTH => None,
            Expr::Lit(literal) => match &literal.lit {
                Lit::Int(integer) if !is_float_literal(&literal.lit) => integer.base10_parse().ok(),
                _ => None,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                value(&unary.expr)?.checked_neg()
            }
            Expr::Cast(cast) => {
                let name = integer_named(&last_name(type_path(&cast.ty)?))?;
                let [low, high] = integer_range(if name.ends_with("size") { "u16" } else { name });
                value(&cast.expr).filter(|value| (low..=high).contains(value))
            }
            Expr::Binary(binary) => {
                let (a, b) = (value(&binary.left)?, value(&binary.right)?);
                match binary.op {
                    BinOp::Add(_) => a.checked_add(b),
                    BinOp::Sub(_) => a.checked_sub(b),
                    BinOp::Mul(_) => a.checked_mul(b),
                    BinOp::Div(_) => a.checked_div(b),
                    // A longer shift could drop bits or reach the sign, depending on the type.
                    BinOp::Shl(_)
                        if a == 1 && (0..63).contains(&b) && ![7, 15, 31].contains(&b) =>
                    {
                        Some(1 << b)
                    }
                    BinOp::Shr(_) => a.checked_shr(b.try_into().ok()?),
                    _ => None,
                }
            }
            Expr::Path(path)
                if depth == 0
                    && path
                        .path
                        .get_ident()
                        .is_some_and(|name| self.local(&name.to_string()).is_some()) =>
            {
                None
            }
            Expr::Path(path) => match &self.segments(&path.path, context)[..] {
                [name] if self.local(name).is_some() => None,
                [ty, end]
                    if integer_named(ty).is_some()
                        && !ty.ends_with("size")
                        && !ty.ends_with("128") =>
                {
                    ["MIN", "MAX"]
                        .iter()
                        .position(|name| name == end)
                        .map(|index| integer_range(ty)[index])
                }
                _ => {
                    let (ty, expr, context) = self.certain_constant(&path.path, context)?;
                    integer_named(&last_name(type_path(ty)?))?;
                    self.integer_within(expr, context, depth + 1)
                }
            },
            _ => None,
        }
    }

    pub fn is_float_type(&self, ty: &Type, context: &Context) -> bool {
        let is_named_float =
            |ty: &Type| type_path(ty).is_some_and(|path| is_float(&last_name(path)));
        is_named_float(ty)
            || type_path(ty)
                .and_then(|path| self.alias(path, context))
                .is_some_and(|ty| is_named_float(&ty))
    }

    /// The float constant that `path` names: one of the standard library, or of this module.
    pub fn float_at(&self, path: &Path, context: &Context, depth: usize) -> Option<Constant> {
        let segments = self.segments(path, context);
        let names: Vec<&str> = segments.iter().map(String::as_str).collect();
        let power = |power| Some(Constant(Constant::whole(1).0.times_power_of_two(power)));
        let has_glob = || {
            self.declarations.imports.contains_key(&(context.module.clone(), "consts::*".into()))
        };
        match names[..] {
            [.., "f32" | "f64", "consts", name] => Value::named(name).map(Constant),
            [.., "f32", "EPSILON"] => power(-23),
            [.., "f64", "EPSILON"] => power(-52),
            [.., "f32" | "f64", "MIN_POSITIVE"] => power(-126),
            [name] if has_glob() && self.namesakes(name).is_empty() => {
                Value::named(name).map(Constant)
            }
            _ => {
                let (ty, expr, context) = self.certain_constant(path, context)?;
                self.is_float_type(ty, context)
                    .then(|| self.float_constant(expr, context, depth + 1))?
            }
        }
    }

    /// The value of an expression of float constants.
    pub fn float_constant(&self, expr: &Expr, context: &Context, depth: usize) -> Option<Constant> {
        let value = |expr: &Expr| self.float_constant(expr, context, depth + 1);
        match peel(expr) {
            _ if depth > MAX_DEPTH => None,
            Expr::Lit(literal) => float_literal(&literal.lit),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                Constant::whole(0).combine('-', &value(&unary.expr)?)
            }
            Expr::Cast(cast) if self.is_float_type(&cast.ty, context) => self
                .integer_within(&cast.expr, context, depth + 1)
                .map(Constant::whole)
                .or_else(|| value(&cast.expr)),
            Expr::Binary(binary) => {
                let operator =
                    super::operators::arithmetic(binary.op).filter(|(_, assigns)| !assigns)?.0;
                value(&binary.left)?.combine(operator, &value(&binary.right)?)
            }
            Expr::Path(path) => self.float_at(&path.path, context, depth),
            _ => None,
        }
    }

    pub fn declared_range(&self, range: &[Expr; 2], context: &Context) -> Result<[Constant; 2]> {
        let end = |end: &Expr| {
            let value = self
                .float_constant(end, context, 0)
                .or_else(|| self.integer_constant(end, context).map(Constant::whole));
            let value = value.filter(|value| value.to_f64().abs() < 1e27);
            value.ok_or_else(|| {
                Error::new(
                    end.span(),
                    "the end of a range is a number below 1e27, or a constant of this module",
                )
            })
        };
        let [low, high] = [end(&range[0])?, end(&range[1])?];
        if low.to_f64() >= high.to_f64() {
            return Err(Error::new(range[0].span(), "a range must rise; swap its ends"));
        }
        Ok([low, high])
    }
}

pub fn float_literal(literal: &Lit) -> Option<Constant> {
    let digits = match literal {
        Lit::Float(float) => float.base10_digits(),
        Lit::Int(integer) if is_float_literal(literal) => integer.base10_digits(),
        _ => return None,
    };
    Value::from_decimal(digits).map(Constant)
}
