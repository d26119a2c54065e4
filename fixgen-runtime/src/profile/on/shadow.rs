//! What a number carries beside its bits.

use core::hash::{Hash, Hasher};
use core::panic::Location;

use fixgen_definitions::Format;

/// A place in the source.
pub(super) type Place = &'static Location<'static>;

/// How a number came about. From `Limit` on, its error says nothing about the format's precision.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// It was made from bits or from text.
    Input,
    /// A literal or a constant.
    Constant,
    /// The result of an operation. The site that computed it has already tallied its size.
    Computed,
    /// An operand that is not fixed point.
    Outside,
    /// `MAX`, `MIN`, `EPSILON` or what follows from them, which would change with the format. Also an
    /// infinity or NaN that the floats have too.
    Limit,
    /// A failure or a discontinuity has put it far from its shadow.
    Lost,
    /// It is out of range, so an ordinary build would have panicked. To find the range that the
    /// program needs, the run goes on with the shadow in its place.
    Carried,
}

/// A [`Kind`] in the low three bits. Above them is the origin, the site where most of the error was
/// made: its number in the journal plus one, or zero for none.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Mark(pub(super) u32);

impl Mark {
    pub(super) const fn of_site(number: usize) -> Self {
        Self((number as u32 + 1) << 3).with(Kind::Computed)
    }

    #[inline(always)]
    pub(super) const fn with(self, kind: Kind) -> Self {
        Self(self.0 & !7 | kind as u32)
    }

    #[inline(always)]
    pub(super) const fn kind(self) -> Kind {
        match self.0 & 7 {
            0 => Kind::Input,
            1 => Kind::Constant,
            2 => Kind::Computed,
            3 => Kind::Outside,
            4 => Kind::Limit,
            5 => Kind::Lost,
            _ => Kind::Carried,
        }
    }

    #[inline(always)]
    pub(super) const fn origin(self) -> Option<u32> {
        (self.0 >> 3).checked_sub(1)
    }
}

/// The number that the float code would have had, and a [`Mark`]. All zeros are the shadow of zero.
///
/// As one integer, it makes a number a pair of scalars, which rustc keeps in registers. With a
/// struct in memory, LLVM takes minutes over a function of a few thousand operators.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Shadow(u128);

impl Shadow {
    pub(crate) const ZERO: Self = Self(0);

    #[inline(always)]
    pub(super) const fn new(truth: f64, kind: Kind) -> Self {
        Self::marked(truth, Mark(kind as u32))
    }

    #[inline(always)]
    pub(super) const fn marked(truth: f64, mark: Mark) -> Self {
        Self((mark.0 as u128) << 64 | truth.to_bits() as u128)
    }

    #[inline(always)]
    pub(super) const fn truth(self) -> f64 {
        f64::from_bits(self.0 as u64)
    }

    #[inline(always)]
    pub(super) const fn mark(self) -> Mark {
        Mark((self.0 >> 64) as u32)
    }

    /// The shadow of a number of which only the bits are known.
    #[inline(always)]
    pub(crate) const fn of_raw(raw: i128, format: Format) -> Self {
        Self::new(scaled(raw, format), Kind::Input)
    }

    /// That of `INFINITY` or `NEG_INFINITY`, which in `Qm_n` are only `MAX` and `MIN`.
    pub(crate) const fn of_infinity(is_negative: bool) -> Self {
        Self::new(if is_negative { f64::NEG_INFINITY } else { f64::INFINITY }, Kind::Limit)
    }

    /// The shadow of a property of the format, such as `MAX`.
    pub(crate) const fn of_limit(raw: i128, format: Format) -> Self {
        Self::new(scaled(raw, format), Kind::Limit)
    }
}

/// A number hashes as it does without a shadow.
impl Hash for Shadow {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[inline(always)]
pub(super) const fn scaled(raw: i128, format: Format) -> f64 {
    let steps = match raw {
        _ if format.is_extended && raw == !format.max_raw() => f64::NAN,
        _ if format.is_extended && !format.holds(raw) => f64::INFINITY * raw.signum() as f64,
        _ if format.width() <= 64 => raw as i64 as f64,
        _ => raw as f64,
    };
    steps * power_of_two(-(format.frac_bits as i32))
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
    pub(super) mark: Mark,
}

impl Sample {
    /// Stands for an operand that the operation does not have.
    pub(super) const NONE: Self = Self::outside(0.0);

    #[inline(always)]
    pub(super) const fn new(value: f64, shadow: Shadow) -> Self {
        Self { value, truth: shadow.truth(), mark: shadow.mark() }
    }

    /// A partial product, which the format has to hold too.
    pub(super) const fn partial(truth: f64) -> Self {
        Self::new(truth, Shadow::new(truth, Kind::Input))
    }

    /// An integer or a float.
    #[inline(always)]
    pub(super) const fn outside(value: f64) -> Self {
        Self::new(
            value,
            Shadow::new(value, if value.is_finite() { Kind::Outside } else { Kind::Limit }),
        )
    }

    #[inline(always)]
    pub(super) const fn kind(&self) -> Kind {
        self.mark.kind()
    }

    #[inline(always)]
    pub(super) const fn error(&self) -> f64 {
        (self.value - self.truth).abs()
    }
}
