//! Approximate equality, decided in exact integers, so that no comparison overflows.

use crate::{Fixed, Raw};

/// `|a - b|` in steps.
fn distance<I: Raw, const FRAC: u32>(a: &Fixed<I, FRAC>, b: &Fixed<I, FRAC>) -> i128 {
    a.wide().abs_diff(b.wide()).into()
}

macro_rules! comparisons {
    ($approx:ident: $($relative_default:ident)*) => {
        impl<I: Raw, const FRAC: u32> $approx::AbsDiffEq for Fixed<I, FRAC> {
            type Epsilon = Self;

            fn default_epsilon() -> Self {
                Self::EPSILON
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: Self) -> bool {
                distance(self, other) <= i128::from(epsilon.wide())
            }
        }

        impl<I: Raw, const FRAC: u32> $approx::RelativeEq for Fixed<I, FRAC> {
            $(fn $relative_default() -> Self {
                Self::EPSILON
            })*

            fn relative_eq(&self, other: &Self, epsilon: Self, max_relative: Self) -> bool {
                let largest = distance(self, &Self::ZERO).max(distance(other, &Self::ZERO));
                let tolerance = (largest * i128::from(max_relative.wide())) >> FRAC;
                distance(self, other) <= tolerance.max(epsilon.wide().into())
            }
        }

        impl<I: Raw, const FRAC: u32> $approx::UlpsEq for Fixed<I, FRAC> {
            fn default_max_ulps() -> u32 {
                4
            }

            fn ulps_eq(&self, other: &Self, epsilon: Self, max_ulps: u32) -> bool {
                distance(self, other) <= i128::from(epsilon.wide()).max(max_ulps.into())
            }
        }
    };
}

comparisons!(approx: default_max_relative default_relative_epsilon);
comparisons!(approx_05: default_max_relative);
