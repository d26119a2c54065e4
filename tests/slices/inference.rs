//! Every way of telling a function its format. The kind has no parameter of its own.

use fixgen::kind::Extended;
use fixgen::slice::{self, Element, Layout};
use fixgen::{Fixed, Q16_16, Raw, X16_16};

fn of_raw<I: Raw, const F: u32>(terms: &[Fixed<I, F>]) -> [Fixed<I, F>; 2] {
    [slice::sum(terms), slice::sum::<I, F>(terms)]
}

fn of_layout<L: Layout, const F: u32>(terms: &[Element<L, F>]) -> Element<L, F> {
    slice::dot(terms, terms)
}

#[test]
fn a_format_is_named_or_inferred_from_any_place() {
    let (q, x) = (vec![Q16_16::from_int(3)], vec![X16_16::from_int(3)]);
    assert_eq!(slice::sum::<i32, 16>(&[]).to_raw(), 0);
    assert_eq!(slice::sum::<(i32, Extended), 16>(&[]).to_raw(), 0);
    assert_eq!(slice::sum::<_, 16>(&q).to_int(), 3);
    assert_eq!(slice::sum(&[]), Q16_16::ZERO);
    assert_eq!(of_raw(&q), [q[0]; 2]);
    assert_eq!((of_layout(&q).to_int(), of_layout(&x).to_int()), (9, 9));

    let mut totals = [Default::default()];
    slice::in_place::add(&mut totals, &x);
    assert_eq!(totals[0].to_int(), 3);
    let pointer: fn(&[Q16_16]) -> Q16_16 = slice::sum;
    assert_eq!(q.chunks(1).map(slice::sum).next(), Some(pointer(&q)));
}
