//! From the bits that the sites need to a format.

use fixgen_definitions::Format;

use super::needs::Needs;
use super::site::ProfiledSite;

/// The width up to which the point may stand anywhere. Above it there is only 64.64, which is slower.
const WIDEST: u32 = 64;
/// The formats in common use.
const CUSTOMARY: [Format; 5] = [
    Format::new(8, 8),
    Format::new(16, 16),
    Format::new(8, 24),
    Format::new(32, 32),
    Format::new(48, 16),
];

/// What some sites need together.
pub struct Advice<'a> {
    pub needs: Format,
    /// The site that asks for the most integer bits.
    pub for_range: &'a ProfiledSite,
    /// The site that asks for the most fraction bits.
    pub for_precision: &'a ProfiledSite,
    pub recommended: Option<Format>,
    /// A format of fewer bits that meets the needs, but was passed over for its precision.
    pub narrower: Option<Format>,
    pub overflowed: bool,
}

impl<'a> Advice<'a> {
    /// `None` if there are no `sites`.
    pub fn new(sites: impl Iterator<Item = &'a ProfiledSite> + Clone) -> Option<Self> {
        // Of the sites that need the most bits, name one in the user's own code, then the worst.
        let most = |bits: fn(&Needs) -> u32, need: fn(&ProfiledSite) -> f64| {
            let rank =
                |site: &ProfiledSite| (bits(&site.needs), site.place.is_in_workspace(), need(site));
            let site = sites
                .clone()
                .reduce(|best, site| if rank(site) > rank(best) { site } else { best })?;
            Some((site, bits(&site.needs)))
        };
        let (for_range, int) = most(|needs| needs.int, |site| site.tally.reach)?;
        let ample = most(|needs| needs.frac, |site| site.tally.excess)?;
        let least = most(|needs| needs.least_frac, |site| site.tally.excess)?;
        // To stay within 64 bits is worth the margin, unless the code has left them already.
        let is_long = sites.clone().any(ProfiledSite::is_long);
        let room = match WIDEST.checked_sub(int) {
            Some(room) if ample.1 <= room || (least.1 <= room && !is_long) => room,
            _ => Format::LONG.frac_bits,
        };
        let (for_precision, frac) = if ample.1 <= room { ample } else { least };
        let is_extended = sites.clone().any(|site| site.format.is_extended);
        let needs = Format::new(int, frac).extended_if(is_extended);

        // Errors are not measured after an overflow, so a site that overflowed keeps its precision.
        let kept = sites
            .clone()
            .filter(|site| site.tally.overflows > 0)
            .map(|site| site.format.frac_bits)
            .max();
        let frac_bits = frac.max(ample.1.max(kept.unwrap_or(0)).min(room));
        let wanted = Format { frac_bits, ..needs };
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

/// The narrowest format of its kind that covers `needs`. Within its width, one `in_use` is preferred,
/// then a customary one, and else the spare bits are split evenly between range and precision.
fn narrowest(needs: Format, in_use: &[Format]) -> Option<Format> {
    let of_kind = |format: Format| format.extended_if(needs.is_extended);
    let is_enough =
        |&width: &u32| width >= needs.width() && of_kind(Format::new(width, 0)).exists();
    let Some(width) = Format::WIDTHS.into_iter().find(is_enough) else {
        return Format::LONG.covers(needs).then(|| of_kind(Format::LONG));
    };
    let known = in_use
        .iter()
        .chain(&CUSTOMARY)
        .find(|format| format.width() == width && format.covers(needs));
    let int = needs.int_bits + (width - needs.width()) / 2;
    Some(of_kind(known.copied().unwrap_or(Format::new(int, width - int))))
}
