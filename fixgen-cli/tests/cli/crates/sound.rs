//! Every operation, and what a shadow might get in the way of. Nothing is wrong.
#![forbid(unsafe_code)]
#![deny(warnings)]

use fixgen::fixed;

type Real = fixgen::Q32_32;

#[fixed(crate::Real)]
mod everything {
    use std::collections::{BTreeSet, HashSet};
    use std::f32::consts::PI;
    use std::time::Duration;

    use fixgen::{Divisor, FixedExt, Q16_16, slice};

    const HALF: f32 = 0.5;
    const ROOT: f32 = (HALF * 5.0).sqrt();
    static TABLE: &[f32] = &[0.1, -HALF, PI / 4.0];

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    struct Point(f32, f32);

    const fn step(x: f32) -> f32 {
        if x < HALF { x.abs() } else { x - 1.0 }
    }

    fn name(x: f32) -> &'static str {
        match x {
            0.0 => "zero",
            HALF => "half",
            0.6..=1.0 => "most",
            _ => "other",
        }
    }

    #[fixed(fallible, rounding = truncate)]
    fn ratio(a: f32, b: f32) -> Option<f32> {
        Some(a * 0.3 / b)
    }

    pub fn run() {
        for x in [0.3, -0.7] {
            let y = x * x + 1.1;
            println!("{:?}", [x - y, x / y, y % x, -x, x.abs(), x.signum(), y.copysign(x), x / 3.0]);
            println!("{:?}", [x.floor(), x.ceil(), x.round(), x.round_ties_even(), x.trunc(), x.fract()]);
            println!("{:?}", [x.min(y), x.max(y), x.clamp(0.0, HALF), x.midpoint(y), x.lerp(y, 0.2)]);
            println!("{:?}", [y.div_euclid(x), x.rem_euclid(y), x.mul_add(y, ROOT), x.recip(), step(x)]);
            println!("{:?}", [y.sqrt(), x.cbrt(), y.rsqrt(), y.fast_rsqrt(), x.hypot(y), x.to_degrees()]);
            println!("{:?}", [x.sin(), x.cos(), x.tan(), x.asin(), x.acos(), x.atan(), y.atan2(x)]);
            println!("{:?}", [x.sin_turns(), x.cos_turns(), y.sin_cos().1, x.to_radians(), x.powi(3)]);
            println!("{:?}", [x.exp(), x.exp2(), x.exp_m1(), y.ln(), x.ln_1p(), y.log2(), y.log10()]);
            println!("{:?}", [y.log(3.0), y.powf(x), x.sinh(), x.cosh(), x.tanh(), x.asinh(), y.acosh()]);
            println!("{:?}", [x.atanh(), (y * 10.0) as i32 as f32, ratio(x, y).unwrap()]);
            println!("{:?}", [x / Divisor::new(y), x.saturating_mul(y), f32::from_int(3), f32::from_f32(0.1)]);
            println!("{:?}", (x.to_format::<Q16_16>(), Duration::from_millis(30).as_secs_f32()));
        }
        let mut out = [0.0; 3];
        slice::mul(TABLE, TABLE, &mut out);
        slice::in_place::scale(&mut out, "2.5e-1".parse().unwrap());
        println!("{:?}", [out.iter().sum(), TABLE.iter().product(), slice::dot(TABLE, &out)]);
        println!("{:?}", [PI.sin(), TABLE.iter().copied().fold(f32::MAX, f32::min), HALF + f32::EPSILON]);

        // Numbers with the same bits are the same, whatever their shadows.
        let twins = [Point(0.1, 0.0), Point(f32::from_raw(TABLE[0].to_raw()), 0.0), Point::default()];
        println!("{} {:?}", HashSet::from(twins).len(), BTreeSet::from_iter(&twins[1..]));
        println!("{:?}", [0.0, HALF, 0.1 * 7.0, 2.0].map(name));
    }
}

fn main() {
    everything::run();
}
