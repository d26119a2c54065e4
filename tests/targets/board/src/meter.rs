//! Counts the instructions and the stack of a call. Under qemu's `-icount`, every instruction
//! advances the clock by the same time.

use core::arch::asm;
use core::hint::black_box;

/// A function of two registers.
pub type Subject = extern "C" fn(usize, usize) -> usize;

/// SysTick has 24 bits, which is over 600,000 instructions.
const CLOCK_MASK: u32 = (1 << 24) - 1;
#[cfg(target_arch = "arm")]
const SYSTICK: *mut u32 = 0xe000_e010 as *mut u32;

/// A calibrated clock.
pub struct Meter {
    empty_call: u32,
    per_2000: u32,
}

impl Meter {
    /// Starts the clock and calibrates it.
    ///
    /// # Panics
    ///
    /// If the clock does not count instructions.
    pub fn start() -> Self {
        #[cfg(target_arch = "arm")]
        // SAFETY: these are SysTick's reload and control registers, which nothing else uses.
        unsafe {
            SYSTICK.add(1).write_volatile(CLOCK_MASK);
            SYSTICK.write_volatile(0b101);
        }
        ticks(spin, 100, 0);
        let meter = Self {
            empty_call: ticks(nothing, 0, 0),
            per_2000: ticks(spin, 1001, 0) - ticks(spin, 1, 0),
        };
        let counts = [1, 51].map(|rounds| meter.instructions(spin, rounds, 0));
        assert_eq!(counts[1] - counts[0], 100, "run qemu with -icount shift=10");
        meter
    }

    /// The instructions that `subject(a, b)` takes beyond those of an empty function.
    pub fn instructions(&self, subject: Subject, a: usize, b: usize) -> u32 {
        let (ticks, unit) = (ticks(subject, a, b).saturating_sub(self.empty_call), self.per_2000);
        ((u64::from(ticks) * 2000 + u64::from(unit / 2)) / u64::from(unit)) as u32
    }
}

/// The bytes of stack that `subject(a, b)` writes, up to 4,096.
#[inline(never)]
pub fn stack_bytes(subject: Subject, a: usize, b: usize) -> usize {
    const PAINT: u32 = 0x5afe_57ac;
    const WORDS: usize = 1024;
    let top: *mut u32;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
    }
    for depth in 1..=WORDS {
        // SAFETY: the stack is longer than this, no frame lies below `top`, and no interrupt is on.
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    black_box(subject)(a, b);
    // SAFETY: as above.
    let written = |&depth: &usize| unsafe { top.sub(depth).read_volatile() } != PAINT;
    4 * (1..=WORDS).rev().find(written).unwrap_or(0)
}

#[inline(never)]
fn ticks(subject: Subject, a: usize, b: usize) -> u32 {
    let subject = black_box(subject);
    let start = now();
    subject(a, b);
    now().wrapping_sub(start) & CLOCK_MASK
}

#[inline(always)]
fn now() -> u32 {
    #[cfg(target_arch = "arm")]
    // SAFETY: this is SysTick's current value, which counts down.
    return !unsafe { SYSTICK.add(2).read_volatile() };
    #[cfg(target_arch = "riscv32")]
    {
        let nanoseconds: u32;
        // SAFETY: this only reads a counter.
        unsafe { asm!("csrr {}, minstret", out(reg) nanoseconds) };
        nanoseconds >> 6
    }
}

extern "C" fn nothing(a: usize, _: usize) -> usize {
    a
}

/// Two instructions a round.
extern "C" fn spin(mut rounds: usize, _: usize) -> usize {
    // SAFETY: this only counts a register down.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("2: subs {0}, #1", "bne 2b", inout(reg) rounds);
        #[cfg(target_arch = "riscv32")]
        asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) rounds);
    }
    rounds
}
