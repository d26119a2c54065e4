//! Whether the source wrote a float as `f32` or as `f64`. Its bits and its `EPSILON` depend on that.
//!
//! Unlike a [`Guess`], the answer decides a result. So there is one only where a type is written.

use std::fmt::Display;

use quote::ToTokens;
use syn::{Expr, GenericArgument, Lit, Path, PathArguments, Type, UnOp};

use crate::guess::{Guess, Guesser, Written};
use crate::names::Namespace;
use crate::options::Width;
use crate::scope::Origin;
use crate::survey::{Fact, Survey};
use crate::syntax::{Arithmetic, last_name, owner, peel, type_path};
use crate::vocabulary;

/// Beyond so many arrays around a float, nothing is known.
const MAX_DEPTH: usize = 3;

/// The methods of arrays, vectors and iterators whose result has the same elements.
#[rustfmt::skip]
const SAME_ELEMENTS: &[&str] = &[
    "as_slice", "clone", "cloned", "copied", "filter", "into_iter", "iter", "iter_mut", "rev", "skip",
    "step_by", "take", "to_vec",
];

/// Those that give each element to a closure, as its last parameter.
#[rustfmt::skip]
pub const VISITORS: &[&str] = &[
    "all", "any", "filter", "flat_map", "fold", "for_each", "map", "max_by_key", "min_by_key", "sort_by_key",
];

impl Width {
    pub fn of_name(name: &str) -> Option<Self> {
        [Self::Single, Self::Double].into_iter().find(|width| width.word() == name)
    }

    fn fact(self) -> Fact {
        if self == Self::Single { Fact::Single } else { Fact::Double }
    }
}

impl Written {
    fn array(self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then_some(Self { depth: self.depth + 1, ..self })
    }

    pub fn element(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }
}

impl From<Width> for Written {
    fn from(width: Width) -> Self {
        Self { width, depth: 0 }
    }
}

/// The floats in `ty`, with `named` to tell what a path is.
fn in_type(ty: &Type, named: &impl Fn(&Path) -> Option<Written>) -> Option<Written> {
    let element = match ty {
        Type::Reference(reference) => return in_type(&reference.elem, named),
        Type::Array(array) => &*array.elem,
        Type::Slice(slice) => &*slice.elem,
        _ => {
            let path = type_path(ty)?;
            let last = path.segments.last()?;
            match &last.arguments {
                PathArguments::AngleBracketed(generics) if last.ident == "Vec" => {
                    let GenericArgument::Type(element) = generics.args.first()? else {
                        return None;
                    };
                    element
                }
                _ => return named(path),
            }
        }
    };
    in_type(element, named)?.array()
}

impl Survey {
    /// Notes that `name` is of the type `ty`. A name is written with `[]` for each level of depth.
    pub fn note_width(&mut self, name: impl Display, ty: &Type) {
        let named = |path: &Path| {
            let name = last_name(path);
            Width::of_name(&name).map(Written::from).or_else(|| self.width(&name))
        };
        match in_type(ty, &named) {
            Some(Written { width, depth }) => {
                self.note(width.fact(), format_args!("{name}{}", "[]".repeat(depth)))
            }
            None => self.note(Fact::NoWidth, name),
        }
    }

    /// What all declarations of `name` agree on.
    fn width(&self, name: &str) -> Option<Written> {
        let all = (0..=MAX_DEPTH)
            .flat_map(|depth| [Width::Single, Width::Double].map(|width| Written { width, depth }));
        let mut noted = all.filter(|written| {
            self.knows(written.width.fact(), &format!("{name}{}", "[]".repeat(written.depth)))
        });
        noted.next().filter(|_| noted.next().is_none() && !self.knows(Fact::NoWidth, name))
    }
}

