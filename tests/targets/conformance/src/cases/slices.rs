//! The slice kernels, at lengths on both sides of whole vectors.

use arrayvec::ArrayVec;
use fixgen::slice::{self, in_place};
use fixgen::{Fixed, StateHash, StateHasher};

use super::conversions::single;
use super::{Cases, Word};
use crate::Inputs;
use crate::inputs::{Sampler, format_of};

const LONGEST: usize = 70;
/// Every third length.
const LENGTHS: Inputs = Inputs::Count(LONGEST as i64 / 3 + 1);

type Row<T> = ArrayVec<T, LONGEST>;
/// Takes three operands, and an output that starts as a copy of the first.
type Kernel<T> = fn([&[T]; 3], &mut [T]);

fn row<T, I: Word, const F: u32>(index: i64, operand: i64, draw: fn(&mut Sampler) -> T) -> Row<T> {
    let mut sampler = Sampler::new(format_of::<I, F>(), 3 * index + operand);
    (0..3 * index).map(|_| draw(&mut sampler)).collect()
}

fn operands<I: Word, const F: u32>(index: i64) -> [Row<Fixed<I, F>>; 3] {
    // `map` would hold several copies in a debug build, which a board has no stack for.
    let operand = |operand| row::<_, I, F>(index, operand, Sampler::number);
    [operand(0), operand(1), operand(2)]
}

/// Runs the `lenient` kernels on all elements, and the `checked` ones on those that `succeed`.
#[inline(never)]
fn elementwise<I: Word, const F: u32>(
    index: i64,
    hasher: &mut StateHasher,
    succeeds: fn([Fixed<I, F>; 3]) -> bool,
    lenient: [Kernel<Fixed<I, F>>; 4],
    checked: [Kernel<Fixed<I, F>>; 2],
) {
    let mut run = |kernel: Kernel<_>, [a, b, c]: &[Row<Fixed<I, F>>; 3]| {
        let out = &mut [Fixed::ZERO; LONGEST][..a.len()];
        out.copy_from_slice(a);
        kernel([a, b, c], out);
        out.hash_into(hasher);
    };
    let mut rows = operands::<I, F>(index);
    lenient.into_iter().for_each(|kernel| run(kernel, &rows));
    for at in (0..rows[0].len()).rev() {
        if !succeeds(rows.each_ref().map(|row| row[at])) {
            rows.iter_mut().for_each(|row| _ = row.swap_remove(at));
        }
    }
    checked.into_iter().for_each(|kernel| run(kernel, &rows));
}

