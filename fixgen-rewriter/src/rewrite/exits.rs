//! Where the fallible policy returns to, and with what.

use proc_macro2::Span;
use syn::{Error, GenericArgument, PathArguments, ReturnType, Signature, Type, TypeParamBound};

use super::state::{Owner, Rewriter};
use crate::context::{Body, Exit};
use crate::options::Policy;
use crate::survey::Fact;
use crate::syntax::{last_name, last_span, type_path};

/// The methods of the standard traits whose `None` is an answer, and no failure.
const ANSWERS_WITH_NONE: [&str; 5] = ["next", "next_back", "nth", "nth_back", "partial_cmp"];

impl Rewriter {
    /// The body of the function with this `signature`.
    pub(super) fn function_body(&mut self, signature: &Signature) -> Body {
        let output = match &signature.output {
            ReturnType::Type(_, ty) => Some(&**ty),
            ReturnType::Default => None,
        };
        let mut exit = output.map_or(Exit::Panic, |ty| self.exit(ty));
        let mut fault = format!(
            "`fallible` needs a function that returns a `Result` or an `Option`; change the return \
             type of `{}`, or choose another policy",
            signature.ident
        );
        if exit == Exit::Option && self.answers_with_none(signature) {
            exit = Exit::Panic;
            fault = format!(
                "`fallible` would return `None` from `{}`, which callers take for an answer and not \
                 for a failure; choose another policy, or if this is no trait's method, put the \
                 attribute on its `impl`",
                signature.ident
            );
        }
        // Another attribute may have moved the body into a closure or an `async` block, and have
        // made the function return that as a future.
        let may_be_wrapped = self.context.options.policy == Policy::Fallible
            && !is_generated(signature.ident.span(), &signature.ident.to_string());
        let wrapped_exit = match output.and_then(generated_future) {
            _ if !may_be_wrapped => Exit::Panic,
            Some(output) => self.exit(output),
            None => exit,
        };
        if let (Some(span), Exit::Panic, Exit::Panic) = (self.fallible_here, exit, wrapped_exit) {
            self.errors.push(Error::new(span, fault));
        }
        let returns = output.and_then(type_path).map(last_span);
        Body {
            constant: signature.constness.is_some(),
            is_compile_time: false,
            exit,
            wrapped_exit,
            returns,
        }
    }

    /// The body of a closure or an `async` block that has these `tokens`, each with its text.
    ///
    /// One that an attribute such as `#[instrument]` has wrapped around the function's body must pass
    /// on what a `?` in there returns, so the policy can return from it in the same way.
    pub(super) fn inner_body(&self, tokens: &[(Span, &str)]) -> Body {
        let outer = self.context.body;
        match outer.wrapped_exit != Exit::Panic
            && tokens.iter().any(|&(span, text)| is_generated(span, text))
        {
            true => Body { constant: false, exit: outer.wrapped_exit, ..outer },
            false => Body::CLOSURE,
        }
    }

    fn exit(&self, output: &Type) -> Exit {
        let name = type_path(output).map(last_name).unwrap_or_default();
        // Unless `fallible` is asked for right here, a `HitResult` is more likely a struct.
        let is =
            |word: &str| name == word || (self.fallible_here.is_some() && name.ends_with(word));
        if is("Result") || self.context.survey.knows(Fact::ResultAlias, &name) {
            Exit::Result
        } else if is("Option") {
            Exit::Option
        } else {
            Exit::Panic
        }
    }

    fn answers_with_none(&self, signature: &Signature) -> bool {
        let is_named_so = || ANSWERS_WITH_NONE.iter().any(|name| signature.ident == name);
        signature.receiver().is_some()
            && match &self.owner {
                Owner::Type => false,
                Owner::Trait(name) => name.ends_with("Iterator") || is_named_so(),
                Owner::Unseen => is_named_so(),
            }
    }
}

/// Whether the token at `span` was made by a macro, and so is not the `text` that stands there.
fn is_generated(span: Span, text: &str) -> bool {
    span.source_text().is_some_and(|written| !written.starts_with(text))
}

/// The `T` of a `Pin<Box<dyn Future<Output = T>>>` that a macro such as `#[async_trait]` has written.
fn generated_future(ty: &Type) -> Option<&Type> {
    fn output(ty: &Type) -> Option<&Type> {
        let path = match ty {
            Type::TraitObject(object) => object.bounds.iter().find_map(|bound| match bound {
                TypeParamBound::Trait(bound) => Some(&bound.path),
                _ => None,
            })?,
            _ => type_path(ty)?,
        };
        let PathArguments::AngleBracketed(generics) = &path.segments.last()?.arguments else {
            return None;
        };
        generics.args.iter().find_map(|argument| match argument {
            GenericArgument::AssocType(binding) if binding.ident == "Output" => Some(&binding.ty),
            GenericArgument::Type(inner) => output(inner),
            _ => None,
        })
    }
    let path = type_path(ty).filter(|path| last_name(path) == "Pin")?;
    output(ty).filter(|_| is_generated(last_span(path), "Pin"))
}
