//! Writes a program of seeded statements with side effects. Each runs in floats and under every
//! policy, and must have the same effects in the same order. `compiled` runs it.
//!
//! All values are small multiples of powers of two, which both kinds of number hold exactly. For a
//! longer search: `FIXGEN_SEED=7 cargo test --test attribute compiled`.

use std::fmt::Write;

use fastrand::Rng;

const STATEMENTS: usize = 48;
const DEPTH: u32 = 3;

/// Stands where an inner attribute does, which the floats must go without.
const INNER: &str = "/* inner */";

struct Writer {
    random: Rng,
    /// Each call has its own, and notes it when it runs.
    tag: u32,
    /// The variables that the code around has borrowed.
    borrowed: Vec<&'static str>,
}

/// A variable, and the way from it to a place. Each `#` becomes a tag.
type Place = (&'static str, &'static str);

const FLOATS: &[Place] =
    &[("x", ""), ("floats", "[index(#)]"), ("list", "[index(#)]"), ("list", "[1]"), ("pair", ".0")];
const METERS: &[Place] =
    &[("meter", ""), ("meters", "[index(#)]"), ("meters", "[0]"), ("pair", ".1")];
/// Reaching these has an effect of its own.
const LOUD_FLOATS: &[Place] = &[("guard", ".level"), ("shelf", "[0].0")];
const LOUD_METERS: &[Place] = &[("guard", ".meter"), ("shelf", "[1]"), ("shelf", "[index(#)]")];

impl Writer {
    fn tagged(&mut self, text: &str) -> String {
        self.tag += 1;
        text.replace('#', &self.tag.to_string())
    }

    /// One of `places` that is free, and its variable. Some stand behind a macro.
    fn place(&mut self, places: &[Place]) -> Option<(&'static str, String)> {
        let &(variable, way) =
            self.random.choice(places).filter(|place| !self.borrowed.contains(&place.0))?;
        let place = self.tagged(&format!("{variable}{way}"));
        Some(match self.random.u8(..8) {
            0 => (variable, format!("own!({place})")),
            1 => (variable, format!("foreign!({place})")),
            _ => (variable, place),
        })
    }

    /// Writes code during which `variable` is borrowed.
    fn borrowing(
        &mut self,
        variable: &'static str,
        write: impl FnOnce(&mut Self) -> String,
    ) -> String {
        self.borrowed.push(variable);
        let code = write(self);
        self.borrowed.pop();
        code
    }

    fn float(&mut self, depth: u32) -> String {
        self.some_float(depth).unwrap_or_else(|| self.tagged("number(#)"))
    }

    fn some_float(&mut self, depth: u32) -> Option<String> {
        let inner = depth.saturating_sub(1);
        Some(match self.random.u8(..if depth == 0 { 5 } else { 15 }) {
            0 => self.tagged("number(#)"),
            1 => self.tagged("(index(#) as f64)"),
            2 => self.place(FLOATS)?.1,
            3 => format!("halve(&mut {})", self.place(FLOATS)?.1),
            4 => format!("{}.abs()", self.place(&[FLOATS, METERS].concat())?.1),
            5 => format!("({} - {})", self.float(inner), self.float(inner)),
            6 => format!("(-{} * 0.5)", self.float(inner)),
            7 => format!("{}.max({})", self.place(FLOATS)?.1, self.float(inner)),
            8 => format!("{}.mul_add(0.5, {})", self.place(FLOATS)?.1, self.float(inner)),
            // This one takes a copy, so its argument may change the meter.
            9 => format!("{}.min({})", self.place(METERS)?.1, self.float(inner)),
            10 | 11 => {
                let (variable, meter) = self.place(&[METERS, LOUD_METERS].concat())?;
                let method = self.random.choice(["max", "hypot"])?;
                format!("{meter}.{method}({})", self.borrowing(variable, |this| this.float(inner)))
            }
            12 => format!("({{ {} {} }})", self.statement(inner), self.float(0)),
            13 => format!(
                "(if {} < {} {{ 1.0 }} else {{ 2.0f64 }})",
                self.tagged("number(#)"),
                self.float(inner)
            ),
            _ => format!("[{}][0]", self.float(inner)),
        })
    }

    fn statement(&mut self, depth: u32) -> String {
        let statement = self.some_statement(depth).unwrap_or_else(|| self.tagged("index(#);"));
        match self.random.u8(..6) {
            0 => format!("{INNER} {{ {statement} }}"),
            _ => statement,
        }
    }

    fn some_statement(&mut self, depth: u32) -> Option<String> {
        let operator = self.random.choice(["+=", "-="])?;
        Some(match self.random.u8(..8) {
            0..3 => format!(
                "{} {operator} {};",
                self.place(&[FLOATS, LOUD_FLOATS].concat())?.1,
                self.float(depth)
            ),
            3 => {
                let (variable, place) = self.place(&[FLOATS, LOUD_FLOATS].concat())?;
                format!(
                    "{place} {operator} &(0.0 + {});",
                    self.borrowing(variable, |this| this.float(depth))
                )
            }
            4 | 5 => {
                let (variable, place) = self.place(&[METERS, LOUD_METERS].concat())?;
                format!("{place} += {};", self.borrowing(variable, |this| this.float(depth)))
            }
            6 => format!(
                "{} {operator} {} as i32;",
                self.place(&[("wholes", "[index(#)]")])?.1,
                self.float(depth)
            ),
            _ => format!("{} += {};", self.tagged("wholes[index(#)]"), self.tagged("whole(#)")),
        })
    }
}

