//! Float code that only `Xm_n` takes: special values, bits, and an `impl` for each width.

use fixgen::{X16_16, X32_32, X64_64, fixed};

type Long = X64_64;

/// Runs tests as floats, which shows that their expected values are right, and in `Xm_n` by name and
/// behind an alias. A policy has no effect there.
macro_rules! same_in_extended {
    ($($code:tt)*) => {
        mod floats { $($code)* }
        #[fixgen::fixed(X32_32)]
        mod named { $($code)* }
        #[fixgen::fixed(crate::extended::Long, saturating)]
        mod behind_an_alias { $($code)* }
    };
}

same_in_extended! {
    use std::hint::black_box;
    use std::time::Duration;

    #[test]
    #[allow(clippy::eq_op, clippy::neg_cmp_op_on_partial_ord, clippy::zero_divided_by_zero)]
    fn special_values() {
        const NEVER: f64 = 1.0 / 0.0;
        const UNSET: f32 = 0.0 / 0.0;
        const fn relations(a: f32, b: f32) -> [bool; 6] {
            [a < b, a <= b, a > b, a >= b, a == b, a != b]
        }
        let (zero, none) = black_box((0.0f32, f32::NAN));
        assert!(NEVER == f64::INFINITY && UNSET.is_nan() && std::f64::NAN.is_nan() && none != none);
        assert_eq!([relations(none, 1.0), relations(1.0, none)], [[false, false, false, false, false, true]; 2]);
        assert_eq!([-1.0 / zero, 1.0 / zero / 3.0, (zero - 1.0).sqrt().max(2.0)], [f32::NEG_INFINITY, f32::INFINITY, 2.0]);
        assert_eq!((none as i32, NEVER as u64, -NEVER as i128, -NEVER as u8), (0, u64::MAX, i128::MIN, 0));
        assert!([1.0, none].iter().sum::<f32>().is_nan() && (none / 3.0).is_nan());
        let table: &'static [f32] = &[f32::NAN, f32::EPSILON];
        assert!(table[0].is_nan() && f32::MAX.is_finite() && -f32::MAX == f32::MIN);
        assert!(Duration::try_from_secs_f32(none).is_err());
        assert_eq!(Duration::from_secs(3).div_f64(NEVER), Duration::ZERO);
        assert_eq!((libm::ilogb(NEVER), libm::modf(NEVER), libm::fdim(NEVER, NEVER)), (i32::MAX, (0.0, NEVER), 0.0));
        assert!(libm::ldexpf(none, -3).is_nan() && libm::remainder(NEVER, 2.0).is_nan());
    }

    #[test]
    fn patterns() {
        const HALF: f32 = 0.5;
        let name = |x: f32| match x {
            f32::INFINITY => "infinite",
            HALF => "half",
            ..0.0 => "negative",
            0.0.. => "positive",
            _ => "none",
        };
        let names = [f32::INFINITY, 0.5, f32::NEG_INFINITY, 2.0, f32::NAN].map(name);
        assert_eq!(names, ["infinite", "half", "negative", "positive", "none"]);
    }

    #[test]
    fn sentinels_and_tolerances() {
        const STEP: f64 = 1e-8;
        const TINY: f64 = -STEP * STEP * STEP;
        let (mut nearest, mut gap) = (1e50f64, -1e-30f64);
        assert!(gap < 0.0 && TINY < 0.0 && TINY > -1e-9);
        for distance in black_box([2e9, 7.0]) {
            (nearest, gap) = (nearest.min(distance), gap.max(distance));
        }
        assert_eq!((nearest, gap), (7.0, 2e9));
    }

    type Sample = f32;

    struct Reading {
        volts: Sample,
        history: Vec<f64>,
    }

    trait Key {
        fn key(&self) -> u64;
    }

    impl Key for f32 {
        fn key(&self) -> u64 {
            self.to_bits().into()
        }
    }

    #[test]
    fn bits_are_those_of_the_written_float() {
        const ONE: u32 = 1f32.to_bits();
        const TWO: f64 = f64::from_bits(0x4000 << 48);
        let reading = Reading { volts: -2.5, history: vec![0.75] };
        let doubled = reading.volts * 2.0;
        assert_eq!([ONE, reading.volts.to_bits(), doubled.abs().to_bits()], [0x3f80_0000, 0xc020_0000, 0x40a0_0000]);
        assert_eq!([TWO.to_bits(), reading.history[0].to_bits()], [0x4000 << 48, 0x3fe8 << 48]);
        assert_eq!((reading.volts as f64).to_be_bytes(), [0xc0, 4, 0, 0, 0, 0, 0, 0]);
        assert_eq!([Sample::from_le_bytes([0, 0, 0x20, 0xc0]), Sample::from_bits(0xff80_0000)], [-2.5, f32::NEG_INFINITY]);
        assert_eq!([f32::NAN, f32::INFINITY, 0.0].map(f32::to_bits), [0x7fc0_0000, 0x7f80_0000, 0]);
        assert_eq!((reading.volts.key(), 258u16.to_le_bytes()), (0xc020_0000, [2, 1]));
        let (pair, mut all) = ([0.5f32, 2.0], 0);
        let halves = [0.5f64; 2];
        for half in &halves[1..] {
            all ^= half.to_bits();
        }
        assert_eq!(reading.history.iter().fold(all, |all, &x| all ^ x.to_bits()), 8 << 48);
        assert_eq!(pair.map(f32::to_bits), [pair[0] as f32, 2.0].map(|x| x.to_bits()));
        assert_eq!((f32::MANTISSA_DIGITS, f64::MAX_EXP, f32::EPSILON.to_bits()), (24, 1024, 0x3400_0000));
    }

    trait Digits {
        fn digits() -> u32;
    }

    mod single {
        impl super::Digits for f32 {
            fn digits() -> u32 { 3 }
        }
    }

    mod double {
        impl super::Digits for f64 {
            fn digits() -> u32 { 3 }
        }
    }

    #[derive(Debug, PartialEq)]
    struct Metres<T>(T);

    impl Metres<f64> {
        fn doubled(self) -> Self { Self(self.0 * 2.0) }
    }

    impl Metres<f32> {
        fn doubled(self) -> Self { Self(self.0 + self.0) }
        fn halved(self) -> Self { Self(self.0 / 2.0) }
    }

    impl From<Metres<f32>> for Metres<f64> {
        fn from(metres: Metres<f32>) -> Self { Self(metres.0.into()) }
    }

    #[test]
    fn an_impl_for_each_width() {
        trait Near {
            fn is_near(&self, other: Self) -> bool;
        }
        struct Short(f32);
        struct Wide(f64);
        macro_rules! near {
            ($float:ty, $wrapper:ident, $tolerance:expr) => {
                impl Near for $float {
                    fn is_near(&self, other: Self) -> bool { (self - other).abs() < $tolerance }
                }
                impl From<$float> for $wrapper {
                    fn from(float: $float) -> Self { Self(float) }
                }
            };
        }
        near! { f32, Short, 1e-3 }
        near! { f64, Wide, 1e-6 }
        assert!(1f32.is_near(Short::from(1.0).0) && !1f64.is_near(Wide::from(1.0001).0));
        assert_eq!((<f32 as Digits>::digits(), <f64 as Digits>::digits()), (3, 3));
        #[allow(clippy::useless_conversion, reason = "the two types have become one")]
        let widened = Metres::<f64>::from(Metres(3f32).doubled().halved());
        assert_eq!(widened.doubled(), Metres(6.0));
    }
}

