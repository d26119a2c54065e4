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
    match (NO_CLZ, WAITING_CLZ) {
        (true, _) => zeros_by_table(value),
        (_, true) => ((value | 1) ^ (value >> 1)).leading_zeros(),
        _ => (value | 1).leading_zeros(),
    }
}

/// Whether the count is x86's `bsr`, which waits for whatever last wrote its destination register: often
/// the end of the call before. The compiler clears that register only if the value may be zero. So it is
/// given the Gray code, which has the same first bit, and of which it knows nothing.
pub(crate) const WAITING_CLZ: bool =
    cfg!(all(target_arch = "x86_64", not(target_feature = "lzcnt")));

/// Finds the first byte that is not zero, and looks it up.
#[inline(always)]
const fn zeros_by_table(value: u32) -> u32 {
    static ZEROS: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        table
    };
    let zeros = if value >> 24 != 0 {
        ZEROS[(value >> 24) as usize] as u32
    } else if value >> 16 != 0 {
        ZEROS[(value >> 16) as usize % 256] as u32 + 8
    } else if value >> 8 != 0 {
        ZEROS[(value >> 8) as usize % 256] as u32 + 16
    } else {
        ZEROS[value as usize % 256] as u32 + 24
    };
    // SAFETY: no entry is above 7. Knowing that, the compiler shifts by the count without a mask.
    unsafe { core::hint::assert_unchecked(zeros < 32) };
    zeros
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

/// Whether the registers have 64 bits.
pub(crate) const LONG_REGISTERS: bool = cfg!(target_pointer_width = "64") && !SHORT_MULTIPLY;

/// Whether one instruction holds a word to fewer bits. A desktop takes that path in the runtime's own tests.
pub(crate) const SATURATES: bool = cfg!(any(test, fixgen_arm_long_multiply)) && !SHORT_MULTIPLY;
