use std::cell::Cell;
use std::iter::{Product, Sum};
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use fixgen::{Divisor, FixedExt, Q1_15, Q8_8, Q16_16, Q32_32};

thread_local!(static LOCATION: Cell<Option<(String, u32)>> = const { Cell::new(None) });

/// Checks that `operation` panics on the caller's line, with a message that starts with `start`.
#[track_caller]
fn assert_panics<T>(start: &str, operation: impl FnOnce() -> T + UnwindSafe) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LOCATION.set(info.location().map(|at| (at.file().to_owned(), at.line())));
            report(info);
        }));
    });
    let message =
        panic::catch_unwind(operation).err().expect("a panic").downcast::<String>().unwrap();
    assert!(message.starts_with(start), "{message}");
    assert_eq!(LOCATION.take(), Some((file!().to_owned(), panic::Location::caller().line())));
}

#[test]
fn a_panic_names_the_line_the_operation_and_the_format() {
    let (mut max, zero) = (Q16_16::MAX, Q16_16::ZERO);
    assert_panics("overflow in `add` on Q16_16", || max + max);
    assert_panics("overflow in `mul` on Q16_16", move || max *= &Q16_16::PI);
    assert_panics("overflow in `neg` on Q8_8", || -Q8_8::MIN);
    assert_panics("overflow in `exp` on Q32_32", || Q32_32::MAX.exp());
    assert_panics("overflow in `cos` on Q1_15", || Q1_15::ZERO.cos());
    assert_panics("overflow in `powi` on Q16_16", || max.powi(2));
    assert_panics("overflow in `lerp` on Q16_16", || zero.lerp(max, max));
    assert_panics("overflow in `sum` on Q16_16", || Q16_16::sum([max; 2].iter()));
    assert_panics("overflow in `product`", || Q16_16::product([max; 2].iter()));
    assert_panics("overflow in `from_int` on Q8_8", || Q8_8::from_int(128));
    assert_panics("overflow in `to_format` on Q8_8", || max.to_format::<Q8_8>());
    assert_panics("division by zero in `div` on Q16_16", || max / zero);
    assert_panics("division by zero in `div` on Q16_16", || max / Divisor::new(zero));
    assert_panics("division by zero in `rem` on Q16_16", || max % zero);
    assert_panics("argument outside the domain of `sqrt`", || Q8_8::MIN.sqrt());
    assert_panics("argument outside the domain of `clamp`", || zero.clamp(max, zero));
    assert_panics("the number is outside the range of Q8_8", || Q8_8::lit("200"));
}

#[test]
fn each_form_follows_its_policy() {
    let (big, two) = (Q16_16::lit("20000"), Q16_16::lit("2"));
    assert_eq!((big.checked_mul(two), two.checked_mul(two)), (None, Some(Q16_16::lit("4"))));
    assert_eq!(big.saturating_mul(two), Q16_16::MAX);
    assert_eq!(big.wrapping_mul(two), Q16_16::lit("-25536"));
    assert_eq!(big.wrapping_powi(2), Q16_16::MAX);
    assert_eq!(two.saturating_asin(), Q16_16::FRAC_PI_2);
    let half = Divisor::new(Q16_16::lit("0.5"));
    assert_eq!(half.checked_divide(big), None);
    assert_eq!(half.saturating_divide(big), Q16_16::MAX);
    assert_eq!(half.wrapping_divide(big), Q16_16::lit("-25536"));
}
