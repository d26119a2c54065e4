//! Makes nodes: floats enter a tree, are combined, and are stored.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Expr;

use super::names::integer_range;
use super::state::{Inference, Seen, Value, unseen};
use super::text::{bracketed, shortened, span_of, text_of};
use super::types::Ty;
use crate::auto::constant::Constant;
use crate::auto::graph::{Kernel, NodeId, Op, SlotId, Stored};
use crate::auto::template::Hole;
use crate::syntax::{hidden, peel};

impl Inference<'_> {
    /// Whether `value` is a float, or a reference to one.
    pub fn is_number(&self, value: &Value) -> bool {
        !matches!(value, Value::Typed(ty) if !matches!(self.peeled(ty).0, Ty::Float(_)))
    }

    /// `value`, which must be a float, as a constant or a node.
    pub fn operand(&mut self, expr: &Expr, value: Value) -> Seen<Value> {
        let Value::Typed(ty) = value else { return Ok(value) };
        let (target, is_borrowed) = self.peeled(&ty);
        let Some(slot) = self.float_slot(&target) else {
            return unseen(format!("the type of `{}` is not known", text_of(expr)));
        };
        let (span, bare) = (span_of(expr), peel(expr));
        let source = if is_borrowed { quote!(&(#bare)) } else { bare.to_token_stream() };
        self.read(slot, source, is_borrowed, &text_of(bare), span).map(Value::Number)
    }

    /// Infers an expression that must be a float.
    pub fn infer_operand(&mut self, expr: &mut Expr) -> Seen<Value> {
        self.infer(expr).and_then(|value| self.operand(expr, value))
    }

    /// `value` as a node.
    pub fn number(&mut self, expr: &Expr, value: Value) -> Seen<NodeId> {
        self.operand(expr, value).and_then(|value| self.node_of(value, span_of(expr)))
    }

    /// A constant or a node, as a node.
    pub fn node_of(&mut self, value: Value, span: Span) -> Seen<NodeId> {
        match value {
            Value::Constant(constant, text) => self.node(Op::Constant(constant), &[], &text, span),
            Value::Number(node) => Ok(node),
            Value::Typed(_) => unseen("a float was expected"),
        }
    }

    /// The source of a constant or a node.
    pub fn text(&self, value: &Value) -> String {
        match value {
            Value::Constant(_, text) => text.clone(),
            Value::Number(node) => {
                let node = &self.graph.nodes[*node];
                let name = node.name.rsplit_once(" #").map_or(node.name.as_str(), |(name, _)| name);
                match node.op {
                    Op::Read(_) => name[1..name.len() - 1].into(),
                    Op::Within(_) => self.text(&Value::Number(node.operands[0])),
                    _ => name.into(),
                }
            }
            Value::Typed(_) => "…".into(),
        }
    }

    fn read(
        &mut self,
        slot: SlotId,
        source: TokenStream,
        is_borrowed: bool,
        text: &str,
        span: Span,
    ) -> Seen<NodeId> {
        let read = self.node(Op::Read(slot), &[], text, span)?;
        let source = match is_borrowed {
            true => {
                let (runtime, ty) = (self.runtime(), self.hole(Hole::Type(slot), span));
                quote!(#runtime::read::<#ty>(#source))
            }
            false => source,
        };
        self.template.sources.insert(read, source);
        self.enforce(read, self.graph.slots[slot].range.clone())
    }

    fn enforce(&mut self, node: NodeId, range: Option<[Constant; 2]>) -> Seen<NodeId> {
        let Some(range) = range else { return Ok(node) };
        let text = format!("{} in its range", self.text(&Value::Number(node)));
        self.node(Op::Within(range.into()), &[node], &text, self.graph.nodes[node].span)
    }

    pub fn store(&mut self, mut value: NodeId, slot: SlotId, stored: Stored) -> Seen<NodeId> {
        let (range, span) = (self.graph.slots[slot].range.clone(), self.graph.nodes[value].span);
        match (&self.graph.nodes[value].op, range) {
            (Op::Constant(constant), Some([low, high]))
                if !(low.to_f64()..=high.to_f64()).contains(&constant.to_f64()) =>
            {
                return Err(syn::Error::new(
                    span,
                    "this is outside the declared range; widen that",
                )
                .into());
            }
            (Op::Constant(_) | Op::Limit { .. }, _) => {}
            (_, range) => value = self.enforce(value, range)?,
        }
        self.node(Op::Store(slot, stored), &[value], &self.graph.slots[slot].name.clone(), span)
    }

    /// `expr as f32`.
    pub fn cast_to_float(&mut self, expr: &mut Expr) -> Seen<Value> {
        let [open, close] =
            if matches!(peel(expr), Expr::Binary(_)) { ["(", ")"] } else { ["", ""] };
        let text = shortened(format!("{open}{}{close} as f32", text_of(peel(expr))));
        if let Some(whole) = self.integer_constant(expr, &self.context()) {
            self.mention_integer(expr);
            return Ok(Value::Constant(Constant::whole(whole), text));
        }
        let value = self.infer(expr)?;
        let Value::Typed(ty) = &value else { return Ok(value) };
        let (span, runtime, bare) = (span_of(expr), self.runtime(), peel(expr));
        let (range, source) = match self.resolved(ty) {
            Ty::Float(_) => return self.operand(expr, value),
            Ty::Integer(Some(name)) if !name.ends_with("128") => {
                let ty = format_ident!("{name}");
                (integer_range(name), quote!(#runtime::after::<#ty>((), #bare)))
            }
            Ty::Integer(_) | Ty::Plain => (integer_range("i128"), quote!(#runtime::whole(#bare))),
            _ => return unseen(format!("the type of `{}` is not known", text_of(expr))),
        };
        let node = self.node(Op::Integer(range), &[], &text, span)?;
        self.template.sources.insert(node, source);
        let declared = self.declared_range_of(bare);
        self.enforce(node, declared).map(Value::Number)
    }

    /// Keeps the constants in `expr` in use.
    fn mention_integer(&mut self, expr: &mut Expr) {
        if !matches!(peel(expr), Expr::Lit(_)) {
            let bare = peel(expr);
            self.frame.mentions.extend(quote!(let _ = #bare;));
        }
    }

    /// The range of an integer, if `expr` is the very variable or field that declares one.
    fn declared_range_of(&mut self, expr: &Expr) -> Option<[Constant; 2]> {
        match expr {
            Expr::Path(path) => self.local(&path.path.get_ident()?.to_string())?.range.clone(),
            Expr::Field(field) if matches!(&*field.base, Expr::Path(_) | Expr::Field(_)) => {
                let Ok(Value::Typed(base)) = self.infer(&mut field.base.clone()) else {
                    return None;
                };
                let Ty::Data(data) = self.peeled(&base).0 else { return None };
                let name = field.member.to_token_stream().to_string();
                self.declarations.data[data]
                    .fields
                    .iter()
                    .find(|field| field.name == name)?
                    .range
                    .clone()
            }
            _ => None,
        }
    }

    /// An operation on constants and nodes.
    pub fn operation(
        &mut self,
        op: Op,
        operands: Vec<Value>,
        text: String,
        span: Span,
    ) -> Seen<Value> {
        let operands = operands
            .into_iter()
            .map(|operand| self.node_of(operand, span))
            .collect::<Seen<Vec<_>>>()?;
        if operands.iter().any(|&operand| matches!(self.graph.nodes[operand].op, Op::Limit { .. }))
        {
            return unseen("it computes with `MAX` or an infinity");
        }
        self.node(op, &operands, &shortened(text), span).map(Value::Number)
    }

    /// `a operator b`. Constants are folded, and a constant divisor becomes a factor.
    pub fn arithmetic(&mut self, a: Value, operator: char, b: Value, span: Span) -> Seen<Value> {
        let lower = if "+-".contains(operator) { ["", "+-"] } else { ["+-", "+-*/%"] };
        let [left, right] =
            [bracketed(&self.text(&a), lower[0]), bracketed(&self.text(&b), lower[1])];
        let text = shortened(format!("{left} {operator} {right}"));
        let op = match (operator, a.clone(), b.clone()) {
            (_, Value::Constant(a, _), Value::Constant(b, _)) => {
                return a.combine(operator, &b).map_or_else(
                    || unseen("it divides by zero"),
                    |folded| Ok(Value::Constant(folded, text)),
                );
            }
            ('*', Value::Constant(factor, name), Value::Number(node))
            | ('*', Value::Number(node), Value::Constant(factor, name)) => {
                return self.times(node, factor, name, text, span);
            }
            ('/', Value::Number(node), Value::Constant(divisor, _)) => {
                let Some(factor) = Constant::whole(1).combine('/', &divisor) else {
                    return unseen("it divides by zero");
                };
                return self.times(node, factor, format!("1 / {right}"), text, span);
            }
            ('+', ..) => Op::Add,
            ('-', ..) => Op::Sub,
            ('*', ..) => Op::Mul,
            ('/', ..) => Op::Kernel(Kernel::Div),
            _ => Op::Kernel(Kernel::Rem),
        };
        self.operation(op, vec![a, b], text, span)
    }

    /// `node` times a constant of this `name`. Products are exact, so two constants in a row are one.
    fn times(
        &mut self,
        node: NodeId,
        factor: Constant,
        name: String,
        text: String,
        span: Span,
    ) -> Seen<Value> {
        if let Some(exact) = factor.exactly().filter(|exact| exact.low == 1) {
            return self.operation(Op::Scale(-exact.frac), vec![Value::Number(node)], text, span);
        }
        if let (Op::Mul, &[_, earlier]) =
            (&self.graph.nodes[node].op, &self.graph.nodes[node].operands[..])
            && let Some(product) = self.graph.nodes[earlier]
                .constant()
                .and_then(|earlier| earlier.combine('*', &factor))
        {
            self.hash(&product.to_f64().to_bits().to_string());
            let name = shortened(format!("{} * {name}", self.text(&Value::Number(earlier))));
            for (id, name) in [(earlier, name), (node, text)] {
                self.graph.nodes[id].name = self.graph.unique(self.frame.section, &name);
            }
            self.graph.nodes[earlier].op = Op::Constant(product);
            return Ok(Value::Number(node));
        }
        self.operation(
            Op::Mul,
            vec![Value::Number(node), Value::Constant(factor, name)],
            text,
            span,
        )
    }

    /// The result of `formula`, which may read `value` any number of times.
    pub fn holding(
        &mut self,
        value: Value,
        span: Span,
        formula: impl FnOnce(&mut Self, &dyn Fn(&mut Self) -> Seen<Value>) -> Seen<Value>,
    ) -> Seen<Value> {
        if matches!(value, Value::Constant(..)) {
            return formula(self, &|_| Ok(value.clone()));
        }
        let text = self.text(&value);
        let slot = self.slot(&format!("{text}, held"), span);
        let store =
            self.node_of(value, span).and_then(|node| self.store(node, slot, Stored::Value))?;
        let name = Ident::new(&format!("held_{slot}"), hidden(span));
        let result = formula(self, &|this| {
            this.read(slot, name.to_token_stream(), false, &text, span).map(Value::Number)
        })?;
        let (text, result) = (self.text(&result), self.node_of(result, span)?);
        let node = self.node(Op::Let, &[store, result], &text, span)?;
        self.template.variables.insert(node, name);
        Ok(Value::Number(node))
    }
}
