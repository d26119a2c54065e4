//! The one guesser of types. It has the syntax to go by, and the declarations in the item.
//!
//! A guess only picks among expansions that mean the same, such as one that is quicker to compile.
//! Where a wrong guess could change a result, the expansion has the compiler confirm it.

use syn::{BinOp, Expr, ExprBinary, Lit, Member, Path, Stmt, Type, UnOp};

use crate::names::Namespace;
use crate::options::Width;
use crate::scope::{Origin, Scope};
use crate::survey::{Fact, Survey};
use crate::syntax::{Arithmetic, is_comparison, is_float_literal, last_name, peel, type_path};
use crate::vocabulary::{self, INTEGERS};

/// A float, or a reference to one, inside `depth` arrays, slices, vectors or iterators.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Written {
    pub width: Width,
    pub depth: usize,
}

/// What an expression's type seems to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    Float(Basis),
    Integer(Basis),
    /// The result of an operator on a float, or a reference to one: a float, or a user's type.
    NotInteger,
    /// The type of this name, or a reference to it. It may be an alias of a number.
    Named(String),
    /// Text, a closure, a struct literal and so on.
    NotNumber,
    Unknown,
}

/// Why something is taken for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// A declaration says so. It may stand under another format, or be another's of the same name.
    Declaration,
    /// Its literals or casts say so. Such a float surely has the format in force.
    Syntax,
}

impl Guess {
    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Integer(_))
    }

    pub fn may_be_float(&self) -> bool {
        !matches!(self, Self::Integer(_) | Self::NotNumber)
    }

    pub fn is_not_integer(&self) -> bool {
        matches!(self, Self::Float(_) | Self::NotInteger)
    }
}

/// What the declarations around an expression say.
#[derive(Clone)]
pub struct Declarations {
    /// The variables in scope, innermost last. `None` hides all before it.
    variables: Vec<Option<(String, Guess, Option<Written>)>>,
    /// What `Self` is.
    pub self_type: Guess,
    pub self_written: Option<Written>,
    /// Whether the code has type parameters.
    pub is_generic: bool,
}

impl Declarations {
    pub const NONE: Self = Self {
        variables: Vec::new(),
        self_type: Guess::Unknown,
        self_written: None,
        is_generic: false,
    };

    pub fn bind(&mut self, name: String, guess: Guess) {
        self.bind_written(name, guess, None);
    }

    pub fn bind_written(&mut self, name: String, guess: Guess, written: Option<Written>) {
        // Between here and its use, the format may change.
        let guess = match guess {
            Guess::Float(_) => Guess::Float(Basis::Declaration),
            Guess::Integer(_) | Guess::NotNumber => Guess::Unknown,
            other => other,
        };
        self.variables.push(Some((name, guess, written)));
    }

    /// Forgets the variables so far, since code that cannot be read may have bound any name.
    pub fn hide_variables(&mut self) {
        self.variables.push(None);
    }

    /// A mark to [`Self::leave`] a scope by.
    pub fn depth(&self) -> usize {
        self.variables.len()
    }

    pub fn leave(&mut self, depth: usize) {
        self.variables.truncate(depth);
    }

    /// The guess for the variable that `path` names, if it names one.
    pub fn variable(&self, path: &Path) -> Option<&Guess> {
        self.entry(path).map(|(_, guess, _)| guess)
    }

    /// The float that the declaration of that variable was written with.
    pub fn written(&self, path: &Path) -> Option<Written> {
        self.entry(path)?.2
    }

    fn entry(&self, path: &Path) -> Option<&(String, Guess, Option<Written>)> {
        let name = path.get_ident()?.to_string();
        let mut visible = self.variables.iter().rev().map_while(Option::as_ref);
        visible.find(|(variable, ..)| *variable == name)
    }
}

#[derive(Clone, Copy)]
pub struct Guesser<'a> {
    pub declarations: &'a Declarations,
    pub scope: &'a Scope,
    pub survey: &'a Survey,
}

