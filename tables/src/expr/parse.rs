//! A recursive-descent parser that folds constants as it goes.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed }
//! signed  = ("+" | "-") signed | atom [ ("^" | "**") signed ]
//! atom    = number | name [ "(" sum { "," sum } ")" ] | "(" sum ")"
//! ```

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigInt;

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use super::evaluate::{Expr, Node};
use super::exact::{PRECISION, int};
use super::interval::Interval;
use crate::error::{Error, Result, quote, refuse};
use crate::real::Real;

const MAX_LENGTH: usize = 4096;
const MAX_NESTING: u32 = 100;

enum Function {
    Unary(Unary),
    Binary(Binary),
    /// The parameters, a letter each, and the body.
    Defined(&'static str, &'static str),
}

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", Function::Unary(Unary::Abs)),
    ("acos", Function::Defined("a", "pi/2 - asin(a)")),
    ("acosh", Function::Defined("a", "ln(a + sqrt(a - 1)*sqrt(a + 1))")),
    ("asin", Function::Defined("a", "2*atan(a / (1 + sqrt(1 - a^2)))")),
    ("asinh", Function::Defined("a", "sign(a) * ln(abs(a) + hypot(a, 1))")),
    ("atan", Function::Unary(Unary::Atan)),
    ("atanh", Function::Defined("a", "(ln(1 + a) - ln(1 - a)) / 2")),
    ("cbrt", Function::Defined("a", "sign(a) * abs(a)^(1/3)")),
    ("ceil", Function::Defined("a", "-floor(-a)")),
    ("clamp", Function::Defined("abc", "min(max(a, b), c)")),
    ("cos", Function::Unary(Unary::Cos)),
    ("cosh", Function::Defined("a", "(exp(a) + exp(-a)) / 2")),
    ("erf", Function::Unary(Unary::Erf)),
    ("exp", Function::Unary(Unary::Exp)),
    ("exp2", Function::Defined("a", "exp(a * ln(2))")),
    ("floor", Function::Unary(Unary::Floor)),
    ("hypot", Function::Defined("ab", "sqrt(a^2 + b^2)")),
    ("ln", Function::Unary(Unary::Ln)),
    ("log", Function::Unary(Unary::Ln)),
    ("log10", Function::Defined("a", "ln(a) / ln(10)")),
    ("log2", Function::Defined("a", "ln(a) / ln(2)")),
    ("max", Function::Binary(Binary::Max)),
    ("min", Function::Defined("ab", "-max(-a, -b)")),
    ("pow", Function::Defined("ab", "a^b")),
    ("round", Function::Defined("a", "sign(a) * floor(abs(a) + 0.5)")),
    ("sign", Function::Unary(Unary::Sign)),
    ("sin", Function::Unary(Unary::Sin)),
    ("sinh", Function::Defined("a", "(exp(a) - exp(-a)) / 2")),
    ("sqrt", Function::Unary(Unary::Sqrt)),
    ("tan", Function::Defined("a", "sin(a) / cos(a)")),
    ("tanh", Function::Defined("a", "sign(a) * (2 / (1 + exp(-2*abs(a))) - 1)")),
];

impl FromStr for Expr {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut nodes = vec![Node::X];
        let term = parse(text, &[("x", Term::Node(0))], &mut nodes)?;
        Ok(Self { result: term.place(&mut nodes), nodes })
    }
}

/// The value of an expression without `x`.
pub(crate) fn constant(text: &str) -> Result<Real> {
    match parse(text, &[], &mut Vec::new())? {
        Term::Constant(value) => Ok(value),
        Term::Node(_) => unreachable!("without variables everything folds"),
    }
}

fn parse(text: &str, variables: &[(&str, Term)], nodes: &mut Vec<Node>) -> Result<Term> {
    let length = text.chars().count();
    if length > MAX_LENGTH {
        refuse!("{} has {length} characters; the limit is {MAX_LENGTH}", quote(text));
    }
    let mut parser = Parser { text, rest: text.trim_start(), nesting: 0, variables, nodes };
    let term = parser.sum()?;
    if parser.rest.is_empty() { Ok(term) } else { Err(parser.expected("an operator such as `*`")) }
}

