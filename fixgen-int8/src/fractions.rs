//! The 32-bit fractions in which TensorFlow Lite computes its functions. They are not correctly rounded:
//! each step is as that library's, because its bytes are the reference.
//!
//! A name that ends in `_qN` has `N` fraction bits, and any other 31.

/// `a · b / 2^31`, with halves up.
#[inline(always)]
pub const fn mul_high(a: i32, b: i32) -> i32 {
    if a == i32::MIN && b == i32::MIN {
        i32::MAX
    } else {
        ((a as i64 * b as i64 + (1 << 30)) >> 31) as i32
    }
}

/// `x / 2^shift`, with halves away from zero.
pub const fn shift_right(x: i32, shift: u32) -> i32 {
    match shift {
        0 => x,
        1..32 => ((((x as i64 - (x < 0) as i64) >> (shift - 1)) + 1) >> 1) as i32,
        _ => 0,
    }
}

/// `x` times the factor `multiplier · 2^(shift - 31)`, rounded twice. A shift to the left wraps.
pub const fn scale(x: i32, (multiplier, shift): (i32, i32)) -> i32 {
    match shift {
        ..0 => shift_right(mul_high(x, multiplier), shift.unsigned_abs()),
        _ => mul_high(x.unbounded_shl(shift as u32), multiplier),
    }
}

/// `e^x`, for an `x` that is not positive and has `frac_bits` from 26 to 27.
pub const fn exp_of_negative(x: i32, frac_bits: u32) -> i32 {
    /// `e^(-2^k)`, for `k` from −2 to 4.
    const FACTORS: [i32; 7] =
        [1_672_461_947, 1_302_514_674, 790_015_084, 290_630_308, 39_332_535, 720_401, 242];
    const EXP_OF_MINUS_EIGHTH: i32 = 1_895_147_668;
    const THIRD: i32 = 715_827_883;
    if x == 0 {
        return i32::MAX;
    }
    // What is left after whole quarters lies in -¼..0, and has a series around -⅛.
    let quarter = 1 << (frac_bits - 2);
    let rest = (x & (quarter - 1)) - quarter;
    let offset = (rest << (31 - frac_bits)) + (1 << 28);
    let square = mul_high(offset, offset);
    let higher = shift_right(mul_high(square, square), 2) + mul_high(square, offset);
    let series = offset + shift_right(mul_high(higher, THIRD) + square, 1);
    let mut result = EXP_OF_MINUS_EIGHTH.saturating_add(mul_high(EXP_OF_MINUS_EIGHTH, series));
    let (quarters, mut bit) = (rest.wrapping_sub(x) as u32 >> (frac_bits - 2), 0);
    while bit < FACTORS.len() {
        if quarters >> bit & 1 == 1 {
            result = mul_high(result, FACTORS[bit]);
        }
        bit += 1;
    }
    result
}

/// `2 / (1 + x)` for `x` in `0..1`, by three steps of Newton's method from the line `48/17 - 32/17 · d`.
pub const fn twice_reciprocal_q29(x: i32) -> i32 {
    let half = (x as u32 + i32::MAX as u32).div_ceil(2) as i32;
    let (mut estimate, mut step) = (1_515_870_810 + mul_high(half, -1_010_580_540), 0);
    while step < 3 {
        let shortfall = (1 << 29) - mul_high(half, estimate);
        (estimate, step) = (estimate + mul_high(estimate, shortfall).saturating_mul(4), step + 1);
    }
    estimate
}

/// `1 / (1 + x)` for `x` in `0..1`.
pub const fn reciprocal_of_one_plus(x: i32) -> i32 {
    twice_reciprocal_q29(x).saturating_mul(2)
}
