//! What `fixgen tune`, the attribute and a running program tell each other, in a temporary folder.
//!
//! Each thread leaves a record there: its count of operations, the length of its name and its count of
//! sites, as `u64`s; the name; an [`Observed`] for each site; and its [`Output`]s. All is little-endian.

/// The file beside `Cargo.toml` that holds the formats.
pub const FILE_NAME: &str = "fixgen-tuning.toml";
/// Names the folder, for a program. It then leaves records there.
pub const FOLDER_VARIABLE: &str = "FIXGEN_TUNE_RECORDS";
/// Names the folder of drafts, for the attribute. It then reads `<package>.toml` there.
pub const DRAFTS_VARIABLE: &str = "FIXGEN_TUNE_DRAFTS";
/// In the folder: the most operations for a thread, as a `u64`, and a [`Trial`] for each site.
pub const TRIAL_FILE: &str = "trial";
/// That of a record.
pub const RECORD_EXTENSION: &str = "record";
/// A thread keeps this many outputs, which take 256 MiB.
pub const MAX_OUTPUTS: usize = 1 << 24;
/// The fraction bits of a `Shifted<i64, _>` that holds an `f64` while the tuner runs the code in floats.
pub const RECORDED_FRAC: i32 = 1000;
/// The fraction bits that any other may have.
pub const FRAC_BITS: core::ops::RangeInclusive<i32> = -32..=96;

fn words<const WORDS: usize>(bytes: &[u8]) -> [u64; WORDS] {
    core::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
}

fn bytes<const WORDS: usize, const BYTES: usize>(words: [u64; WORDS]) -> [u8; BYTES] {
    core::array::from_fn(|index| words[index / 8].to_le_bytes()[index % 8])
}

/// The finite results of one site.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observed {
    /// How many there were.
    pub count: u64,
    /// The largest size.
    pub peak: f64,
    /// Over those that are not zero: the sum of their binary exponents, and their count.
    pub orders: (i64, u64),
    /// A bit for a hash of each, which tells whether there were many different ones.
    pub variety: u64,
}

impl Observed {
    /// Notes a result. `f32::MAX` and beyond stand for "none yet", and say nothing of a range.
    pub fn add(&mut self, value: f64) {
        if value.abs() < 1e38 {
            let order = (value.abs().to_bits() >> 52) as i64 - 1023;
            let hash =
                (value.to_bits() ^ value.to_bits() >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let orders = if value == 0.0 { (0, 0) } else { (order, 1) };
            self.merge(Self { count: 1, peak: value.abs(), orders, variety: 1 << (hash >> 58) });
        }
    }

    /// Notes the results that another thread or site had.
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.peak = self.peak.max(other.peak);
        self.orders = (self.orders.0 + other.orders.0, self.orders.1 + other.orders.1);
        self.variety |= other.variety;
    }

    /// As it is in a record.
    pub fn to_bytes(&self) -> [u8; 40] {
        bytes([self.count, self.peak.to_bits(), self.orders.0 as u64, self.orders.1, self.variety])
    }

    /// The reverse.
    pub fn from_bytes(bytes: &[u8; 40]) -> Self {
        let [count, peak, sum, nonzero, variety] = words(bytes);
        Self { count, peak: f64::from_bits(peak), orders: (sum as i64, nonzero), variety }
    }
}

/// A value that left annotated code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output {
    /// Where.
    pub site: u32,
    /// How many left there before it, in the same call from plain code.
    pub lane: u32,
    /// What.
    pub value: f64,
}

impl Output {
    /// As it is in a record.
    pub fn to_bytes(&self) -> [u8; 16] {
        bytes([u64::from(self.site) << 32 | u64::from(self.lane), self.value.to_bits()])
    }

    /// The reverse.
    pub fn from_bytes(bytes: &[u8; 16]) -> Self {
        let [place, value] = words(bytes);
        Self { site: (place >> 32) as u32, lane: place as u32, value: f64::from_bits(value) }
    }
}

/// A format that a site imitates in floats. The default leaves its results as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trial {
    /// The steps in 1.
    pub scale: f64,
    /// The steps below zero.
    pub limit: f64,
}

impl Trial {
    /// As it is in the file.
    pub fn to_bytes(&self) -> [u8; 16] {
        bytes([self.scale.to_bits(), self.limit.to_bits()])
    }

    /// The reverse.
    pub fn from_bytes(bytes: &[u8; 16]) -> Self {
        let [scale, limit] = words(bytes).map(f64::from_bits);
        Self { scale, limit }
    }
}
