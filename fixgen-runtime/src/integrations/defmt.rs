//! Logging. The wire format has no fixed-point type and a float would round, so text is sent.

use defmt::{Debug2Format, Display2Format, Format, Formatter};

use crate::word::{Kind, Word};
use crate::{Error, ErrorKind, Fixed, ParseFixedError};

impl<I: Word, const FRAC: u32, K: Kind> Format for Fixed<I, FRAC, K> {
    fn format(&self, f: Formatter<'_>) {
        Debug2Format(self).format(f);
    }
}

macro_rules! errors {
    ($($error:ty: $adapter:ident),*) => {$(
        impl Format for $error {
            // Inline, so that a program without a logger still links.
            #[inline]
            fn format(&self, f: Formatter<'_>) {
                $adapter(self).format(f);
            }
        }
    )*};
}
errors!(Error: Display2Format, ErrorKind: Debug2Format, ParseFixedError: Display2Format);
