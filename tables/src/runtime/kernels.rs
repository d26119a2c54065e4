//! The tables and coefficients of the runtime's functions. The kernel that reads each one derives
//! its error bound.

use num_bigint::BigInt;

use super::file::File;
use crate::real::Real;

const PRECISION: u32 = 520;
pub(super) const SEGMENTS: i64 = 128;
/// The words of the last stage, in formats of up to 64 bits and in 64.64.
const LIMBS: u32 = 5;
const LONG_LIMBS: u32 = 7;

pub(super) fn files() -> [File; 5] {
    [coarse(), cubic(), fine(), wide(), approximate()]
}

pub(super) fn int(value: i64) -> Real {
    Real::int(value, PRECISION)
}

pub(super) fn pi() -> Real {
    Real::pi(PRECISION)
}

pub(super) fn exp2(power: Real) -> Real {
    (power * Real::ln_2(PRECISION)).exp()
}

/// `1 / k!` times `base^k`.
pub(super) fn taylor_term(base: &Real, k: i64) -> Real {
    (1..=k).fold(int(1), |term, factor| term * base / factor)
}

/// The coefficients, constant first, of the parabola that meets `curve` at the Chebyshev nodes of
/// `0..1`. It is within `max |curve'''| / 192` of the curve there.
fn parabola(curve: impl Fn(Real) -> Real) -> [Real; 3] {
    let (half, reach) = (int(1) / 2, int(3).sqrt() / 4);
    let (left, middle, right) = (curve(&half - &reach), curve(half.clone()), curve(&half + &reach));
    let slope = (&right - &left) / &reach / 2;
    let bend = (right + left - &middle * 2) / (&reach * &reach) / 2;
    [middle - &slope / 2 + &bend / 4, slope - &bend, bend]
}

/// The number in `1..4` whose exponent and mantissa bits, read as a fraction, are `position`.
fn radicand(position: Real) -> Real {
    if position < int(1) / 2 { position * 2 + 1 } else { position * 4 }
}

fn coarse() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/coarse.rs",
        "Tables of the coarse kernels. A row `[a, b, c]` is `a + b·d - c·d²` across one segment of `p` in `0..1`.",
    );
    let mut rows = |name: &str, formula: &str, segments: i64, curve: fn(Real) -> Real| {
        let rows = (0..segments).map(|segment| {
            let [a, b, c] = parabola(|d| curve((d + segment) / segments));
            format!("[{}, {}, {}]", a.round(30), b.round(30), (-c).round(30))
        });
        file.array(&format!("`{formula}`."), &format!("static {name}_Q30"), "[i32; 3]", rows);
    };
    rows("SIN", "sin(p·π/2)", SEGMENTS, |p| (p * pi() / 2).sin());
    rows("ATAN", "atan p", SEGMENTS, |p| p.atan());
    rows("LN", "ln(1 + p)", SEGMENTS, |p| (p + 1).ln());
    rows("SQRT", "√max(1 + 2p, 4p)", SEGMENTS, |p| radicand(p).sqrt());
    for (name, segments) in [("RSQRT_DROP", SEGMENTS), ("FAST_RSQRT_DROP", 32)] {
        rows(name, "1 - 1 / √max(1 + 2p, 4p)", segments, |p| {
            int(1) - int(1) / radicand(p).sqrt()
        });
    }
    rows("CBRT", "∛(1 + p)", 64, |p| ((p + 1).ln() / 3).exp());
    rows("ACOS_DROP", "π/2 - acos p / √(1 - p)", 64, |p| {
        let (below, above) = ((int(1) - &p).sqrt(), (p + 1).sqrt());
        pi() / 2 - (&below / above).atan() * 2 / below
    });
    let thirds = (0..3).map(|i| exp2(int(i) / 3).round(31));
    file.array("`2^(i / 3)`.", "static CBRT_2_Q31", "u32", thirds);
    for (name, base, ln_base, quarters_below_zero) in
        [("EXP", "e", int(1), 87), ("EXP2", "2", Real::ln_2(PRECISION), 69)]
    {
        let power = |numerator: i64, bits: i64| (&ln_base * numerator).scaled(-bits).exp();
        file.constant(
            "The index of the exponent 0 in the next table.",
            &format!("{name}_ZERO"),
            "i64",
            quarters_below_zero,
        );
        let quarters = (0..SEGMENTS).map(|i| power(i - quarters_below_zero, 2).round(48));
        let docs = format!("`{base}^((i - {quarters_below_zero}) / 4)`.");
        file.array(&docs, &format!("static {name}_QUARTERS_Q48"), "u64", quarters);
        let steps = (0..SEGMENTS)
            .map(|i| format!("{:?}", [9, 16].map(|bits| (power(i, bits) - 1).round(64))));
        let docs = format!("`[{base}^(i / 2^9) - 1, {base}^(i / 2^16) - 1]`.");
        file.array(&docs, &format!("static {name}_STEPS_Q64"), "[u64; 2]", steps);
    }
    file
}

