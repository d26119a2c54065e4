//! Four numbers that stand in for a SIMD register. Each lane gets the bits that a single number would.

use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use fixgen::Accumulator;
use fixgen_format::Real;
use num_traits::{Num, One, Zero};

use super::words::{product, rounded};

/// A truth value for each lane.
pub type Mask = ::simba::simd::AutoBoolx4;

/// Whether a number is a bare `i64`. Under the profiler it is more, and every operation must be seen.
const IS_BARE: bool =
    Real::BITS == 64 && size_of::<Real>() == 8 && matches!(Real::FRAC_BITS, 2..=62);

const FRAC: u32 = Real::FRAC_BITS % 64;

/// A bound lacks this many of a number's low bits, so that products of bounds fit one word.
const CUT: u32 = FRAC.saturating_sub(10);

/// Numbers with a bound below this are finite. Larger bounds are cut down to it.
const LIMIT: u64 = 1 << if CUT < 31 { 31 } else { 62 - CUT };

/// Four numbers, with every operation done on each.
///
/// Testing each lane for overflow and special values would cost more than the arithmetic. So a bound
/// on all four goes through the same sums and products, and only that is tested. When it reaches
/// the limit, the lanes go one by one, and it is measured anew.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes {
    numbers: [Real; 4],
    /// No raw value is larger than this times `2^CUT`, unless it is [`LIMIT`]. Unused if not [`IS_BARE`].
    bound: u64,
}

#[inline(always)]
fn raw(x: Real) -> i64 {
    x.to_raw() as i64
}

/// `f` of each lane's index. Unlike `array::from_fn`, it is always unrolled.
#[inline(always)]
pub(super) fn each<T>(f: impl Fn(usize) -> T) -> [T; 4] {
    [f(0), f(1), f(2), f(3)]
}

impl Lanes {
    /// The exact sum of the products, rounded once.
    #[inline(always)]
    #[track_caller]
    pub fn dot<const D: usize>(a: [Self; D], b: [Self; D]) -> Self {
        match small_dot(a, b) {
            Some(sum) => sum,
            None => {
                let (mut left, mut right) = ([[Real::ZERO; 4]; D], [[Real::ZERO; 4]; D]);
                for i in 0..D {
                    (left[i], right[i]) = (a[i].copied().numbers, b[i].copied().numbers);
                }
                Self::dot_by_lane(left, right).copied()
            }
        }
    }

    #[inline(never)]
    #[track_caller]
    fn dot_by_lane<const D: usize>(a: [[Real; 4]; D], b: [[Real; 4]; D]) -> Self {
        let mut numbers = [Real::ZERO; 4];
        for (lane, number) in numbers.iter_mut().enumerate() {
            let products = (0..D).map(|i| Accumulator::product(a[i][lane], b[i][lane]));
            *number = products.sum::<Accumulator<Real>>().round();
        }
        numbers.into()
    }

    /// A copy, number by number, for what goes to or comes from a slow path. If that had the address
    /// of the original, the fast path would keep it in memory too, and stall on moving it whole.
    #[inline(always)]
    fn copied(&self) -> Self {
        let [a, b, c, d] = &self.numbers;
        Self { numbers: [*a, *b, *c, *d], bound: self.bound }
    }

    #[inline(always)]
    pub(super) fn numbers(&self) -> &[Real; 4] {
        &self.numbers
    }

    #[inline(always)]
    pub(super) fn map(self, f: impl Fn(Real) -> Real) -> Self {
        each(|lane| f(self.numbers[lane])).into()
    }

    #[inline(always)]
    pub(super) fn zip<T>(self, other: Self, f: impl Fn(Real, Real) -> T) -> [T; 4] {
        each(|lane| f(self.numbers[lane], other.numbers[lane]))
    }

    /// For an `f` that gives one of its two numbers. It also gets the lane's index.
    #[inline(always)]
    pub(super) fn choose(self, other: Self, f: impl Fn(usize, Real, Real) -> Real) -> Self {
        let numbers = each(|lane| f(lane, self.numbers[lane], other.numbers[lane]));
        Self { numbers, bound: self.bound.max(other.bound) }
    }
}

