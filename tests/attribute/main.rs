//! What annotated code does.
#![deny(unsafe_code)]
#![allow(
    clippy::iter_next_slice,
    clippy::legacy_numeric_constants,
    clippy::needless_return,
    clippy::suspicious_arithmetic_impl,
    clippy::unnecessary_cast,
    clippy::useless_vec,
    reason = "these are among the spellings that are tested"
)]

/// Runs tests that are written in floats: as they stand, which shows that their expected values are
/// what the float code means, and then under the attribute in every way.
macro_rules! same_as_floats {
    ($($code:tt)*) => {
        mod floats { $($code)* }
        #[fixgen::fixed(Q16_16)]
        mod checked { $($code)* }
        #[fixgen::fixed(Q32_32, saturating)]
        mod saturating { $($code)* }
        #[fixgen::fixed(crate::Real, wrapping, rounding = truncate)]
        mod wrapping_behind_an_alias { $($code)* }
        #[fixgen::fixed(X64_64)]
        mod extended { $($code)* }
    };
}

mod arguments;
mod compiled;
mod conditions;
mod constants;
mod differential;
mod everywhere;
mod exact_libm;
mod exits;
mod extended;
mod imports;
mod lookalikes;
mod macros;
mod memory;
mod order;
mod other_formats;
mod policies;
mod rounded_once;
mod statements;
mod unchanged;

type Real = fixgen::Q16_16;

/// The message and the line of the panic in `code`.
fn panic_of<T>(code: impl FnOnce() -> T + std::panic::UnwindSafe) -> (String, u32) {
    use std::cell::Cell;
    use std::panic;

    thread_local!(static LATEST: Cell<Option<(String, u32)>> = const { Cell::new(None) });
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let line = info
                .location()
                .filter(|at| at.file().starts_with("tests"))
                .map_or(0, |at| at.line());
            LATEST.set(Some((info.to_string(), line)));
            report(info);
        }));
    });
    assert!(panic::catch_unwind(code).is_err(), "it did not panic");
    LATEST.take().unwrap()
}
