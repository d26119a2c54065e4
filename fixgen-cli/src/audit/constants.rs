//! The constants that their format holds badly.

use std::collections::HashMap;

use fixgen_definitions::Format;
use fixgen_definitions::audit::{IfUnheld, VANISHED, WITNESS, witnessed_format};

use super::code::{Code, Location, Value};
use super::notes::Constant;

/// The share of its value by which a constant may be off.
const TOLERANCE: f64 = 0.01;

/// What only the compiler knows of constants. It is read before pruning takes the functions' results.
#[derive(Default)]
pub struct Witnesses {
    /// The formats behind aliases, by file and line. Where a line has several, as one in a macro
    /// may, this is the one with the fewest fraction bits.
    formats: HashMap<(u32, u32), Format>,
    /// Where a constant expression that is not zero has rounded to zero, and is one step in its place.
    pub vanished: Vec<Location>,
}

impl Witnesses {
    pub fn find(code: &Code) -> Self {
        let mut found = Self::default();
        for function in &code.functions {
            let (Some(Value::Integer(answer)), Some(at)) = (&function.result, function.start)
            else {
                continue;
            };
            let name = &code.symbols[function.symbol as usize].name;
            if name.contains(WITNESS) {
                let format = witnessed_format(*answer as u32);
                let known = found.formats.entry((at.file, at.line)).or_insert(format);
                if format.frac_bits < known.frac_bits {
                    *known = format;
                }
            } else if name.contains(VANISHED) && *answer == 1 {
                found.vanished.push(at);
            }
        }
        found
    }

    /// `None` if the code of `constant` was not compiled.
    pub fn format(&self, constant: &Constant) -> Option<Format> {
        match constant.format {
            Some(format) => Some(witnessed_format(format)),
            None => self.formats.get(&(constant.at.file, constant.at.line)).copied(),
        }
    }
}

/// What is wrong with `constant` in `format` and the way out, if it is more than 1% off.
pub fn complaint(constant: &Constant, format: Format) -> Option<(String, String)> {
    let (size, text) = (f64::from_bits(constant.value).abs(), &constant.text);
    let steps = |frac_bits: u32| size * f64::from(frac_bits).exp2();
    let stand_in = match steps(format.frac_bits) {
        steps if steps > 0.0 && steps <= 0.5 => Some(("one step", "tolerance", "fraction")),
        _ if size >= format.limit() as f64 => Some(("an infinity", "sentinel", "integer")),
        _ => None,
    };
    let is = |fate: IfUnheld| constant.if_unheld == fate as u8;
    if stand_in.is_some() && (is(IfUnheld::Exact) || !format.is_extended && !is(IfUnheld::Replaced))
    {
        return None;
    }
    if let Some((value, role, part)) = stand_in.filter(|_| format.is_extended) {
        let help = format!(
            "that suits a {role}; for anything else, rescale it or choose more {part} bits"
        );
        let proviso =
            if is(IfUnheld::Replaced) { "" } else { " unless what it scales is a number" };
        return Some((format!("`{text}` does not fit {format}, and is {value}{proviso}"), help));
    }
    let error = |frac_bits| steps(frac_bits).round_ties_even() / steps(frac_bits) - 1.0;
    let share = error(format.frac_bits);
    // For zero the share is NaN, which is not greater.
    (share.abs() > TOLERANCE).then(|| {
        let (percent, direction) = (100.0 * share.abs(), if share > 0.0 { "high" } else { "low" });
        let message = format!("`{text}` is {percent:.1}% {direction} in {format}");
        // Half a step is within the tolerance from this many bits on, whatever the digits.
        let enough = (0.5 / TOLERANCE / size).log2().ceil();
        let help = format!(
            "rescale it, divide by its reciprocal, or choose a format with {enough} fraction bits or more"
        );
        (message, help)
    })
}