/// The coefficients, constant first, of the cubic that meets `curve` at `nodes` and their negatives.
pub(super) fn cubic_through(nodes: [Real; 2], curve: impl Fn(Real) -> Real) -> [Real; 4] {
    // The even part, and the odd part over `d`, are straight lines in `d²`.
    let [(far, far_even, far_odd), (near, near_even, near_odd)] = nodes.map(|node| {
        let (left, right) = (curve(-node.clone()), curve(node.clone()));
        (&node * &node, (&right + &left) / 2, (right - left) / node / 2)
    });
    let bend = (far_even - &near_even) / (&far - &near);
    let twist = (far_odd - &near_odd) / (far - &near);
    [near_even - &bend * &near, near_odd - &twist * near, bend, twist]
}

fn cubic() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/cubic.rs",
        "Tables of the cubic kernels, over `p` in `0..1`. `piecewise_q38` explains a row.",
    );
    let mut rows = |name: &str, formula: &str, curve: fn(Real) -> Real| {
        let rows = (0..SEGMENTS).map(|segment| {
            // Through Chebyshev's nodes, a cubic is within `max |curve⁗| / 3072` on `-½..½`.
            let nodes = [1, 3].map(|eighths| (pi() * eighths / 8).cos() / 2);
            let [a, b, c, e] = cubic_through(nodes, |d| curve(d / SEGMENTS + middle(segment)));
            // The last product is rounded down, which the extra half unit makes up for.
            let start = (a + int(1).scaled(-39)).round(38);
            let packed = (e.round(38) << 8) + (&start & BigInt::from(255));
            format!("({}, {}, {}, {packed})", start >> 8, b.round(38), c.round(38))
        });
        let declaration = format!("static {name}_Q38");
        file.array(&format!("`{formula}`."), &declaration, "(u32, u32, i32, i32)", rows);
    };
    rows("SIN", "sin(p·π/2)", |p| (p * pi() / 2).sin());
    rows("ATAN", "atan p", |p| p.atan());
    rows("LOG2", "log₂(1 + p)", |p| (p + 1).ln() / Real::ln_2(PRECISION));
    rows("EXP2", "2^p", exp2);
    file
}

/// The middle of a segment of `0..1`.
pub(super) fn middle(segment: i64) -> Real {
    int(2 * segment + 1) / (2 * SEGMENTS)
}

/// `1 / (1 + middle)` in Q16.
fn short_inverse(segment: i64) -> BigInt {
    (int(1) / (middle(segment) + 1)).round(16)
}

/// The logarithm that multiplying by [`short_inverse`] takes away.
pub(super) fn short_inverse_ln(segment: i64) -> Real {
    -Real::int(short_inverse(segment), PRECISION).scaled(-16).ln()
}

fn fine() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/fine.rs",
        "Tables and Taylor coefficients of the fine kernels, each rounded to nearest.",
    );
    file.array(
        "`1 / (1 + (i + ½) / 128)`.",
        "static INVERSE_Q16",
        "u16",
        (0..SEGMENTS).map(short_inverse),
    );

    let mut table = |name: &str, formula: &str, len: i64, entry: &dyn Fn(i64) -> Real| {
        let entries = (0..len).map(|index| entry(index).round(62));
        file.array(&format!("`{formula}`."), &format!("static {name}_Q62"), "i64", entries);
    };
    table("SIN", "sin((i + ½)·π / 256)", SEGMENTS, &|i| (middle(i) * pi() / 2).sin());
    table("ATAN", "atan(i / 128)", SEGMENTS + 1, &|i| (int(i) / SEGMENTS).atan());
    table("EXP2", "2^(i / 128)", SEGMENTS, &|i| exp2(int(i) / SEGMENTS));
    table("LN", "-ln INVERSE_Q16[i]", SEGMENTS, &short_inverse_ln);

    let mut series =
        |name: &str, formula: &str, powers: &[i64], alternate: bool, term: &dyn Fn(i64) -> Real| {
            let signs = [1, if alternate { -1 } else { 1 }].into_iter().cycle();
            let terms =
                powers.iter().zip(signs).map(|(&power, sign)| (term(power) * sign).round(64));
            let docs = format!("`{formula}`: the coefficients of the powers {powers:?} of `u`.");
            file.array(&docs, &format!("const {name}_STEP_Q64"), "i64", terms);
        };
    let angle = |k: i64| taylor_term(&(pi() / (2 * SEGMENTS)), k);
    let harmonic = |k: i64| int(1).scaled(-6 * k) / k;
    series("SIN", "sin(u·π / 256)", &[1, 3, 5], true, &angle);
    series("VERSINE", "1 - cos(u·π / 256)", &[2, 4, 6], true, &angle);
    series("ATAN", "atan(u / 64)", &[1, 3, 5, 7], true, &harmonic);
    series("LN", "ln(1 + u / 64)", &[1, 2, 3, 4, 5, 6], true, &harmonic);
    series("EXP2", "2^(u / 128) - 1", &[1, 2, 3, 4, 5], false, &|k| {
        taylor_term(&(Real::ln_2(PRECISION) / SEGMENTS), k)
    });

    let turns = (int(1) / (pi() * 2)).floor(128);
    file.constant(
        "`1 / 2π`, rounded down.",
        "TURNS_PER_RADIAN_Q128",
        "u128",
        format!("{turns:#x}"),
    );
    file
}

