//! `--tolerance`.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::Serialize;

use super::words::{number, with_digits};

/// A result may be off by the larger of `absolute` and `relative` times its size. The command then
/// judges sites that stay below 1 by `relative` alone.
#[derive(Clone, Copy, Serialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    /// The error that a value with this `peak` may have.
    pub fn allowed(self, peak: f64) -> f64 {
        if self.relative > 0.0 { self.relative * peak } else { self.absolute }
    }

    /// An error that is `load` times the tolerance, in its unit.
    pub fn share(self, load: f64) -> String {
        match self.relative {
            0.0 => with_digits(load * self.absolute, 2),
            share => format!("{}%", with_digits(100.0 * load * share, 2)),
        }
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let positive = |text: &str| {
            let number = text.trim().parse().ok().filter(|x: &f64| x.is_normal() && *x > 0.0);
            number.ok_or("give a number above zero, such as 1e-4 or 0.1%")
        };
        Ok(match text.strip_suffix('%') {
            Some(percent) => {
                let share = positive(percent)? / 100.0;
                Self { absolute: share, relative: share }
            }
            None => Self { absolute: positive(text)?, relative: 0.0 },
        })
    }
}

impl Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.relative {
            0.0 => f.write_str(&number(self.absolute)),
            share => write!(f, "{}%", number(100.0 * share)),
        }
    }
}