#[test]
fn the_impl_for_f64_is_kept_wherever_it_stands() {
    #[fixed(X32_32)]
    mod both {
        pub trait First {
            const WIDTH: u32;
        }
        pub trait Last {
            const WIDTH: u32;
        }
        pub trait ByMacro {
            const WIDTH: u32;
        }
        impl First for f64 {
            const WIDTH: u32 = 64;
        }
        impl First for f32 {
            const WIDTH: u32 = 32;
        }
        impl Last for f32 {
            const WIDTH: u32 = 32;
        }
        impl Last for f64 {
            const WIDTH: u32 = 64;
        }
        macro_rules! by_macro {
            ($float:ty, $width:literal) => {
                impl ByMacro for $float {
                    const WIDTH: u32 = $width;
                }
            };
        }
        by_macro!(f64, 64);
        by_macro!(f32, 32);
    }
    use both::{ByMacro, First, Last};
    assert_eq!(
        [<X32_32 as First>::WIDTH, <X32_32 as Last>::WIDTH, <X32_32 as ByMacro>::WIDTH],
        [64; 3]
    );
}

#[test]
fn the_argument_gives_the_width_that_is_not_shown() {
    #[fixed(X32_32, float = f32)]
    fn keys(values: &(f32, u32)) -> [u32; 2] {
        [values.0.to_bits(), u32::from_le_bytes(values.1.to_le_bytes())]
    }
    assert_eq!(keys(&(X32_32::ONE, 7)), [1f32.to_bits(), 7]);
}

#[test]
fn bits_are_rounded_as_the_processor_does() {
    #[fixed(X64_64)]
    fn bits(x: f64) -> (u32, u64) {
        ((x as f32).to_bits(), x.to_bits())
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        // Few set bits make ties, and their complement carries into the exponent.
        let sparse =
            (0..3).fold(0, |word: i128, _| word | 1 << rng.u32(..126)) ^ -i128::from(rng.bool());
        for raw in [rng.i128(..) >> rng.u32(1..128), sparse, sparse + (1 << 126)] {
            let scale = 0.5f32.powi(64);
            let expected =
                ((raw as f32 * scale).to_bits(), (raw as f64 * f64::from(scale)).to_bits());
            let x = X64_64::from_raw(raw);
            assert!(!x.is_finite() || bits(x) == expected, "{raw}");
        }
    }
}

#[test]
fn epsilon_is_the_written_float_s_unless_that_is_noise() {
    macro_rules! epsilons {
        ($format:path) => {{
            #[fixed($format)]
            const BOTH: [f64; 2] = [f32::EPSILON as f64, std::f64::EPSILON];
            BOTH.map(|epsilon| epsilon.to_f64().log2())
        }};
    }
    assert_eq!(
        [epsilons!(X16_16), epsilons!(X32_32), epsilons!(Long)],
        [[-12.0; 2], [-23.0; 2], [-23.0, -52.0]]
    );
}

#[test]
fn a_constant_that_does_not_fit_is_an_infinity_or_one_step() {
    type Short = X16_16;
    macro_rules! constants {
        ($format:path) => {{
            #[fixed($format)]
            const ALL: [f64; 5] = [32768.0, -1e300, 1e-9, -1e-300, -0.001 * SMALL];
            #[fixed($format)]
            const SMALL: f64 = 0.001;
            ALL.map(X16_16::to_raw)
        }};
    }
    assert_eq!([constants!(X16_16), constants!(Short)], [[i32::MAX, -i32::MAX, 1, -1, -1]; 2]);
}
