//! Paths into `f32`, `libm` and `Duration`, whether they are called or used as values.

use fixgen_definitions::Format;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Error, Expr, ExprCall, ExprPath, Path};

use super::site::asking;
use super::state::Rewriter;
use crate::context::Body;
use crate::meaning::Meaning;
use crate::options::Width;
use crate::survey::Fact;
use crate::syntax::{hidden, is_module_path, last_name, last_span, owner, peel_mut, type_path};
use crate::vocabulary::{self, Libm, MethodKind, Trait};

/// What a path becomes.
enum Target {
    /// Another path, or an error.
    Tokens(TokenStream),
    Function(Function),
    /// A function of `libm`, if its type bears the name out.
    Presumed(Libm),
}

/// A function that becomes a call on a site.
struct Function {
    kind: FunctionKind,
    name: String,
    arguments: usize,
    /// The type of the format.
    number: TokenStream,
}

enum FunctionKind {
    /// `f32::sqrt`
    Method,
    /// `f32::from`
    From,
    /// `Duration::as_secs_f32`
    OfDuration,
    /// `Duration::from_secs_f32`, with the path of its type.
    ToDuration(TokenStream),
}

impl Rewriter {
    pub(super) fn path(&mut self, path: &mut ExprPath) -> Option<TokenStream> {
        let span = last_span(&path.path);
        match self.target(path)? {
            Target::Tokens(tokens) => Some(tokens),
            Target::Function(function) => {
                Some(self.in_body(Body::CLOSURE, |this| this.closure(&function, span)))
            }
            // A variable of this name may have been bound where it cannot be seen.
            Target::Presumed(libm) if !libm.single && path.path.get_ident().is_some() => None,
            Target::Presumed(libm) => {
                Some(self.in_body(Body::CLOSURE, |this| this.presumed(&path.path, libm)))
            }
        }
    }

