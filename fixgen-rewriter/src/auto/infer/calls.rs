//! Paths and calls.

use proc_macro2::Span;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprPath, Ident, Path};

use super::declarations::Syntax;
use super::lowering::{integer_named, type_arguments};
use super::state::{Inference, Seen, Value, unseen};
use super::text::{span_of, text_of};
use super::types::{Slots, Ty, UNIT, USIZE};
use crate::auto::constant::Constant;
use crate::auto::graph::Op;
use crate::syntax::{hidden, last_name, mentions_floats};
use crate::vocabulary::{self, is_float};

impl Inference<'_> {
    pub fn path(&mut self, expr: &mut ExprPath) -> Seen<Value> {
        let (path, context, span) = (&expr.path, self.context(), expr.path.span());
        if let Some(local) = path.get_ident().and_then(|name| self.local(&name.to_string())) {
            return Ok(local.value.clone());
        }
        let (segments, text) = (self.segments(path, &context), text_of(path));
        let names: Vec<&str> = segments.iter().map(String::as_str).collect();
        let definition = self.definition_at(path, &context).filter(|_| expr.qself.is_none());
        if let Some(constant) = self.float_at(path, &context, 0) {
            definition
                .into_iter()
                .for_each(|index| self.declarations.definitions[index].substitutes += 1);
            return Ok(Value::Constant(constant, text));
        } else if let Some(index) = definition {
            let is_function =
                matches!(self.declarations.definitions[index].syntax, Syntax::Function(_));
            // The interval of a table is known once its entries have been stored.
            if !is_function && !self.active.contains(&index) {
                self.define(index)?;
            }
            let instance = self.original(index)?.clone();
            let inputs = instance.inputs.into_iter().map(|(ty, _)| ty).collect();
            return Ok(Value::Typed(if is_function {
                Ty::Closure(inputs, instance.output.into())
            } else {
                instance.output
            }));
        } else if let Some((ty, fields)) = self.fields_at(path) {
            return Ok(Value::Typed(if fields.is_empty() {
                ty
            } else {
                Ty::Closure(fields.into_iter().map(|(_, ty)| ty).collect(), ty.into())
            }));
        }
        self.refuse_ambiguous(path)?;
        Ok(Value::Typed(match names[..] {
            ["None"] => self.variable("value", span).optional(),
            [.., "f32" | "f64", limit @ ("MAX" | "INFINITY" | "MIN" | "NEG_INFINITY")] => {
                let is_negative = matches!(limit, "MIN" | "NEG_INFINITY");
                return self.node(Op::Limit { is_negative }, &[], &text, span).map(Value::Number);
            }
            [name] | ["consts", name] if name.len() > 1 && vocabulary::is_constant(name) => {
                return Ok(self.presumed_constant(path, name));
            }
            [ty, "MIN" | "MAX"] if integer_named(ty).is_some() => Ty::Integer(integer_named(ty)),
            _ if mentions_floats(expr.to_token_stream()) => {
                return unseen(format!("`{text}` is not known"));
            }
            _ => Ty::Plain,
        }))
    }

    /// A name such as `PI`, whose `use` is outside the item. The compiler checks that it is that constant.
    fn presumed_constant(&mut self, path: &Path, name: &str) -> Value {
        let constant =
            Constant(crate::constant::Value::named(name).expect("it is one of the constants"));
        let (value, message) = (
            constant.to_f64(),
            format!(
                "`#[fixed(auto)]` took `{name}` for the standard constant; give it another name"
            ),
        );
        self.frame
            .mentions
            .extend(quote!(const { assert!(#path as f64 as f32 == #value as f32, #message) };));
        Value::Constant(constant, text_of(path))
    }

    /// Stops at a `path` that was not found, if it may be a declaration with floats all the same.
    pub fn refuse_ambiguous(&mut self, path: &Path) -> Seen<()> {
        let (name, context) = (last_name(path), self.context());
        let segments = self.segments(path, &context);
        let is_foreign = segments.len() > 1
            && (self.data_at(path, 1, &context).is_some()
                || segments[segments.len() - 2].starts_with(char::is_uppercase)
                    && segments[0].len() > 1
                    && segments[0] != "Self");
        let is_type = self.declarations.data.iter().any(|data| {
            data.name == name && data.fields.iter().any(|field| self.has_floats(&field.ty))
        });
        let is_overloaded =
            self.data_at(path, 1, &context).is_some_and(|data| self.members(data, &name).len() > 1);
        if is_type || (is_overloaded || !is_foreign) && self.any_has_floats(&name) {
            return unseen(format!("`{}` may be one of several things", text_of(path)));
        }
        Ok(())
    }

    /// Whether a function or a constant of this name has floats in its type.
    pub fn any_has_floats(&self, name: &str) -> bool {
        self.namesakes(name).into_iter().any(|index| {
            let types = match &self.declarations.definitions[index].syntax {
                Syntax::Function(function) => function.sig.to_token_stream(),
                Syntax::Const(syn::ItemConst { ty, .. })
                | Syntax::Static(syn::ItemStatic { ty, .. }) => ty.to_token_stream(),
            };
            let is_indirect = |word: &String| {
                self.declarations.aliases.contains_key(word)
                    || matches!(word.as_str(), "Output" | "Item")
            };
            mentions_floats(types.clone()) || crate::syntax::words(types).iter().any(is_indirect)
        })
    }

    /// The result of a method or an operator that is not known, on values of type `ty`.
    pub fn unknown_use(&mut self, ty: &Ty, name: &str) -> Seen<Ty> {
        self.escape(ty, &format!("`{name}`"))?;
        // Through a trait of ours, floats may come out of a struct.
        let is_data = |ty: &Ty| matches!(self.peeled(ty).0, Ty::Data(_));
        let has_data = is_data(ty) || matches!(ty, Ty::Tuple(parts) if parts.iter().any(is_data));
        if self.any_has_floats(name)
            || has_data && ["next", "index", "deref"].iter().any(|name| self.any_has_floats(name))
        {
            return unseen(format!("the receiver of `{name}` is not known"));
        }
        Ok(Ty::Plain)
    }

    pub fn plain_arguments<'e>(
        &mut self,
        arguments: impl IntoIterator<Item = &'e mut Expr>,
        name: &str,
    ) -> Seen<()> {
        arguments.into_iter().try_for_each(|argument| {
            let ty = match argument {
                Expr::Closure(closure) => {
                    self.closure(closure, Some(&vec![Ty::Plain; closure.inputs.len()]), None)?
                }
                _ => self.typed(argument, "value")?,
            };
            self.escape(&ty, &format!("`{name}`"))
        })
    }

    /// Calls a function of ours by `name`, after `skipped` inputs. That name becomes a copy's.
    pub fn call_definition<'e>(
        &mut self,
        index: usize,
        name: Option<&mut Ident>,
        skipped: usize,
        arguments: impl IntoIterator<Item = &'e mut Expr>,
    ) -> Seen<Ty> {
        let copy = if name.is_some() { self.copy(index)? } else { None };
        let instance = match &copy {
            Some(copy) => copy.clone(),
            None => self.original(index)?.clone(),
        };
        for (argument, (input, _)) in
            arguments.into_iter().zip(instance.inputs.iter().skip(skipped))
        {
            self.check(argument, input)?;
        }
        if let (Some(copy), Some(name)) = (copy, name) {
            *name = Ident::new(&copy.syntax.name().to_string(), name.span());
            self.define_instance(index, copy, true)?;
        }
        Ok(instance.output)
    }

    pub fn call(&mut self, expr: &mut Expr) -> Seen<Value> {
        let (span, context) = (span_of(expr), self.context());
        let Expr::Call(call) = expr else { return unseen("a call was expected") };
        if let Expr::Path(ExprPath { qself: None, path, .. }) = &mut *call.func
            && path.get_ident().is_none_or(|name| self.local(&name.to_string()).is_none())
        {
            let definition = self.definition_at(path, &context);
            if let Some(index) = definition.filter(|&index| {
                matches!(self.declarations.definitions[index].syntax, Syntax::Function(_))
            }) {
                if mentions_floats(path.to_token_stream()) {
                    return unseen(format!("`{}` is given a float type", text_of(path)));
                }
                // A copy has a name that nothing imports.
                let is_near = path.segments.len() > 1
                    || self.declarations.definitions[index].context.module == context.module;
                let name = path.segments.last_mut().map(|last| &mut last.ident).filter(|_| is_near);
                return self.call_definition(index, name, 0, &mut call.args).map(Value::Typed);
            } else if definition.is_none() && self.fields_at(path).is_none() {
                if let Some(method) = self.float_function(path, &context) {
                    return self.float_call(expr, method, span);
                }
                self.refuse_ambiguous(path)?;
                return self
                    .library_call(path, call.args.iter_mut().collect(), span)
                    .map(Value::Typed);
            }
        }
        let callee = self.typed(&mut call.func, "value")?;
        let Ty::Closure(inputs, output) = self.peeled(&callee).0 else {
            return self
                .plain_arguments(&mut call.args, "a call")
                .and_then(|()| self.unknown_use(&callee, "a call"))
                .map(Value::Typed);
        };
        call.args
            .iter_mut()
            .zip(&inputs)
            .try_for_each(|(argument, input)| self.check(argument, input))?;
        Ok(Value::Typed((*output).clone()))
    }

    /// The method of floats that `path` names: as `f32::max`, or as a function of `libm`.
    fn float_function(
        &mut self,
        path: &Path,
        context: &super::declarations::Context,
    ) -> Option<String> {
        let segments = self.segments(path, context);
        let has_glob =
            self.declarations.imports.contains_key(&(context.module.clone(), "libm::*".into()));
        match &segments[..] {
            [.., ty, name] if is_float(ty) => Some(name.clone()),
            [.., library, name] if library == "libm" => Some(vocabulary::libm(name)?.method.into()),
            [name] => {
                let function =
                    vocabulary::libm(name).filter(|function| has_glob || function.single)?;
                self.frame.mentions.extend(quote!(let _ = #path;));
                Some(function.method.into())
            }
            _ => None,
        }
    }

    fn float_call(&mut self, expr: &mut Expr, method: String, span: Span) -> Seen<Value> {
        let Expr::Call(call) = expr else { return unseen("a call was expected") };
        let mut arguments: Vec<Expr> = std::mem::take(&mut call.args).into_iter().collect();
        let Some((first, rest)) = arguments.split_first_mut() else {
            return if method == "default" {
                Ok(Value::Constant(Constant::whole(0), "0.0".into()))
            } else {
                unseen(format!("`{method}` is not known"))
            };
        };
        if method == "from" {
            return self.cast_to_float(first);
        }
        let receiver = self.infer_operand(first)?;
        self.float_method(expr, receiver, &method, rest, span)
    }

    /// A function from outside the item.
    fn library_call(
        &mut self,
        path: &mut Path,
        mut arguments: Vec<&mut Expr>,
        span: Span,
    ) -> Seen<Ty> {
        let context = self.context();
        let segments = self.segments(path, &context);
        let names: Vec<&str> = segments.iter().map(String::as_str).collect();
        let mut named = None;
        if let ([.., "Vec" | "VecDeque", _], Some(owner)) =
            (&names[..], path.segments.iter_mut().rev().nth(1))
        {
            named = type_arguments(&mut owner.arguments)
                .into_iter()
                .next()
                .map(|ty| self.lower(ty, &Slots::Named("element".into()), &context));
        }
        if mentions_floats(path.to_token_stream()) {
            return unseen(format!("`{}` is given a float type", text_of(path)));
        }
        Ok(match (&names[..], &mut arguments[..]) {
            ([.., "Default", "default"], []) => self.variable("value", span),
            ([.., "Err"], [error]) => self
                .plain_arguments([&mut **error], "Err")
                .map(|()| self.variable("value", span).optional())?,
            ([.., "Vec" | "VecDeque", "new" | "with_capacity"], rest) => {
                self.plain_arguments(rest.iter_mut().map(|argument| &mut **argument), "Vec")?;
                named.unwrap_or_else(|| self.variable("element", span)).list(None)
            }
            ([.., "array", "from_fn"] | ["from_fn"], [function]) => {
                self.callback(function, &[USIZE], None)?.list(None)
            }
            ([.., "black_box"], [value]) => self.typed(value, "value")?,
            ([.., "mem", name @ ("swap" | "replace" | "take")], [place, rest @ ..]) => {
                let (place, target) = (self.typed(place, "value")?, self.variable("value", span));
                self.unify(&target.clone().reference(), &place)?;
                rest.iter_mut().try_for_each(|other| {
                    self.check(other, if *name == "swap" { &place } else { &target })
                })?;
                if *name == "swap" { UNIT } else { target }
            }
            (_, rest) => {
                self.plain_arguments(
                    rest.iter_mut().map(|argument| &mut **argument),
                    &text_of(path),
                )?;
                match (&names[..], self.data_at(path, 1, &context)) {
                    ([.., "default"], Some(data)) => Ty::Data(data),
                    ([ty, name], _)
                        if name.starts_with("from")
                            && integer_named(ty).is_some()
                            && !name.starts_with("from_str") =>
                    {
                        Ty::Integer(integer_named(ty))
                    }
                    _ => Ty::Plain,
                }
            }
        })
    }

    /// The result of a closure or a function that is called with these `inputs`.
    pub fn callback(
        &mut self,
        function: &mut Expr,
        inputs: &[Ty],
        output: Option<&Ty>,
    ) -> Seen<Ty> {
        // A closure around a named function is a place to round its arguments.
        let has_floats = self.has_floats(&Ty::Tuple(inputs.to_vec()))
            || mentions_floats(function.to_token_stream());
        if matches!(function, Expr::Path(path) if has_floats || self.any_has_floats(&last_name(&path.path)))
        {
            let span = function.span();
            let names: Vec<Ident> = (0..inputs.len())
                .map(|index| format_ident!("{}", ["a", "b", "c"][index], span = hidden(span)))
                .collect();
            *function =
                syn::parse2(quote_spanned!(hidden(span)=> |#(#names),*| #function(#(#names),*)))?;
        }
        let ty = match function {
            Expr::Closure(closure) => self.closure(closure, Some(inputs), output)?,
            _ => self.typed(function, "value")?,
        };
        let Ty::Closure(taken, given) = self.peeled(&ty).0 else {
            let all = Ty::Tuple(inputs.iter().chain(output).cloned().collect());
            return self.escape(&all, &format!("`{}`", text_of(function))).map(|()| Ty::Plain);
        };
        taken.iter().zip(inputs).try_for_each(|(taken, input)| self.unify(taken, input))?;
        output.map_or(Ok(()), |output| self.unify(output, &given)).map(|()| (*given).clone())
    }
}
