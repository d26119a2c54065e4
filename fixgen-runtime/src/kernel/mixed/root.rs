//! The square root between formats.

use super::{Operand, Target};
use crate::kernel::math::integer_root::{GUESSED_BITS, guessed_root, nearest_root, position};
use crate::kernel::{ErrorKind, Outcome};
use crate::word::small_core::rarely;

/// `√x`. A root that does not fit saturates under every policy.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub const fn root(x: Operand, to: Target) -> Outcome<i64> {
    if x.raw <= 0 {
        rarely();
        return if x.raw == 0 { Outcome::exact(0) } else { to.failed(ErrorKind::Domain, 0) };
    }
    // The root, in steps, is that of `raw · 2^shift`. It fits only if that has `room` bits at most.
    let (shift, room) = (2 * to.frac - x.frac, 2 * to.bits - 2);
    let square_bits = (x.bits - 1).saturating_add_signed(shift);
    if square_bits > room && x.raw.unbounded_shr(room.saturating_add_signed(-shift)) != 0 {
        rarely();
        return to.failed(ErrorKind::Overflow, to.max());
    }
    let bits = if square_bits < room { square_bits } else { room };
    let steps = if shift < 0 {
        of_fraction(x.raw as u64, shift.unsigned_abs(), bits)
    } else {
        of_whole((x.raw as u128).unbounded_shl(shift as u32), bits)
    };
    if steps > to.max() as u64 {
        rarely();
        return to.failed(ErrorKind::Overflow, to.max());
    }
    Outcome::exact(steps as i64)
}

/// The nearest integer to the root of a `square` of at most `bits` bits.
#[inline(always)]
const fn of_whole(square: u128, bits: u32) -> u64 {
    /// On bare metal one copy serves every pair of formats, which saves flash.
    #[cfg_attr(target_os = "none", inline(never))]
    const fn shared<const BITS: u32>(square: u64) -> u64 {
        match square {
            1.. if BITS <= 2 * GUESSED_BITS => {
                guessed_root(position(square, BITS, 0), square as u32) as u64
            }
            _ => nearest_root(square as u128, BITS),
        }
    }
    match bits {
        ..=32 => shared::<32>(square as u64),
        33..=50 => shared::<50>(square as u64),
        51..=64 => shared::<64>(square as u64),
        _ => nearest_root(square, bits),
    }
}

/// The nearest integer to `√(raw / 2^shift)`, which unlike the root of an integer may be a tie.
#[inline(always)]
const fn of_fraction(raw: u64, shift: u32, bits: u32) -> u64 {
    let whole = raw.unbounded_shr(shift);
    let root = of_whole(whole as u128, bits);
    // The next boundary is at `root² + root + ¼`. The two differ by less than 2^32, unless they are equal.
    if whole as u32 != (root as u32).wrapping_mul((root as u32).wrapping_add(1)) {
        return root;
    }
    rarely();
    let quarters = ((raw - whole.unbounded_shl(shift)) as u128) << 2;
    root + (shift < 128 && quarters + (root & 1) as u128 > 1 << shift) as u64
}
