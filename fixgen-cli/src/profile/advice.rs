//! From what each site saw to a format.

use super::format::Format;
use super::report::{Settings, Site};

const WIDTHS: [u32; 4] = [8, 16, 32, 64];
const WIDEST: u32 = 64;
/// The formats that a reader knows at sight.
const CUSTOMARY: [Format; 5] = [
    Format::new(8, 8),
    Format::new(16, 16),
    Format::new(8, 24),
    Format::new(32, 32),
    Format::new(48, 16),
];
/// A number that has to be kept from vanishing gets this many steps.
const LEAST_STEPS: f64 = 16.0;

/// The bits that a site asks for.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// With the sign and the headroom.
    pub int: u32,
    /// With a margin for what the run may have been lucky in.
    pub frac: u32,
    /// Without that, for where the margin is not to be had.
    pub least_frac: u32,
}

impl Needs {
    /// A site `is_blamed` if an error that was made there did harm.
    pub fn new(site: &Site, is_blamed: bool, settings: &Settings) -> Self {
        let (tally, tolerance) = (&site.tally, settings.tolerance.absolute);
        // A format holds `-2^n`, but not `2^n`.
        let only_below = tally.reach == -tally.min && tally.reach > tally.max;
        let reach = if only_below { tally.reach.next_down() } else { tally.reach };
        let int = 1 + (exponent(reach) + 1 + settings.headroom as i32).max(0) as u32;

        // The bits that give a number of this size so many steps.
        let resolving = |size: f64, steps: f64| (steps.log2() - size.log2()).ceil();
        let fine = LEAST_STEPS.max(1.0 / tolerance);
        // Errors halve with each further bit, so the worst one tells how many it takes.
        let present = f64::from(site.format.frac);
        let measured = present + tally.excess.log2().ceil();
        let (least, frac) = if tally.excess > 1.0 {
            (measured, measured + 1.0)
        } else {
            // An error may have been small by luck, or a value exact. So where bits are given up,
            // each constant and each site's largest result keep their leading digits.
            let peak = if tally.peak() >= tally.smallest { tally.peak() } else { 1.0 };
            let scale = peak.min(tally.smallest_constant).min(1.0);
            let least = measured.max(resolving(scale, LEAST_STEPS)).min(present);
            (least, (measured + 2.0).max(resolving(scale, fine)).min(present))
        };
        // The error of a result that vanished does not shrink until it reappears. But any signal
        // vanishes now and then, on its way through zero.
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

/// What some sites need together.
pub struct Advice<'a> {
    pub needs: Format,
    /// The site that asks for the most integer bits.
    pub for_range: &'a Site,
    /// The site that asks for the most fraction bits.
    pub for_precision: &'a Site,
    pub recommended: Option<Format>,
    /// A format of fewer bits that meets the needs, but was passed over for its precision.
    pub narrower: Option<Format>,
    pub overflowed: bool,
}

impl<'a> Advice<'a> {
    /// There is none without a site.
    pub fn new(sites: impl Iterator<Item = &'a Site> + Clone) -> Option<Self> {
        // Among equals, the user's own line is the one to name, and the one that is most in need.
        let most = |bits: fn(&Needs) -> u32, need: fn(&Site) -> f64| {
            let rank = |site: &Site| (bits(&site.needs), site.place.is_in_workspace(), need(site));
            let site = sites
                .clone()
                .reduce(|best, site| if rank(site) > rank(best) { site } else { best })?;
            Some((site, bits(&site.needs)))
        };
        let (for_range, int) = most(|needs| needs.int, |site| site.tally.reach)?;
        let ample = most(|needs| needs.frac, |site| site.tally.excess)?;
        let room = WIDEST.saturating_sub(int);
        let (for_precision, frac) = if ample.1 <= room {
            ample
        } else {
            most(|needs| needs.least_frac, |site| site.tally.excess)?
        };
        let needs = Format::new(int, frac);

        // Errors go unmeasured after an overflow, so such a run is no ground for giving up precision.
        let kept = sites
            .clone()
            .filter(|site| site.tally.overflows > 0)
            .map(|site| site.format.frac)
            .max();
        let wanted = Format::new(int, frac.max(ample.1.max(kept.unwrap_or(0)).min(room)));
        let in_use = [for_range.format, for_precision.format];
        let recommended = narrowest(wanted, &in_use);
        let narrower = narrowest(needs, &in_use)
            .filter(|narrower| recommended.is_some_and(|wider| narrower.width() < wider.width()));
        Some(Self {
            needs,
            for_range,
            for_precision,
            recommended,
            narrower,
            overflowed: kept.is_some(),
        })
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
