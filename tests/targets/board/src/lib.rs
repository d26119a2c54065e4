//! Starts a program and prints its output on qemu's boards, in node and on a desktop.
//!
//! A program begins with `#![cfg_attr(target_os = "none", no_std, no_main)]`, and names its function in
//! [`entry!`]. `.cargo/config.toml` links it with `board.x`.
#![cfg_attr(target_os = "none", no_std)]

#[cfg(target_os = "none")]
mod bare;
#[cfg(target_os = "none")]
pub mod meter;

use core::fmt::Arguments;

/// Makes a `fn()` the program. It fails by panicking.
#[macro_export]
macro_rules! entry {
    ($program:path) => {
        #[cfg_attr(target_os = "none", unsafe(export_name = "board_main"))]
        fn main() {
            $program()
        }
    };
}

/// Prints a line on the host's standard output.
#[macro_export]
macro_rules! println {
    ($($arguments:tt)*) => { $crate::print_line(format_args!($($arguments)*)) };
}

/// What [`println!`] calls.
pub fn print_line(line: Arguments) {
    #[cfg(target_os = "none")]
    semihosting::println!("{line}");
    #[cfg(target_os = "unknown")]
    {
        #[link(wasm_import_module = "board")]
        unsafe extern "C" {
            /// Defined in `tests/targets/node.mjs`.
            safe fn print(text: *const u8, length: usize);
        }
        let line = line.to_string();
        print(line.as_ptr(), line.len());
    }
    #[cfg(not(any(target_os = "none", target_os = "unknown")))]
    std::println!("{line}");
}

/// The time since some moment before.
#[cfg(not(target_os = "none"))]
pub fn now() -> core::time::Duration {
    #[cfg(target_os = "unknown")]
    {
        #[link(wasm_import_module = "board")]
        unsafe extern "C" {
            /// Defined in `tests/targets/node.mjs`.
            safe fn nanoseconds() -> u64;
        }
        core::time::Duration::from_nanos(nanoseconds())
    }
    #[cfg(not(target_os = "unknown"))]
    {
        use std::sync::OnceLock;
        use std::time::Instant;
        static START: OnceLock<Instant> = OnceLock::new();
        START.get_or_init(Instant::now).elapsed()
    }
}
