//! A tree in integers. Each has the narrowest word that its interval allows.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::emitter::{Emitter, settled};
use crate::auto::format::{Entry, TunedFormat};
use crate::auto::graph::{Kernel, NodeId, Op, SlotId};
use crate::auto::shape::Shape;
use crate::auto::shapes::Shapes;
use crate::auto::template::Tree;
use crate::syntax::hidden;

pub struct Integers<'a> {
    pub emitter: &'a Emitter<'a>,
    pub shapes: &'a Shapes<'a>,
    pub tree: &'a Tree,
}

/// An expression that is a call, a literal or a cast of one.
#[derive(Clone)]
struct Code {
    tokens: TokenStream,
    /// The bits of its type.
    word: u32,
    shape: Shape,
}

/// The narrowest word that computes with all these.
fn word_for(shapes: &[Shape]) -> u32 {
    shapes.iter().map(|shape| shape.bits().next_power_of_two()).fold(32, u32::max)
}

fn word_type(word: u32) -> Ident {
    format_ident!("i{word}", span = Span::mixed_site())
}

fn literal(value: i128, word: u32) -> TokenStream {
    format!("{value}i{word}").parse().expect("it is an integer")
}

impl Code {
    fn constant(shape: Shape) -> Self {
        let word = word_for(&[shape]);
        Self { tokens: literal(shape.low, word), word, shape }
    }

    fn as_word(&self, word: u32) -> TokenStream {
        let (tokens, ty) = (&self.tokens, word_type(word));
        if word == self.word {
            tokens.clone()
        } else {
            quote_spanned!(Span::mixed_site()=> #tokens as #ty)
        }
    }
}

impl Integers<'_> {
    fn span(&self, node: NodeId) -> Span {
        self.emitter.graph.nodes[node].span
    }