#[derive(Clone)]
enum Term {
    Constant(Real),
    Node(usize),
}

impl Term {
    fn place(self, nodes: &mut Vec<Node>) -> usize {
        match self {
            Self::Node(position) => position,
            Self::Constant(value) => {
                let enclosure = Interval::enclosing(&value);
                nodes.push(Node::Constant(value, enclosure));
                nodes.len() - 1
            }
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    /// What is left of `text`. It never starts with white space.
    rest: &'a str,
    nesting: u32,
    variables: &'a [(&'a str, Term)],
    nodes: &'a mut Vec<Node>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Term> {
        let mut sum = self.product()?;
        // The operator is read as the next term's sign.
        while self.rest.starts_with(['+', '-', '−']) {
            let term = self.product()?;
            sum = self.binary(Binary::Add, sum, term)?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Term> {
        let mut product = self.signed()?;
        loop {
            let op = if self.eat(&["*", "·", "×"]) {
                Binary::Mul
            } else if self.eat(&["/"]) {
                Binary::Div
            } else {
                return Ok(product);
            };
            let factor = self.signed()?;
            product = self.binary(op, product, factor)?;
        }
    }

    fn signed(&mut self) -> Result<Term> {
        if self.nesting > MAX_NESTING {
            return Err(
                self.error(format_args!("the nesting is deeper than the limit of {MAX_NESTING}"))
            );
        }
        self.nesting += 1;
        let term = if self.eat(&["+"]) {
            self.signed()
        } else if self.eat(&["-", "−"]) {
            self.signed().and_then(|operand| self.unary(Unary::Neg, operand))
        } else {
            let base = self.atom()?;
            if self.eat(&["^", "**"]) {
                self.signed().and_then(|exponent| self.power(base, exponent))
            } else {
                Ok(base)
            }
        };
        self.nesting -= 1;
        term
    }

    fn atom(&mut self) -> Result<Term> {
        if self.eat(&["("]) {
            let inner = self.sum()?;
            self.close()?;
            Ok(inner)
        } else if self.rest.starts_with(char::is_alphabetic) {
            self.name()
        } else {
            self.number()
        }
    }

    fn number(&mut self) -> Result<Term> {
        let digits_end =
            |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let mut end = digits_end(self.rest);
        if let Some(exponent) = self.rest[end..].strip_prefix(['e', 'E']).filter(|_| end > 0) {
            let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            end = self.rest.len() - digits.len() + digits_end(digits);
        }
        let literal = &self.rest[..end];
        let (mantissa, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (Ok(digits), Ok(exponent)) =
            (format!("{whole}{fraction}").parse::<BigInt>(), exponent.parse::<i16>())
        else {
            return Err(self.expected("a number, a name or `(`"));
        };
        self.advance(end);
        let exponent = i64::from(exponent) - fraction.len() as i64;
        let scale = self.power(Term::Constant(int(10)), Term::Constant(int(exponent.abs())))?;
        // Dividing keeps a literal such as 0.25 exact, which multiplying by 0.01 would not.
        let op = if exponent < 0 { Binary::Div } else { Binary::Mul };
        self.binary(op, Term::Constant(Real::int(digits, PRECISION)), scale)
    }

    fn name(&mut self) -> Result<Term> {
        let end =
            self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.rest.len());
        let name = self.rest[..end].to_lowercase();
        if let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) {
            self.advance(end);
            return self.call(&name, function);
        }
        let term = match (&*name, self.variables.iter().find(|(known, _)| *known == name)) {
            (_, Some((_, term))) => term.clone(),
            ("pi" | "π", _) => Term::Constant(Real::pi(PRECISION)),
            ("tau" | "τ", _) => Term::Constant(Real::pi(PRECISION) * 2),
            ("e", _) => Term::Constant(int(1).exp()),
            _ => {
                let variables = self.variables.iter().map(|(name, _)| *name);
                let functions = FUNCTIONS.iter().map(|(name, _)| *name);
                let known: Vec<_> = variables.chain(["pi", "tau", "e"]).chain(functions).collect();
                return Err(self.error(format_args!(
                    "{} is unknown; the names are {}",
                    quote(&name),
                    known.join(", ")
                )));
            }
        };
        self.advance(end);
        Ok(term)
    }

