//! The few vector operations that kernels are written in, and that each backend implements.

use crate::word::Raw;

/// An instruction set.
pub trait Simd {
    /// Integers `L`. Vectors of all widths have the same number of bits, a multiple of 64.
    type Vector<L: Raw>: Vector;
    /// `f64` lanes, or [`NoDoubles`].
    type Doubles: Doubles<Self::Vector<i32>>;
    /// Dot products of bytes.
    type ByteSums: ByteSums;
    /// An array with an element for each lane of a vector of `i16`, and of [`Self::ByteSums`].
    type Buffer<T: Raw>: Buffer<T>;
    /// Whether a product of 64-bit numbers is quicker from four of 32 bits in lanes than by itself.
    const LONG_PRODUCTS: bool = true;
    /// Whether a polynomial in lanes is quicker than the scalar kernel's larger table.
    const POLYNOMIALS: bool = true;

    /// Multiplies lanes, and adds the products two by two into lanes `W` of twice the width, which
    /// wrap. A backend may choose any pairs.
    fn mul_pairs<L: Raw, W: Raw>(a: Self::Vector<L>, b: Self::Vector<L>) -> Self::Vector<W>;
}

/// A vector of 16-, 32- or 64-bit integers. Arithmetic wraps, a comparison fills a lane with ones
/// where it holds, and a shift may be as long as the lane.
///
/// 64-bit lanes lack `shr`, and of the products they have only `mul_low_words`.
#[allow(missing_docs, reason = "most operations are named as those of integers")]
pub trait Vector: Copy {
    const LANES: usize;
    /// The width of a lane.
    const BITS: u32;

    /// The low bits of `value` in each lane.
    fn splat(value: i64) -> Self;
    /// The first `LANES` elements. 16-bit ones may go into 32-bit lanes.
    fn load<T: Raw>(from: &[T]) -> Self;
    /// The reverse of `load`, saturating.
    fn store<T: Raw>(self, to: &mut [T]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// The high and the low half of `self * other + addend`, for an `addend` that fits a lane.
    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self);
    /// The products of the signed low halves of 64-bit lanes.
    fn mul_low_words(self, other: Self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    fn shr_unsigned(self, count: u32) -> Self;
    /// Shifts each 32-bit lane by its own count. A count outside `0..32` gives any value.
    fn shl_each(self, counts: Self) -> Self;
    /// The same to the right, unsigned.
    fn shr_each(self, counts: Self) -> Self;
    /// The entry at the low four bits of each 32-bit lane.
    fn lookup(self, table: &[i32; 16]) -> Self;

    fn eq(self, other: Self) -> Self;
    fn gt(self, other: Self) -> Self;
    /// `yes` where this comparison holds, else `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Whether this comparison holds in any lane.
    fn any(self) -> bool;

    /// The rounded Q16.16 products, if all of them fit and the backend has a shortcut to them.
    #[inline(always)]
    fn mul_q16_16(self, _other: Self) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.mul_wide(other, 0).0
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.mul_wide(other, 0).1
    }

    /// The polynomial with these `coefficients`, constant first, with [`Self::mul_high`] as its
    /// product, for 32-bit lanes.
    #[inline(always)]
    fn horner<const TERMS: usize>(self, coefficients: &[i32; TERMS]) -> Self {
        let mut sum = Self::splat(coefficients[TERMS - 1].into());
        for power in (0..TERMS - 1).rev() {
            sum = sum.mul_high(self).add(Self::splat(coefficients[power].into()));
        }
        sum
    }

    /// Positive 32-bit lanes with their first bit at the top, and how far each has moved.
    #[inline(always)]
    fn normalize(mut self) -> (Self, Self) {
        let mut zeros = Self::splat(0);
        for count in [16, 8, 4, 2, 1] {
            let has_room = self.shr_unsigned(32 - count).eq(Self::splat(0));
            self = has_room.select(self.shl(count), self);
            zeros = zeros.or(has_room.and(Self::splat(count.into())));
        }
        (self, zeros)
    }

    /// [`Self::saturating_add`] where it has no instruction.
    #[inline(always)]
    fn add_and_clamp(self, other: Self) -> Self {
        // Unless it wraps, the sum is below `self` exactly where `other` is negative.
        let sum = self.add(other);
        self.gt(sum).xor(other.is_negative()).select(other.limit(), sum)
    }

