//! A hash of game state that is the same on every target and in every release.

use crate::Fixed;
use crate::word::{Kind, Word};

/// State that peers can compare by hash. Derive it with `#[derive(fixgen::StateHash)]`.
///
/// [`Hash`](core::hash::Hash) will not do for this: what it feeds a hasher depends on byte order,
/// pointer width and the compiler's version. Here the hash is the 64-bit FNV-1a of these bytes,
/// which never change:
///
/// | Type | Bytes |
/// | --- | --- |
/// | an integer, `bool` or `char`; the raw value of a [`Fixed`] | little-endian; `usize` and `isize` as 8 |
/// | a slice, array or `str` | its length as a `u64`, then its elements |
/// | a tuple or struct | its fields in order |
/// | an enum or `Option` | the variant's position as a `u32`, then its fields |
/// | with the feature `alloc`: a `Vec`, `VecDeque`, `String`, `BTreeSet` or `BTreeMap` | as a slice of its elements, or of its keys paired with their values |
/// | a reference; with `alloc`, a `Box` | what it points to |
///
/// Floats and hash maps are left out on purpose. The hash detects accidents, not cheating.
///
/// ```
/// # use fixgen_runtime::{Q16_16, StateHash};
/// let (frame, positions) = (7u32, [Q16_16::ONE, Q16_16::ZERO]);
/// assert_ne!((frame, positions).state_hash(), (frame + 1, positions).state_hash());
/// ```
#[diagnostic::on_unimplemented(
    note = "derive `StateHash` for it, or mark the field `#[state_hash(skip)]` or `#[state_hash(with = function)]`",
    note = "`Vec` and the other ordered collections need fixgen's feature `alloc`"
)]
pub trait StateHash {
    /// Feeds `self` to `hasher`.
    fn hash_into(&self, hasher: &mut StateHasher);

    /// The hash of `self` alone.
    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.hash_into(&mut hasher);
        hasher.finish()
    }
}

/// A running 64-bit FNV-1a hash, which [`StateHash`] feeds.
#[derive(Clone, Debug)]
pub struct StateHasher(u64);

impl StateHasher {
    /// The hash of nothing.
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// Adds `bytes` as they are, with no length.
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// The hash of everything so far.
    pub const fn finish(&self) -> u64 {
        self.0
    }
}

impl Default for StateHasher {
    fn default() -> Self {
        Self::new()
    }
}

macro_rules! scalars {
    ($($scalar:ty as $stored:ty),*) => {$(
        impl StateHash for $scalar {
            #[inline]
            fn hash_into(&self, hasher: &mut StateHasher) {
                hasher.write(&(*self as $stored).to_le_bytes());
            }
        }
    )*};
}
scalars!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64, bool as u8);
scalars!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64, char as u32);

impl<I: Word, const FRAC: u32, K: Kind> StateHash for Fixed<I, FRAC, K> {
    #[inline]
    fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.long().to_le_bytes()[..size_of::<I>()]);
    }
}

impl<T: StateHash> StateHash for [T] {
    fn hash_into(&self, hasher: &mut StateHasher) {
        sequence(self.iter(), hasher);
    }
}

fn sequence(elements: impl ExactSizeIterator<Item: StateHash>, hasher: &mut StateHasher) {
    elements.len().hash_into(hasher);
    elements.for_each(|element| element.hash_into(hasher));
}

impl<T: StateHash, const N: usize> StateHash for [T; N] {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self.as_slice().hash_into(hasher);
    }
}

impl StateHash for str {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self.as_bytes().hash_into(hasher);
    }
}

impl<T: StateHash> StateHash for Option<T> {
    fn hash_into(&self, hasher: &mut StateHasher) {
        match self {
            None => 0u32.hash_into(hasher),
            Some(value) => (1u32, value).hash_into(hasher),
        }
    }
}

impl<T: StateHash + ?Sized> StateHash for &T {
    fn hash_into(&self, hasher: &mut StateHasher) {
        T::hash_into(self, hasher);
    }
}

macro_rules! tuples {
    () => {
        impl StateHash for () {
            fn hash_into(&self, _: &mut StateHasher) {}
        }
    };
    ($first:ident $($rest:ident)*) => {
        impl<$first: StateHash, $($rest: StateHash),*> StateHash for ($first, $($rest),*) {
            #[allow(non_snake_case)]
            fn hash_into(&self, hasher: &mut StateHasher) {
                let ($first, $($rest),*) = self;
                $first.hash_into(hasher);
                $($rest.hash_into(hasher);)*
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L);

#[cfg(feature = "alloc")]
mod collections {
    extern crate alloc;

    use alloc::boxed::Box;
    use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::{StateHash, StateHasher, sequence};

    macro_rules! sequences {
        ($($collection:ident<$($parameter:ident),*> $elements:ident,)*) => {$(
            impl<$($parameter: StateHash),*> StateHash for $collection<$($parameter),*> {
                fn hash_into(&self, hasher: &mut StateHasher) {
                    sequence(self.$elements(), hasher);
                }
            }
        )*};
    }
    sequences!(Vec<T> iter, VecDeque<T> iter, BTreeSet<T> iter, BTreeMap<K, V> iter, String<> bytes,);

    impl<T: StateHash + ?Sized> StateHash for Box<T> {
        fn hash_into(&self, hasher: &mut StateHasher) {
            T::hash_into(self, hasher);
        }
    }
}
