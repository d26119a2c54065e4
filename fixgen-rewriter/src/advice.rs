//! Which format an error suggests.

use fixgen_definitions::Format;

/// The format of the nearest width that has the integer bits of `wanted`.
pub fn nearest_existing(wanted: Format) -> Format {
    if wanted.width() > 96 {
        return Format::LONG.extended_if(wanted.is_extended);
    }
    let int_bits = wanted.int_bits.clamp(1, 64);
    let least = if wanted.is_extended { int_bits.max(16) } else { int_bits };
    let widths = Format::WIDTHS.into_iter().filter(|&width| width >= least);
    let width = widths.min_by_key(|width| width.abs_diff(wanted.width())).unwrap_or(64);
    Format::new(int_bits, width - int_bits).extended_if(wanted.is_extended)
}

/// The formats to suggest, best first: the usual ones, then those of 64 bits by their balance,
/// and last that of 128.
pub fn candidates() -> impl Iterator<Item = Format> {
    let usual = [(16, 16), (32, 32), (48, 16), (16, 48)];
    let lopsided = (17..=32).flat_map(|by| [(32 + by, 32 - by), (32 - by, 32 + by)]);
    let all = usual.into_iter().chain((1..16).map(|by| (32 + by, 32 - by))).chain(lopsided);
    all.map(|(int_bits, frac_bits)| Format::new(int_bits, frac_bits))
        .filter(|format| format.exists())
        .chain([Format::LONG])
}
