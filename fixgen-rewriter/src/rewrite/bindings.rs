//! `let`, `for`, parameters and `self`: what the guesser learns from each.

use syn::visit_mut::{self, VisitMut};
use syn::{
    Expr, ExprClosure, ExprForLoop, ExprMethodCall, Local, Pat, PatType, Receiver, ReceiverKind,
};

use super::state::{Rewriter, Usage};
use crate::guess::{Guess, Written};
use crate::syntax::{last_name, peel};
use crate::width::VISITORS;

impl Rewriter {
    pub(super) fn local(&mut self, local: &mut Local) {
        let (mut guess, mut written) = (Guess::Unknown, None);
        // The names that the pattern binds are not in scope in the value.
        if let Some(init) = &mut local.init {
            guess = match peel(&init.expr) {
                Expr::Struct(literal) if !literal.path.is_ident("Self") => {
                    Guess::Named(last_name(&literal.path))
                }
                value => self.guess(value),
            };
            written = self.written(&init.expr);
            if matches!(&local.pat, Pat::Ident(name) if name.by_ref.is_none()) {
                self.usage = Usage::Consumed;
            }
            self.visit_local_init_mut(init);
        }
        self.visit_pat_mut(&mut local.pat);
        self.bind(&local.pat, guess, written);
    }

    /// Widths matter only in `Xm_n`, and finding them takes time.
    fn written(&self, expr: &Expr) -> Option<Written> {
        self.context.options.number.may_be_extended().then(|| self.guesser().written(expr))?
    }

    pub(super) fn for_loop(&mut self, each: &mut ExprForLoop) {
        let element = self.written(&each.expr).and_then(Written::element);
        self.visit_expr_mut(&mut each.expr);
        self.in_scope(|this| {
            this.visit_pat_mut(&mut each.pat);
            this.bind_element(&each.pat, element);
            this.visit_block_mut(&mut each.body);
        });
    }

    /// What the closure at the end of `call` takes last, if the call gives it the elements of its receiver.
    pub(super) fn visited_element(&self, call: &ExprMethodCall) -> Option<Written> {
        let is_visit = matches!(call.args.last(), Some(Expr::Closure(_)))
            && VISITORS.iter().any(|name| call.method == name);
        is_visit.then(|| self.written(&call.receiver)?.element())?
    }

    pub(super) fn closure_parts(&mut self, closure: &mut ExprClosure) {
        let element = self.element.take();
        closure.inputs.iter_mut().for_each(|input| self.visit_pat_mut(input));
        closure.inputs.last().into_iter().for_each(|last| self.bind_element(last, element));
        self.visit_return_type_mut(&mut closure.output);
        self.visit_expr_mut(&mut closure.body);
    }

    fn bind_element(&mut self, pattern: &Pat, element: Option<Written>) {
        match pattern {
            _ if element.is_none() => {}
            Pat::Reference(reference) => self.bind_element(&reference.pat, element),
            _ => self.bind(pattern, Guess::Unknown, element),
        }
    }

    pub(super) fn typed_pattern(&mut self, typed: &mut PatType) {
        let (guess, written) =
            (self.guesser().ty(&typed.ty), self.guesser().written_type(&typed.ty));
        visit_mut::visit_pat_type_mut(self, typed);
        self.bind(&typed.pat, guess, written);
    }

    pub(super) fn bind_self(&mut self, receiver: &Receiver) {
        let guess = match (&receiver.kind, &self.declarations.self_type) {
            (ReceiverKind::Value, guess)
            | (ReceiverKind::Reference(..), guess @ Guess::Named(_)) => guess.clone(),
            _ => Guess::Unknown,
        };
        let is_plain = matches!(receiver.kind, ReceiverKind::Value | ReceiverKind::Reference(..));
        let written = self.declarations.self_written.filter(|_| is_plain);
        self.declarations.bind_written("self".into(), guess, written);
    }

    /// Gives `guess` to the variable that `pattern` has just bound, if it is no more than a name.
    fn bind(&mut self, pattern: &Pat, guess: Guess, written: Option<Written>) {
        if let Pat::Ident(name) = pattern
            && name.by_ref.is_none()
            && !self.context.options.skip
        {
            self.declarations.bind_written(name.ident.to_string(), guess, written);
        }
    }
}
