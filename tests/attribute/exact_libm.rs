//! The functions of `libm` that no method stands for, against `libm` itself. In `f64` it is exact on
//! every number of `Q8_8`.

use fixgen::{Q8_8, fixed};

#[fixed(Q8_8, saturating)]
fn ours(a: f32, b: f32, n: i32) -> ([f32; 9], [i32; 2]) {
    use libm::*;
    let ((rest, quotient), (fraction, whole)) = (remquof(a, b), modf(a));
    let extremes = [fmaximum_numf(a, b), fminimum_num(a, b)];
    let numbers = [
        ldexpf(a, n),
        scalbn(a, n),
        fdim(a, b),
        remainder(a, b),
        rest,
        fraction,
        whole,
        extremes[0],
        extremes[1],
    ];
    (numbers, [quotient, ilogbf(a)])
}

#[test]
fn results_are_those_of_libm_rounded_once() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        let [x, y] = [(); 2].map(|()| Q8_8::from_raw(random.i16(..) >> random.u8(..16)));
        let n = if random.u8(..8) == 0 {
            random.i32(..) >> random.u8(..32)
        } else {
            random.i32(-18..18)
        };
        let (a, b) = (x.to_f64(), y.to_f64());
        let ((rest, quotient), (fraction, whole)) = (libm::remquo(a, b), libm::modf(a));
        let scaled = libm::ldexp(a, n);
        let numbers =
            [scaled, scaled, libm::fdim(a, b), rest, rest, fraction, whole, a.max(b), a.min(b)];
        // The cast saturates, and takes the NaN of a zero divisor for zero.
        let rounded = numbers.map(|exact| Q8_8::from_raw((exact * 256.0).round_ties_even() as i16));
        assert_eq!(ours(x, y, n), (rounded, [quotient, libm::ilogb(a)]), "{x} {y} {n}");
    }
}

#[test]
fn failures_follow_the_policy() {
    #[fixed(Q8_8, fallible)]
    fn results(x: f32, n: i32) -> Result<(f32, i32, f32), fixgen::Error> {
        Ok((libm::ldexpf(x, n), libm::remquof(7.0, x).1, libm::nextafterf(x, 0.0)))
    }
    let two = Q8_8::from_int(2);
    assert_eq!(results(two, 5), Ok((Q8_8::from_int(64), 4, Q8_8::from_raw(511))));
    assert_eq!(results(two, 6).unwrap_err().operation(), "ldexp");
    assert_eq!(results(Q8_8::ZERO, 6).unwrap_err().operation(), "remainder");
}
