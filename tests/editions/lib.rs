//! Float code that is free of warnings stays so under the attribute. Each directory here builds this
//! file in one edition, and `cargo clippy` lints it.
//!
//! The edition of 2018 uses `checked`, that of 2021 `saturating` behind an alias, and that of 2024
//! `fallible`. A `macro_rules!` could repeat the code, but lints would pass over it.
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::all, clippy::pedantic, rust_2018_idioms)]
#![deny(trivial_casts, trivial_numeric_casts, unused_qualifications, unused_results)]
#![allow(unexpected_cfgs)]
#![allow(clippy::must_use_candidate, clippy::missing_errors_doc, clippy::missing_panics_doc)]

pub type Real = fixgen::Q16_16;

pub mod tables {
    pub const FRAC_BITS: u32 = 16;
    pub const SIN: [i32; 4] = [0, 65536, 0, -65536];
}

pub mod outer {
    use core::f32::consts::TAU;
    use fixgen::{fixed, float};
    use libm::sqrtf;

    #[fixed(Q16_16)]
    pub fn period(x: f32) -> f32 {
        (TAU / 4.0) * sqrtf(x) + f32::from_f32(float!(1e9 / 2e9)) * TAU
    }

    #[fixed(Q16_16)]
    pub const TURNS: [f32; 3] = [TAU, TAU / 3.0, TAU * TAU];
}

#[cfg_attr(feature = "checked", fixgen::fixed(Q16_16))]
#[cfg_attr(feature = "saturating", fixgen::fixed(crate::Real, saturating, tables = crate::tables))]
#[cfg_attr(feature = "fallible", fixgen::fixed(Q32_32, fallible, rounding = truncate))]
pub mod sample {
    use core::f32::consts::{self, PI};
    use core::time::Duration;
    use libm::{cosf, fabsf};

    pub const STEP: f32 = 1.0 / 60.0;
    pub const LIMIT: f32 = -(STEP + STEP) * PI;

    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Body {
        pub position: [f32; 2],
        pub speed: f32,
        pub steps: u16,
    }

    macro_rules! square {
        ($x:expr) => {
            $x * $x
        };
    }

    impl Body {
        pub fn step(&mut self, forces: &[f32], elapsed: Duration) -> Result<f32, fixgen::Error> {
            let (dt, count) = (elapsed.as_secs_f32(), self.steps);
            self.speed += (forces.iter().sum::<f32>() - fabsf(self.speed)) * dt;
            self.position[0] -= (self.speed + 1.5).abs() / 3.0 * cosf(consts::TAU * dt);
            self.position[1] /= f32::from(count).max(1.0);
            self.steps += count % self.steps;
            assert!(self.position[0].abs() < 1_000.0);
            let push = forces.iter().map(|force| force.clamp(-1.0, 1.0)).map(f32::abs).next();
            Ok(square!(self.speed - LIMIT) + push.ok_or(()).unwrap_or(-dt))
        }

        #[allow(clippy::cast_possible_truncation)]
        pub fn cell(&self) -> Option<(i32, [u8; 2])> {
            let x = self.position.first()?;
            Some(((x * 0.25) as i32, self.steps.to_le_bytes()))
        }
    }

    pub const FALL: f32 = 0.5 * LIMIT * STEP;

    pub fn tally(
        bins: &mut [f32],
        samples: &[f32],
        mut next: impl FnMut() -> usize,
    ) -> Option<*const [f32; 2]> {
        bins[next()] += samples.iter().copied().reduce(f32::max)?;
        bins[next()] -= samples.first()?;
        #[cfg_attr(test, fixed(wrapping))]
        let deep = bins[0]
            .max(bins[1].max(bins[2].max(bins[3].max(bins[4].max(bins[5].max(bins[6].abs()))))));
        let start = &raw const bins[0];
        (deep > samples.last()?.abs()).then(|| start.cast())
    }

    pub const fn sign(x: f32, y: f32) -> i8 {
        if x > y {
            1
        } else if x < y {
            -1
        } else {
            0
        }
    }

    pub fn compare(x: f32) -> i8 {
        if x > 0.0 {
            1
        } else if x < 0.0 {
            -1
        } else {
            0
        }
    }

    pub fn band(x: f32) -> u8 {
        match x {
            ..=-100.0 => 0,
            -100.0..=0.0 => 1,
            0.0.. => 2,
            _ => 3,
        }
    }
}
