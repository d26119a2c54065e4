//! `let`, parameters and `self`: what the guesser learns from each.

use syn::visit_mut::{self, VisitMut};
use syn::{Local, Pat, PatType, Receiver, ReceiverKind};

use super::state::{Rewriter, Usage};
use crate::guess::{Guess, Written};

impl Rewriter {
    pub(super) fn local(&mut self, local: &mut Local) {
        let (mut guess, mut written) = (Guess::Unknown, None);
        // The names that the pattern binds are not in scope in the value.
        if let Some(init) = &mut local.init {
            guess = self.guess(&init.expr);
            written = self
                .context
                .options
                .number
                .may_be_extended()
                .then(|| self.guesser().written(&init.expr))
                .flatten();
            if matches!(&local.pat, Pat::Ident(name) if name.by_ref.is_none()) {
                self.usage = Usage::Consumed;
            }
            self.visit_local_init_mut(init);
        }
        self.visit_pat_mut(&mut local.pat);
        self.bind(&local.pat, guess, written);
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
