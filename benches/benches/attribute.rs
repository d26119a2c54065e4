//! Annotated code beside the same calls written by hand. The ratios should be 1.

use fixgen::{Divisor, Q16_16, fixed};
use fixgen_benches::{Entrant, race};

const COUNT: usize = 4096;

const DT: Q16_16 = Q16_16::lit("0.01");
const DRAG: Q16_16 = Q16_16::lit("0.25");
const LIMIT: Q16_16 = Q16_16::from_int(50);
const MASS: Divisor<Q16_16> = Divisor::new(Q16_16::from_int(3));

/// A position, a speed and a force. They sit in an array so that the macro cannot see their types.
type State = [Q16_16; 3];

macro_rules! annotated {
    ($($name:ident)*) => {$(
        #[fixed(Q16_16, $name)]
        #[inline(never)]
        fn $name([mut x, mut v, force]: State) -> Option<State> {
            v += (force - v * v.abs() * 0.25) / 3.0 * 0.01;
            x += v * 0.01;
            Some([x.clamp(-50.0, 50.0), -v, force / (x as i64 | 1) as f32])
        }
    )*};
}
annotated!(checked saturating wrapping fallible);

/// `$then` is what follows each call: `?`, or nothing.
macro_rules! by_hand {
    ($($name:ident: $add:ident $sub:ident $mul:ident $div:ident $divide:ident $neg:ident $abs:ident $clamp:ident $from_int:ident [$($then:tt)*];)*) => {$(
        #[inline(never)]
        fn $name([x, v, force]: State) -> Option<State> {
            let drag = v.$mul(v.$abs()$($then)*)$($then)*.$mul(DRAG)$($then)*;
            let acceleration = MASS.$divide(force.$sub(drag)$($then)*)$($then)*;
            let v = v.$add(acceleration.$mul(DT)$($then)*)$($then)*;
            let x = x.$add(v.$mul(DT)$($then)*)$($then)*;
            let (held, reversed) = (x.$clamp(-LIMIT, LIMIT)$($then)*, v.$neg()$($then)*);
            Some([held, reversed, force.$div(Q16_16::$from_int(x.to_int() | 1)$($then)*)$($then)*])
        }
    )*};
}

by_hand! {
    saturating_by_hand: saturating_add saturating_sub saturating_mul saturating_div saturating_divide
        saturating_neg saturating_abs saturating_clamp saturating_from_int [];
    wrapping_by_hand: wrapping_add wrapping_sub wrapping_mul wrapping_div wrapping_divide
        wrapping_neg wrapping_abs wrapping_clamp wrapping_from_int [];
    fallible_by_hand: checked_add checked_sub checked_mul checked_div checked_divide
        checked_neg checked_abs checked_clamp checked_from_int [?];
}

#[inline(never)]
fn checked_by_hand([x, v, force]: State) -> Option<State> {
    let v = v + (force - v * v.abs() * DRAG) / MASS * DT;
    let x = x + v * DT;
    Some([x.clamp(-LIMIT, LIMIT), -v, force / Q16_16::from_int(x.to_int() | 1)])
}

fn compare(
    policy: &str,
    annotated: impl Fn(State) -> Option<State>,
    by_hand: impl Fn(State) -> Option<State>,
) {
    let mut random = fastrand::Rng::with_seed(1);
    let state = || [(); 3].map(|()| Q16_16::from_raw(random.i32(-100 << 16..100 << 16)));
    let states: Vec<State> = std::iter::repeat_with(state).take(COUNT).collect();
    assert!(states.iter().all(|&state| annotated(state) == by_hand(state)));
    let entrants = [
        Entrant::map("annotated", states.clone(), annotated),
        Entrant::map("by hand", states, by_hand),
    ];
    race(&format!("attribute, {policy}"), COUNT, entrants);
}

fn main() {
    compare("checked", checked, checked_by_hand);
    compare("saturating", saturating, saturating_by_hand);
    compare("wrapping", wrapping, wrapping_by_hand);
    compare("fallible", fallible, fallible_by_hand);
}