impl Guesser<'_> {
    pub fn written_type(self, ty: &Type) -> Option<Written> {
        in_type(ty, &|path| match last_name(path).as_str() {
            _ if self.scope.is_float(path) => {
                self.library_width(path, Namespace::Type).map(Written::from)
            }
            name => self.alias_width(name),
        })
    }

    /// The width of the float that `path` is an associated item or a module's constant of.
    pub fn owner_width(self, path: &syn::ExprPath) -> Option<Width> {
        let written = match &path.qself {
            Some(qself) => self.written_type(&qself.ty),
            None => self
                .library_width(&path.path, Namespace::Value)
                .map(Written::from)
                .or_else(|| self.alias_width(&owner(&path.path)?.0)),
        };
        written.filter(|written| written.depth == 0).map(|written| written.width)
    }

    /// The float that `path`, or the import that it starts with, leads through.
    fn library_width(self, path: &Path, namespace: Namespace) -> Option<Width> {
        let namespace = if path.segments.len() > 1 { Namespace::Type } else { namespace };
        match self.scope.get(namespace, &path.segments.first()?.ident.to_string()) {
            Some(Origin::Library(full)) if full.iter().any(|name| vocabulary::is_float(name)) => {
                full.iter().find_map(|name| Width::of_name(name))
            }
            _ => path.segments.iter().find_map(|part| Width::of_name(&part.ident.to_string())),
        }
    }

    fn alias_width(self, name: &str) -> Option<Written> {
        match name {
            "Self" => self.declarations.self_written,
            _ if self.scope.get(Namespace::Type, name) == Some(&Origin::Own) => None,
            _ => self.survey.width(name),
        }
    }

    pub fn written(self, expr: &Expr) -> Option<Written> {
        let float = |expr| self.written(expr).filter(|written| written.depth == 0);
        match peel(expr) {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Float(float) => Width::of_name(float.suffix()).map(Written::from),
                Lit::Int(int) => Width::of_name(int.suffix()).map(Written::from),
                _ => None,
            },
            Expr::Cast(cast) => self.written_type(&cast.ty),
            Expr::Reference(reference) => self.written(&reference.expr),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Not(_)) => self.written(&unary.expr),
            // The other side may be a user's type, and then so may the result.
            Expr::Binary(binary) if Arithmetic::of(binary.op).is_some_and(|op| !op.assigns) => {
                let (left, right) = (&*binary.left, &*binary.right);
                match (float(left), float(right)) {
                    (Some(written), Some(_)) => Some(written),
                    (Some(written), None) if self.expr(right).is_float() => Some(written),
                    (None, Some(written)) if self.expr(left).is_float() => Some(written),
                    _ => None,
                }
            }
            Expr::Array(array) => array.elems.iter().find_map(|entry| self.written(entry))?.array(),
            Expr::Repeat(repeat) => self.written(&repeat.expr)?.array(),
            Expr::MethodCall(call) if SAME_ELEMENTS.iter().any(|name| call.method == name) => {
                self.written(&call.receiver).filter(|written| written.depth > 0)
            }
            Expr::Index(index) => {
                let is_slice = matches!(peel(&index.index), Expr::Range(_));
                if is_slice {
                    self.written(&index.expr)
                } else {
                    self.written(&index.expr)?.element()
                }
            }
            Expr::Field(field) => match self.expr(&field.base) {
                Guess::Named(owner) => {
                    self.survey.width(&format!("{owner}.{}", field.member.to_token_stream()))
                }
                _ => None,
            },
            Expr::MethodCall(call) if gives_its_float(&call.method.to_string()) => {
                float(&call.receiver)
            }
            Expr::Call(call) => match peel(&call.func) {
                Expr::Path(path) if gives_its_float(&last_name(&path.path)) => {
                    self.owner_width(path).map(Written::from)
                }
                _ => None,
            },
            Expr::Path(path) => match self.declarations.variable(&path.path) {
                Some(_) => self.declarations.written(&path.path),
                None if is_float_constant(&last_name(&path.path)) => {
                    self.owner_width(path).map(Written::from)
                }
                None => self.survey.width(&format!("{}=", path.path.get_ident()?)),
            },
            _ => None,
        }
    }
}

/// Whether the function `name` of a float gives that float.
fn gives_its_float(name: &str) -> bool {
    vocabulary::is_operation(name) && name != "sin_cos"
        || matches!(
            name,
            "from" | "from_bits" | "from_be_bytes" | "from_le_bytes" | "from_ne_bytes"
        )
}

fn is_float_constant(name: &str) -> bool {
    name == "NAN" || vocabulary::LIMITS.contains(&name) || vocabulary::is_constant(name)
}
