//! Reset, faults and panics with no operating system.

use core::arch::global_asm;

use semihosting::process::exit;

// The vector table: the stack, reset, NMI and hard fault.
#[cfg(target_arch = "arm")]
global_asm!(
    ".section .start, \"ax\"",
    ".word _stack_top, _start, {fault}, {fault}",
    ".global _start",
    ".thumb_func",
    "_start: bl {run}",
    fault = sym fault,
    run = sym run,
);

// qemu jumps to the first byte of RAM.
#[cfg(target_arch = "riscv32")]
global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start: la sp, _stack_top",
    "la t0, 1f",
    "csrw mtvec, t0",
    "tail {run}",
    ".balign 4",
    "1: tail {fault}",
    fault = sym fault,
    run = sym run,
);

extern "C" fn run() -> ! {
    unsafe extern "Rust" {
        /// Defined by `entry!`.
        safe fn board_main();
    }
    board_main();
    exit(0)
}

extern "C" fn fault() -> ! {
    panic!("the processor faulted")
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    semihosting::eprintln!("{info}");
    exit(101)
}
