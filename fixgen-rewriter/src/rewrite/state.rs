//! What the rewriter keeps while it walks, and the ways to change that for a part of the code.
//!
//! All of it flows inward, from the code around to the code inside. What flows outward is returned,
//! but for the `errors`, the `notes` and the count of `named_uses`, which only grow.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Error, Expr};

use crate::attributes::{take_conditional, take_fixed};
use crate::constant::Names;
use crate::context::{Body, Context};
use crate::expansion::{Build, Expansion, Extent, Note};
use crate::guess::{Declarations, Guess, Guesser, Written};
use crate::options::Policy;
use crate::syntax::{Attributed, compile_error};

pub struct Rewriter {
    pub(super) context: Context,
    pub(super) build: Build,
    pub(super) declarations: Declarations,
    /// What becomes of the next expression.
    pub(super) usage: Usage,
    /// What the last parameter of the next closure was written as.
    pub(super) element: Option<Written>,
    /// How often each presumed name has been used so far, in code that is compiled whenever this is.
    pub(super) named_uses: BTreeMap<String, u32>,
    /// Where `fallible` is written, if it is on the very node being visited.
    pub(super) fallible_here: Option<Span>,
    /// The float `impl`s of the module or block being visited.
    pub(super) impls: Vec<FloatImpl>,
    /// The calls of macros with `f32` that have a twin with `f64`, each with the words that the twin lacks.
    pub(super) outranked_calls: BTreeMap<String, BTreeSet<String>>,
    /// Whether an `impl` has been dropped, which may leave other code unused.
    pub(super) has_dropped_code: bool,
    /// The constant expression that is being written step by step, if any.
    pub(super) evaluation: Option<Evaluation>,
    /// Whether the constant being written is taken exactly, so that the format need not hold it.
    pub(super) is_taken_exactly: bool,
    /// Whether what that constant scales or is compared with is taken for a number.
    pub(super) is_beside_number: bool,
    /// What the function being visited belongs to.
    pub(super) owner: Owner,
    /// The kind of body that the value of a `const` or a `static` is.
    pub(super) initializer: Body,
    /// Whether the code is among the arguments of a macro whose grammar is unknown.
    pub(super) in_unknown_macro: bool,
    /// Errors about arguments. Any other stands where the offending code stood.
    pub(super) errors: Vec<Error>,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Usage {
    /// It may be borrowed for `'static`.
    #[default]
    Unknown,
    /// It is used up at once, so it needs no static promotion.
    Consumed,
    /// The same in a constant, where it can only be a number.
    Number,
}

/// A constant expression that is evaluated only if one of its `names` is the user's own.
pub(super) struct Evaluation {
    pub names: Names,
    /// The condition that none is.
    pub standard: TokenStream,
}

pub(super) enum Owner {
    /// An inherent `impl`.
    Type,
    /// The trait of this name, or an `impl` of it.
    Trait(String),
    /// The attribute is on the function itself.
    Unseen,
}

/// An `impl`, or a macro call that writes some, with a float in its header.
pub(super) struct FloatImpl {
    pub written: String,
    pub rewritten: String,
    /// The names of an inherent one's items. Any other collides as a whole.
    pub members: Option<Vec<String>>,
}

impl Rewriter {
    pub fn new(context: Context, build: Build) -> Self {
        Self {
            context,
            build,
            declarations: Declarations::NONE,
            usage: Usage::Unknown,
            element: None,
            named_uses: BTreeMap::new(),
            fallible_here: None,
            impls: Vec::new(),
            outranked_calls: BTreeMap::new(),
            has_dropped_code: false,
            evaluation: None,
            is_taken_exactly: false,
            is_beside_number: false,
            owner: Owner::Unseen,
            initializer: Body::CONSTANT,
            in_unknown_macro: false,
            errors: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds the errors and the notes to the `rewritten` code.
    pub fn finish(self, rewritten: TokenStream) -> Expansion {
        let code = self.errors.iter().map(compile_error).chain([rewritten]).collect();
        Expansion { code, notes: self.notes }
    }

    /// Notes something about `code`, which must still be as it was written.
    pub fn note(&mut self, note: fn(Extent) -> Note, code: &impl ToTokens) {
        if self.build == Build::Audited {
            self.notes.extend(Extent::of(code.to_token_stream()).map(note));
        }
    }

    pub(super) fn guesser(&self) -> Guesser<'_> {
        Guesser {
            declarations: &self.declarations,
            scope: &self.context.scope,
            survey: &self.context.survey,
        }
    }

    pub(super) fn guess(&self, expr: &Expr) -> Guess {
        self.guesser().expr(expr)
    }

    /// Runs `visit` under the `#[fixed]` attributes of `node`, which it removes.
    pub(super) fn annotated<T: Attributed + ToTokens>(
        &mut self,
        node: &mut T,
        visit: impl FnOnce(&mut Self, &mut T),
    ) {
        let Some(attrs) = node.attrs().filter(|attrs| !attrs.is_empty()) else {
            return self.under(Vec::new(), node, visit);
        };
        self.errors.extend(take_conditional(attrs));
        self.under(take_fixed(attrs), node, |this, node| {
            if let Some(attrs) = node.attrs() {
                let fallible_here = this.fallible_here;
                this.foreign_attributes(attrs);
                this.fallible_here = fallible_here;
            }
            // A `#[cfg]` may remove the node.
            this.with(
                |this| &mut this.named_uses,
                this.named_uses.clone(),
                |this| visit(this, node),
            );
        });
    }

    /// Runs `visit` on `node` under the attributes that have these `arguments`.
    pub(super) fn under<T: ToTokens, R>(
        &mut self,
        arguments: Vec<TokenStream>,
        node: &mut T,
        visit: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        self.fallible_here = None;
        if arguments.is_empty() {
            return visit(self, node);
        }
        let outer = self.context.options.clone();
        for arguments in arguments {
            let given = self.context.options.apply(arguments, &mut self.errors);
            let is_fallible = self.context.options.policy == Policy::Fallible;
            self.fallible_here =
                given.span_of("policy").or(self.fallible_here).filter(|_| is_fallible);
        }
        match (outer.skip, self.context.options.skip) {
            (false, true) => self.note(Note::InFloats, node),
            (true, false) => self.note(Note::Converted, node),
            _ => {}
        }
        let result = visit(self, node);
        self.context.options = outer;
        result
    }

    /// Runs `visit` while the part of the state that `part` picks has this `value`.
    pub(super) fn with<T, R>(
        &mut self,
        part: fn(&mut Self) -> &mut T,
        value: T,
        visit: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = replace(part(self), value);
        let result = visit(self);
        *part(self) = outer;
        result
    }

    pub(super) fn in_body<R>(&mut self, body: Body, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.with(|this| &mut this.context.body, body, visit)
    }

    /// Runs `visit` on `node`, which stays in floats.
    pub(super) fn in_floats<T: ToTokens>(
        &mut self,
        node: &mut T,
        visit: impl FnOnce(&mut Self, &mut T),
    ) {
        self.note(Note::InFloats, node);
        self.with(|this| &mut this.context.options.skip, true, |this| visit(this, node));
    }

    /// Runs `visit` on code that a fork will write more than once.
    pub(super) fn in_fork<R>(&mut self, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.with(|this| &mut this.context.forks_around, self.context.forks_around + 1, visit)
    }

    /// Forgets afterwards the names that `visit` declares.
    pub(super) fn in_scope<R>(&mut self, visit: impl FnOnce(&mut Self) -> R) -> R {
        let outer = (self.context.scope.clone(), take(&mut self.impls));
        let depth = self.declarations.depth();
        let result = visit(self);
        (self.context.scope, self.impls) = outer;
        self.declarations.leave(depth);
        result
    }
}
