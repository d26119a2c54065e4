//! From what each site saw to a format.

use super::format::Format;
use super::report::{Settings, Site};

const WIDTHS: [u32; 4] = [8, 16, 32, 64];
/// The formats that a reader knows at sight.
const CUSTOMARY: [Format; 5] = [
    Format::new(8, 8),
    Format::new(16, 16),
    Format::new(8, 24),
    Format::new(32, 32),
    Format::new(48, 16),
];
/// A result that has to be kept from vanishing gets this many steps.
const LEAST_STEPS: f64 = 16.0;

/// The bits that a site asks for. It `is_blamed` if an error that was made there did harm.
pub fn needs(site: &Site, is_blamed: bool, settings: &Settings) -> Format {
    let tally = &site.tally;
    // A format holds `-2^n`, but not `2^n`.
    let only_below = tally.reach == -tally.min && tally.reach > tally.max;
    let reach = if only_below { tally.reach.next_down() } else { tally.reach };
    let int = 1 + (exponent(reach) + 1 + settings.headroom as i32).max(0);
    Format::new(int as u32, fraction_bits(site, is_blamed, settings.tolerance.absolute))
}

/// `⌊log₂ size⌋`, which a rounded logarithm gets wrong just below a power of two.
pub fn exponent(size: f64) -> i32 {
    (size.to_bits() >> 52) as i32 - 1023
}

/// Errors halve with each further bit, so the worst one tells how many it takes to bring it within
/// the tolerance.
fn fraction_bits(site: &Site, is_blamed: bool, tolerance: f64) -> u32 {
    let (tally, present) = (&site.tally, f64::from(site.format.frac));
    let measured = present + tally.excess.log2().ceil() + 1.0;
    let mut bits = if tally.excess > 1.0 {
        measured
    } else {
        // An error may have been small by luck, and a value exact. So giving bits up takes a wider
        // margin, and each constant and each site's largest result keep their leading digits.
        let peak = Some(tally.peak()).filter(|&peak| peak >= tally.smallest).unwrap_or(1.0);
        let scale = peak.min(tally.smallest_constant).min(1.0);
        let leading = -(scale * tolerance.min(1.0 / LEAST_STEPS)).log2().floor();
        (measured + 1.0).max(leading).min(present)
    };
    // A result that vanished has an error that does not shrink until it reappears. But any signal
    // vanishes now and then, on its way through zero.
    if tally.vanished > 0 && (is_blamed || tally.vanished >= tally.count / 10) {
        let steps = if is_blamed { LEAST_STEPS.max(1.0 / tolerance) } else { LEAST_STEPS };
        bits = bits.max((steps.log2() - tally.largest_vanished.log2()).ceil());
    }
    bits as u32
}

/// What some sites need together.
pub struct Advice<'a> {
    pub needs: Format,
    /// The site that asks for the most integer bits.
    pub for_range: Option<&'a Site>,
    /// The site that asks for the most fraction bits.
    pub for_precision: Option<&'a Site>,
    pub recommended: Option<Format>,
    /// A format of fewer bits that meets the needs, but was passed over for its precision.
    pub narrower: Option<Format>,
}

impl<'a> Advice<'a> {
    pub fn new(sites: impl IntoIterator<Item = &'a Site>) -> Self {
        let sites: Vec<&Site> = sites.into_iter().collect();
        // Among equals, the user's own line is the one to name, and the first at that.
        let most = |key: fn(&Site) -> (u32, f64)| {
            let rank = |site: &Site| (key(site).0, site.place.is_in_workspace(), key(site).1);
            sites
                .iter()
                .copied()
                .reduce(|best, site| if rank(site) > rank(best) { site } else { best })
        };
        let for_range = most(|site| (site.needs.int, site.tally.peak()));
        let for_precision = most(|site| (site.needs.frac, site.tally.excess));
        let needs = Format::new(
            for_range.map_or(1, |site| site.needs.int),
            for_precision.map_or(0, |site| site.needs.frac),
        );

        // Errors go unmeasured after an overflow, so such a run is no ground for giving up precision.
        let overflowed = sites.iter().filter(|site| site.tally.overflows > 0);
        let kept = overflowed.map(|site| site.format.frac).max().unwrap_or(0);
        let wanted =
            Format { frac: needs.frac.max(kept.min(64u32.saturating_sub(needs.int))), ..needs };
        let in_use: Vec<Format> =
            for_range.iter().chain(&for_precision).map(|site| site.format).collect();
        let recommended = narrowest(wanted, &in_use);
        let narrower = narrowest(needs, &in_use)
            .filter(|narrower| recommended.is_some_and(|wider| narrower.width() < wider.width()));
        Self { needs, for_range, for_precision, recommended, narrower }
    }
}

/// Of the formats that are equally narrow, one `in_use`, a customary one, or else the one that
/// shares out the spare bits.
fn narrowest(needs: Format, in_use: &[Format]) -> Option<Format> {
    let width = WIDTHS.into_iter().find(|&width| width >= needs.width())?;
    let known = in_use
        .iter()
        .chain(&CUSTOMARY)
        .find(|format| format.width() == width && format.covers(needs));
    let int = needs.int + (width - needs.width()) / 2;
    Some(known.copied().unwrap_or(Format::new(int, width - int)))
}
