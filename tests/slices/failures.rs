use std::panic::{AssertUnwindSafe, catch_unwind};

use fixgen::{Fixed, Q16_16, slice};

use crate::backends::Tested;
use crate::inputs::{Int, test_formats};

/// What `code` panics with.
pub fn message<T>(code: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(code)).err().expect("no panic");
    *payload.downcast().unwrap()
}

fn names_the_first_index<I: Int, const F: u32>() {
    Tested::all().for_each(names_the_first_index_on::<I, F>);
}

fn names_the_first_index_on<I: Int, const F: u32>(backend: Tested) {
    let (zero, min, step) = (Fixed::<I, F>::ZERO, Fixed::MIN, Fixed::EPSILON);
    for index in [0, 5, 16, 31, 47, 54] {
        let mut a = [zero; 56];
        (a[index], a[55]) = (min, min);
        let (divisors, floats) = (a.map(|a| min - a), a.map(|a| a.to_f64() * 2.0));
        let check = |cause: &str, kernel: &dyn Fn(&mut [Fixed<I, F>])| {
            let mut out = [step; 56];
            let message = message(|| kernel(&mut out));
            assert!(
                message.starts_with(&format!("at index {index}: {cause}")),
                "{backend:?}: {message}"
            );
            assert_eq!(out, std::array::from_fn(|i| if i < index { zero } else { step }));
        };
        check("overflow in `add`", &|out| on!(backend, add(&a, &a, out)));
        check("overflow in `sub`", &|out| on!(backend, sub(&[zero; 56], &a, out)));
        check("overflow in `mul`", &|out| on!(backend, mul(&a, &a, out)));
        check("overflow in `mul`", &|out| on!(backend, scale(&a, min, out)));
        check("overflow in `mul_add`", &|out| on!(backend, mul_add(&a, &a, &[zero; 56], out)));
        check("overflow in `from_f64`", &|out| on!(backend, from_f64(&floats, out)));
        check("division by zero", &|out| on!(backend, div(&[zero; 56], &divisors, out)));
        check("argument outside the domain of `sqrt`", &|out| on!(backend, sqrt(&a, out)));
    }
    assert!(message(|| on!(backend, sum(&[min; 56]))).starts_with("overflow in `sum`"));
    assert!(message(|| on!(backend, dot(&[min; 56], &[min; 56]))).starts_with("overflow in `dot`"));
}

test_formats!(names_the_first_index);

#[test]
fn unequal_lengths_are_both_named() {
    let (three, mut five) = ([Q16_16::ONE; 3], [Q16_16::ONE; 5]);
    let messages = [
        message(|| slice::saturating_add(&three, &five, &mut three.clone())),
        message(|| slice::wrapping_mul(&three, &three, &mut five)),
        message(|| slice::in_place::mul_add(&mut three.clone(), &three, &five)),
        message(|| slice::dot(&three, &five)),
        message(|| slice::from_f32(&[0.0; 3], &mut five)),
        message(|| slice::to_f64(&three, &mut [0.0; 5])),
    ];
    for message in messages {
        assert_eq!(message, "slices must have the same length, but have 3 and 5 elements");
    }
}
