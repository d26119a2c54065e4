//! The constants that their format holds badly.

use std::collections::HashMap;

use fixgen_definitions::Format;
use fixgen_definitions::audit::WITNESS;

use super::code::{Code, Value};
use super::notes::Constant;

/// The share of its value by which a constant may be off.
const TOLERANCE: f64 = 0.01;

/// The formats that the compiler found behind aliases, by file and line. Where a line has several,
/// as one in a macro may, this is the one with the fewest fraction bits.
pub struct Witnesses(HashMap<(u32, u32), Format>);

impl Witnesses {
    pub fn find(code: &Code) -> Self {
        let mut formats = HashMap::new();
        for function in &code.functions {
            if let (Some(Value::Integer(bits)), Some(at)) = (&function.result, function.start)
                && code.symbols[function.symbol as usize].name.contains(WITNESS)
            {
                let format = Format::new(*bits as u32 / 256, *bits as u32 % 256);
                let known: &mut Format = formats.entry((at.file, at.line)).or_insert(format);
                if format.frac_bits < known.frac_bits {
                    *known = format;
                }
            }
        }
        Self(formats)
    }

    /// `None` if the code of `constant` was not compiled.
    pub fn format(&self, constant: &Constant) -> Option<Format> {
        match constant.bits {
            Some((int_bits, frac_bits)) => Some(Format::new(int_bits, frac_bits)),
            None => self.0.get(&(constant.at.file, constant.at.line)).copied(),
        }
    }
}

/// What is wrong with `constant` in `format` and the way out, if it is more than 1% off.
pub fn complaint(constant: &Constant, format: Format) -> Option<(String, String)> {
    let steps = |frac_bits: u32| constant.value.abs() * f64::from(frac_bits).exp2();
    let error = |frac_bits| steps(frac_bits).round_ties_even() / steps(frac_bits) - 1.0;
    let share = error(format.frac_bits);
    // For zero the share is NaN, which is not greater.
    (share.abs() > TOLERANCE).then(|| {
        let (percent, direction) = (100.0 * share.abs(), if share > 0.0 { "high" } else { "low" });
        let message = format!("`{}` is {percent:.1}% {direction} in {format}", constant.text);
        // Half a step is within the tolerance from this many bits on, whatever the digits.
        let enough = (0.5 / TOLERANCE / constant.value.abs()).log2().ceil();
        let help = format!(
            "rescale it, divide by its reciprocal, or choose a format with {enough} fraction bits or more"
        );
        (message, help)
    })
}
