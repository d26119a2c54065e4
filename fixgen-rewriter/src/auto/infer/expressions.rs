//! Expressions: each is inferred by itself, or checked against the type that its place expects.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Expr, ExprClosure, ExprStruct, Lit, Pat, RangeLimits, ReturnType, UnOp};

use super::lowering::integer_named;
use super::names::float_literal;
use super::state::{Inference, Seen, Value, unseen};
use super::text::{span_of, text_of};
use super::types::{Slots, Ty, UNIT};
use crate::auto::graph::{Pin, Stored};
use crate::syntax::last_name;

/// Deeper code is left to the rewriter, whose frames are smaller.
const MAX_DEPTH: usize = 300;

impl Inference<'_> {
    /// The type of `expr`. A float that it computes is stored in a slot of this `name`.
    pub fn typed(&mut self, expr: &mut Expr, name: &str) -> Seen<Ty> {
        match self.infer(expr)? {
            Value::Typed(ty) => Ok(ty),
            value => {
                let ty = self.variable(name, expr.span());
                self.flow(expr, value, &ty).map(|()| ty)
            }
        }
    }

    /// Puts the `value` of `expr` where an `expected` belongs. A float is rounded to the format there.
    pub fn flow(&mut self, expr: &mut Expr, value: Value, expected: &Ty) -> Seen<()> {
        if let Value::Typed(ty) = &value
            && !matches!(self.resolved(ty), Ty::Float(_))
        {
            return self.unify(expected, ty);
        }
        let Some(slot) = self.float_slot(expected) else {
            return unseen(format!("`{}` goes to code whose types are not known", text_of(expr)));
        };
        let number = self.number(expr, value)?;
        let store = self.store(number, slot, Stored::Value)?;
        *expr = self.tree(store);
        Ok(())
    }

    fn deeper<T>(&mut self, infer: impl FnOnce(&mut Self) -> Seen<T>) -> Seen<T> {
        if self.depth > MAX_DEPTH {
            return unseen("an expression is too deep");
        }
        self.depth += 1;
        let result = infer(self);
        self.depth -= 1;
        result
    }

    pub fn check(&mut self, expr: &mut Expr, expected: &Ty) -> Seen<()> {
        self.deeper(|this| match this.check_construct(expr, expected)? {
            true => Ok(()),
            false => this.infer(expr).and_then(|value| this.flow(expr, value, expected)),
        })
    }

    /// Checks `expr` if it hands the expected type on to its parts.
    fn check_construct(&mut self, expr: &mut Expr, expected: &Ty) -> Seen<bool> {
        let span = span_of(expr);
        match expr {
            Expr::Group(group) => self.check(&mut group.expr, expected)?,
            Expr::Block(block) => {
                let label = block.label.as_ref().map(|label| label.name.to_string());
                let is_labelled = label.is_some();
                self.frame.breaks.extend(is_labelled.then(|| (label, expected.clone())));
                self.check_block(&mut block.block, expected)?;
                self.frame.breaks.pop_if(|_| is_labelled);
            }
            Expr::Unsafe(block) => self.check_block(&mut block.block, expected)?,
            Expr::Const(block) => {
                let was_const = std::mem::replace(&mut self.frame.is_const, true);
                self.check_block(&mut block.block, expected)?;
                self.frame.is_const = was_const;
            }
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.check(&mut branch.cond, &Ty::Plain)?;
                    this.check_block(&mut branch.then_branch, expected)
                })?;
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.check(otherwise, expected)?;
                }
            }
            Expr::Match(choice) => {
                let ty = self.typed(&mut choice.expr, "match")?;
                for arm in &mut choice.arms {
                    self.scoped(|this| {
                        this.bind_pattern(&mut arm.pat, &ty, false)?;
                        this.check(&mut arm.body, expected)
                    })?;
                }
            }
            Expr::Loop(repeated) => {
                self.frame.breaks.push((
                    repeated.label.as_ref().map(|label| label.name.to_string()),
                    expected.clone(),
                ));
                self.repeated(None, |this| this.unit_block(&mut repeated.body))?;
                self.frame.breaks.pop();
            }
            Expr::Array(array) => {
                let element = self.element_of(expected, span);
                self.unify(expected, &element.clone().list(Some(array.elems.len() as u64)))?;
                array.elems.iter_mut().try_for_each(|value| self.check(value, &element))?;
            }
            Expr::Repeat(repeat) => {
                let length = self
                    .integer_constant(&repeat.len, &self.context())
                    .and_then(|length| length.try_into().ok());
                let element = self.element_of(expected, span);
                self.unify(expected, &element.clone().list(length))?;
                self.check(&mut repeat.expr, &element)?;
            }
            Expr::Tuple(tuple) => {
                let parts = match self.resolved(expected) {
                    Ty::Tuple(parts) if parts.len() == tuple.elems.len() => parts,
                    _ => (0..tuple.elems.len())
                        .map(|index| self.part_of(expected, &format!(".{index}"), span))
                        .collect(),
                };
                self.unify(expected, &Ty::Tuple(parts.clone()))?;
                tuple
                    .elems
                    .iter_mut()
                    .zip(&parts)
                    .try_for_each(|(value, ty)| self.check(value, ty))?;
            }
            Expr::Call(call)
                if call.args.len() == 1
                    && matches!(&*call.func, Expr::Path(name) if matches!(last_name(&name.path).as_str(), "Some" | "Ok")) =>
            {
                let value = self.part_of(expected, "", span);
                self.unify(expected, &value.clone().optional())?;
                self.check(&mut call.args[0], &value)?;
            }
            Expr::MethodCall(call)
                if call.method == "into" && matches!(self.resolved(expected), Ty::Float(_)) =>
            {
                let value = self.cast_to_float(&mut call.receiver)?;
                self.flow(expr, value, expected)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn infer(&mut self, expr: &mut Expr) -> Seen<Value> {
        let value = self.deeper(|this| this.infer_kind(expr))?;
        if matches!(&value, Value::Typed(ty) if self.peeled(ty).0 == Ty::Hidden) {
            return unseen(format!(
                "the floats in the type of `{}` cannot be followed",
                text_of(expr)
            ));
        }
        Ok(value)
    }

    fn infer_kind(&mut self, expr: &mut Expr) -> Seen<Value> {
        let span = span_of(expr);
        let ty = match expr {
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                return self.infer(expr);
            }
            Expr::Lit(literal) => match (float_literal(&literal.lit), &literal.lit) {
                (Some(constant), literal) => {
                    return Ok(Value::Constant(constant, text_of(literal)));
                }
                (_, Lit::Int(integer)) => Ty::Integer(integer_named(integer.suffix())),
                _ => Ty::Plain,
            },
            Expr::Path(path) => return self.path(path),
            Expr::Binary(_) => return self.binary(expr),
            Expr::Cast(_) => return self.cast(expr),
            Expr::Call(_) => return self.call(expr),
            Expr::MethodCall(_) => return self.method_call(expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                match self.typed(&mut unary.expr, "value").map(|ty| self.resolved(&ty))? {
                    Ty::Reference(target) => (*target).clone(),
                    other => self.escape(&other, "`*`").map(|()| Ty::Plain)?,
                }
            }
            Expr::Unary(unary) => return self.unary(unary),
            Expr::Assign(_) => self.assign(expr)?,
            Expr::Field(field) => {
                let base = self.typed(&mut field.base, "value")?;
                self.field(&base, &field.member.to_token_stream().to_string())?
            }
            Expr::Index(index) => {
                let (base, position) =
                    (self.typed(&mut index.expr, "array")?, self.typed(&mut index.index, "value")?);
                match (self.peeled(&base).0, self.resolved(&position)) {
                    (Ty::List(element, _), Ty::Iterator(..)) => Ty::List(element, None),
                    (Ty::List(element, _), _) => (*element).clone(),
                    (other, _) => self.unknown_use(&Ty::Tuple(vec![other, position]), "index")?,
                }
            }
            Expr::Reference(reference) => self.typed(&mut reference.expr, "borrowed")?.reference(),
            Expr::Range(range) => {
                let context = self.context();
                let [start, end] = [&range.start, &range.end]
                    .map(|end| end.as_ref().and_then(|end| self.integer_constant(end, &context)));
                let length = start.zip(end).and_then(|(start, end)| {
                    u64::try_from(
                        end - start + i128::from(matches!(range.limits, RangeLimits::Closed(_))),
                    )
                    .ok()
                });
                let mut item = Ty::Integer(None);
                for end in range.start.iter_mut().chain(&mut range.end) {
                    let ty = self.typed(end, "value")?;
                    self.escape(&ty, "a range")?;
                    item = self.integer_result(&item, &ty);
                }
                item.iterator(length)
            }
            Expr::Struct(literal) => self.struct_literal(literal)?,
            Expr::Closure(closure) => self.closure(closure, None, None)?,
            Expr::Macro(call) => self.macro_call(&mut call.mac)?,
            Expr::Let(binding) => {
                let ty = self.typed(&mut binding.expr, "value")?;
                self.bind_pattern(&mut binding.pat, &ty, false).map(|()| Ty::Plain)?
            }
            Expr::While(repeated) => self.repeated(None, |this| {
                this.check(&mut repeated.cond, &Ty::Plain)?;
                this.unit_block(&mut repeated.body).map(|()| UNIT)
            })?,
            Expr::ForLoop(_) => self.for_loop(expr)?,
            Expr::Try(attempt) => {
                match self.typed(&mut attempt.expr, "value").map(|ty| self.resolved(&ty))? {
                    Ty::Optional(value) => (*value).clone(),
                    other => self.escape(&other, "`?`").map(|()| Ty::Plain)?,
                }
            }
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                let expected = self.frame.results.last().cloned().unwrap_or(Ty::Plain);
                self.check(value, &expected)?;
                self.variable("value", span)
            }
            Expr::Break(syn::ExprBreak { label, expr: Some(value), .. }) => {
                let label = label.as_ref().map(ToString::to_string);
                let target = self
                    .frame
                    .breaks
                    .iter()
                    .rev()
                    .find(|(other, _)| label.is_none() || *other == label);
                self.check(value, &target.map_or(Ty::Plain, |(_, ty)| ty.clone()))?;
                self.variable("value", span)
            }
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Infer(_) => {
                self.variable("value", span)
            }
            Expr::Await(future) => self.typed(&mut future.base, "value")?,
            _ => {
                let ty = self.variable(
                    if matches!(expr, Expr::Array(_) | Expr::Repeat(_)) {
                        "array"
                    } else {
                        "value"
                    },
                    span,
                );
                if !self.check_construct(expr, &ty)? && self.may_hold_floats(expr.to_token_stream())
                {
                    return unseen(format!("`{}` is not understood", text_of(expr)));
                }
                ty
            }
        };
        Ok(Value::Typed(ty))
    }

    fn field(&mut self, base: &Ty, name: &str) -> Seen<Ty> {
        let found = match self.peeled(base).0 {
            Ty::Tuple(parts) => {
                name.parse().ok().and_then(|index: usize| parts.get(index).cloned())
            }
            Ty::Data(data) => self.declarations.data[data]
                .fields
                .iter()
                .find(|field| field.name == name)
                .map(|field| field.ty.clone()),
            _ => None,
        };
        if let Some(ty) = found {
            return Ok(ty);
        }
        // It may be one of ours that has been through other code.
        let mut namesakes = self
            .declarations
            .data
            .iter()
            .flat_map(|data| &data.fields)
            .filter(|field| field.name == name);
        if namesakes.any(|field| self.has_floats(&field.ty)) {
            return unseen(format!("the owner of `.{name}` is not known"));
        }
        self.escape(base, &format!("`.{name}`")).map(|()| Ty::Plain)
    }

    fn struct_literal(&mut self, literal: &mut ExprStruct) -> Seen<Ty> {
        let (ty, fields) = match self.fields_at(&literal.path) {
            Some(found) => found,
            None => self.refuse_ambiguous(&literal.path).map(|()| (Ty::Plain, Vec::new()))?,
        };
        for field in &mut literal.fields {
            let name = field.member.to_token_stream().to_string();
            match fields.iter().find(|(other, _)| *other == name).map_or(&Ty::Plain, |(_, ty)| ty) {
                Ty::Hidden => {
                    field.expr = Expr::Verbatim(self.in_wide_format(field.expr.to_token_stream())?)
                }
                ty => self.check(&mut field.expr, ty)?,
            }
            if !matches!(field.expr, Expr::Path(_)) {
                field.colon_token.get_or_insert_default();
            }
        }
        literal.rest.as_mut().map_or(Ok(()), |rest| self.check(rest, &ty))?;
        Ok(ty)
    }

    /// The first value of a field whose floats cannot be followed. If its only floats are literals, they get
    /// the wide format, and the other fields need not.
    fn in_wide_format(&mut self, value: TokenStream) -> Seen<TokenStream> {
        let mut converted = TokenStream::new();
        for token in value {
            converted.extend(match token {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.in_wide_format(group.stream())?)
                        .into_token_stream()
                }
                TokenTree::Literal(literal)
                    if float_literal(&Lit::new(literal.clone())).is_some() =>
                {
                    let slot = self.slot(&literal.to_string(), literal.span());
                    self.graph.slots[slot].pin = Some(Pin::Wide);
                    let mut number = syn::parse2(literal.into_token_stream())?;
                    self.check(&mut number, &Ty::Float(slot))
                        .map(|()| number.into_token_stream())?
                }
                token @ TokenTree::Ident(_) if self.may_hold_floats(token.to_token_stream()) => {
                    return unseen(format!(
                        "`{token}` goes into a type whose floats cannot be followed"
                    ));
                }
                token => token.into(),
            });
        }
        Ok(converted)
    }

    /// A closure that is given these `inputs` and must give this `output`, where they are known.
    pub fn closure(
        &mut self,
        closure: &mut ExprClosure,
        inputs: Option<&[Ty]>,
        output: Option<&Ty>,
    ) -> Seen<Ty> {
        let span = closure.body.span();
        let output = output.cloned().unwrap_or_else(|| self.variable("closure", span));
        if let ReturnType::Type(_, ty) = &mut closure.output {
            let written = self.lower(ty, &Slots::Named("closure".into()), &self.context());
            self.unify(&output, &written)?;
        }
        let inputs = self.repeated(None, |this| {
            let mut types = Vec::new();
            for (index, pattern) in closure.inputs.iter_mut().enumerate() {
                let name = if let Pat::Type(typed) = pattern { &*typed.pat } else { &*pattern };
                let ty = inputs
                    .and_then(|inputs| inputs.get(index).cloned())
                    .unwrap_or_else(|| this.type_of_pattern(name));
                this.bind_pattern(pattern, &ty, false)?;
                types.push(ty);
            }
            this.frame.results.push(output.clone());
            this.check(&mut closure.body, &output)?;
            this.frame.results.pop();
            Ok(types)
        })?;
        Ok(Ty::Closure(inputs, output.into()))
    }
}
