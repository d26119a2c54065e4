//! A backend in plain integers, unlike the real ones: it has any number of lanes, and none of `f64`.
//! It shows that the kernels rely only on what the vector traits promise.

use std::array::from_fn;
use std::marker::PhantomData;

use fixgen::__private::simd::{Abilities, ByteSums, Dispatch, NoDoubles, Simd, Task, Vector};
use fixgen::{Fixed, Raw};

/// `N` lanes of 16 bits, and as many byte products at once.
#[derive(Clone, Copy)]
pub struct Emulated<const N: usize>;

impl<const N: usize> Dispatch for Emulated<N> {
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
        task.suits(Abilities::of::<Self>()).then(|| task.run::<Self>())
    }
}

impl<const N: usize> Simd for Emulated<N> {
    type Vector<L: Raw> = Ints<L, N>;
    type Doubles = NoDoubles;
    type ByteSums = Sum<N>;
    type Buffer<T: Raw> = [T; N];

    fn mul_pairs<L: Raw, W: Raw>(a: Ints<L, N>, b: Ints<L, N>) -> Ints<W, N> {
        let product = |lane: usize| a.0[lane] * b.0[lane];
        Ints::new(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)))
    }
}

/// The lanes, sign-extended. Those wider than 16 bits leave the end of the array unused.
#[derive(Clone, Copy)]
pub struct Ints<L, const N: usize>([i64; N], PhantomData<L>);

impl<L: Raw, const N: usize> Ints<L, N> {
    const SPARE_BITS: u32 = 64 - Self::BITS;
    const MAX: i64 = i64::MAX >> Self::SPARE_BITS;

    /// Keeps the low bits of what `value` gives for each lane.
    fn new(value: impl Fn(usize) -> i64) -> Self {
        // Iterators would make an unoptimised test several times as slow.
        let (mut lanes, mut lane) = ([0; N], 0);
        while lane < Self::LANES {
            lanes[lane] = value(lane) << Self::SPARE_BITS >> Self::SPARE_BITS;
            lane += 1;
        }
        Self(lanes, PhantomData)
    }
}

/// Defines operations on two vectors by what they make of two lanes.
macro_rules! by_lane {
    (|$a:ident, $b:ident| $($name:ident: $value:expr;)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self::new(|lane| {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                $value
            })
        }
    )*};
}

impl<L: Raw, const N: usize> Vector for Ints<L, N> {
    const LANES: usize = 2 * N / size_of::<L>();
    const BITS: u32 = 8 * size_of::<L>() as u32;

    fn splat(value: i64) -> Self {
        Self::new(|_| value)
    }

    fn load<T: Raw>(from: &[T]) -> Self {
        Self::new(|lane| from[lane].into())
    }

    fn store<T: Raw>(self, to: &mut [T]) {
        for (to, lane) in to[..Self::LANES].iter_mut().zip(self.0) {
            *to = Fixed::<T, 0>::saturating_from_int(lane).to_raw();
        }
    }

    by_lane! { |a, b|
        add: a.wrapping_add(b);
        sub: a.wrapping_sub(b);
        saturating_add: a.saturating_add(b).clamp(!Self::MAX, Self::MAX);
        saturating_sub: a.saturating_sub(b).clamp(!Self::MAX, Self::MAX);
        mul_low_words: i64::from(a as i32) * i64::from(b as i32);
        shl_each: (a as u32).wrapping_shl(b as u32).into();
        shr_each: (a as u32).wrapping_shr(b as u32).into();
        and: a & b;
        or: a | b;
        xor: a ^ b;
        eq: -i64::from(a == b);
        gt: -i64::from(a > b);
    }

    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self) {
        let wide = |lane: usize| self.0[lane] * other.0[lane] + i64::from(addend);
        (Self::new(|lane| wide(lane) >> Self::BITS), Self::new(wide))
    }

    fn shl(self, count: u32) -> Self {
        Self::new(|lane| self.0[lane] << count)
    }

    fn shr(self, count: u32) -> Self {
        Self::new(|lane| self.0[lane] >> count)
    }

    fn shr_unsigned(self, count: u32) -> Self {
        Self::new(|lane| ((self.0[lane] as u64 & (u64::MAX >> Self::SPARE_BITS)) >> count) as i64)
    }

    fn lookup(self, table: &[i32; 16]) -> Self {
        Self::new(|lane| table[self.0[lane] as usize % 16].into())
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Self::new(|lane| if self.0[lane] != 0 { yes.0[lane] } else { no.0[lane] })
    }

    fn any(self) -> bool {
        self.0 != [0; N]
    }
}

/// Its excess is the sum of `x`.
#[derive(Clone, Copy)]
pub struct Sum<const N: usize>(i32);

impl<const N: usize> ByteSums for Sum<N> {
    const LANES: usize = N;

    fn zero() -> Self {
        Self(0)
    }

    fn add_products(self, x: &[i8], w: &[i8]) -> Self {
        let products = (0..N).map(|lane| i32::from(x[lane]) * (i32::from(w[lane]) + 1));
        Self(products.fold(self.0, i32::wrapping_add))
    }

    fn totals(sums: [Self; 4]) -> [i32; 4] {
        from_fn(|row| sums[row].0)
    }
}
