//! approx, arbitrary, bytemuck, defmt and fixed.

use arbitrary::{Arbitrary, Unstructured};
use fixed::types::{I1F7, I8F8, I16F16, I32F32, I64F64};
use fixgen::{Q1_7, Q1_63, Q8_8, Q16_16, Q32_32, Q64_64, X8_8, X64_64, fixed};

#[test]
#[fixed(Q16_16)]
fn approx_compares_without_overflow() {
    macro_rules! check {
        ($($approx:ident)*) => {$(
            $approx::assert_abs_diff_eq!(1.0, 1.25, epsilon = 0.25);
            $approx::assert_abs_diff_ne!(1.0, 1.25.next_up(), epsilon = 0.25);
            $approx::assert_abs_diff_ne!(Q1_63::MIN, Q1_63::MAX, epsilon = Q1_63::MAX);
            $approx::assert_relative_eq!(-75.0, -100.0, max_relative = 0.25);
            $approx::assert_relative_ne!((-75.0).next_up(), -100.0, max_relative = 0.25);
            $approx::assert_relative_eq!(f32::MIN, f32::MAX, max_relative = f32::MAX);
            $approx::assert_relative_ne!(Q1_63::MIN, Q1_63::MAX, max_relative = Q1_63::MAX);
            $approx::assert_ulps_eq!(-2.0 * f32::EPSILON, 2.0 * f32::EPSILON);
            $approx::assert_ulps_ne!(-2.0 * f32::EPSILON, 3.0 * f32::EPSILON);
        )*};
    }
    check!(approx approx_05);
}

#[test]
fn approx_is_exact_at_128_bits() {
    let q = Q64_64::lit;
    approx::assert_abs_diff_ne!(Q64_64::MIN, Q64_64::MAX, epsilon = Q64_64::MAX);
    approx::assert_relative_eq!(Q64_64::MIN, Q64_64::MAX, max_relative = Q64_64::MAX);
    let (large, share) = (q("4000000000000000000.5"), q("1.25"));
    let other = q("-1000000000000000000.125");
    approx::assert_relative_eq!(large, other, max_relative = share);
    approx::assert_relative_ne!(large, other.next_down(), max_relative = share);

    // An ulp of `f64` is 2^-43 here.
    let [near, far] = [4, 5].map(|ulps| (1000 << 64) + (ulps << 21));
    approx::assert_ulps_eq!(X64_64::from_int(1000), X64_64::from_raw(near));
    approx::assert_ulps_ne!(X64_64::from_int(1000), X64_64::from_raw(far));
    approx::assert_ulps_ne!(Q64_64::from_int(1000), Q64_64::from_raw(near));
}

#[test]
fn arbitrary_reads_the_raw_value() {
    assert_eq!(Unstructured::new(&[0x80, 0xfe]).arbitrary(), Ok(Q8_8::lit("-1.5")));
    assert!(Unstructured::new(&[0, 0x80]).arbitrary::<X8_8>().unwrap().is_nan());
    assert_eq!((Q32_32::size_hint(0), X64_64::size_hint(0)), ((8, Some(8)), (16, Some(16))));
}

#[test]
fn bytemuck_casts_slices() {
    let numbers = ["1.5", "-1"].map(Q8_8::lit);
    assert_eq!(bytemuck::cast_slice::<Q8_8, i16>(&numbers), [384, -256]);
    assert_eq!(<Q8_8 as bytemuck::TransparentWrapper<i16>>::wrap_slice(&[384, -256]), numbers);
    assert_eq!(bytemuck::cast::<X64_64, i128>(X64_64::ONE), 1 << 64);
}

#[test]
fn defmt_sends_the_decimal() {
    let sent = |value: &dyn Fn()| {
        value();
        String::from_utf8_lossy(&defmt::export::fetch_bytes()).into_owned()
    };
    let number = Q32_32::lit("-1234567890.1");
    assert!(sent(&|| defmt::export::fmt(&number)).contains("-1234567890.1"));
    assert!(sent(&|| defmt::export::fmt(&X64_64::NEG_INFINITY)).contains("-inf"));
    let error = "300".parse::<Q8_8>().unwrap_err();
    assert!(sent(&|| defmt::export::fmt(&error)).contains("outside the range of Q8_8"));
}

#[test]
fn the_fixed_crate_converts_both_ways() {
    assert_eq!(Q1_7::from(I1F7::from_num(-0.75)), Q1_7::lit("-0.75"));
    assert_eq!(Q32_32::from(I32F32::MIN), Q32_32::MIN);
    assert_eq!(I8F8::from(Q8_8::lit("2.5")), 2.5);
    let theirs: I16F16 = Q16_16::lit("-0.1").into();
    assert_eq!(theirs, I16F16::lit("-0.1"));
    assert_eq!(I64F64::from(Q64_64::from(I64F64::MIN)), I64F64::MIN);

    let ends = [I8F8::MIN, I8F8::lit("2.5"), I8F8::MAX].map(X8_8::from);
    assert_eq!(ends, [X8_8::NEG_INFINITY, X8_8::lit("2.5"), X8_8::INFINITY]);
    assert_eq!(ends.map(|end| I8F8::try_from(end).ok()), [None, Some(I8F8::lit("2.5")), None]);
    assert!(I8F8::try_from(X8_8::NAN).is_err());
}
