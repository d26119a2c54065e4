//! The picture of the bits that a site uses.

use maud::{Markup, html};

use super::needs::exponent;
use super::site::ProfiledSite;

/// How far beyond the formats the axis may go.
const MAX_OVERHANG: i32 = 16;

/// Bit positions, from the highest at the left. Bit `n` is worth `2^n`.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The position just above the highest bit shown.
    top: i32,
    bottom: i32,
}

impl Axis {
    /// An axis for all of `sites`, with a bit to spare at each end.
    pub fn new(sites: &[ProfiledSite]) -> Self {
        let most = |bits: fn(&ProfiledSite) -> i32| sites.iter().map(bits).max().unwrap_or(0);
        let (int, frac) = (
            most(|site| site.format.int_bits as i32 - 1),
            most(|site| site.format.frac_bits as i32),
        );
        let above = most(|site| used(site).map_or(0, |(top, _)| top));
        let below = most(|site| used(site).map_or(0, |(_, bottom)| -bottom));
        Self {
            top: above.clamp(int, int + MAX_OVERHANG) + 2,
            bottom: -below.clamp(frac, frac + MAX_OVERHANG) - 2,
        }
    }

    /// The distance of the edge below `bit` from the left.
    fn edge(self, bit: i32) -> i32 {
        self.top - bit.clamp(self.bottom, self.top)
    }

    /// The CSS variable that gives the pictures their number of columns.
    pub fn style(self) -> String {
        format!("--bits:{}", self.top - self.bottom)
    }

    /// The bits from just below `top` down to `bottom`.
    fn stretch(self, class: &str, top: i32, bottom: i32) -> Markup {
        let (from, to) = (self.edge(top), self.edge(bottom));
        html! { @if to > from { i class=(class) style={ "--at:" (from) ";--n:" (to - from) } {} } }
    }

    pub fn scale(self) -> Markup {
        let stride = if self.top - self.bottom > 56 { 16 } else { 8 };
        html! {
            span.bits.scale {
                @for bit in (self.bottom + 2..self.top - 1).filter(|bit| bit % stride == 0) {
                    i style={ "--at:" (self.edge(bit)) } { @if bit == 0 { "1" } @else { "2" sup { (bit) } } }
                }
            }
        }
    }

    pub fn picture(self, site: &ProfiledSite) -> Markup {
        let (high, low) = (site.format.int_bits as i32 - 1, -(site.format.frac_bits as i32));
        html! {
            span.bits {
                (self.stretch("format", high, low))
                @if let Some((top, bottom)) = used(site) {
                    (self.stretch("over", top, bottom.max(high).min(self.top - 1)))
                    (self.stretch("used", top.min(high), bottom.max(low)))
                    (self.stretch("under", top.min(low).max(self.bottom + 1), bottom))
                }
                i.point style={ "--at:" (self.edge(0)) } {}
                @if site.tally.worst_error > 0.0 {
                    i.error style={ "--at:" (self.edge(exponent(site.tally.worst_error) + 1).min(self.top - self.bottom - 1)) } {}
                }
            }
        }
    }
}

/// The position just above the leading bit of the largest result, and the position of the leading
/// bit of the smallest.
fn used(site: &ProfiledSite) -> Option<(i32, i32)> {
    let (tally, smallest) = (&site.tally, site.tally.smallest);
    // A format holds `-2^n`, but not `2^n`.
    let peak = tally.max.max((-tally.min).next_down()).max(smallest.min(tally.peak()).next_down());
    smallest.is_finite().then(|| (exponent(peak) + 1, exponent(smallest.min(peak))))
}
