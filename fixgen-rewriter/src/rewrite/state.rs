//! What the rewriter keeps while it walks, and the ways to change that for a part of the code.
//!
//! All of it flows inward, from the code around to the code inside. What flows outward is returned,
//! but for the `errors` and the `notes`, which only grow.

use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Error, Expr};

use crate::attributes::take_fixed;
use crate::context::{Body, Context};
use crate::expansion::{Build, Expansion, Extent, Note};
use crate::guess::{Declarations, Guess, Guesser};
use crate::options::Policy;
use crate::syntax::{Attributed, compile_error};

pub struct Rewriter {
    pub(super) context: Context,
    pub(super) build: Build,
    pub(super) declarations: Declarations,
    /// Whether the next expression is used up at once, so that it needs no static promotion.
    pub(super) is_consumed: bool,
    /// Where `fallible` is written, if it is on the very node being visited.
    pub(super) fallible_here: Option<Span>,
    /// The float `impl`s of the module or block being visited.
    pub(super) impls: Vec<FloatImpl>,
    /// The condition under which the constants being rewritten are used at all.
    pub(super) only_if: Option<TokenStream>,
    /// The kind of body that the value of a `const` or a `static` is.
    pub(super) initializer: Body,
    /// Whether the code is among the arguments of a macro whose grammar is unknown.
    pub(super) in_unknown_macro: bool,
    /// Errors about arguments. Any other stands where the offending code stood.
    pub(super) errors: Vec<Error>,
    pub(super) notes: Vec<Note>,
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
            is_consumed: false,
            fallible_here: None,
            impls: Vec::new(),
            only_if: None,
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
        Guesser { declarations: &self.declarations, survey: &self.context.survey }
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
        let attrs = node.attrs().map(take_fixed).unwrap_or_default();
        self.under(attrs, node, visit);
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
