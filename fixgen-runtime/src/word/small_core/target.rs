//! Which instructions the target lacks.

/// Whether a multiplication gives only 32 bits, and nothing divides or counts leading zeros. Among
/// the Arm cores those are the ones with no atomics, such as the Cortex-M0.
pub(crate) const SHORT_MULTIPLY: bool =
    cfg!(any(fixgen_small_core, all(target_arch = "arm", not(target_has_atomic = "32"))));

/// Whether there is no instruction for a 64-bit dividend.
pub(crate) const SHORT_DIVIDE: bool = SHORT_MULTIPLY
    || cfg!(not(any(target_pointer_width = "64", target_arch = "wasm32", target_arch = "x86")));

/// Whether nothing counts leading zeros.
const NO_CLZ: bool =
    SHORT_MULTIPLY || cfg!(all(target_arch = "riscv32", not(target_feature = "zbb")));

/// The leading zeros of a `value` that is not zero.
#[inline(always)]
pub(crate) const fn leading_zeros(value: u32) -> u32 {
    if NO_CLZ { zeros_by_table(value) } else { (value | 1).leading_zeros() }
}

/// Sets every bit below the first, and looks up which of the 32 masks that gives.
#[inline(always)]
const fn zeros_by_table(mut value: u32) -> u32 {
    /// A perfect hash of the masks: a de Bruijn sequence that also suits `2^n - 1`.
    const fn slot(mask: u32) -> usize {
        (mask.wrapping_mul(0x07c4_acdd) >> 27) as usize
    }
    static ZEROS: [u8; 32] = {
        let (mut table, mut zeros) = ([0; 32], 0);
        while zeros < 32 {
            table[slot(u32::MAX >> zeros)] = zeros;
            zeros += 1;
        }
        table
    };
    value |= value >> 1;
    value |= value >> 2;
    value |= value >> 4;
    value |= value >> 8;
    ZEROS[slot(value | value >> 16)] as u32
}

/// Marks a branch as rare. Without it the compiler computes both sides and then picks one, which
/// costs more than a jump where there is no conditional move.
#[cold]
#[inline(always)]
pub(crate) const fn rarely() {}

#[test]
fn the_table_counts_leading_zeros() {
    for value in (0..32).flat_map(|zeros| [u32::MAX >> zeros, 1 << 31 >> zeros]) {
        assert_eq!(zeros_by_table(value), value.leading_zeros());
    }
}
