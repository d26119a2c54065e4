//! Two vectors as one. Their instructions alternate, which hides the wait for each result.

use super::operations::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct Twice<L>(L, L);

macro_rules! binary {
    ($($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$name(other.0), self.1.$name(other.1))
        }
    )*};
}

/// A slice must reach into the second vector.
impl<L: Lanes> Lanes for Twice<L> {
    const COUNT: usize = 2 * L::COUNT;
    type Element = L::Element;
    type Weights = [L::Weights; 2];

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(L::splat(value), L::splat(value))
    }

    #[inline(always)]
    fn load_bytes(from: &[i8]) -> Self {
        Self(L::load_bytes(from), L::load_bytes(&from[L::COUNT..]))
    }

    #[inline(always)]
    fn load_words(from: &[i32]) -> Self {
        Self(L::load_words(from), L::load_words(&from[L::COUNT..]))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [i8]) {
        let (first, second) = to.split_at_mut(L::COUNT);
        self.0.store_bytes(first);
        self.1.store_bytes(second);
    }

    #[inline(always)]
    fn store_words(self, to: &mut [i32]) {
        let (first, second) = to.split_at_mut(L::COUNT);
        self.0.store_words(first);
        self.1.store_words(second);
    }

    binary!(add sub mul min max shl shr mul_high);

    #[inline(always)]
    unsafe fn weights(from: *const u8) -> Self::Weights {
        // SAFETY: the caller has the bytes of both.
        unsafe { [L::weights(from), L::weights(from.add(4 * L::COUNT))] }
    }

    #[inline(always)]
    fn add_quad(self, weights: Self::Weights, quad: &[L::Element; 4]) -> Self {
        Self(self.0.add_quad(weights[0], quad), self.1.add_quad(weights[1], quad))
    }
}
