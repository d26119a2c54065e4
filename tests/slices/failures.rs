use std::panic::{AssertUnwindSafe, catch_unwind};

use fixgen::{Fixed, Q16_16, slice};

use crate::inputs::{Int, test_formats};

fn message<T>(code: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(code)).err().expect("no panic");
    *payload.downcast().unwrap()
}

fn names_the_first_index<I: Int, const F: u32>() {
    let (zero, min, step) = (Fixed::<I, F>::ZERO, Fixed::MIN, Fixed::EPSILON);
    for index in [0, 5, 16, 31, 38] {
        let mut a = [zero; 40];
        (a[index], a[39]) = (min, min);
        let (divisors, floats) = (a.map(|a| min - a), a.map(|a| a.to_f64() * 2.0));
        let check = |cause: &str, kernel: &dyn Fn(&mut [Fixed<I, F>])| {
            let mut out = [step; 40];
            let message = message(|| kernel(&mut out));
            assert!(message.starts_with(&format!("at index {index}: {cause}")), "{message}");
            assert_eq!(out, std::array::from_fn(|i| if i < index { zero } else { step }));
        };
        check("overflow in `add`", &|out| slice::add(&a, &a, out));
        check("overflow in `sub`", &|out| slice::sub(&[zero; 40], &a, out));
        check("overflow in `mul`", &|out| slice::mul(&a, &a, out));
        check("overflow in `mul`", &|out| slice::scale(&a, min, out));
        check("overflow in `mul_add`", &|out| slice::mul_add(&a, &a, &[zero; 40], out));
        check("overflow in `from_f64`", &|out| slice::from_f64(&floats, out));
        check("division by zero", &|out| slice::div(&[zero; 40], &divisors, out));
        check("argument outside the domain of `sqrt`", &|out| slice::sqrt(&a, out));
    }
    assert!(message(|| slice::sum(&[min; 40])).starts_with("overflow in `sum`"));
    assert!(message(|| slice::dot(&[min; 40], &[min; 40])).starts_with("overflow in `dot`"));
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
