//! The policy holds for a value of any format.

use fixgen::{Error, FixedExt, Q8_8, Q16_16, fixed};

struct Sample {
    level: Q8_8,
}

/// Each expression has the exact value 200, from `x` = 100 and a sample of that.
macro_rules! overflows {
    ($x:ident, $sample:ident: $($expr:expr;)*) => {$({
        #[fixed(Q32_32, saturating)]
        fn saturating($x: Q8_8, $sample: &Sample) -> Q8_8 { _ = ($x, $sample); $expr }
        #[fixed(Q32_32, wrapping, rounding = truncate)]
        fn wrapping($x: Q8_8, $sample: &Sample) -> Q8_8 { _ = ($x, $sample); $expr }
        #[fixed(Q32_32, fallible)]
        fn fallible($x: Q8_8, $sample: &Sample) -> Result<Q8_8, Error> { _ = ($x, $sample); Ok($expr) }

        let (x, case) = (Q8_8::from_int(100), stringify!($expr));
        assert_eq!(saturating(x, &Sample { level: x }), Q8_8::MAX, "{case}");
        assert_eq!(wrapping(x, &Sample { level: x }), Q8_8::from_int(-56), "{case}");
        assert!(fallible(x, &Sample { level: x }).unwrap_err().to_string().contains("Q8_8"), "{case}");
    })*};
}

#[test]
fn every_form_follows_the_policy() {
    const TWO: Q8_8 = Q8_8::from_int(2);
    overflows! { x, sample:
        x + sample.level;
        std::hint::black_box(&x) * TWO;
        x - -x;
        { let mut y = [x]; y[0] += x; y[0] };
        { let mut y = [x]; y[usize::default()] *= std::hint::black_box(&TWO); y[0] };
        sample.level.mul_add(Q8_8::ONE, x);
        std::hint::black_box(x).mul_add(TWO, Q8_8::ZERO);
        Q8_8::ZERO.lerp(x, TWO);
        [x, x].iter().sum();
        [x, TWO].into_iter().product::<Q8_8>();
    }
}

#[test]
fn a_field_keeps_the_format_of_its_own_attribute() {
    #[fixed(Q16_16, saturating)]
    mod mixed {
        pub struct Gain(#[fixed(Q8_8)] pub f32);

        pub fn squared(gain: &Gain) -> (fixgen::Q8_8, fixgen::Q8_8) {
            (gain.0 * gain.0, -(-gain.0 * gain.0))
        }
    }
    assert_eq!(mixed::squared(&mixed::Gain(Q8_8::from_int(20))), (Q8_8::MAX, Q8_8::MAX));
}

#[test]
fn another_format_is_correctly_rounded_whatever_the_arguments_say() {
    #[fixed(Q8_8, saturating, rounding = truncate, trig = cordic)]
    fn results(a: Q16_16, b: Q16_16) -> [Q16_16; 3] {
        [a * b, [a, b].iter().product(), b.sin()]
    }
    // 3 steps times a half is a tie, and sin 0.5 is 31,419.6 steps.
    assert_eq!(
        results(Q16_16::from_raw(3), Q16_16::lit("0.5")).map(Q16_16::to_raw),
        [2, 2, 31_420]
    );
}
