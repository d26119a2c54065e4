//! What a number carries beside its bits.

use core::hash::{Hash, Hasher};
use core::mem::transmute_copy;
use core::panic::Location;

use crate::expansion::{Primitive, bits};
use crate::{Fixed, FixedPoint, Raw};

/// A place in the source.
pub(super) type Place = &'static Location<'static>;

/// How a number came about. From `Limit` on, its error says nothing about the format's precision.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Kind {
    #[default]
    Computed,
    /// A literal or a constant, which any other format would have to hold too.
    Constant,
    /// An operand that is not fixed point.
    Outside,
    /// `MAX`, `MIN`, `EPSILON` or what follows from them. It would change with the format.
    Limit,
    /// It parted from its shadow in an overflow or at a discontinuity.
    Lost,
    /// It is out of range, and the real program has panicked by now. The shadow stands in for it.
    Carried,
}

/// The number that the float code would have had. All zeros are the shadow of zero.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(crate) struct Shadow {
    pub(super) truth: f64,
    /// Where most of the error was made.
    pub(super) origin: Option<Place>,
    pub(super) kind: Kind,
}

impl Shadow {
    pub(super) const fn new(truth: f64, kind: Kind) -> Self {
        Self { truth, origin: None, kind }
    }

    /// The shadow of a number of which only the bits are known.
    #[inline(always)]
    pub(crate) const fn of_raw(raw: i64, frac_bits: u32) -> Self {
        Self::new(scaled(raw, frac_bits), Kind::Computed)
    }
}

/// A number hashes as it does without a shadow.
impl Hash for Shadow {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[inline(always)]
const fn scaled(raw: i64, frac_bits: u32) -> f64 {
    raw as f64 * power_of_two(-(frac_bits as i32))
}

#[inline(always)]
pub(super) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// A number of any format, with its shadow.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) value: f64,
    pub(super) truth: f64,
    pub(super) origin: Option<Place>,
    pub(super) kind: Kind,
}

impl Sample {
    #[inline(always)]
    const fn new(value: f64, Shadow { truth, origin, kind }: Shadow) -> Self {
        Self { value, truth, origin, kind }
    }

    /// An integer or a float.
    #[inline(always)]
    pub(super) const fn outside(value: f64) -> Self {
        Self::new(
            value,
            Shadow::new(value, if value.is_finite() { Kind::Outside } else { Kind::Limit }),
        )
    }

    /// An integer or a fixed-point number.
    #[inline(always)]
    pub(super) const fn of<T: Primitive>(number: T) -> Self {
        let Some(frac_bits) = T::FRAC_BITS else {
            let whole = bits(number);
            return Self::outside(match whole {
                _ if whole as i64 as i128 == whole && (T::SIGNED || whole >= 0) => {
                    whole as i64 as f64
                }
                _ if T::SIGNED => whole as f64,
                _ => whole as u128 as f64,
            });
        };
        let offset = T::SIZE.next_multiple_of(align_of::<Shadow>());
        // SAFETY: only `Fixed` has `FRAC_BITS`, and `repr(C)` puts its shadow there.
        let shadow = unsafe { *(&raw const number).byte_add(offset).cast::<Shadow>() };
        Self::new(scaled(bits(number) as i64, frac_bits), shadow)
    }

    #[inline(always)]
    pub(super) const fn error(&self) -> f64 {
        (self.value - self.truth).abs()
    }
}

#[inline(always)]
pub(super) const fn value_of<T: FixedPoint>(number: T) -> f64 {
    scaled(steps(number).wide(), T::FRAC_BITS)
}

#[inline(always)]
pub(super) const fn shadowed<T: FixedPoint>(number: T, shadow: Shadow) -> T {
    Fixed::<_, 0> { shadow, ..steps(number) }.as_steps_of()
}

#[inline(always)]
const fn steps<T: FixedPoint>(number: T) -> Fixed<T::Raw, 0> {
    // SAFETY: `T` is a `Fixed` of this integer, and the fraction bits have no part in the layout.
    unsafe { transmute_copy(&number) }
}

impl<I: Raw, const F: u32> Fixed<I, F> {
    /// This number as the rounded form of `truth`, which is written in the source.
    pub(crate) const fn standing_for(self, truth: f64) -> Self {
        shadowed(self, Shadow::new(truth, Kind::Constant))
    }

    /// This number as the rounded form of the input `truth`.
    pub(crate) const fn read_from(self, truth: f64) -> Self {
        shadowed(self, Shadow::new(truth, Kind::Computed))
    }

    /// This number as a property of its format.
    pub(crate) const fn limiting(self) -> Self {
        shadowed(self, Shadow::new(self.to_f64(), Kind::Limit))
    }
}