    /// Calls a function of the runtime's module for `word`.
    fn call(&self, node: NodeId, word: u32, name: &str, arguments: TokenStream) -> TokenStream {
        let span = self.span(node);
        let (runtime, module, name) = (
            self.emitter.runtime(span),
            format_ident!("in_i{word}", span = span),
            format_ident!("{name}", span = span),
        );
        quote_spanned!(span=> #runtime::#module::#name(#arguments))
    }

    fn target(&self, node: NodeId, format: TunedFormat) -> TokenStream {
        let (runtime, bits, frac) =
            (self.emitter.runtime(hidden(self.span(node))), format.bits(), format.frac_bits);
        let name = self.emitter.graph.nodes[node]
            .name
            .chars()
            .filter(char::is_ascii)
            .take(32)
            .collect::<String>();
        let name =
            if self.tree.policy == crate::options::Policy::Checked { name.as_str() } else { "" };
        quote!(#runtime::Target::new(#name, #bits, #frac))
    }

    /// What the policy makes of an `outcome` in `format`.
    fn settle(&self, node: NodeId, outcome: TokenStream, shape: Shape) -> Code {
        Code { tokens: settled(outcome, self.tree.policy, self.span(node)), word: 64, shape }
    }

    /// `code` at a scale that is no coarser, in `word`.
    fn lifted(&self, node: NodeId, code: &Code, frac: i32, word: u32) -> TokenStream {
        match (code.as_word(word), u32::try_from(frac - code.shape.frac)) {
            (tokens, Ok(shift @ 1..)) => self.call(node, word, "lift", quote!(#tokens, #shift)),
            (tokens, _) => tokens,
        }
    }

    /// `code` rounded to `format`, with a check unless it cannot overflow.
    fn rounded(&self, node: NodeId, code: Code, format: TunedFormat, is_proved: bool) -> Code {
        let (all, shift) = (Shape::of(format), code.shape.frac - format.frac_bits);
        let result = code.shape.at(format.frac_bits).filter(|result| result.is_within(all));
        let is_proved = is_proved || result.is_some();
        let shape = result.unwrap_or(all);
        if shift == 0 && is_proved {
            return Code { shape, ..code };
        }
        let half = if (1..127).contains(&shift) { 1 << (shift - 1) } else { 0 };
        let word = word_for(&[Shape { high: code.shape.high + half, ..code.shape }, shape]);
        let value = code.as_word(word);
        if is_proved {
            return Code {
                tokens: self.call(node, word, "round", quote!(#value, #shift)),
                word,
                shape,
            };
        }
        let target = self.target(node, format);
        self.settle(node, self.call(node, word, "fit", quote!(#value, #shift, #target)), shape)
    }

    pub fn root(&self) -> TokenStream {
        let id = self.tree.root;
        let (node, runtime) = (&self.emitter.graph.nodes[id], self.emitter.runtime(self.span(id)));
        match node.op {
            Op::Store(slot, _) => self.store(id, slot),
            Op::Compare(name) => self.compare(id, name),
            Op::Cast(name) => self.cast(id, name),
            Op::Classify(_, answer) => {
                let value = self.number(node.operands[0]).tokens;
                quote!(#runtime::after({ let _ = #value; }, #answer))
            }
            _ => self.number(id).tokens,
        }
    }

    fn store(&self, id: NodeId, slot: SlotId) -> TokenStream {
        let (value, format) =
            (self.emitter.graph.nodes[id].operands[0], self.shapes.slot_format(slot));
        let word = if matches!(self.shapes.slot_entry(slot), Entry::Own(_)) {
            format.word()
        } else {
            format.bits()
        };
        let raw = match &self.emitter.graph.nodes[value].op {
            Op::Constant(constant) => literal(constant.steps(format.frac_bits), word),
            Op::Limit { is_negative } => {
                literal(Shape::of(format).high * if *is_negative { -1 } else { 1 }, word)
            }
            _ => self
                .rounded(id, self.number(value), format, self.shapes.is_proved[id])
                .as_word(word),
        };
        let ty = self.emitter.slot_type(slot, self.span(id));
        quote_spanned!(self.span(id)=> <#ty>::from_raw(#raw))
    }

    fn compare(&self, id: NodeId, name: &str) -> TokenStream {
        let operands = &self.emitter.graph.nodes[id].operands;
        let a = self.number(operands[0]);
        let b = match self.emitter.graph.nodes[operands[1]]
            .constant()
            .filter(|_| self.shapes.is_against_constant(id))
        {
            // A whole number of steps is below a constant exactly if it is below the next step up.
            Some(constant) => {
                let (below, above) = constant.neighbours(a.shape.frac);
                let steps = match name {
                    "lt" | "ge" => above,
                    "le" | "gt" => below,
                    _ if below == above => below,
                    _ => a.shape.high + 1,
                };
                let steps = steps.clamp(a.shape.low - 1, a.shape.high + 1);
                Code::constant(Shape { low: steps, high: steps, ..a.shape })
            }
            None => self.number(operands[1]),
        };
        self.at_one_scale(id, name, &a, &b, None).0
    }

    /// As Rust does, this rounds toward zero and saturates under every policy.
    fn cast(&self, id: NodeId, name: &str) -> TokenStream {
        let value = self.number(self.emitter.graph.nodes[id].operands[0]);
        let shift = value.shape.frac;
        let mut whole = match u32::try_from(shift) {
            Ok(shift @ 1..) => {
                let (word, toward_zero) = (word_for(&[value.shape]), |end: i128| {
                    end.signum() * end.abs().unbounded_shr(shift)
                });
                let (tokens, shape) = (
                    value.as_word(word),
                    Shape {
                        frac: 0,
                        low: toward_zero(value.shape.low),
                        high: toward_zero(value.shape.high),
                    },
                );
                Code {
                    tokens: self.call(
                        id,
                        word,
                        if value.shape.low < 0 { "trunc" } else { "floor" },
                        quote!(#tokens, #shift),
                    ),
                    word,
                    shape,
                }
            }
            _ => {
                let (shape, limit) =
                    (value.shape, i128::MAX.unbounded_shr(shift.unsigned_abs() + 2));
                let held = self.clamped(id, value, [shape.low.max(-limit), shape.high.min(limit)]);
                let shape = held.shape.at(0).unwrap_or(held.shape);
                let word = word_for(&[shape]);
                Code { tokens: self.lifted(id, &held, 0, word), word, shape }
            }
        };
        let (ty, runtime) = (format_ident!("{name}"), self.emitter.runtime(self.span(id)));
        let [low, high] =
            match (name.starts_with('i'), name[1..].parse::<u32>().unwrap_or(64).min(127)) {
                (true, bits) => [-1 << (bits - 1), (1 << (bits - 1)) - 1],
                (false, bits) => [0, i128::MAX >> (127 - bits)],
            };
        whole = self.clamped(id, whole, [low, high]);
        let mut tokens = whole.tokens.clone();
        // A pointer has 16 bits or more.
        if name.ends_with("size") && whole.shape.bits() > 16 {
            let wide = whole.as_word(128);
            tokens = self.call(
                id,
                128,
                "max",
                self.call(id, 128, "min", quote!(#wide, #ty::MAX as i128))
                    .into_iter()
                    .chain(quote!(, #ty::MIN as i128))
                    .collect(),
            );
        }
        quote!(#runtime::after::<#ty>((), #tokens as #ty))
    }

    fn clamped(&self, id: NodeId, mut code: Code, [low, high]: [i128; 2]) -> Code {
        let shape = code.shape;
        let word = word_for(&[shape]);
        for (name, end, is_needed) in
            [("max", low, shape.low < low), ("min", high, shape.high > high)]
        {
            if is_needed {
                let (value, end) = (code.as_word(word), literal(end, word));
                code =
                    Code { tokens: self.call(id, word, name, quote!(#value, #end)), word, shape };
            }
        }
        Code {
            shape: Shape {
                low: shape.low.clamp(low, high),
                high: shape.high.clamp(low, high),
                ..shape
            },
            ..code
        }
    }

    /// Calls the function `name` on both at the finer scale, in a word that also holds the `result`.
    fn at_one_scale(
        &self,
        id: NodeId,
        name: &str,
        a: &Code,
        b: &Code,
        result: Option<Shape>,
    ) -> (TokenStream, u32) {
        let both = a.shape.aligned(b.shape).expect("the shapes have been checked");
        let word = word_for(&[both[0], both[1], result.unwrap_or(both[0])]);
        let (left, right) =
            (self.lifted(id, a, both[0].frac, word), self.lifted(id, b, both[0].frac, word));
        self.emitter
            .in_order(id, right, |right| (self.call(id, word, name, quote!(#left, #right)), word))
    }

    /// A node that gives a float, rounded if the file says so.
    fn number(&self, id: NodeId) -> Code {
        let shape = self.shapes.shape(id).expect("the shapes have been checked");
        match (&self.emitter.graph.nodes[id].op, self.shapes.format(id)) {
            (Op::Constant(_), _) => Code::constant(shape),
            (Op::Kernel(kernel), Some(format)) => {
                Code { shape, ..self.kernel(id, *kernel, format) }
            }
            (_, Some(format)) => self.rounded(id, self.exact(id), format, false),
            (_, None) => self.exact(id),
        }
    }

    fn exact(&self, id: NodeId) -> Code {
        let (node, shape) = (
            &self.emitter.graph.nodes[id],
            self.shapes.exact(id).expect("the shapes have been checked"),
        );
        let (span, operand) = (node.span, |index: usize| self.number(node.operands[index]));
        let unary = |name: &str, rest: TokenStream| {
            let a = operand(0);
            // `ceil` and `round_away` look one step below their operand, and `round` half a unit above.
            let margin = if rest.is_empty() { 0 } else { 1i128 << a.shape.frac.clamp(0, 125) };
            let word = word_for(&[
                Shape { low: a.shape.low - margin.min(1), high: a.shape.high + margin, ..a.shape },
                shape,
            ]);
            let value = a.as_word(word);
            (self.call(id, word, name, quote!(#value #rest)), word)
        };
        let binary =
            |name: &str| self.at_one_scale(id, name, &operand(0), &operand(1), Some(shape));
        let (tokens, word) = match &node.op {
            Op::Read(slot) => {
                let (ty, source, format) = (
                    self.emitter.slot_type(*slot, span),
                    self.emitter.source(id),
                    self.shapes.slot_format(*slot),
                );
                let is_own = matches!(self.shapes.slot_entry(*slot), Entry::Own(_));
                (
                    quote_spanned!(span=> <#ty>::to_raw(#source)),
                    if is_own { format.word() } else { format.bits() },
                )
            }
            Op::Integer(_) => {
                let (source, word) = (self.emitter.source(id), word_for(&[shape]));
                (Code { tokens: source, word: 0, shape }.as_word(word), word)
            }
            Op::Whole(_)
                if self.shapes.shape(node.operands[0]).is_some_and(|shape| shape.frac <= 0) =>
            {
                return operand(0);
            }
            Op::Scale(_) => return Code { shape, ..operand(0) },
            Op::Neg => unary("neg", quote!()),
            Op::Abs => unary("abs", quote!()),
            Op::Signum => unary("signum", quote!()),
            Op::Whole(name) => {
                let shift = Literal::i32_unsuffixed(
                    self.shapes.shape(node.operands[0]).map_or(0, |shape| shape.frac),
                );
                unary(name, quote!(, #shift))
            }
            Op::Within(_) => {
                let (a, [low, high]) = (operand(0), self.shapes.declared_steps(id));
                if a.shape == shape && (low..=high).contains(&shape.low) {
                    return a;
                }
                let (word, ends) = (
                    word_for(&[a.shape, shape]),
                    if a.shape.high < low || a.shape.low > high {
                        [shape.low; 2]
                    } else {
                        [shape.low, shape.high]
                    },
                );
                let (value, [low, high], target) = (
                    a.as_word(word),
                    ends.map(|end| literal(end, word)),
                    self.target(id, shape.format()),
                );
                (
                    settled(
                        self.call(id, word, "within", quote!(#value, #low, #high, #target)),
                        self.tree.policy,
                        span,
                    ),
                    word,
                )
            }
            Op::Let => {
                let Op::Store(slot, _) = self.emitter.graph.nodes[node.operands[0]].op else {
                    unreachable!("a `Let` begins with a store")
                };
                let (runtime, name, value, body) = (
                    self.emitter.runtime(span),
                    &self.emitter.template.variables[&id],
                    self.store(node.operands[0], slot),
                    operand(1),
                );
                let tokens = &body.tokens;
                (quote!(#runtime::after((), { let #name = #value; #tokens })), body.word)
            }
            Op::Add => self.plus_product(id, shape).unwrap_or_else(|| binary("add")),
            Op::Sub => self.plus_product(id, shape).unwrap_or_else(|| binary("sub")),
            Op::Min => binary("min"),
            Op::Max => binary("max"),
            Op::CopySign => {
                let (a, b) = (operand(0), operand(1));
                self.at_one_scale(
                    id,
                    "copysign",
                    &a,
                    &Code { shape: Shape { frac: a.shape.frac, ..b.shape }, ..b },
                    Some(shape),
                )
            }
            _ => self.product(id, &operand(0), &operand(1), shape),
        };
        Code { tokens, word, shape }
    }

    /// The factors of a sum's right operand, if that is a product at the sum's own scale and may run last.
    fn factors_of_term(&self, sum: NodeId) -> Option<[NodeId; 2]> {
        let (nodes, shapes) = (&self.emitter.graph.nodes, self.shapes);
        let mut term = nodes[sum].operands[1];
        let is_aligned = shapes.shape(term)?.frac == shapes.exact(sum)?.frac;
        while matches!(nodes[term].op, Op::Scale(_)) && shapes.entries[term].is_none() {
            term = nodes[term].operands[0];
        }
        let is_last = self.emitter.template.right_first.binary_search(&sum).is_err();
        let is_product = matches!(nodes[term].op, Op::Mul) && shapes.entries[term].is_none();
        (is_aligned && is_last && is_product)
            .then(|| [0, 1].map(|index| nodes[term].operands[index]))
    }

    /// A sum of two words whose term is a product of two whole words, which Arm cores add in one go.
    fn plus_product(&self, id: NodeId, shape: Shape) -> Option<(TokenStream, u32)> {
        let (node, factors) = (&self.emitter.graph.nodes[id], self.factors_of_term(id)?);
        let is_long = |factor: &NodeId| {
            self.shapes.shape(*factor).is_some_and(|shape| (18..32).contains(&shape.bits()))
        };
        let left = self.shapes.shape(node.operands[0])?.at(shape.frac)?;
        if !factors.iter().all(is_long) || word_for(&[left, shape]) != 64 {
            return None;
        }
        let sum = self.lifted(id, &self.number(node.operands[0]), shape.frac, 64);
        let [a, b] = factors.map(|factor| self.number(factor).as_word(32));
        // The first factor is more often a constant, whose sign is free.
        let a = if matches!(node.op, Op::Sub) { self.call(id, 32, "neg", a) } else { a };
        let runtime = self.emitter.runtime(hidden(node.span));
        Some((quote!(#runtime::add_product(#sum, #a, #b)), 64))
    }

    /// The result of a loop whose tree adds a product of half words to a total that cannot overflow.
    pub fn dot(&self, pattern: &TokenStream, source: &TokenStream) -> Option<TokenStream> {
        let (store, nodes, shapes) = (self.tree.root, &self.emitter.graph.nodes, self.shapes);
        let (&Op::Store(slot, _), sum) = (&nodes[store].op, nodes[store].operands[0]) else {
            return None;
        };
        let (format, read, factors) =
            (shapes.slot_format(slot), nodes[sum].operands[0], self.factors_of_term(sum)?);
        let is_exact = shapes.exact(sum)?.frac == format.frac_bits
            && shapes.entries[sum].or(shapes.entries[read]).is_none();
        let is_short =
            |factor: &NodeId| shapes.shape(*factor).is_some_and(|shape| shape.bits() <= 16);
        if !(is_exact
            && shapes.is_proved[store]
            && factors.iter().all(is_short)
            && self.tree.mentions.is_empty())
        {
            return None;
        }
        let span = hidden(nodes[store].span);
        let (runtime, ty, start) = (
            self.emitter.runtime(span),
            self.emitter.slot_type(slot, span),
            self.number(read).as_word(64),
        );
        let [a, b] = factors.map(|factor| self.number(factor).as_word(16));
        let total = quote_spanned!(span=> #runtime::dot_16(#start, IntoIterator::into_iter(#source).map(|#pattern| [#a, #b])));
        let total =
            Code { tokens: total, word: 64, shape: Shape::of(format) }.as_word(format.word());
        Some(quote_spanned!(span=> <#ty>::from_raw(#total)))
    }

    /// The cheapest multiplication that the sizes allow. The factors keep their order.
    fn product(&self, id: NodeId, a: &Code, b: &Code, shape: Shape) -> (TokenStream, u32) {
        let is_short = |code: &Code| {
            -1 << 15 <= code.shape.low
                && (code.shape.high < 1 << 15 || code.shape.low >= 0 && code.shape.high < 1 << 16)
        };
        let words = [word_for(&[a.shape]), word_for(&[b.shape]), word_for(&[shape])];
        let (name, words) = match words {
            [32, 32, 32] => ("in_i32::mul", words),
            [32, 32, _] if is_short(b) => ("product_32_by_16", words),
            [32, 32, _] if is_short(a) => ("product_16_by_32", words),
            [32, 32, _] => ("product_32", words),
            [64, 32, 0..=64] => ("product_64_by_32", [64, 32, 64]),
            _ => ("product_64", [64, 64, 128]),
        };
        let is_signed = [("product_32_by_16", b), ("product_16_by_32", a)]
            .into_iter()
            .find(|(short, _)| *short == name)
            .map(|(_, short)| short.shape.low < 0);
        let (runtime, name) = (
            self.emitter.runtime(hidden(self.span(id))),
            name.parse::<TokenStream>().expect("it is a path"),
        );
        let left = a.as_word(words[0]);
        self.emitter.in_order(id, b.as_word(words[1]), |right| {
            (quote!(#runtime::#name(#left, #right, #is_signed)), words[2])
        })
    }

    fn kernel(&self, id: NodeId, kernel: Kernel, format: TunedFormat) -> Code {
        let (span, all) = (self.span(id), Shape::of(format));
        let (runtime, target) = (self.emitter.runtime(span), self.target(id, format));
        let operands: Vec<Code> = self.emitter.graph.nodes[id]
            .operands
            .iter()
            .map(|&operand| self.number(operand))
            .collect();
        let (name, rest) = match kernel {
            Kernel::Div => ("quotient", quote!()),
            Kernel::Rem => ("remainder", quote!(false,)),
            Kernel::RemEuclid => ("remainder", quote!(true,)),
            Kernel::Sqrt => ("root", quote!()),
            Kernel::Log(name) => (name, quote!()),
            Kernel::Atan2 | Kernel::Method(_) => return self.method(id, kernel, format, operands),
        };
        let mut operands = operands.iter().map(|code| {
            let (raw, bits, frac) = (code.as_word(64), code.shape.bits(), code.shape.frac);
            quote!(#runtime::Operand::new(#raw, #bits, #frac))
        });
        let (name, first, second) = (
            format_ident!("{name}", span = span),
            operands.next(),
            operands.next().unwrap_or_default(),
        );
        let comma = (!second.is_empty()).then(|| quote!(,));
        let (outcome, ()) = self.emitter.in_order(id, second, |second| {
            (quote_spanned!(span=> #runtime::#name(#first, #second #comma #rest #target)), ())
        });
        self.settle(id, outcome, all)
    }

    /// A method of the `Qm_n` that is the node's format.
    fn method(&self, id: NodeId, kernel: Kernel, format: TunedFormat, operands: Vec<Code>) -> Code {
        let (span, word) = (self.span(id), format.bits());
        let (fixgen, ty) = (self.emitter.fixgen(span), self.emitter.built_in_type(format, span));
        let shared = operands.get(1).and_then(|second| operands[0].shape.aligned(second.shape));
        let arguments = operands.iter().map(|code| {
            let raw = match (kernel, shared) {
                (Kernel::Atan2, Some([shape, _])) => {
                    let wide = word.max(32);
                    Code { tokens: self.lifted(id, code, shape.frac, wide), word: wide, shape }
                        .as_word(word)
                }
                _ => self.rounded(id, code.clone(), format, false).as_word(word),
            };
            quote!(#ty::from_raw(#raw))
        });
        let name = format_ident!(
            "{}",
            if let Kernel::Method(name) = kernel { name } else { "atan2" },
            span = span
        );
        let outcome = match self.shapes.entries[id] {
            Some(Entry::Lut(_)) => {
                quote_spanned!(span=> #fixgen::__private::ops::lut::#name(#(#arguments,)* #fixgen::__private::ops::lut::SIN))
            }
            _ => quote_spanned!(span=> #fixgen::__private::ops::#name(#(#arguments),*)),
        };
        let result = settled(outcome, self.tree.policy, span).into_token_stream();
        Code { tokens: quote_spanned!(span=> #ty::to_raw(#result)), word, shape: Shape::of(format) }
    }
}
