//! The bounds that the docs state for results that are not correctly rounded.
//! `--nocapture` prints the worst errors found.

use std::f64::consts::TAU;

use fastrand::Rng;
use fixgen_runtime::__private::ops::{cordic, lut};
use fixgen_runtime::{Q16_16, rsqrt};

use crate::real::Function;
use crate::subject::{Call, Subject, number, results};
use crate::{Format, RawValues, inputs};

pub(super) const FAST_ROOT: &str = "fast_rsqrt";

/// The functions of a kind, in the format `$raw, $frac`.
macro_rules! kind {
    ($kind:ident, $raw:ty, $frac:literal, $sines:expr, $arcs:expr) => {{
        let operations: [(&str, Call); 6] = [
            ("sin", |[x, ..]| results($kind::sin(number::<$raw, $frac>(x), $sines))),
            ("cos", |[x, ..]| results($kind::cos(number::<$raw, $frac>(x), $sines))),
            ("sin_turns", |[x, ..]| results($kind::sin_turns(number::<$raw, $frac>(x), $sines))),
            ("cos_turns", |[x, ..]| results($kind::cos_turns(number::<$raw, $frac>(x), $sines))),
            ("atan", |[y, ..]| results($kind::atan(number::<$raw, $frac>(y), $arcs))),
            ("atan2", |[y, x, _]| {
                results($kind::atan2(number::<$raw, $frac>(y), number(x), $arcs))
            }),
        ];
        (Format::of_width(<$raw>::BITS, $frac), operations)
    }};
}

/// `bounds` are in steps, for the sines and for the arctangents.
#[track_caller]
fn check(label: &str, (format, operations): (Format, [(&str, Call); 6]), bounds: [f64; 2]) {
    let mut worst = [0.0f64; 2];
    for (name, operation) in operations {
        let (function, is_arc) = (Function::named(name), usize::from(name.starts_with("atan")));
        for [x, y] in inputs::pairs(format, 100_000, &mut Rng::with_seed(3)) {
            // An `f64` must hold the argument.
            let arguments =
                [x, y, 0].map(|raw| if raw.unsigned_abs() >> 53 == 0 { raw } else { raw & !0x7ff });
            let exact = function
                .steps(format, arguments)
                .clamp(format.lowest() as f64, format.highest() as f64);
            worst[is_arc] =
                worst[is_arc].max((operation(arguments).saturating as f64 - exact).abs());
        }
    }
    println!("{label} {format}: sines {:.3}, arctangents {:.3} steps", worst[0], worst[1]);
    assert!(worst[0] <= bounds[0] && worst[1] <= bounds[1], "{label} {format}: {worst:?}");
}

#[test]
fn built_in_tables() {
    check("lut", kind!(lut, i8, 4, lut::SIN, lut::ATAN), [0.501, 0.501]);
    check("lut", kind!(lut, i16, 15, lut::SIN, lut::ATAN), [0.511, 0.501]);
    check("lut", kind!(lut, i32, 16, lut::SIN, lut::ATAN), [0.521, 0.501]);
    check("lut", kind!(lut, i32, 24, lut::SIN, lut::ATAN), [5.5, 0.62]);
    check("lut", kind!(lut, i64, 32, lut::SIN, lut::ATAN), [1270.0, 24.0]);
    check("lut", kind!(lut, i64, 16, lut::SIN, lut::ATAN), [0.521, 0.501]);
    check(
        "lut",
        kind!(lut, i64, 63, lut::SIN, lut::ATAN),
        [3e-7, 6e-9].map(|bound| bound * 2f64.powi(63)),
    );
}

#[test]
fn built_in_cordic() {
    use cordic::BUILT_IN;
    check("cordic", kind!(cordic, i8, 0, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i8, 4, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i16, 15, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i32, 16, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i32, 22, BUILT_IN, BUILT_IN), [0.9, 0.9]);
    check("cordic", kind!(cordic, i32, 24, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i32, 31, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i64, 32, BUILT_IN, BUILT_IN), [0.8, 0.8]);
    check("cordic", kind!(cordic, i64, 63, BUILT_IN, BUILT_IN), [2f64.powi(14); 2]);
}

/// A table as `fixgen tables` writes it, with `frac` fraction bits.
fn table<const N: usize>(frac: i32, entry: fn(f64) -> f64) -> [i64; N] {
    std::array::from_fn(|i| (entry(i as f64) * 2f64.powi(frac)).round() as i64)
}

