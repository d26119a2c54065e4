//! Writes a program of seeded expressions that mix integers and floats, with the results that exact
//! fractions give when they are rounded at each step. `compiled` runs it.

use std::fmt::Write;

use fastrand::Rng;

const EXPRESSIONS: usize = 25;
const INPUTS: usize = 24;

#[derive(Clone, Copy)]
struct Setting {
    int: u32,
    frac: u32,
    policy: &'static str,
}

/// A float expression. `Whole` is an integer one.
enum Float {
    Variable(usize),
    /// Two literals, in hundredths and tenths, one divided by the other.
    Ratio(i128, i128),
    Negate(Box<Float>),
    Binary(char, Box<[Float; 2]>),
    Assign(char, Box<[Float; 2]>),
    Method(&'static str, Box<[Float; 3]>),
    Cast(Box<Whole>),
}

enum Whole {
    Variable,
    /// Through `i8`, so that no integer overflows.
    Cast(Float),
    Binary(char, Box<[Whole; 2]>),
}

impl Float {
    /// Anything but a constant, which would be folded into its neighbour.
    fn variable(random: &mut Rng, depth: u32) -> Self {
        let Some(depth) = depth.checked_sub(1) else { return Self::Variable(random.usize(..3)) };
        let operator = char::from(*random.choice(b"++--**/%").unwrap());
        let (a, b) = (Self::variable(random, depth), Self::any(random, depth));
        match random.u8(..12) {
            0 => Self::Negate(Box::new(a)),
            1 => Self::Assign(operator, Box::new([b, a])),
            2 => Self::Assign(operator, Box::new([a, b])),
            3 | 4 => {
                let name = random.choice(["abs", "ceil", "max", "mul_add", "recip"]).unwrap();
                Self::Method(name, Box::new([a, b, Self::any(random, 0)]))
            }
            5 => Self::Cast(Box::new(Whole::any(random, depth.min(2)))),
            6 | 7 => Self::Binary(operator, Box::new([b, a])),
            _ => Self::Binary(operator, Box::new([a, b])),
        }
    }

    fn any(random: &mut Rng, depth: u32) -> Self {
        match random.u8(..3) {
            0 => Self::Ratio(random.i128(20..999), random.i128(5..40)),
            _ => Self::variable(random, depth),
        }
    }

    /// The source, in parentheses only if it binds less tightly than `needed`.
    fn source(&self, needed: u8) -> String {
        let (binds, text) = match self {
            Self::Variable(index) => (5, format!("x[{index}]")),
            Self::Ratio(a, b) => (5, format!("({a}e-2 / {}.{})", b / 10, b % 10)),
            Self::Negate(a) => (4, format!("-{}", a.source(5))),
            Self::Binary(operator, operands) => {
                let ([a, b], binds) = (&**operands, binding(*operator));
                (binds, format!("{} {operator} {}", a.source(binds), b.source(binds + 1)))
            }
            Self::Assign(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| operand.source(0));
                (5, format!("({{ let mut v = vec![{a}]; v[0] {operator}= {b}; v[0] }})"))
            }
            Self::Method(name, operands) => {
                let arguments: Vec<_> =
                    operands[1..arity(name)].iter().map(|a| a.source(0)).collect();
                (5, format!("{}.{name}({})", operands[0].source(5), arguments.join(", ")))
            }
            Self::Cast(whole) => (3, format!("{} as f32", whole.source(3))),
        };
        parenthesised(text, binds < needed)
    }

    /// The raw value, or `None` where the policy gives up.
    fn value(&self, setting: Setting, x: [i128; 3], n: i128) -> Option<i128> {
        let value = |operand: &Self| operand.value(setting, x, n);
        let one = 1 << setting.frac;
        match self {
            Self::Variable(index) => Some(x[*index]),
            Self::Ratio(a, b) => setting.fit(a * one, b * 10),
            Self::Negate(a) => setting.fit(-value(a)?, 1),
            Self::Binary(operator, operands) | Self::Assign(operator, operands) => {
                let (a, b) = (value(&operands[0])?, value(&operands[1])?);
                match operator {
                    '+' => setting.fit(a + b, 1),
                    '-' => setting.fit(a - b, 1),
                    '*' => setting.fit(a * b, one),
                    '/' => setting.fit(a * one, b),
                    _ if b == 0 => setting.fit(0, 0),
                    _ => Some(a % b),
                }
            }
            Self::Method(name, operands) => {
                let v = operands[..arity(name)].iter().map(value).collect::<Option<Vec<_>>>()?;
                match *name {
                    "abs" => setting.fit(v[0].abs(), 1),
                    "ceil" => setting.fit(-(-v[0]).div_euclid(one) * one, 1),
                    "max" => Some(v[0].max(v[1])),
                    "mul_add" => setting.fit(v[0] * v[1] + v[2] * one, one),
                    _ => setting.fit(one * one, v[0]),
                }
            }
            Self::Cast(whole) => setting.fit(whole.value(setting, x, n)? * one, 1),
        }
    }
}

impl Whole {
    fn any(random: &mut Rng, depth: u32) -> Self {
        match (depth, random.u8(..3)) {
            (0, _) => Self::Variable,
            (_, 0) => Self::Cast(Float::variable(random, depth - 1)),
            _ => {
                let operands = [Self::any(random, depth - 1), Self::any(random, depth - 1)];
                Self::Binary(random.choice(['+', '-', '*']).unwrap(), Box::new(operands))
            }
        }
    }

    fn source(&self, needed: u8) -> String {
        match self {
            Self::Variable => "n".into(),
            Self::Cast(float) => format!("{} as i8 as i32", float.source(3)),
            Self::Binary(operator, operands) => {
                let ([a, b], binds) = (&**operands, binding(*operator));
                parenthesised(
                    format!("{} {operator} {}", a.source(binds), b.source(binds + 1)),
                    binds < needed,
                )
            }
        }
    }

