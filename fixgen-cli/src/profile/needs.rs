//! From what one site saw to the bits that it needs.

use fixgen_definitions::Format;

use super::records::Tally;
use super::tolerance::Tolerance;

/// A number that must not round to zero is given enough bits to be this many steps.
const LEAST_STEPS: f64 = 16.0;

/// The bits that a site asks for.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// Integer bits, the sign and the headroom included.
    pub int: u32,
    /// Fraction bits, with a margin for inputs that round worse than those of this run.
    pub frac: u32,
    /// Fraction bits without that margin, for when 64 bits leave no room for it.
    pub least_frac: u32,
}

impl Needs {
    /// The needs of a site that ran in `format`. It `is_blamed` if a rounding error that it made
    /// grew into a divergence or a flipped comparison.
    pub fn new(
        tally: &Tally,
        format: Format,
        is_blamed: bool,
        tolerance: Tolerance,
        headroom: u32,
    ) -> Self {
        // A `Qm_n` holds `-2^n`, but not `2^n`.
        let only_below =
            !format.is_extended && tally.reach == -tally.min && tally.reach > tally.max;
        let reach = if only_below { tally.reach.next_down() } else { tally.reach };
        let int = 1 + (exponent(reach) + 1 + headroom as i32).max(0) as u32;

        // The fraction bits at which a number of `size` is at least `steps` steps.
        let resolving = |size: f64, steps: f64| (steps.log2() - size.log2()).ceil();
        let fine = LEAST_STEPS.max(1.0 / tolerance.absolute);
        // Errors halve with each further bit, so the worst one tells how many it takes.
        let present = f64::from(format.frac_bits);
        let measured = present + tally.excess.log2().ceil();
        let (least, frac) = if tally.excess > 1.0 && format.width() == Format::LONG.width() {
            // The error may well be that of the shadow, which more bits here would not cure.
            (present, present)
        } else if tally.excess > 1.0 {
            (measured, measured + 1.0)
        } else {
            // The run had bits to spare, but its errors may have been small by luck. So drop only
            // so many that each constant and the largest result keep their leading digits.
            let peak = if tally.peak() >= tally.smallest { tally.peak() } else { 1.0 };
            let scale = peak.min(tally.smallest_constant).min(1.0);
            let least = measured.max(resolving(scale, LEAST_STEPS)).min(present);
            (least, (measured + 2.0).max(resolving(scale, fine)).min(present))
        };
        // A result that rounded to zero stays zero until a step is smaller than it, so its error
        // does not halve with each bit. Every signal does that briefly as it crosses zero, so it
        // counts only if it happens often or does harm.
        let is_common = tally.vanished > 0 && tally.vanished >= tally.count / 10;
        let is_harmful = (tally.vanished > 0 && is_blamed)
            || (is_common && tally.largest_vanished * fine > tally.peak());
        let reappearing = |is_wanted: bool, steps: f64| {
            if is_wanted { resolving(tally.largest_vanished, steps) } else { 0.0 }
        };
        let steps = if is_blamed { fine } else { LEAST_STEPS };
        Self {
            int,
            frac: frac.max(reappearing(is_common || is_harmful, steps)) as u32,
            least_frac: least.max(reappearing(is_harmful, LEAST_STEPS)) as u32,
        }
    }
}

/// `⌊log₂ size⌋`, which a rounded logarithm gets wrong just below a power of two.
pub fn exponent(size: f64) -> i32 {
    (size.to_bits() >> 52) as i32 - 1023
}