    /// What stands for a float type, or for the error of parsing one.
    pub(super) fn type_path(&self, path: &Path) -> Option<TokenStream> {
        let span = last_span(path);
        if self.context.scope.is_float(path) {
            return Some(self.number_type(span));
        }
        let is_parse_error = path.segments.last()?.ident == vocabulary::PARSE_ERROR
            && match owner(path) {
                Some((module, _)) => module == "num",
                None => !self.context.survey.knows(Fact::OtherType, vocabulary::PARSE_ERROR),
            };
        is_parse_error.then(|| {
            let runtime = self.runtime(span);
            quote_spanned!(span=> #runtime::ParseError<{ #runtime::is_parse_error::<#path>() }>)
        })
    }

    pub(super) fn call(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        if let Some(rewritten) = self.punning_call(call).or_else(|| self.library_call(call)) {
            return Some(rewritten);
        }
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        let span = last_span(&path.path);
        if self.declarations.variable(&path.path).is_some() {
            return None;
        }
        if self.takes_real_floats(path) {
            self.visit_expr_mut(&mut call.func);
            self.in_floats(&mut call.args, |this, arguments| {
                arguments.iter_mut().for_each(|argument| this.visit_expr_mut(argument))
            });
            return Some(call.to_token_stream());
        }
        let callee = match self.target(path)? {
            Target::Function(function) if function.arguments == call.args.len() => {
                let arguments = self.operands(&mut call.args);
                return Some(self.settle(self.apply(&function, &arguments, span), span));
            }
            Target::Presumed(libm)
                if libm.arguments == call.args.len() && !self.context.body.constant =>
            {
                let callee = self.presumed(&path.path, libm);
                let arguments = self.operands(&mut call.args);
                return Some(self.settle(quote_spanned!(span=> #callee(#(#arguments),*)), span));
            }
            Target::Presumed(_) => return None,
            Target::Function(function) => {
                self.in_body(Body::CLOSURE, |this| this.closure(&function, span))
            }
            Target::Tokens(tokens) => tokens,
        };
        *call.func = Expr::Verbatim(callee);
        self.visit_expr_call_mut(call);
        Some(call.to_token_stream())
    }

    fn target(&mut self, path: &ExprPath) -> Option<Target> {
        let (name, span) = (last_name(&path.path), last_span(&path.path));
        if let Some((number, name)) = self.associated(path) {
            return Some(self.associated_target(path, number, name));
        }
        if path.qself.is_some() {
            return None;
        }
        match self.context.scope.resolve(&path.path) {
            // A type among the arguments of a macro.
            Meaning::Float => Some(Target::Tokens(self.number_type(span))),
            Meaning::Libm(name) => Some(match vocabulary::libm(&name) {
                Some(libm) if starts_with_libm(&path.path) && !self.context.body.constant => Target::Presumed(libm),
                Some(libm) => Target::Function(self.libm_function(libm, span)),
                None => self.refusal(path, format!(
                    "`libm::{name}` has no fixed-point counterpart; build it from the methods of `f32`, \
                     or call it inside `float!`"
                )),
            }),
            Meaning::Ambiguous => Some(self.refusal(path, format!(
                "`#[fixed]` cannot tell whether this is the module or the type of that name; write \
                 `<f32>::{name}` for the type, or import the module under another name"
            ))),
            Meaning::Unknown if is_module_path(&path.path) => vocabulary::libm(&name).map(Target::Presumed),
            Meaning::Unknown => self.duration_function(&path.path, name).map(Target::Function),
            _ => None,
        }
    }

    fn refusal(&self, path: &ExprPath, message: String) -> Target {
        Target::Tokens(self.refuse(Error::new_spanned(path, message)))
    }

    /// The type of the format and the name of the item, if `path` is an associated item of a float.
    pub(super) fn associated(&self, path: &ExprPath) -> Option<(TokenStream, String)> {
        let span = last_span(&path.path);
        let owner = match &path.qself {
            Some(qself) if qself.position == 0 => type_path(&qself.ty)?,
            Some(qself) => {
                let is_float_trait = matches!(
                    self.context.scope.resolve(&path.path),
                    Meaning::OfTrait(Trait::Float | Trait::FloatConst, _)
                );
                type_path(&qself.ty).filter(|_| is_float_trait)?
            }
            None => {
                if let Meaning::Associated(name) = self.context.scope.resolve(&path.path) {
                    return Some((self.number_type(span), name));
                }
                let (alias, tokens) = owner(&path.path)?;
                let is_alias = self.guesser().is_float_alias(&alias);
                return is_alias.then(|| (tokens(), last_name(&path.path)));
            }
        };
        let number = match () {
            _ if self.context.scope.is_float(owner) => self.number_type(span),
            _ if self.guesser().is_float_alias(&last_name(owner)) => owner.to_token_stream(),
            _ => return None,
        };
        Some((number, last_name(&path.path)))
    }

    fn associated_target(&mut self, path: &ExprPath, number: TokenStream, name: String) -> Target {
        if let Some(tokens) = self.ieee_item(path, &number, &name) {
            return Target::Tokens(tokens);
        }
        let (kind, arguments) = match vocabulary::method(&name) {
            Some((MethodKind::Inherent, arguments)) => (FunctionKind::Method, arguments + 1),
            _ if name == "from" => (FunctionKind::From, 1),
            _ => {
                let span = last_span(&path.path);
                let mut generics = path
                    .path
                    .segments
                    .last()
                    .map(|last| last.arguments.clone())
                    .unwrap_or_default();
                self.visit_path_arguments_mut(&mut generics);
                let name = format_ident!("{name}", span = span);
                return Target::Tokens(quote_spanned!(span=> <#number>::#name #generics));
            }
        };
        Target::Function(Function { kind, name, arguments, number })
    }

    /// The constant `name` of the type `number`, in place of `path`.
    pub(super) fn associated_value(
        &mut self,
        path: &ExprPath,
        number: TokenStream,
        name: String,
    ) -> TokenStream {
        match self.associated_target(path, number, name) {
            Target::Tokens(tokens) => tokens,
            Target::Function(_) | Target::Presumed(_) => path.to_token_stream(),
        }
    }

    /// The method `name` as a function value, in place of `path`. A call of it must be settled.
    pub(super) fn associated_function(
        &mut self,
        path: &ExprPath,
        name: &str,
        arguments: usize,
    ) -> Option<TokenStream> {
        let span = last_span(&path.path);
        let number = self.number_type(span);
        if vocabulary::is_operation(name) || name == "fdim" {
            let function =
                Function { kind: FunctionKind::Method, name: name.into(), arguments, number };
            return Some(self.closure(&function, span));
        }
        (name.starts_with("is_") || name == "classify")
            .then(|| self.associated_value(path, number, name.into()))
    }

    fn libm_function(&self, libm: Libm, span: Span) -> Function {
        let number = self.number_type(span);
        Function {
            kind: FunctionKind::Method,
            name: libm.method.into(),
            arguments: libm.arguments,
            number,
        }
    }

    fn duration_function(&self, path: &Path, name: String) -> Option<Function> {
        let (_, duration) = owner(path).filter(|(owner, _)| owner == "Duration")?;
        let (kind, arguments) = match vocabulary::method(&name) {
            Some((MethodKind::Duration, arguments)) => (FunctionKind::OfDuration, arguments + 1),
            _ if vocabulary::FROM_SECONDS.contains(&name.as_str()) => {
                (FunctionKind::ToDuration(duration()), 1)
            }
            _ => return None,
        };
        Some(Function { kind, name, arguments, number: self.number_type(last_span(path)) })
    }

    /// The call of `function`, which has yet to be settled.
    fn apply(&self, function: &Function, arguments: &[TokenStream], span: Span) -> TokenStream {
        let Function { kind, name, number, .. } = function;
        let (site, method, inner) =
            (self.method_site(number, name, span), Ident::new(name, span), hidden(span));
        let (first, rest) = (arguments.first(), arguments.get(1..).unwrap_or_default());
        match kind {
            FunctionKind::Method => quote_spanned!(span=> #site.on(#first).#method(#(#rest),*)),
            FunctionKind::From => {
                let question = asking("casts", span);
                let converted =
                    quote_spanned!(span=> #site.route::<#number, _, _>(#first, #question).get());
                self.enclose(quote_spanned!(inner=> <#number>::from(#converted)), span)
            }
            FunctionKind::OfDuration => {
                let question = asking("holds", span);
                let duration = quote_spanned!(inner=> ::core::time::Duration);
                quote_spanned!(span=> #site.route::<#duration, _, _>(#first, #question).get().#method(#(#rest),*))
            }
            // Naming the type keeps its import in use.
            FunctionKind::ToDuration(duration) => {
                quote_spanned!(span=> #site.on(#first).#method(<#duration>::ZERO))
            }
        }
    }

    fn closure(&self, function: &Function, span: Span) -> TokenStream {
        let inner = hidden(span);
        let names = (0..function.arguments)
            .map(|index| format_ident!("__{index}", span = inner).into_token_stream());
        let names: Vec<TokenStream> = names.collect();
        let body = self.apply(function, &names, span);
        quote_spanned!(inner=> (|#(#names),*| #body))
    }

    /// Our function if `path` is the one in `libm`, and otherwise `path`.
    fn presumed(&self, path: &Path, libm: Libm) -> TokenStream {
        let (span, inner) = (last_span(path), hidden(last_span(path)));
        let (runtime, name) = (self.runtime(inner), last_name(path));
        let width = if libm.single { Width::Single } else { Width::Double };
        let signatures = [self.number_type(inner), self.real_float(width, inner)]
            .map(|float| signature(libm, &float, inner));
        // Such a function may be generic over anything, and asking for its signature would fix that.
        let is_common = vocabulary::COMMON_WORDS.contains(&name.as_str());
        let question = asking(if is_common { "is_libm" } else { "is_libm_or_lookalike" }, span);
        let name = Ident::new(&name, inner);
        // The module around the item may have a `libm` of its own. If not, ours stands for the crate,
        // so that any version of it will do, or none.
        let path = match starts_with_libm(path) {
            true => quote_spanned! {inner=> ({
                #[allow(unused_imports)]
                use #runtime::reference::*;
                {
                    #[allow(unused_imports)]
                    use self::*;
                    #path
                }
            })},
            false => path.to_token_stream(),
        };
        let candidate = quote_spanned!(inner=> #runtime::candidate::<#(#signatures,)* _, _>(#path, #runtime::reference::libm::#name));
        let (site, ours) =
            (self.checked_site(span), self.closure(&self.libm_function(libm, span), span));
        // The compiler blames this argument for a lookalike.
        let ours = self.enclose(ours, span);
        quote_spanned!(span=> #site.route::<(), _, _>(#candidate, #question).function(#ours))
    }

    /// Whether this is `from_f32` or one of its kin, and not a function that the code defines itself.
    pub(super) fn takes_real_floats(&self, path: &ExprPath) -> bool {
        let name = last_name(&path.path);
        let is_of_format = || {
            self.associated(path).is_some()
                || owner(&path.path).is_some_and(|(owner, _)| Format::from_name(&owner).is_some())
        };
        vocabulary::takes_real_floats(&name)
            && (!self.context.survey.knows(Fact::Conversion, &name) || is_of_format())
    }
}

fn starts_with_libm(path: &Path) -> bool {
    path.leading_colon.is_none() && path.segments.len() == 2 && path.segments[0].ident == "libm"
}

/// The type of a pointer to the function `libm`, with `float` for its floats.
fn signature(libm: Libm, float: &TokenStream, span: Span) -> TokenStream {
    let whole = quote_spanned!(span=> i32);
    let parameters = match libm.method {
        "ldexp" => vec![float, &whole],
        _ => vec![float; libm.arguments],
    };
    let result = match libm.method {
        "sin_cos" | "modf" => quote_spanned!(span=> (#float, #float)),
        "remquo" => quote_spanned!(span=> (#float, #whole)),
        "ilogb" => whole.clone(),
        _ => float.clone(),
    };
    quote_spanned!(span=> fn(#(#parameters),*) -> #result)
}
