//! Arm's multiplications that also add. In a loop the compiler keeps a factor in two registers and takes
//! three instructions for each product, and it never pairs two short ones.

/// Whether `add_two_products` is one instruction.
pub const HAS_DUAL_MULTIPLY: bool = cfg!(fixgen_arm_dual_multiply);

/// `a · b`.
#[inline(always)]
pub fn product_32(a: i32, b: i32) -> i64 {
    #[cfg(fixgen_arm_long_multiply)]
    {
        let (low, high): (u32, i32);
        // SAFETY: the target has the instruction, which touches only these registers.
        unsafe {
            core::arch::asm!("smull {}, {}, {}, {}", lateout(reg) low, lateout(reg) high, in(reg) a, in(reg) b, options(pure, nomem, nostack, preserves_flags));
        }
        i64::from(high) << 32 | i64::from(low)
    }
    #[cfg(not(fixgen_arm_long_multiply))]
    if super::target::SHORT_MULTIPLY {
        super::product::signed_product(a, b)
    } else {
        i64::from(a) * i64::from(b)
    }
}

/// `$instruction` on a 64-bit `$sum` and two words.
#[cfg(fixgen_arm_long_multiply)]
macro_rules! accumulated {
    ($instruction:literal, $sum:expr, $a:expr, $b:expr) => {{
        let (mut low, mut high) = ($sum as u32, ($sum >> 32) as i32);
        // SAFETY: the target has the instruction, which touches only these registers.
        unsafe {
            core::arch::asm!(concat!($instruction, " {}, {}, {}, {}"), inout(reg) low, inout(reg) high, in(reg) $a, in(reg) $b, options(pure, nomem, nostack, preserves_flags));
        }
        i64::from(high) << 32 | i64::from(low)
    }};
}

/// `sum + a · b`, which must fit.
#[inline(always)]
pub fn add_product(sum: i64, a: i32, b: i32) -> i64 {
    #[cfg(fixgen_arm_long_multiply)]
    return accumulated!("smlal", sum, a, b);
    #[cfg(not(fixgen_arm_long_multiply))]
    return sum + product_32(a, b);
}

/// `sum + a[0] · b[0] + a[1] · b[1]`, which must fit.
#[inline(always)]
pub fn add_two_products(sum: i64, a: [i16; 2], b: [i16; 2]) -> i64 {
    #[cfg(fixgen_arm_dual_multiply)]
    {
        let [a, b] = [a, b].map(|[low, high]| u32::from(low as u16) | u32::from(high as u16) << 16);
        accumulated!("smlald", sum, a, b)
    }
    #[cfg(not(fixgen_arm_dual_multiply))]
    [0, 1]
        .into_iter()
        .fold(sum, |sum, index| sum + i64::from(i32::from(a[index]) * i32::from(b[index])))
}