#[test]
fn generated_tables() {
    use std::sync::LazyLock;
    fn q16<const N: usize>(entry: fn(f64) -> f64) -> [i32; N] {
        table::<N>(16, entry).map(|raw| raw as i32)
    }
    static SIN: LazyLock<[i32; 4096]> = LazyLock::new(|| q16(|i| (TAU * i / 4096.0).sin()));
    static ATAN: LazyLock<[i32; 4097]> = LazyLock::new(|| q16(|i| (i / 4096.0).atan()));
    static ANGLES: LazyLock<[i32; 16]> = LazyLock::new(|| q16(|i| (-i).exp2().atan()));
    static LONG_SIN: LazyLock<[i64; 16385]> =
        LazyLock::new(|| table(32, |i| (TAU * i / 65536.0).sin()));
    static LONG_ATAN: LazyLock<[i64; 16385]> =
        LazyLock::new(|| table(32, |i| (i / 16384.0).atan()));

    check(
        "own lut",
        kind!(lut, i32, 16, lut::Table::new(&SIN, 16), lut::Table::new(&ATAN, 16)),
        [1.03, 1.01],
    );
    let long = kind!(lut, i64, 32, lut::Table::new(&LONG_SIN, 32), lut::Table::new(&LONG_ATAN, 32));
    check("own lut", long, [6.0, 2.4]);
    let rounds = kind!(
        cordic,
        i32,
        16,
        cordic::Table::new(&ANGLES, 39797, 16),
        cordic::Table::new(&ANGLES, 39797, 16)
    );
    check("own cordic", rounds, [4.5, 4.5]);

    let quarter: [i32; 1025] = SIN[..1025].try_into().unwrap();
    for x in (i32::MIN..i32::MAX).step_by(99_991).map(Q16_16::from_raw) {
        let whole = lut::sin_cos(x, lut::Table::new(&SIN, 16)).checked();
        assert_eq!(lut::sin_cos(x, lut::Table::new(&quarter, 16)).checked(), whole);
    }
}

#[test]
fn sine_is_odd_and_cosine_even() {
    let kinds = [
        kind!(lut, i32, 16, lut::SIN, lut::ATAN),
        kind!(cordic, i32, 16, cordic::BUILT_IN, cordic::BUILT_IN),
    ];
    for (name, operation) in kinds.into_iter().flat_map(|(_, operations)| operations) {
        let sign = if name.starts_with("cos") { 1 } else { -1 };
        for x in (0..i64::from(i32::MAX)).step_by(20_011) {
            assert_eq!(
                operation([-x, 7, 0]).saturating,
                sign * operation([x, 7, 0]).saturating,
                "{name} {x}"
            );
        }
    }
}

#[test]
fn fast_rsqrt_of_fixed_values() {
    for Subject { format, operation } in Subject::all() {
        let operation = operation(FAST_ROOT);
        for x in inputs::singles(format, 5000, &mut Rng::with_seed(4)) {
            let (found, exact) =
                (operation([x, 0, 0]), Function::named("rsqrt").steps(format, [x, 0, 0]));
            let exact = exact.min(format.highest() as f64);
            assert!(
                (found.saturating as f64 - exact).abs() <= 0.5 + 2.5e-6 * exact,
                "{format} {x}"
            );
            assert!(
                if found.fails { found.saturating == format.highest() } else { x > 0 },
                "{format} {x}"
            );
        }
    }
}

#[test]
fn fast_rsqrt_of_floats() {
    assert_eq!(rsqrt::RSQRT_MAGIC_F32, 0x5F37_59DF);
    assert_eq!(rsqrt::RSQRT_MAGIC_F64, 6_910_482_905_085_795_328);
    assert_eq!(rsqrt::fast_f64(25.5625), 0.1974336175311843);
    assert_eq!(rsqrt::fast_f64_with(25.5625, rsqrt::RSQRT_MAGIC_F64, 0), 0.20457729699475635);
    // The error repeats with every factor of 4.
    let worst = |approximation: &dyn Fn(f32) -> f64| {
        let inputs = (1f32.to_bits()..4f32.to_bits()).map(f32::from_bits);
        inputs.map(|x| (approximation(x) * f64::from(x).sqrt() - 1.0).abs()).fold(0.0, f64::max)
    };
    assert!((worst(&|x| rsqrt::fast_f32(x).into()) - 1.752339e-3).abs() < 1e-9);
    assert!(
        (worst(&|x| rsqrt::fast_f32_with(x, 0x5F37_5A86, 1).into()) - 1.751302e-3).abs() < 1e-9
    );
    assert!((worst(&|x| rsqrt::fast_f64(x.into())) - 2.0096e-3).abs() < 1e-7);
}
