//! The inner loops of INT8 layers, on an Arm core that works on both halves of a word at once. On any other
//! target they are plain code, which the tests run.

/// `sum` plus the product of the low halves of `a` and `b`, and that of their high halves. It wraps.
#[inline(always)]
pub fn add_half_products(sum: i32, a: u32, b: u32) -> i32 {
    #[cfg(fixgen_arm_dual_multiply)]
    {
        let total;
        // SAFETY: the target has the instruction. It touches only these registers, and a flag.
        unsafe {
            core::arch::asm!("smlad {}, {}, {}, {}", lateout(reg) total, in(reg) a, in(reg) b, in(reg) sum, options(pure, nomem, nostack));
        }
        total
    }
    #[cfg(not(fixgen_arm_dual_multiply))]
    [0, 16].into_iter().fold(sum, |sum, shift| {
        sum.wrapping_add(i32::from((a >> shift) as i16) * i32::from((b >> shift) as i16))
    })
}

/// The signed bytes 0 and 2 of `word` as its two halves, and then the bytes 1 and 3.
#[inline(always)]
pub fn spread_bytes(word: u32) -> [u32; 2] {
    #[cfg(fixgen_arm_dual_multiply)]
    {
        let (even, odd);
        // SAFETY: the target has the instruction, which touches only these registers.
        unsafe {
            core::arch::asm!("sxtb16 {0}, {2}", "sxtb16 {1}, {2}, ror #8", out(reg) even, lateout(reg) odd, in(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        [even, odd]
    }
    #[cfg(not(fixgen_arm_dual_multiply))]
    [word, word >> 8]
        .map(|bytes| u32::from(bytes as i8 as u16) | u32::from((bytes >> 16) as i8 as u16) << 16)
}

/// Adds four dot products, of the same signed bytes with four rows of halves. The compiler would load all the
/// halves first, and run out of registers.
///
/// A step takes four bytes, which are `stride` after the last four. From each row in turn, it takes two halves for the
/// bytes 0 and 2, and two for the bytes 1 and 3.
///
/// # Safety
///
/// `steps` must not be 0, both pointers must have that much to read, and `halves` must be aligned to a word.
#[inline(always)]
pub unsafe fn add_four_dots(
    mut sums: [i32; 4],
    bytes: *const u8,
    stride: usize,
    halves: *const u16,
    steps: usize,
) -> [i32; 4] {
    #[cfg(fixgen_arm_dual_multiply)]
    // SAFETY: the target has the instructions, which read what the caller vouches for and write no memory.
    unsafe {
        macro_rules! row {
            ($sum:literal) => {
                concat!(
                    "ldrd r2, r3, [{halves}], #8\nsmlad ",
                    $sum,
                    ", {even}, r2, ",
                    $sum,
                    "\nsmlad ",
                    $sum,
                    ", {odd}, r3, ",
                    $sum
                )
            };
        }
        core::arch::asm!(
            "2: ldr {odd}, [{bytes}]",
            "add {bytes}, {stride}",
            "sxtb16 {even}, {odd}",
            "sxtb16 {odd}, {odd}, ror #8",
            row!("{0}"), row!("{1}"), row!("{2}"), row!("{3}"),
            "subs {steps}, #1",
            "bne 2b",
            inout(reg) sums[0], inout(reg) sums[1], inout(reg) sums[2], inout(reg) sums[3],
            bytes = inout(reg) bytes => _, stride = in(reg) stride, halves = inout(reg) halves => _, steps = inout(reg) steps => _,
            even = out(reg) _, odd = out(reg) _, out("r2") _, out("r3") _,
            options(pure, readonly, nostack),
        );
    }
    #[cfg(not(fixgen_arm_dual_multiply))]
    for step in 0..steps {
        // SAFETY: the caller vouches for each step.
        let (word, rows) = unsafe {
            (
                bytes.add(step * stride).cast::<[u8; 4]>().read(),
                halves.cast::<[[[u16; 2]; 2]; 4]>().add(step).read(),
            )
        };
        for (sum, row) in sums.iter_mut().zip(rows) {
            for (spread, [low, high]) in spread_bytes(u32::from_le_bytes(word)).into_iter().zip(row)
            {
                *sum = add_half_products(*sum, spread, u32::from(low) | u32::from(high) << 16);
            }
        }
    }
    sums
}

/// Adds the products of four neighbouring channels. For each pair of `offsets`, they are the four bytes there
/// in the first of the `sources`, less the `zero_point`, times the four in the second.
///
/// # Safety
///
/// There must be at least one pair, and each source must have four bytes at each of its offsets.
#[inline(always)]
pub unsafe fn add_channel_products(
    mut sums: [i32; 4],
    offsets: &[[usize; 2]],
    sources: [*const i8; 2],
    zero_point: i8,
) -> [i32; 4] {
    #[cfg(fixgen_arm_dual_multiply)]
    // SAFETY: as for `add_four_dots`. The registers are one short, so the list's end waits on the stack.
    unsafe {
        core::arch::asm!(
            "push {{{spare}}}",
            "2: ldrd r2, r3, [{next}], #8",
            "ldr r2, [{inputs}, r2]",
            "ldr r3, [{weights}, r3]",
            "sxtab16 {even}, {less}, r2",
            "sxtb16 {spare}, r3",
            "smlabb {0}, {even}, {spare}, {0}",
            "smlatt {2}, {even}, {spare}, {2}",
            "sxtab16 r2, {less}, r2, ror #8",
            "sxtb16 r3, r3, ror #8",
            "smlabb {1}, r2, r3, {1}",
            "smlatt {3}, r2, r3, {3}",
            "ldr {spare}, [sp]",
            "cmp {next}, {spare}",
            "bne 2b",
            "add sp, #4",
            inout(reg) sums[0], inout(reg) sums[1], inout(reg) sums[2], inout(reg) sums[3],
            next = inout(reg) offsets.as_ptr() => _, spare = inout(reg) offsets.as_ptr_range().end => _,
            inputs = in(reg) sources[0], weights = in(reg) sources[1], less = in(reg) u32::from(-i16::from(zero_point) as u16) * 0x1_0001,
            even = out(reg) _, out("r2") _, out("r3") _,
            options(pure, readonly),
        );
    }
    #[cfg(not(fixgen_arm_dual_multiply))]
    for pair in offsets {
        // SAFETY: the caller vouches for each offset.
        let [inputs, weights] =
            [0, 1].map(|side| unsafe { sources[side].add(pair[side]).cast::<[i8; 4]>().read() });
        for (channel, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(
                (i32::from(inputs[channel]) - i32::from(zero_point)) * i32::from(weights[channel]),
            );
        }
    }
    sums
}