    fn value(&self, setting: Setting, x: [i128; 3], n: i128) -> Option<i128> {
        Some(match self {
            Self::Variable => n,
            Self::Cast(float) => {
                (float.value(setting, x, n)? / (1 << setting.frac)).clamp(-128, 127)
            }
            Self::Binary(operator, operands) => {
                let (a, b) = (operands[0].value(setting, x, n)?, operands[1].value(setting, x, n)?);
                match operator {
                    '+' => a + b,
                    '-' => a - b,
                    _ => a * b,
                }
            }
        })
    }
}

fn binding(operator: char) -> u8 {
    if matches!(operator, '+' | '-') { 1 } else { 2 }
}

fn arity(method: &str) -> usize {
    match method {
        "mul_add" => 3,
        "max" => 2,
        _ => 1,
    }
}

fn parenthesised(text: String, needed: bool) -> String {
    if needed { format!("({text})") } else { text }
}

impl Setting {
    /// Rounds a fraction of steps to nearest, ties to even, and applies the policy.
    fn fit(self, numerator: i128, denominator: i128) -> Option<i128> {
        let end = 1 << (self.int + self.frac - 1);
        let is_lenient = matches!(self.policy, "saturating" | "wrapping");
        if denominator == 0 {
            return is_lenient.then(|| (numerator.signum() * end).min(end - 1));
        }
        let (numerator, denominator) = (numerator * denominator.signum(), denominator.abs());
        let (floor, rest) = (numerator.div_euclid(denominator), numerator.rem_euclid(denominator));
        let steps = floor
            + i128::from(2 * rest > denominator || (2 * rest == denominator && floor % 2 != 0));
        match self.policy {
            "saturating" => Some(steps.clamp(-end, end - 1)),
            "wrapping" => Some((steps + end).rem_euclid(2 * end) - end),
            _ => (-end..end).contains(&steps).then_some(steps),
        }
    }

    /// Zero, an extreme, a small number or one of any size.
    fn input(self, random: &mut Rng) -> i128 {
        let width = self.int + self.frac;
        let bits = if random.bool() { self.frac + 2 } else { random.u32(..width) };
        match random.u8(..16) {
            0 => 0,
            1 => -(1 << (width - 1)),
            _ => random.i128(-(1 << bits)..1 << bits),
        }
    }
}

pub fn program() -> String {
    let mut random = Rng::with_seed(3);
    let (mut functions, mut checks) = (String::new(), String::new());
    let (mut results, mut failures) = (0, 0);
    for (int, frac) in [(8, 8), (16, 16), (32, 32)] {
        for policy in ["checked", "saturating", "wrapping", "fallible"] {
            let setting = Setting { int, frac, policy };
            for index in 0..EXPRESSIONS {
                let expression = Float::variable(&mut random, 4);
                let (name, source) = (format!("{policy}_{int}_{index}"), expression.source(0));
                let attribute = format!("#[fixgen::fixed(Q{int}_{frac}, {policy})]");
                writeln!(
                    functions,
                    "{attribute} fn {name}(x: [f32; 3], n: i32) -> Option<f32> {{ Some({source}) }}"
                )
                .unwrap();
                let mut rows = String::new();
                for _ in 0..INPUTS {
                    let (x, n) =
                        ([(); 3].map(|()| setting.input(&mut random)), random.i128(-100..100));
                    let expected = expression.value(setting, x, n);
                    (results, failures) = (results + 1, failures + usize::from(expected.is_none()));
                    write!(
                        rows,
                        "{} {} {} {n} {};",
                        x[0],
                        x[1],
                        x[2],
                        expected.map_or("none".into(), |raw| raw.to_string())
                    )
                    .unwrap();
                }
                writeln!(checks, "check({name}, {source:?}, {policy:?}, {rows:?});").unwrap();
            }
        }
    }
    assert!(failures * 10 > results && failures * 2 < results, "{failures} of {results} fail");
    let sum = vec!["x * 0.5"; 500].join(" + ");
    format!(
        "#![allow(unused_parens, unused_variables)]\n{functions}{CHECK}
        #[fixgen::fixed(Q16_16)] fn checked_sum(x: f32) -> f32 {{ {sum} }}
        #[fixgen::fixed(Q16_16, saturating)] fn saturating_sum(x: f32) -> f32 {{ {sum} }}
        fn main() {{
            assert_eq!([checked_sum, saturating_sum].map(|sum| sum(2i8.into()).to_int()), [500; 2]);
            std::panic::set_hook(Box::new(|info| if info.to_string().contains(\"assertion\") {{ eprintln!(\"{{info}}\") }}));
            {checks}
        }}"
    )
}

const CHECK: &str = r#"
use fixgen::{Fixed, Raw};

fn check<I: Raw + TryFrom<i64> + std::panic::RefUnwindSafe, const F: u32>(
    function: fn([Fixed<I, F>; 3], i32) -> Option<Fixed<I, F>>,
    source: &str,
    policy: &str,
    rows: &str,
) {
    for row in rows.split_terminator(';') {
        let fields: Vec<Option<i64>> = row.split(' ').map(|field| field.parse().ok()).collect();
        let x = [0, 1, 2].map(|index| Fixed::from_raw(fields[index].unwrap().try_into().ok().unwrap()));
        let outcome = std::panic::catch_unwind(|| function(x, fields[3].unwrap() as i32));
        assert_eq!(outcome.is_err(), policy == "checked" && fields[4].is_none(), "{policy} {source} on {row}");
        assert_eq!(outcome.unwrap_or(None).map(|found| found.to_raw().into()), fields[4], "{policy} {source} on {row}");
    }
}
"#;