pub(super) fn add<I: Word, const F: u32>(cases: &mut Cases) {
    cases.select::<I, F>();

    macro_rules! elementwise {
        ($($name:ident $saturating:ident $wrapping:ident: |$a:ident $(, $arg:ident)*| $rest:tt if $scalar:expr;)*) => {$(
            cases.add(concat!("slice::", stringify!($name)), LENGTHS, |[index, ..], hasher| {
                elementwise::<I, F>(
                    index,
                    hasher,
                    |[$a, $($arg,)* ..]| $scalar.is_some(),
                    [
                        elementwise!(@apart $saturating $a [$($arg)*] $rest),
                        elementwise!(@apart $wrapping $a [$($arg)*] $rest),
                        elementwise!(@in_place $saturating [$($arg)*] $rest),
                        elementwise!(@in_place $wrapping [$($arg)*] $rest),
                    ],
                    [
                        elementwise!(@apart $name $a [$($arg)*] $rest),
                        elementwise!(@in_place $name [$($arg)*] $rest),
                    ],
                );
            });
        )*};
        (@apart $form:ident $a:ident [$($arg:ident)*] ($($rest:expr),*)) => {
            |[$a, $($arg,)* ..], out| slice::$form($a, $($rest,)* out)
        };
        (@in_place $form:ident [$($arg:ident)*] ($($rest:expr),*)) => {
            |[_, $($arg,)* ..], out| in_place::$form(out, $($rest),*)
        };
    }
    // It makes ties, and overflows in every format.
    macro_rules! factor {
        () => {
            Fixed::<I, F>::saturating_from_f32(-1.5)
        };
    }
    elementwise! {
        add saturating_add wrapping_add: |a, b| (b) if a.checked_add(b);
        sub saturating_sub wrapping_sub: |a, b| (b) if a.checked_sub(b);
        mul saturating_mul wrapping_mul: |a, b| (b) if a.checked_mul(b);
        div saturating_div wrapping_div: |a, b| (b) if a.checked_div(b);
        scale saturating_scale wrapping_scale: |a| (factor!()) if a.checked_mul(factor!());
        mul_add saturating_mul_add wrapping_mul_add: |a, b, c| (b, c) if a.checked_mul_add(b, c);
        sqrt saturating_sqrt wrapping_sqrt: |x| () if x.checked_sqrt();
        sin saturating_sin wrapping_sin: |x| () if x.checked_sin();
        cos saturating_cos wrapping_cos: |x| () if x.checked_cos();
        exp saturating_exp wrapping_exp: |x| () if x.checked_exp();
        ln saturating_ln wrapping_ln: |x| () if x.checked_ln();
        atan2 saturating_atan2 wrapping_atan2: |y, x| (x) if y.checked_atan2(x);
        hypot saturating_hypot wrapping_hypot: |x, y| (y) if x.checked_hypot(y);
    }

    macro_rules! floats {
        ($($draw:path: $from:ident $saturating:ident $wrapping:ident $checked:ident, $to:ident;)*) => {$(
            cases.add(concat!("slice::", stringify!($from)), LENGTHS, |[index, ..], hasher| {
                let mut floats = row::<_, I, F>(index, 0, $draw);
                let mut run = |kernel: fn(&[_], &mut [Fixed<I, F>]), floats: &[_]| {
                    let out = &mut [Fixed::ZERO; LONGEST][..floats.len()];
                    kernel(floats, out);
                    out.hash_into(hasher);
                };
                run(slice::$saturating, &floats);
                run(slice::$wrapping, &floats);
                floats.retain(|x| Fixed::<I, F>::$checked(*x).is_some());
                run(slice::$from, &floats);
            });
            cases.add(concat!("slice::", stringify!($to)), LENGTHS, |[index, ..], hasher| {
                let numbers = row::<Fixed<I, F>, I, F>(index, 0, Sampler::number);
                let out = &mut [0.0; LONGEST][..numbers.len()];
                slice::$to(&numbers, out);
                out.iter().for_each(|x| x.to_bits().hash_into(hasher));
            });
        )*};
    }
    floats! {
        single: from_f32 saturating_from_f32 wrapping_from_f32 checked_from_f32, to_f32;
        Sampler::float: from_f64 saturating_from_f64 wrapping_from_f64 checked_from_f64, to_f64;
    }

    cases.add("slice::sum", LENGTHS, |[index, ..], hasher| {
        let [a, ..] = operands::<I, F>(index);
        let (held, wrapped) = (slice::saturating_sum(&a), slice::wrapping_sum(&a));
        (held, wrapped, is_inside(held).then(|| slice::sum(&a))).hash_into(hasher);
    });
    cases.add("slice::dot", LENGTHS, |[index, ..], hasher| {
        let [a, b, _] = operands::<I, F>(index);
        let (held, wrapped) = (slice::saturating_dot(&a, &b), slice::wrapping_dot(&a, &b));
        (held, wrapped, is_inside(held).then(|| slice::dot(&a, &b))).hash_into(hasher);
    });
    // The largest products, which overflow the accumulators.
    cases.add("slice::dot_of_limits", LENGTHS, |[index, ..], hasher| {
        let (min, max) = ([Fixed::<I, F>::MIN; LONGEST], [Fixed::MAX; LONGEST]);
        for [a, b] in [[&min, &min], [&min, &max], [&max, &max]] {
            let [a, b] = [a, b].map(|row| &row[..3 * index as usize]);
            (slice::saturating_dot(a, b), slice::wrapping_dot(a, b)).hash_into(hasher);
        }
    });
}

/// Whether a total surely did not saturate, so that the checked form succeeds.
fn is_inside<I: Word, const F: u32>(total: Fixed<I, F>) -> bool {
    Fixed::MIN < total && total < Fixed::MAX
}