/// A fraction in `0..1`, rounded down, as `count` 64-bit words with the lowest first.
pub(super) fn limbs(fraction: &Real, count: u32) -> String {
    let bits = fraction.floor(64 * count);
    let words: Vec<_> = (0..count)
        .map(|i| format!("{:#x}", (&bits >> (64 * i)) & BigInt::from(u64::MAX)))
        .collect();
    format!("[{}]", words.join(", "))
}

fn wide() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/wide.rs",
        "The constants of the last stages, rounded down, lowest word first.",
    );
    file.item(
        "A pair `(f, n)` is the fraction `f` times `2^n`.",
        format_args!("pub type Constant = ([u64; {LONG_LIMBS}], i32)"),
    );
    let ln_2 = Real::ln_2(PRECISION);
    for (name, formula, value) in [
        ("PI", "π", pi()),
        ("TURNS_PER_RADIAN", "1 / 2π", int(1) / (pi() * 2)),
        ("DEGREES_PER_RADIAN", "180 / π", int(180) / pi()),
        ("RADIANS_PER_DEGREE", "π / 180", pi() / 180),
        ("LN_2", "ln 2", ln_2.clone()),
        ("LOG2_10", "ln 10 / ln 2", int(10).ln() / &ln_2),
        ("LOG2_E", "1 / ln 2", int(1) / ln_2),
        ("LOG10_E", "1 / ln 10", int(1) / int(10).ln()),
        ("THIRD", "1 / 3", int(1) / 3),
    ] {
        let pair =
            format!("({}, {})", limbs(&value.scaled(-value.order()), LONG_LIMBS), value.order());
        file.constant(&format!("`{formula}`."), name, "Constant", pair);
    }
    for (name, count) in [("INVERSE_FACTORIALS", LIMBS), ("LONG_INVERSE_FACTORIALS", LONG_LIMBS)] {
        let terms = (2..).map(|k| taylor_term(&int(1), k));
        file.array(
            "`1 / (i + 2)!`, until it vanishes.",
            &format!("static {name}"),
            &format!("[u64; {count}]"),
            terms
                .take_while(|term| term.order() > -64 * i64::from(count))
                .map(|term| limbs(&term, count)),
        );
    }
    file
}

fn approximate() -> File {
    const TURN: i64 = 4096;
    const ITERATIONS: i64 = 61;
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/approximate.rs",
        "The built-in tables of `trig = lut` and `trig = cordic`, each entry rounded to nearest.",
    );
    let sines = (0..=TURN / 4).map(|i| (pi() * (2 * i) / TURN).sin().round(30));
    file.array("`sin(2π·i / 4096)` over a quarter turn.", "static SIN_QUARTER_Q30", "i32", sines);
    let arcs = (0..=TURN).map(|i| (int(i) / TURN).atan().round(30));
    file.array("`atan(i / 4096)`.", "static ATAN_Q30", "i32", arcs);
    let angles = (0..ITERATIONS).map(|i| int(1).scaled(-i).atan().round(61));
    file.array("`atan 2^-i`.", "static CORDIC_ANGLES_Q61", "i64", angles);
    let gain = (0..ITERATIONS).fold(int(1), |gain, i| gain / (int(1).scaled(-2 * i) + 1).sqrt());
    file.constant("`∏ 1 / √(1 + 4^-i)`.", "CORDIC_GAIN_Q61", "i64", gain.round(61));
    file
}