impl Guesser<'_> {
    pub fn expr(self, expr: &Expr) -> Guess {
        match peel(expr) {
            Expr::Lit(literal) => match &literal.lit {
                literal if is_float_literal(literal) => Guess::Float(Basis::Syntax),
                Lit::Int(_) | Lit::Byte(_) => Guess::Integer(Basis::Syntax),
                _ => Guess::NotNumber,
            },
            Expr::Cast(cast) => self.ty(&cast.ty),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                match self.expr(&unary.expr) {
                    number @ (Guess::Float(_) | Guess::Integer(_)) => number,
                    _ => Guess::Unknown,
                }
            }
            Expr::Binary(binary) => self.binary(binary),
            Expr::Path(path) => self.path(&path.path),
            Expr::Field(field) => match (self.expr(&field.base), &field.member) {
                (Guess::Named(owner), Member::Named(name))
                    if self.survey.is_float_field(&owner, name) =>
                {
                    Guess::Float(Basis::Declaration)
                }
                _ => Guess::Unknown,
            },
            Expr::MethodCall(call)
                if vocabulary::gives_float(&call.method.to_string())
                    && self.expr(&call.receiver).is_float() =>
            {
                Guess::Float(Basis::Declaration)
            }
            Expr::Block(block) => match &block.block.stmts[..] {
                [Stmt::Expr(only, None)] => {
                    Some(self.expr(only)).filter(Guess::is_integer).unwrap_or(Guess::Unknown)
                }
                _ => Guess::Unknown,
            },
            Expr::Macro(call) if matches!(last_name(&call.mac.path).as_str(), "format" | "vec") => {
                Guess::NotNumber
            }
            Expr::Index(index) if matches!(*index.index, Expr::Range(_)) => Guess::NotNumber,
            Expr::Array(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::RawAddr(_)
            | Expr::Repeat(_)
            | Expr::Struct(_)
            | Expr::Tuple(_) => Guess::NotNumber,
            _ => Guess::Unknown,
        }
    }

    fn binary(self, binary: &ExprBinary) -> Guess {
        if is_comparison(binary.op) || matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) {
            return Guess::NotNumber;
        }
        // The right side is the short one in a chain, and often settles it.
        let right = self.expr(&binary.right);
        if right == Guess::Integer(Basis::Syntax) {
            return right;
        }
        match (self.expr(&binary.left), right) {
            (left @ Guess::Integer(Basis::Syntax), _)
            | (left @ Guess::Integer(_), Guess::Integer(_)) => left,
            _ if Arithmetic::of(binary.op).is_none() => Guess::Unknown,
            (Guess::Float(left), Guess::Float(right)) => Guess::Float(left.min(right)),
            (left, right) if left.is_not_integer() || right.is_not_integer() => Guess::NotInteger,
            // Operators on other types may give a float, as a dot product does.
            _ => Guess::Unknown,
        }
    }

    fn path(self, path: &Path) -> Guess {
        if let Some(guess) = self.declarations.variable(path) {
            guess.clone()
        } else if path.segments.len() == 2
            && INTEGERS.iter().any(|int| path.segments[0].ident == int)
        {
            Guess::Integer(Basis::Syntax)
        } else if path.get_ident().is_some_and(|name| {
            self.scope.get(Namespace::Value, &name.to_string()) == Some(&Origin::IntegerConstant)
        }) {
            Guess::Integer(Basis::Declaration)
        } else if self.survey.knows(Fact::FloatStatic, &last_name(path)) {
            Guess::Float(Basis::Declaration)
        } else {
            Guess::Unknown
        }
    }

    /// The guess for a value of the type `ty`.
    pub fn ty(self, ty: &Type) -> Guess {
        if let Type::Reference(reference) = ty {
            return match self.ty(&reference.elem) {
                Guess::Float(_) => Guess::NotInteger,
                named @ Guess::Named(_) => named,
                _ => Guess::NotNumber,
            };
        }
        let Some(name) = type_path(ty).map(last_name) else {
            let may_be_any = matches!(ty, Type::Infer(_) | Type::Macro(_) | Type::Path(_));
            return if may_be_any { Guess::Unknown } else { Guess::NotNumber };
        };
        match name.as_str() {
            name if vocabulary::is_float(name) && !self.is_hidden(name) => {
                Guess::Float(Basis::Syntax)
            }
            name if self.is_float_alias(name) => Guess::Float(Basis::Declaration),
            name if INTEGERS.contains(&name) => Guess::Integer(Basis::Syntax),
            "char" | "bool" => Guess::NotNumber,
            _ => Guess::Named(name),
        }
    }

    pub fn is_float_alias(self, name: &str) -> bool {
        self.survey.is_float_alias(name) && !self.is_hidden(name)
            || (name == "Self" && self.declarations.self_type.is_float())
    }

    /// Whether a type parameter or a type of the user's has taken the name of a float.
    fn is_hidden(self, name: &str) -> bool {
        self.scope.get(Namespace::Type, name) == Some(&Origin::Own)
    }
}
