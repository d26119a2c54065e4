//! `Qm_n`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize, Serializer};

/// A format, or the bits that one needs to have.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Format {
    /// With the sign.
    pub int: u32,
    pub frac: u32,
}

impl Format {
    pub const fn new(int: u32, frac: u32) -> Self {
        Self { int, frac }
    }

    pub fn width(self) -> u32 {
        self.int + self.frac
    }

    pub fn covers(self, needs: Self) -> bool {
        self.int >= needs.int && self.frac >= needs.frac
    }

    /// The size of the most negative number.
    pub fn end(self) -> f64 {
        (f64::from(self.int) - 1.0).exp2()
    }

    pub fn step(self) -> f64 {
        (-f64::from(self.frac)).exp2()
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.int, self.frac)
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
