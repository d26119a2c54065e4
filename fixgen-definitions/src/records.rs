//! The files that a profiled process leaves, which the runtime writes and `fixgen profile` reads.
//!
//! Each process has a folder whose name starts with [`PROTOCOL`] and a dash. In it, [`JOURNAL`] has a
//! line of JSON for each new site, and for the first time that each [`Topic`] comes up at one. The
//! files `0`, `1`, … hold a [`Tally`] for each site, in the order of the journal. Floats are written
//! as their bits.

/// The version of these files. The command reads only the one that it knows.
pub const PROTOCOL: &str = "2";
/// The name of the journal.
pub const JOURNAL: &str = "journal";
/// An empty file beside it, if something came in as an integer or a float after something had gone out.
pub const FEEDBACK: &str = "feedback";
/// In a doctest's folder: the name of rustdoc's temporary folder on a line, and the file of joined doctests.
pub const DOCTESTS: &str = "doctests";
/// Names a folder for what comes back in, while the shadows drive the world outside.
pub const LEAD_VARIABLE: &str = "FIXGEN_PROFILE_LEAD";
/// Names that folder in the next run, whose inputs take their shadows from it.
pub const FOLLOW_VARIABLE: &str = "FIXGEN_PROFILE_FOLLOW";
/// How many sites share a file.
pub const TALLIES_PER_FILE: usize = 256;
/// The room of one site in such a file. It starts with the tally, and the rest is the runtime's.
pub const TALLY_BYTES: usize = 192;

/// Defines the tally from its fields, each with the function that merges two of its values.
macro_rules! tally {
    (
        counts { $($(#[$count_doc:meta])* $count:ident,)* }
        extremes { $($(#[$extreme_doc:meta])* $extreme:ident: $merge:path,)* }
    ) => {
        /// The figures of one site, in the order of the file, as 8 bytes each in native byte order.
        /// The runtime holds them as atomics. Results and operands are measured by their shadows.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct Tally<Count = u64, Extreme = f64> {
            $($(#[$count_doc])* pub $count: Count,)*
            $($(#[$extreme_doc])* pub $extreme: Extreme,)*
        }

        impl Tally {
            /// The tally at the start of a site's room.
            pub fn read(bytes: &[u8; TALLY_BYTES]) -> Self {
                let word = |offset: usize| bytes.as_chunks().0[offset / 8];
                Self {
                    $($count: u64::from_ne_bytes(word(core::mem::offset_of!(Self, $count))),)*
                    $($extreme: f64::from_ne_bytes(word(core::mem::offset_of!(Self, $extreme))),)*
                }
            }

            /// The figures of two threads or processes together.
            pub fn merged(self, other: Self) -> Self {
                Self {
                    $($count: self.$count + other.$count,)*
                    $($extreme: $merge(self.$extreme, other.$extreme),)*
                }
            }
        }
    };
}

tally! {
    counts {
        /// How often the operation ran.
        count,
        /// Results that the format could not hold.
        overflows,
        /// The overflows of which an earlier one may be the cause.
        inherited_overflows,
        /// Divisions by zero, and arguments outside the domain.
        undefined,
        /// Results that rounded to zero, and should not have been zero.
        vanished,
        /// Results beyond the tolerance, or comparisons that went the other way.
        departures,
    }
    extremes {
        /// The lowest result.
        min: f64::min,
        /// The highest result.
        max: f64::max,
        /// The size of the smallest result that is not zero.
        smallest: f64::min,
        /// The largest distance between a result and its shadow.
        worst_error: f64::max,
        /// The size of the largest result or operand that a format has to hold.
        reach: f64::max,
        /// The worst error that rounding alone led to, in tolerances.
        excess: f64::max,
        /// The size of the smallest constant operand that is not zero.
        smallest_constant: f64::min,
        /// The size of the largest result that vanished.
        largest_vanished: f64::max,
        /// The largest error that the site itself, or a constant of its, made of a result below 1.
        own_error: f64::max,
        /// The largest error of an operand that `min`, `max` or `clamp` passed over.
        discarded_error: f64::max,
    }
}

impl Tally {
    /// The size of the largest result.
    pub fn peak(&self) -> f64 {
        self.max.max(-self.min).max(0.0)
    }
}

macro_rules! topics {
    ($($(#[$doc:meta])* $topic:ident,)*) => {
        /// What went wrong at a site.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Topic {
            $($(#[$doc])* $topic,)*
        }

        impl Topic {
            /// Its name in the journal.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$topic => stringify!($topic),)*
                }
            }

            /// The topic of that name.
            pub fn from_name(name: &str) -> Option<Self> {
                [$(Self::$topic),*].into_iter().find(|topic| topic.name() == name)
            }
        }
    };
}

topics! {
    /// A result that the format cannot hold.
    Overflow,
    /// A division by zero, or an argument outside the domain.
    Undefined,
    /// A result that rounded to zero, and should not have been zero.
    Vanished,
    /// A result beyond the tolerance.
    Departure,
    /// A result below 1 that is beyond the tolerance, unless the site goes on to a higher peak.
    Coarse,
    /// The same as a departure, where an operand and its shadow lie on either side of a discontinuity.
    Jump,
    /// A comparison that went the other way.
    Flip,
}
