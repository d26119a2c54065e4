//! Error text that can be put together in a `const fn`, where `format_args!` cannot.

use fixgen_definitions::Format;

pub(crate) struct Message {
    bytes: [u8; 128],
    len: usize,
}

impl Message {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; 128], len: 0 }
    }

    /// Appends ASCII `text`, or as much as fits.
    pub(crate) const fn push(&mut self, text: &str) -> &mut Self {
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            self.push_byte(*byte);
            rest = tail;
        }
        self
    }

    /// Appends a name such as `Q16_16`.
    pub(crate) const fn push_format(&mut self, format: Format) -> &mut Self {
        self.push_byte(if format.is_extended { b'X' } else { b'Q' });
        self.push_below_100(format.int_bits as u8).push("_").push_below_100(format.frac_bits as u8)
    }

    /// Appends a number of up to two digits.
    pub(crate) const fn push_signed(&mut self, number: i8) -> &mut Self {
        self.push(if number < 0 { "-" } else { "" }).push_below_100(number.unsigned_abs())
    }

    const fn push_below_100(&mut self, number: u8) -> &mut Self {
        // Exact below 100, and links no division routine on chips that need one.
        let tens = ((number as u32 * 103) >> 10) as u8;
        if tens > 0 {
            self.push_byte(b'0' + tens);
        }
        self.push_byte(b'0' + number - 10 * tens);
        self
    }

    const fn push_byte(&mut self, byte: u8) {
        if self.len < self.bytes.len() {
            self.bytes[self.len] = byte & 0x7f;
            self.len += 1;
        }
    }

    pub(crate) const fn as_str(&self) -> &str {
        // SAFETY: `push_byte` stores only ASCII.
        unsafe { str::from_utf8_unchecked(self.bytes.split_at(self.len).0) }
    }
}
