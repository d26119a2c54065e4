//! The two halves of a lane's product: multiplying, and rounding.
//!
//! On x86-64 they are assembly. The optimiser would otherwise move parts of four products into SSE2
//! registers, which have no such multiplication, and take three for each that is left.

/// `a * b`.
#[inline(always)]
pub fn product(a: i64, b: i64) -> i128 {
    #[cfg(target_arch = "x86_64")]
    {
        let (low, high): (u64, i64);
        // SAFETY: it touches only the registers that it names, and the flags.
        unsafe {
            core::arch::asm!(
                "imul {b}",
                b = in(reg) b, inout("rax") a => low, lateout("rdx") high,
                options(pure, nomem, nostack),
            );
        }
        i128::from(high) << 64 | i128::from(low)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        i128::from(a) * i128::from(b)
    }
}

/// `value / 2^FRAC`, rounded to nearest, for a result that fits and a `FRAC` from 1 to 63.
///
/// Just under half a step carries from above a tie, and the last bit that stays sends a tie to even.
#[inline(always)]
pub fn rounded<const FRAC: u32>(value: i128) -> i64 {
    #[cfg(target_arch = "x86_64")]
    if FRAC <= 32 {
        let result: i64;
        // SAFETY: it touches only the registers that it names, and the flags.
        unsafe {
            core::arch::asm!(
                "bt {low}, {frac}",
                "adc {low}, {under_half}",
                "adc {high}, 0",
                "shr {low}, {frac}",
                "shl {high}, 64 - {frac}",
                "or {high}, {low}",
                low = inout(reg) value as u64 => _, high = inout(reg) (value >> 64) as i64 => result,
                under_half = const under_half(FRAC) & 0x7fff_ffff, frac = const FRAC,
                options(pure, nomem, nostack),
            );
        }
        return result;
    }
    ((value + i128::from(under_half(FRAC) + (value as u64 >> FRAC & 1))) >> FRAC) as i64
}

const fn under_half(frac: u32) -> u64 {
    (1u64 << frac >> 1).saturating_sub(1)
}