    /// [`Self::saturating_sub`] where it has no instruction.
    #[inline(always)]
    fn sub_and_clamp(self, other: Self) -> Self {
        let difference = self.sub(other);
        difference.gt(self).xor(other.is_negative()).select(self.limit(), difference)
    }

    #[inline(always)]
    fn ne(self, other: Self) -> Self {
        self.eq(other).xor(Self::splat(-1))
    }

    #[inline(always)]
    fn gt_unsigned(self, other: Self) -> Self {
        let sign = Self::splat(1 << (Self::BITS - 1));
        self.xor(sign).gt(other.xor(sign))
    }

    /// The lanes that are not in `min..=max`.
    #[inline(always)]
    fn is_outside(self, min: i64, max: i64) -> Self {
        self.sub(Self::splat(min)).gt_unsigned(Self::splat(max.wrapping_sub(min)))
    }

    #[inline(always)]
    fn is_negative(self) -> Self {
        Self::splat(0).gt(self)
    }

    /// Negates the lanes where the comparison `mask` holds.
    #[inline(always)]
    fn negate_where(self, mask: Self) -> Self {
        self.xor(mask).sub(mask)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.negate_where(self.is_negative())
    }

    /// The limit of the lane's range that has the sign of `self`.
    #[inline(always)]
    fn limit(self) -> Self {
        self.is_negative().xor(Self::splat(i64::MAX >> (64 - Self::BITS)))
    }
}

/// An `f64` for each lane of `V`. Arithmetic is that of IEEE 754.
pub trait Doubles<V>: Copy {
    /// False only for [`NoDoubles`].
    const EXIST: bool = true;

    /// The same numbers, exactly.
    fn from_ints(ints: V) -> Self;
    /// The first elements, one for each lane.
    fn load_f32(from: &[f32]) -> Self;
    /// The first elements, one for each lane.
    fn load_f64(from: &[f64]) -> Self;

    /// Each lane times `factor`.
    fn scale(self, factor: f64) -> Self;
    /// The quotients.
    fn div(self, other: Self) -> Self;
    /// `self² + other²`.
    fn square_sum(self, other: Self) -> Self;
    /// The square roots.
    fn sqrt(self) -> Self;
    /// The nearest integers, ties to even. What does not fit, and every NaN, signalling ones too,
    /// becomes `i32::MIN` or `i32::MAX`: either, whatever its sign.
    fn round(self) -> V;
}

/// The [`Doubles`] of a backend that has none. A task that needs them must decline that backend.
#[derive(Clone, Copy)]
pub enum NoDoubles {}

impl NoDoubles {
    fn missing() -> ! {
        unreachable!("a task that uses `f64` lanes must ask for them in `Task::suits`")
    }
}

impl<V> Doubles<V> for NoDoubles {
    const EXIST: bool = false;

    fn from_ints(_: V) -> Self {
        Self::missing()
    }

    fn load_f32(_: &[f32]) -> Self {
        Self::missing()
    }

    fn load_f64(_: &[f64]) -> Self {
        Self::missing()
    }

    fn scale(self, _: f64) -> Self {
        self
    }

    fn div(self, _: Self) -> Self {
        self
    }

    fn square_sum(self, _: Self) -> Self {
        self
    }

    fn sqrt(self) -> Self {
        self
    }

    fn round(self) -> V {
        match self {}
    }
}

/// A running dot product of bytes, in 32 bits, which wrap.
pub trait ByteSums: Copy {
    /// How many products it takes at once.
    const LANES: usize;

    /// The sum of no products.
    fn zero() -> Self;
    /// Adds `x·w` for the first `LANES` elements. A backend may add an excess too, if that depends
    /// only on `x`: the caller finds it by passing zeros for `w`, and subtracts it.
    fn add_products(self, x: &[i8], w: &[i8]) -> Self;
    /// The totals of four sums, which is faster than one by one.
    fn totals(sums: [Self; 4]) -> [i32; 4];
}

/// An array whose length the backend chooses, so that no kernel needs to know the widest vector.
pub trait Buffer<T>: Copy + AsRef<[T]> + AsMut<[T]> {
    /// All zeros.
    fn zeroed() -> Self;
}

impl<T: Raw, const N: usize> Buffer<T> for [T; N] {
    #[inline(always)]
    fn zeroed() -> Self {
        [T::default(); N]
    }
}