impl From<[Real; 4]> for Lanes {
    #[inline(always)]
    fn from(numbers: [Real; 4]) -> Self {
        // Flipping the bits of a negative number gives one less than its magnitude.
        let [a, b, c, d] = each(|lane| (raw(numbers[lane]) ^ (raw(numbers[lane]) >> 63)) as u64);
        let bound = ((a | b | c | d) >> CUT) + 1;
        Self { numbers, bound: if IS_BARE { bound.min(LIMIT) } else { LIMIT } }
    }
}

impl From<Lanes> for [Real; 4] {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        lanes.numbers
    }
}

impl PartialEq for Lanes {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

/// Implements operators by a fast path, which gives `None` where it does not apply.
macro_rules! operators {
    ($($plain:ident::$method:ident, $assigning:ident::$assign:ident, $fast:expr;)*) => {$(
        impl $plain for Lanes {
            type Output = Self;

            #[inline(always)]
            #[track_caller]
            fn $method(self, other: Self) -> Self {
                // No closure, which would hide the caller's line from the profiler.
                #[inline(never)]
                #[track_caller]
                fn by_lane(a: [Real; 4], b: [Real; 4]) -> Lanes {
                    [a[0].$method(b[0]), a[1].$method(b[1]), a[2].$method(b[2]), a[3].$method(b[3])].into()
                }
                match $fast(self, other) {
                    Some(result) => result,
                    None => by_lane(self.copied().numbers, other.copied().numbers).copied(),
                }
            }
        }

        impl $assigning for Lanes {
            #[inline(always)]
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign, small_sum::<false>;
    Sub::sub, SubAssign::sub_assign, small_sum::<true>;
    Mul::mul, MulAssign::mul_assign, small_product;
    Div::div, DivAssign::div_assign, |_, _| None;
    Rem::rem, RemAssign::rem_assign, |_, _| None;
}

#[inline(always)]
fn small_sum<const SUBTRACTS: bool>(a: Lanes, b: Lanes) -> Option<Lanes> {
    let bound = a.bound + b.bound;
    if !IS_BARE || bound >= LIMIT {
        return rarely();
    }
    let sum = |a, b| Real::from_raw(if SUBTRACTS { raw(a) - raw(b) } else { raw(a) + raw(b) } as _);
    Some(Lanes { numbers: a.zip(b, sum), bound })
}

#[inline(always)]
fn small_product(a: Lanes, b: Lanes) -> Option<Lanes> {
    small_dot([a], [b])
}

#[inline(always)]
fn small_dot<const D: usize>(a: [Lanes; D], b: [Lanes; D]) -> Option<Lanes> {
    const { assert!(D < 4, "four products of bounds may not fit a word") };
    let (mut operands, mut products) = (0, 0);
    for i in 0..D {
        operands |= a[i].bound | b[i].bound;
        products += a[i].bound * b[i].bound;
    }
    let bound = (products >> (FRAC - CUT)) + 1;
    if !IS_BARE || operands | bound >= LIMIT {
        return rarely();
    }
    let numbers = each(
        #[inline(always)]
        |lane| {
            let mut sum = 0;
            for i in 0..D {
                sum += product(raw(a[i].numbers[lane]), raw(b[i].numbers[lane]));
            }
            Real::from_raw(rounded::<FRAC>(sum) as _)
        },
    );
    Some(Lanes { numbers, bound })
}

/// `None`, with a hint to the optimiser that the fast path is the usual one.
#[inline(always)]
fn rarely() -> Option<Lanes> {
    #[cold]
    fn cold() {}
    if IS_BARE {
        cold();
    }
    None
}

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { numbers: each(|lane| -self.numbers[lane]), ..self }
    }
}

impl Zero for Lanes {
    #[inline(always)]
    fn zero() -> Self {
        Self::default()
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl One for Lanes {
    #[inline(always)]
    fn one() -> Self {
        Self::from([Real::ONE; 4])
    }
}

impl Num for Lanes {
    type FromStrRadixErr = <Real as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        <Real as Num>::from_str_radix(text, radix).map(|x| Self::from([x; 4]))
    }
}
