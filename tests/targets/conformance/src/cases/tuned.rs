//! Arithmetic between formats, by hand and under `#[fixed(auto)]`.

use fixgen::mixed::{self, Outcome, Scalar};
use fixgen::{Q1_15, Q8_24, Q16_16, Shifted, StateHash};
use fixgen_tuned::{Signals, resolver, smoother, tracker};

use super::Cases;
use crate::Inputs;
use crate::inputs::{Argument, Sampler, format_of};

fn policies<R: Scalar + StateHash>(outcome: Outcome<R>) -> impl StateHash {
    (outcome.option().is_some(), outcome.saturating(), outcome.wrapping())
}

pub(super) fn add(cases: &mut Cases) {
    cases.select::<i32, 16>();
    add_arithmetic(cases);
    add_functions(cases);
    add_routines(cases);
}

fn add_arithmetic(cases: &mut Cases) {
    macro_rules! each {
        ($($name:ident)*) => {$(
            case!(cases, concat!("mixed::", stringify!($name)), Arithmetic, |a: i32, b: i32| {
                let (short, small) = (Q1_15::from_raw(b as i16), Shifted::<i32, 45>::from_raw(b));
                let long = Shifted::<i64, 70>::from_raw(i64::from(a) << 32 | i64::from(b as u32));
                (
                    policies(mixed::$name::<Q8_24>(Q16_16::from_raw(a), short)),
                    policies(mixed::$name::<Shifted<i32, 28>>(Shifted::<i32, -5>::from_raw(a), small)),
                    policies(mixed::$name::<Shifted<i16, 12>>(Q1_15::from_raw(a as i16), short)),
                    policies(mixed::$name::<Shifted<i64, 60>>(long, small)),
                )
            });
        )*};
    }
    each!(add sub mul div rem rem_euclid);
    case!(cases, "mixed::convert", Arithmetic, |x: Q16_16, y: i32| {
        let small: Shifted<i32, 36> = mixed::scale::<-20, _>(x);
        let roots = (
            policies(mixed::sqrt::<Shifted<i32, 33>>(small)),
            policies(mixed::sqrt::<Shifted<i16, 6>>(x)),
        );
        let order = mixed::compare(small, Shifted::<i32, 45>::from_raw(y)) as i8;
        (
            policies(mixed::convert::<Q1_15>(x)),
            roots,
            order,
            small.to_f32().to_bits(),
            small.to_f64().to_bits(),
        )
    });
    cases.add("mixed::from_f64", Inputs::Count(500), |[seed, ..], hasher| {
        let float = Sampler::new(format_of::<i32, 16>(), seed).float();
        policies(mixed::from_f64::<Shifted<i32, 18>>(float)).hash_into(hasher);
        policies(mixed::from_f32::<Shifted<i16, -2>>(float as f32)).hash_into(hasher);
    });
}

fn add_functions(cases: &mut Cases) {
    cases.add("mixed::functions", Inputs::Count(60), |[seed, ..], hasher| {
        let mut sampler = Sampler::new(format_of::<i32, 16>(), seed);
        let (x, y): (Q16_16, _) = (sampler.number(), Shifted::<i32, 20>::from_raw(sampler.number()));
        macro_rules! each {
            ($($name:ident $arguments:tt)*) => {$(
                let outcome: Outcome<Shifted<i32, 26>> = mixed::$name $arguments;
                policies(outcome).hash_into(hasher);
            )*};
        }
        each! {
            sin(x) cos(x) tan(x) asin(y) acos(y) atan(x) atan2(x, y) sinh(y) cosh(y) tanh(x) asinh(x) acosh(x)
            atanh(y) exp(y) exp2(y) exp_m1(y) ln(x) ln_1p(x) log2(x) log10(x) powf(x, y) cbrt(x) rsqrt(x) hypot(x, y)
        }
    });
}

/// The last seeds drive the routines far past what they were tuned for, so that they saturate.
fn add_routines(cases: &mut Cases) {
    macro_rules! runs {
        ($($name:literal: $state:ty => |$routine:pat_param, $signals:ident, $gain:pat_param| $step:expr;)*) => {$(
            cases.add($name, Inputs::Count(4), |[seed, ..], hasher| {
                let (mut routine, mut $signals) = (<$state>::default(), Signals::new(seed as u32));
                for _ in 0..400 {
                    let ($routine, $gain) = (&mut routine, [1, 1, 5, 50][seed as usize]);
                    $step.hash_into(hasher);
                }
            });
        )*};
    }
    runs! {
        "tuned::tracker": tracker::Tracker => |routine, signals, gain| routine.step(signals.waves(200_000 * gain)[0]);
        "tuned::resolver": resolver::Resolver => |routine, signals, gain| routine.step(signals.waves(3000 * gain));
        "tuned::smoother": smoother::Smoother => |routine, signals, _| routine.step(signals.noise(32767) as i16);
    }
    case!(cases, "tuned::functions", Arithmetic, |a: i16, b: i16| {
        (fixgen_tuned::temperature(a as u16), fixgen_tuned::by_hand(a, b), fixgen_tuned::opaque(b))
    });
}