pub fn program() -> String {
    let seed = std::env::var("FIXGEN_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut writer = Writer { random: Rng::with_seed(seed), tag: 0, borrowed: Vec::new() };
    let statements: Vec<String> = (0..STATEMENTS).map(|_| writer.statement(DEPTH)).collect();
    let mut functions = String::new();
    for (index, statement) in statements.iter().enumerate() {
        writeln!(
            functions,
            "fn case_{index}() -> Option<()> {{ {BEFORE} {statement} {AFTER} Some(()) }}"
        )
        .unwrap();
    }
    let names: String = (0..STATEMENTS).map(|index| format!("case_{index}, ")).collect();
    let module =
        format!("{WORLD} {functions} pub const CASES: &[fn() -> Option<()>] = &[{names}];");

    let mut program = format!("{SHARED} mod floats {{ {module} }}\n");
    let inner_attributes = [
        ("checked", "#[cfg_attr(all(), fixed(saturating))]"),
        ("saturating", "#[fixed(checked)]"),
        ("wrapping", "#[cfg_attr(any(), fixed(skip))]"),
        ("fallible", "#[fixed(rounding = truncate)]"),
    ];
    for (policy, inner) in inner_attributes {
        writeln!(
            program,
            "#[fixgen::fixed(Q32_32, {policy})] mod {policy} {{ {} }}",
            module.replace(INNER, inner)
        )
        .unwrap();
    }
    program + &format!("const STATEMENTS: &[&str] = &{statements:?};")
}

const BEFORE: &str = "
    let (mut x, mut floats, mut list, mut wholes) = (3.0f64, [1.0f64, -2.0], Vec::from([0.5f64, 4.0]), [1, 2]);
    let (mut meter, mut meters, mut pair) = (Meter(1.5), [Meter(-1.0), Meter(2.0)], (5.0f64, Meter(0.5)));
    let (mut guard, mut shelf) = (Guard(Inside { level: 2.5, meter: Meter(1.0) }), Shelf([Meter(3.0); 2]));
";

const AFTER: &str = "
    show(&[x, floats[0], floats[1], list[0], list[1], wholes[0] as f64, wholes[1] as f64, pair.0, guard.0.level]);
    show(&[meter.0, meters[0].0, meters[1].0, pair.1.0, guard.0.meter.0, shelf.0[0].0, shelf.0[1].0]);
";

const WORLD: &str = "
use std::ops::{AddAssign, Deref, DerefMut, Index, IndexMut};
use crate::note;

macro_rules! own { ($place:expr) => { $place }; }

fn index(tag: u32) -> usize { note(format!(\"index {tag}\")); tag as usize % 2 }
fn whole(tag: u32) -> i32 { note(format!(\"whole {tag}\")); 3 }
fn number(tag: u32) -> f64 { note(format!(\"number {tag}\")); (tag % 7) as f64 - 2.5 }
fn halve(x: &mut f64) -> f64 { note(\"halve\".into()); *x *= 0.5; *x }
fn show(values: &[f64]) { values.iter().for_each(|&x| note(format!(\"{}\", (x * 65536.0) as i64))); }

#[derive(Clone, Copy)]
struct Meter(f64);

impl Meter {
    fn abs(self) -> f64 { note(\"abs\".into()); self.0 + 1.0 }
    fn min(self, x: f64) -> f64 { note(\"min\".into()); self.0 - x }
    fn hypot(&self, x: f64) -> f64 { note(\"hypot\".into()); self.0 + x }
    fn max(&mut self, x: f64) -> f64 { note(\"max\".into()); self.0 -= x; self.0 }
}

impl AddAssign<f64> for Meter {
    fn add_assign(&mut self, x: f64) { note(\"+=\".into()); self.0 += x; }
}

struct Inside { level: f64, meter: Meter }
struct Guard(Inside);
struct Shelf([Meter; 2]);

impl Deref for Guard {
    type Target = Inside;
    fn deref(&self) -> &Inside { note(\"deref\".into()); &self.0 }
}
impl DerefMut for Guard {
    fn deref_mut(&mut self) -> &mut Inside { note(\"deref_mut\".into()); &mut self.0 }
}
impl Index<usize> for Shelf {
    type Output = Meter;
    fn index(&self, at: usize) -> &Meter { note(\"[]\".into()); &self.0[at] }
}
impl IndexMut<usize> for Shelf {
    fn index_mut(&mut self, at: usize) -> &mut Meter { note(\"mut []\".into()); &mut self.0[at] }
}
";

const SHARED: &str = r#"
#![allow(unused)]

macro_rules! foreign { ($place:expr) => { $place }; }

static NOTES: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());

fn note(effect: String) { NOTES.lock().unwrap().push(effect); }

fn effects(case: fn() -> Option<()>) -> Vec<String> {
    case().unwrap();
    std::mem::take(&mut NOTES.lock().unwrap())
}

fn main() {
    let policies = [("checked", checked::CASES), ("saturating", saturating::CASES), ("wrapping", wrapping::CASES), ("fallible", fallible::CASES)];
    for (index, statement) in STATEMENTS.iter().enumerate() {
        for (policy, cases) in policies {
            assert_eq!(effects(cases[index]), effects(floats::CASES[index]), "{policy}: {statement}");
        }
    }
}
"#;