    fn call(&mut self, name: &str, function: &Function) -> Result<Term> {
        if !self.eat(&["("]) {
            return Err(self.expected("`(` after a function's name"));
        }
        let mut arguments = vec![self.sum()?];
        while self.eat(&[","]) {
            arguments.push(self.sum()?);
        }
        self.close()?;
        match (function, &arguments[..]) {
            (&Function::Unary(op), [a]) => self.unary(op, a.clone()),
            (&Function::Binary(op), [a, b]) => self.binary(op, a.clone(), b.clone()),
            (Function::Defined(parameters, body), _) if parameters.len() == arguments.len() => {
                let variables: Vec<_> =
                    parameters.matches(char::is_alphabetic).zip(arguments).collect();
                parse(body, &variables, self.nodes).map_err(|_| {
                    self.error(format_args!("`{name}` has no value for this argument"))
                })
            }
            _ => {
                Err(self
                    .error(format_args!("`{name}` does not take {} argument(s)", arguments.len())))
            }
        }
    }

    /// A constant whole exponent becomes squarings, which also take a negative base.
    fn power(&mut self, base: Term, exponent: Term) -> Result<Term> {
        let whole = match &exponent {
            Term::Constant(value) if value.order() < 32 => {
                i64::try_from(value.round(0)).ok().filter(|&whole| int(whole) == *value)
            }
            _ => None,
        };
        let one = Term::Constant(int(1));
        match whole {
            None => self.binary(Binary::Pow, base, exponent),
            Some(0) => Ok(one),
            Some(whole) => {
                let mut power = base.clone();
                for bit in (0..whole.abs().ilog2()).rev() {
                    power = self.unary(Unary::Square, power)?;
                    if (whole.abs() >> bit) & 1 == 1 {
                        power = self.binary(Binary::Mul, power, base.clone())?;
                    }
                }
                if whole < 0 { self.binary(Binary::Div, one, power) } else { Ok(power) }
            }
        }
    }

    fn unary(&mut self, op: Unary, a: Term) -> Result<Term> {
        match a {
            Term::Constant(a) => self.folded(Real::unary(op, &a)),
            Term::Node(a) => Ok(self.push(Node::Unary(op, a))),
        }
    }

    fn binary(&mut self, op: Binary, a: Term, b: Term) -> Result<Term> {
        if let (Term::Constant(a), Term::Constant(b)) = (&a, &b) {
            return self.folded(Real::binary(op, a, b));
        }
        let node = Node::Binary(op, a.place(self.nodes), b.place(self.nodes));
        Ok(self.push(node))
    }

    fn folded(&self, value: Result<Real, Undefined>) -> Result<Term> {
        value
            .map(Term::Constant)
            .map_err(|cause| self.error(format_args!("what comes before {cause}")))
    }

    fn push(&mut self, node: Node) -> Term {
        self.nodes.push(node);
        Term::Node(self.nodes.len() - 1)
    }

    fn close(&mut self) -> Result<()> {
        if self.eat(&[")"]) { Ok(()) } else { Err(self.expected("`)` or an operator such as `*`")) }
    }

    fn eat(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|spelling| self.rest.starts_with(**spelling));
        found.inspect(|spelling| self.advance(spelling.len())).is_some()
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() { "the end".to_owned() } else { quote(self.rest) };
        self.error(format_args!("expected {what}, found {found}"))
    }

    fn error(&self, message: impl Display) -> Error {
        let column = 1 + self.text.chars().count() - self.rest.chars().count();
        Error::new(format_args!("{}, column {column}: {message}", quote(self.text)))
    }
}
